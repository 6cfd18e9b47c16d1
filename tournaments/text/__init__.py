"""Words and figures as users read them: vocabulary, labels, names and money."""

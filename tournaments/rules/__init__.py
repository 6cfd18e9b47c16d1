"""Rules that need no tournament: results, result formats, kinds of event and time controls."""

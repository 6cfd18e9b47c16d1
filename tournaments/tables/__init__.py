"""Each table that is shown anywhere, built once for each revision of its event."""

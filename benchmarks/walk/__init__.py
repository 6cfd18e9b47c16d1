"""Times every page, sheet and export, and the main actions, of every structure. See `--help`."""

"""Writing what a file holds: a report, a player list, an archive or new ratings."""

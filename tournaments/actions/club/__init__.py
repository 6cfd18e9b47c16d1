"""Changes to a club: its members, seasons and ladders."""

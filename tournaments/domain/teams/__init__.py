"""Rules for the boards of a team match."""

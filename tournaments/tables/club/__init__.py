"""A club's tables: ratings, seasons and ladders."""

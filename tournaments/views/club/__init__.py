"""A club's pages: members, ratings, seasons and ladders."""

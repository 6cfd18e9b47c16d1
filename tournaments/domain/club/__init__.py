"""What follows from all of a club's events together: ratings, careers, seasons and ladders. Nothing here writes."""

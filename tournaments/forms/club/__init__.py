"""Forms for members, seasons and ladders."""

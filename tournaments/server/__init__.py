"""What the running server needs of its computer."""

"""What the director's views share."""

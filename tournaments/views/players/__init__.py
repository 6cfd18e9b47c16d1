"""A section's players, one player's page, and check-in."""

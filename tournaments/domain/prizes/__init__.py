"""A section's prizes: the fund as typed, who may win what, and who does."""

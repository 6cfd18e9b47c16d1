"""Finding the game for a result, result slips, and disputed reports."""

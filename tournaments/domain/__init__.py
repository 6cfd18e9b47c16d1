"""What follows from the stored facts, for one feature at a time. Nothing here writes."""

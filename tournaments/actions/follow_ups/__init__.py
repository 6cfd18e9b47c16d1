"""What must follow from a change. It is written in the same change, so one undo takes back both."""

"""The desk: a round's boards, with their result buttons."""

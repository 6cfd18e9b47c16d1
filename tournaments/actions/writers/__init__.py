"""Writes that several actions share. Each takes the journal of a change that is already open."""

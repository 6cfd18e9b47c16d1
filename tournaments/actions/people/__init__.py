"""Saying which member an entry is."""

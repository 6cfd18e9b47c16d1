"""Downloading and printing sheets."""

"""Backups of a laptop's data: making them, by hand or automatically, and restoring one."""

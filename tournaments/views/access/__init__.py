"""Logging in, accounts and a club's staff."""

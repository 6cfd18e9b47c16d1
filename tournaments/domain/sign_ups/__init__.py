"""Signing up without an account: who holds a place, who they may be, and what their private link lets them do."""

"""Fees are whole cents, in whatever currency the club uses."""

from tournaments.models import Entry, Event


def as_money(cents: int) -> str:
    """Format cents as "12" or "12.50"."""
    if cents % 100 == 0:
        return str(cents // 100)
    return f"{cents / 100:.2f}"


def fee_of(event: Event, entry: Entry) -> int:
    """Return the entry's own fee, or else the event's. By default a house player pays nothing."""
    if entry.fee is not None:
        return entry.fee
    return 0 if entry.house else event.fee


def owed_by(event: Event, entry: Entry) -> int:
    return max(fee_of(event, entry) - entry.paid, 0)

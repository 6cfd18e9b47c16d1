"""Fees are whole cents, in whatever currency the club uses."""

from tournaments.models import Entry, Event


def as_money(cents: int) -> str:
    return str(cents // 100) if cents % 100 == 0 else f"{cents / 100:.2f}"


def fee_of(event: Event, entry: Entry) -> int:
    if entry.fee is not None:
        return entry.fee
    return 0 if entry.house else event.fee


def owed_by(event: Event, entry: Entry) -> int:
    return max(fee_of(event, entry) - entry.paid, 0)

"""Snapshots: read-only views of a section, loaded once for each revision of its event and cached."""

from django.db import connection

from tournaments.models import Event, Section
from tournaments.models.reading import consistent_read
from tournaments.server.cache import LatestCache
from tournaments.snapshot.reading import read_rows
from tournaments.snapshot.rows import Board
from tournaments.snapshot.section import Snapshot
from tournaments.snapshot.sit_outs import BYE, HOUSE_IDLE, UNSEATED, WITHDRAWN, SitOut

__all__ = [
    "BYE",
    "HOUSE_IDLE",
    "UNSEATED",
    "WITHDRAWN",
    "Board",
    "SitOut",
    "Snapshot",
    "clear_snapshot_cache",
    "load_snapshot",
    "load_snapshots",
    "may_cache",
    "read_snapshot",
]

_sections = LatestCache[Snapshot](32)


def clear_snapshot_cache() -> None:
    _sections.clear()


def may_cache() -> bool:
    """Whether what is read now may be cached. Inside a transaction it could still be rolled back."""
    return not connection.in_atomic_block


def read_snapshot(section_id: str) -> Snapshot:
    """Read the section from the database, bypassing the cache. For use in a change that has written."""
    with consistent_read():
        rows = read_rows(section_id)
    return Snapshot(rows)


def _is_current(snapshot: Snapshot) -> bool:
    return Event.ever.filter(pk=snapshot.event.id, revision=snapshot.event.revision).exists()


def _read_in_transaction(section: Section) -> Snapshot:
    """Lock the event first, or other writers' commits would show between the queries.

    Most callers hold the lock already.
    """
    Event.ever.select_for_update(no_key=True).only("pk").get(pk=section.event_id)
    return read_snapshot(section.id)


def load_snapshot(section: Section) -> Snapshot:
    """Return the section's snapshot at the revision of `section.event` or a later one, cached if possible."""
    cached = _sections.get(section.id)
    if cached and cached.event.revision == section.event.revision:
        return cached
    if not may_cache():
        return _read_in_transaction(section)

    def bring_up_to_date(cached: Snapshot | None) -> Snapshot:
        if cached and cached.event.revision >= section.event.revision and _is_current(cached):
            return cached
        return read_snapshot(section.id)

    return _sections.update(section.id, bring_up_to_date)


def load_snapshots(event: Event) -> list[Snapshot]:
    """Return all the event's sections at one revision, so that a player being moved is in exactly one."""
    with consistent_read():
        return [load_snapshot(section) for section in Section.objects.filter(event=event.id).select_related("event")]

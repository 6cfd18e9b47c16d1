"""A snapshot as a helper may see it: without drafts and notes, which are for directors only."""

from copy import copy
from dataclasses import replace

from tournaments.models import Entry
from tournaments.snapshot.rows import SectionRows
from tournaments.snapshot.section import Snapshot


def _without_note(entry: Entry) -> Entry:
    if entry.note:
        entry = copy(entry)
        entry.note = ""
    return entry


def _rows_for_helpers(rows: SectionRows) -> SectionRows:
    rounds = [round_ for round_ in rows.rounds if round_.published]
    return replace(
        rows,
        entries=list(map(_without_note, rows.entries)),
        guests=list(map(_without_note, rows.guests)),
        rounds=rounds,
        boards={round_.number: rows.boards[round_.number] for round_ in rounds},
        seats={round_.number: rows.seats[round_.number] for round_ in rounds},
        play_off=rows.play_off and _rows_for_helpers(rows.play_off),
    )


def helper_view(snapshot: Snapshot) -> Snapshot:
    """Return the snapshot without its draft round and its notes on players."""
    may_be_private = snapshot.draft or snapshot.play_off
    if not may_be_private and not any(entry.note for entry in snapshot.by_id.values()):
        return snapshot
    return snapshot.get_or_build("helper view", lambda: Snapshot(_rows_for_helpers(snapshot.rows)))

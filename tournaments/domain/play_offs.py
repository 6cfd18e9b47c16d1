"""Who would be in a section's play-off, and whether it can have one."""

from django.utils.translation import gettext as _

from tiebreaks.standings import Row
from tournaments.models import Section
from tournaments.snapshot import Snapshot, load_snapshot

SIZES = (2, 4, 8, 16)


def _in_play_off(snapshot: Snapshot) -> set[str | None]:
    """Return the ids of the section's entries that are in its play-off."""
    if not snapshot.play_off:
        return set()
    return {entry.parent_id for entry in snapshot.play_off.entries}


def play_off_candidates(snapshot: Snapshot) -> list[Row]:
    """Return the standings rows of those who could be in the play-off, ignoring its results.

    Withdrawn players are left out, unless they are in it already.
    """
    cut = _in_play_off(snapshot)
    section = snapshot.section
    rows = []
    for row in snapshot.rank_without_play_off(snapshot.published, section.tiebreaks, section.edition).rows:
        entry = snapshot.entry(row.number)
        if not entry.withdrawn or entry.id in cut:
            rows.append(row)
    return rows


def why_no_play_off(snapshot: Snapshot) -> str:
    """Return why the section cannot have a play-off now, or "" if it can."""
    if not snapshot.structure.allows_play_off:
        return _("A knockout settles its own places, so it has no play-off.")
    if snapshot.play_off:
        return _("This section has a play-off already.")
    if not snapshot.published or not snapshot.finished or snapshot.unfinished:
        return _("A play-off is seeded from the final standings. Finish every round and game first.")
    return ""


def why_rounds_are_fixed(snapshot: Snapshot) -> str:
    """Return the message that refuses to add or remove a round once there is a play-off.

    Another round would seat players who are in the play-off, and one fewer would leave it without its seeds.
    """
    text = _("The play-off was cut from the rounds of %(section)s as they are. Remove the play-off first.")
    return text % {"section": snapshot.section.name}


def left_out_of_cut(snapshot: Snapshot) -> list[str]:
    """Who is not in the section's play-off, although by its standings they now qualify or tie for the last place."""
    cut = _in_play_off(snapshot)
    if not cut:
        return []
    rows = play_off_candidates(snapshot)
    last = max((row.rank for row in rows[: len(cut)]), default=0)
    qualifying = (snapshot.entry(row.number).id for row in rows if row.rank <= last)
    return [entry for entry in qualifying if entry not in cut]


def is_outdated(play_off: Snapshot) -> bool:
    """Whether a correction has changed who qualifies for this play-off. Seeds swapped by hand do not count."""
    if not play_off.section.parent_id:
        return False
    parent = Section.ever.select_related("event").get(pk=play_off.section.parent_id)
    return bool(left_out_of_cut(load_snapshot(parent)))

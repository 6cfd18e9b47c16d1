"""Who would be in a section's play-off, and whether it can have one."""

from django.utils.translation import gettext as _

from tiebreaks.standings import Row
from tournaments.models import Section
from tournaments.snapshot import Snapshot, load_snapshot

SIZES = (2, 4, 8, 16)


def contenders(snapshot: Snapshot) -> list[Row]:
    """In the order of the section's own standings. Someone who left after the cut is still one."""
    cut = {entry.parent_id for entry in snapshot.play_off.entries} if snapshot.play_off else set()
    rows = snapshot.rank_alone(snapshot.published, snapshot.section.tiebreaks, snapshot.section.edition).rows
    return [row for row in rows if not (entry := snapshot.entry(row.number)).withdrawn or entry.id in cut]


def why_not(snapshot: Snapshot) -> str:
    if not snapshot.structure.allows_play_off:
        return _("A knockout settles its own places, so it has no play-off.")
    if snapshot.play_off:
        return _("This section has a play-off already.")
    if not snapshot.published or not snapshot.finished or snapshot.unfinished:
        return _("A play-off is seeded from the final standings. Finish every round and game first.")
    return ""


def rounds_are_fixed(snapshot: Snapshot) -> str:
    """Another round would seat players who are in the play-off, and one fewer would leave it without its seeds."""
    text = _("The play-off was cut from the rounds of %(section)s as they are. Remove the play-off first.")
    return text % {"section": snapshot.section.name}


def left_out_of_cut(snapshot: Snapshot) -> list[str]:
    """Who is not in the section's play-off, although by its standings they now qualify or tie for the last place."""
    cut = {entry.parent_id for entry in snapshot.play_off.entries} if snapshot.play_off else set()
    rows = contenders(snapshot) if cut else []
    last = max((row.rank for row in rows[: len(cut)]), default=0)
    qualifying = (snapshot.entry(row.number).id for row in rows if row.rank <= last)
    return [entry for entry in qualifying if entry not in cut]


def is_outdated(play_off: Snapshot) -> bool:
    """Whether a correction has since given the section another top. Seeds swapped by hand make no difference."""
    if not play_off.section.parent_id:
        return False
    parent = Section.ever.select_related("event").get(pk=play_off.section.parent_id)
    return bool(left_out_of_cut(load_snapshot(parent)))

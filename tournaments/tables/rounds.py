"""Which round a table shows, and what is to be said about it."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.domain.knockout.stages import stages_of
from tournaments.domain.round_texts import round_time
from tournaments.snapshot import Snapshot
from tournaments.tables.bridge import with_victory_points
from tournaments.tables.system_scores import in_own_terms
from tournaments.tables.table import LegendEntry, Table
from tournaments.tables.team_terms import in_team_terms
from tournaments.text.names import listed, one_full_stop


class NoSuchRound(Refusal):
    """The round is not paired, or not for this reader's eyes."""


def _not_yet(round_number: int) -> NoSuchRound:
    return NoSuchRound(_("Round %(round)s has no pairings yet.") % {"round": round_number})


def paired_round(snapshot: Snapshot, round_number: int | None) -> int:
    """That round, or the latest. The public view has no draft."""
    last = len(snapshot.rounds)
    chosen = max(snapshot.shown, 1) if round_number is None else round_number
    if not 1 <= chosen <= last:
        raise _not_yet(chosen)
    return chosen


def published_round(snapshot: Snapshot, round_number: int | None) -> int:
    """That round, or the latest; 0 is the start."""
    chosen = snapshot.published if round_number is None else round_number
    if not 0 <= chosen <= snapshot.published:
        raise _not_yet(chosen)
    return chosen


def round_status(snapshot: Snapshot, round_number: int) -> str:
    """ "Sat 7 Mar, 10:00 · Revision 2", and in a knockout the stage first."""
    round_ = snapshot.rounds[round_number]
    revised = _("Revision %(number)s") % {"number": round_.revision} if round_.revision > 1 else ""
    state = revised if round_.published else _("Draft, not published")
    return " · ".join(
        filter(None, [listed(stages_of(snapshot, round_number)), round_time(snapshot.section, round_number), state])
    )


def _with_moves(snapshot: Snapshot, table: Table) -> Table:
    marks = dict.fromkeys(snapshot.rows.followed, LegendEntry(_("(re-entered)"), _("entered again")))
    for entry, section in snapshot.rows.moved_to.items():
        marks[entry] = LegendEntry(
            _("(to %(section)s)") % {"section": section}, _("moved to %(section)s") % {"section": section}
        )
    return replace(table, moved=marks) if marks else table


def once(snapshot: Snapshot, key: Hashable, build: Callable[[], Table]) -> Table:
    def finished() -> Table:
        table = _with_moves(
            snapshot, with_victory_points(snapshot, in_own_terms(snapshot, in_team_terms(snapshot, build())))
        )
        return replace(table, notes=tuple(map(one_full_stop, table.notes)))

    return snapshot.remember(("table", get_language(), key), finished)

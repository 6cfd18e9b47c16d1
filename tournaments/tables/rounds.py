"""Which round a table shows, and what is to be said about it."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.bracket_stages import stages_of
from tournaments.snapshot import Snapshot
from tournaments.tables.bridge import with_victory_points
from tournaments.tables.own_terms import in_own_terms
from tournaments.tables.table import Table, Term
from tournaments.tables.team_terms import in_team_terms
from tournaments.text import listed, one_full_stop
from tournaments.wording import round_time


class NoSuchRound(Refusal):
    """The round is not paired, or not for this reader's eyes."""


def _not_yet(round_number: int) -> NoSuchRound:
    return NoSuchRound(_("Round %(round)s has no pairings yet.") % {"round": round_number})


def paired_round(now: Snapshot, round_number: int | None) -> int:
    """That round, or the latest. The public view has no draft."""
    last = len(now.rounds)
    chosen = max(now.shown, 1) if round_number is None else round_number
    if not 1 <= chosen <= last:
        raise _not_yet(chosen)
    return chosen


def published_round(now: Snapshot, round_number: int | None) -> int:
    """That round, or the latest; 0 is the start."""
    chosen = now.published if round_number is None else round_number
    if not 0 <= chosen <= now.published:
        raise _not_yet(chosen)
    return chosen


def round_status(now: Snapshot, round_number: int) -> str:
    """ "Sat 7 Mar, 10:00 · Revision 2", and in a knockout the stage first."""
    round_ = now.rounds[round_number]
    revised = _("Revision %(number)s") % {"number": round_.revision} if round_.revision > 1 else ""
    state = revised if round_.published else _("Draft, not published")
    return " · ".join(
        filter(None, [listed(stages_of(now, round_number)), round_time(now.section, round_number), state])
    )


def _with_moves(now: Snapshot, table: Table) -> Table:
    marks = dict.fromkeys(now.rows.followed, Term(_("(re-entered)"), _("entered again")))
    for entry, section in now.rows.moved_to.items():
        marks[entry] = Term(
            _("(to %(section)s)") % {"section": section}, _("moved to %(section)s") % {"section": section}
        )
    return replace(table, moved=marks) if marks else table


def once(now: Snapshot, key: Hashable, build: Callable[[], Table]) -> Table:
    def finished() -> Table:
        table = _with_moves(now, with_victory_points(now, in_own_terms(now, in_team_terms(now, build()))))
        return replace(table, notes=tuple(map(one_full_stop, table.notes)))

    return now.remember(("table", get_language(), key), finished)

"""Which round a table shows, that round's status line, and the cache of tables."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.domain.knockout.stages import stages_of
from tournaments.domain.round_texts import round_time
from tournaments.snapshot import Snapshot
from tournaments.tables.table import Table, join_parts
from tournaments.text.names import join_with_and, one_full_stop


class NoSuchRound(Refusal):
    """The round is not paired, or this reader may not see it."""


def _not_yet(round_number: int) -> NoSuchRound:
    return NoSuchRound(_("Round %(round)s has no pairings yet.") % {"round": round_number})


def paired_round(snapshot: Snapshot, round_number: int | None) -> int:
    """Return that round if it is paired, or for None the latest. The public view has no draft."""
    last = len(snapshot.rounds)
    chosen = max(snapshot.shown, 1) if round_number is None else round_number
    if not 1 <= chosen <= last:
        raise _not_yet(chosen)
    return chosen


def published_round(snapshot: Snapshot, round_number: int | None) -> int:
    """Return that round if it is published, or for None the latest. 0 is the start."""
    chosen = snapshot.published if round_number is None else round_number
    if not 0 <= chosen <= snapshot.published:
        raise _not_yet(chosen)
    return chosen


def round_status(snapshot: Snapshot, round_number: int) -> str:
    """Return a line such as "Sat 7 Mar, 10:00 · Revision 2". In a knockout it starts with the stage."""
    round_ = snapshot.rounds[round_number]
    state = ""
    if not round_.published:
        state = _("Draft, not published")
    elif round_.revision > 1:
        state = _("Revision %(number)s") % {"number": round_.revision}
    stages = join_with_and(stages_of(snapshot, round_number))
    return join_parts(stages, round_time(snapshot.section, round_number), state)


def cached_table(snapshot: Snapshot, key: Hashable, build: Callable[[], Table]) -> Table:
    """Return the table, which is built once for each revision and language.

    A note may end in a name such as "Mia F.", which then gets no second full stop.
    """

    def build_and_tidy() -> Table:
        table = build()
        return replace(table, notes=tuple(map(one_full_stop, table.notes)))

    return snapshot.get_or_build(("table", get_language(), key), build_and_tidy)

"""Who plays whom next, where a round robin's matches queue and so its rounds overlap."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.domain.courts import next_match
from tournaments.snapshot import Board, Snapshot
from tournaments.snapshot.public import seen_by
from tournaments.tables.building import ColumnSpec, tabulate
from tournaments.tables.game_cells import court_cell, court_column
from tournaments.tables.pairings import colour_cell
from tournaments.tables.players import PlayerCells, colour_column, name_column, opponent_column
from tournaments.tables.table import ColumnKind, Row, Table, column, number


class _NextMatch(NamedTuple):
    entry: str
    board: Board


def next_matches(snapshot: Snapshot, *, public: bool) -> Table:
    """A row for each player who has a match to come, in alphabetical order."""
    snapshot = seen_by(snapshot, public)
    players = PlayerCells(snapshot)
    matches = []
    for entry in snapshot.alphabetical:
        if board := next_match(snapshot, entry.id):
            matches.append(_NextMatch(entry.id, board))

    round_column = column("round", _("Round"), ColumnKind.NUMBER, _("Rd"))
    specs: list[ColumnSpec[_NextMatch]] = [
        ColumnSpec(name_column(), lambda match: players.name(match.entry)),
        ColumnSpec(court_column(snapshot), lambda match: court_cell(snapshot, match.board)),
        ColumnSpec(round_column, lambda match: number(match.board.round_number)),
        ColumnSpec[_NextMatch](colour_column(), lambda match: colour_cell(snapshot, *match)).optional(),
        ColumnSpec(opponent_column(), lambda match: players.name(match.board.opposite(match.entry).entry)),
    ]
    columns, rows = tabulate(matches, specs, lambda match, cells: Row(cells, (match.entry,), match.board.id))
    title = _("Playing now and next")
    return Table(key="next-matches", title=title, round_number=snapshot.current, columns=columns, rows=rows)

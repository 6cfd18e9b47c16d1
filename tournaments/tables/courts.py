"""Who plays whom next, where a round robin's matches queue and so its rounds overlap."""

from django.utils.translation import gettext as _

from tournaments.domain.courts import next_match
from tournaments.snapshot import Snapshot
from tournaments.snapshot.public import seen_by
from tournaments.tables.pairings import colour_name, court_cell, court_column
from tournaments.tables.players import PlayerCells, name_column
from tournaments.tables.table import ColumnKind, Row, Table, column, number, text


def next_matches(snapshot: Snapshot, *, public: bool) -> Table:
    """By name."""
    snapshot = seen_by(snapshot, public)
    people, rows = PlayerCells(snapshot), []
    for entry in people.snapshot.alphabetical:
        if board := next_match(snapshot, entry.id):
            opponent = board.opposite(entry.id).entry
            colour = text(colour_name(snapshot, board.opposite(opponent).colour))
            where = court_cell(snapshot, board), number(board.round_number), colour
            rows.append(Row((people.name(entry.id), *where, people.name(opponent)), (entry.id,), board.id))
    return Table(
        key="next-matches",
        title=_("Playing now and next"),
        round_number=snapshot.current,
        columns=(
            name_column(),
            court_column(snapshot),
            column("round", _("Round"), ColumnKind.NUMBER, _("Rd")),
            column("colour", _("Colour"), ColumnKind.LABEL),
            column("opponent", _("Opponent"), ColumnKind.NAME),
        ),
        rows=tuple(rows),
    ).without_unused("colour")

"""Victory points in the tables of a section whose results are IMPs."""

from dataclasses import replace

from django.utils.translation import gettext as _

from crosstable.victory_points import as_victory_points
from tournaments.rules.bridge import shared_out
from tournaments.snapshot import Snapshot
from tournaments.tables.table import EMPTY, Cell, ColumnKind, LegendEntry, Row, Table, column, text


def with_victory_points(snapshot: Snapshot, table: Table) -> Table:
    if not snapshot.system.by_margin:
        return table
    if table.key == "pairings":
        return _beside_results(snapshot, table)
    return _in_rounds(table) if table.key in ("crosstable", "wall-chart") else table


def _beside_results(snapshot: Snapshot, table: Table) -> Table:
    results = {board.id: board.result for board in snapshot.boards[table.round_number or 1]}

    def extended(row: Row) -> Row:
        cell = text(shared_out(snapshot.section, results[row.game])) if row.game in results else EMPTY
        return row._replace(cells=(*row.cells, cell))

    columns = (
        each._replace(heading=_("IMPs"), short=_("IMPs")) if each.key == "result" else each for each in table.columns
    )
    won = column("victory_points", _("Victory points won"), ColumnKind.LABEL, _("VP won"))
    return replace(table, columns=(*columns, won), rows=tuple(map(extended, table.rows))).without_unused(won.key)


def _in_rounds(table: Table) -> Table:
    """What each match brought, in place of the sign for a win or a loss."""

    def shown(cell: Cell) -> Cell:
        played = cell.played
        if played is None or played.points is None:
            return cell
        words, worth = cell.text, as_victory_points(played.points)
        if played.opponent:
            words = f"{played.opponent}:\N{NO-BREAK SPACE}{worth}{'F' * cell.unplayed}"
        return cell._replace(text=words, value=words, detail=cell.detail and as_victory_points(played.total))

    rows = tuple(row._replace(cells=tuple(map(shown, row.cells))) for row in table.rows)
    example = LegendEntry("7: 13.99", _("The victory points won against number 7"))
    legend = tuple(example if term.short.startswith("7+") else term for term in table.legend)
    table = replace(table, rows=rows, legend=legend)
    return table.without("points") if table.round_number else table

"""The tables of a team event that name its players: a round's boards, and everyone's own results."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from crosstable import Colour
from crosstable.outcomes import FORFEITS
from crosstable.teams import BoardResult, board_results
from tournaments.models import TeamPlayer
from tournaments.snapshot import Board, Snapshot
from tournaments.snapshot.public import seen_by
from tournaments.snapshot.teams import Teams
from tournaments.tables import standings
from tournaments.tables.pairings import board_cell, result_cell
from tournaments.tables.players import PlayerCells, name_column, points_column, rating_column, title_column
from tournaments.tables.rounds import NoSuchRound, once, paired_round, published_round, round_status
from tournaments.tables.table import (
    EMPTY,
    Cell,
    Column,
    ColumnKind,
    LegendEntry,
    Row,
    Table,
    column,
    number,
    points,
    text,
)


def has_teams(snapshot: Snapshot) -> bool:
    return snapshot.teams is not None


def _teams(snapshot: Snapshot) -> Teams:
    if snapshot.teams is None:
        raise NoSuchRound(_("This section is not for teams."))
    return snapshot.teams


class ShownBoard(NamedTuple):
    title: Cell = EMPTY
    name: Cell = EMPTY
    rating: Cell = EMPTY


def _shown(people: PlayerCells, player: TeamPlayer | None) -> ShownBoard:
    """In public, a hidden player has no name, and goes by their place in the roster."""
    if player is None:
        return ShownBoard()
    if people.snapshot.is_public and player.member.masked:
        name = _("Player %(number)s") % {"number": _teams(people.snapshot).rosters[player.entry_id].index(player) + 1}
        return ShownBoard(name=Cell(name, name, player.entry_id))
    named = Cell(player.marked_name, player.member.name, player.entry_id)
    return ShownBoard(text(player.title), named, number(player.rating or None))


def boards(snapshot: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    """A row for each match, set aside, and under it one for each of its boards."""
    snapshot = seen_by(snapshot, public)
    shown = paired_round(snapshot, round_number)
    return once(snapshot, ("boards", shown), lambda: _boards(PlayerCells(snapshot), _teams(snapshot), shown))


def _match_rows(people: PlayerCells, teams: Teams, match: Board) -> Iterator[Row]:
    first, second = map(people.name, match.entries)
    cells = (board_cell(people.snapshot, match), EMPTY, EMPTY, first, EMPTY, result_cell(match), second, EMPTY)
    yield Row(cells, match.entries, match.id, aside=True, heading=True)
    for board in teams.boards(match.match):
        seated = board.stored or not match.result.final  # Nobody sat down for a match that was forfeited whole.
        one, two = (_shown(people, player if seated else None) for player in board.players)
        colour = Cell(_("White") if board.colour is Colour.WHITE else _("Black"), board.colour)
        result = text(board.result.label if board.result.final else "")
        own = (number(board.number), colour if people.snapshot.section.colours else EMPTY, one.name, one.rating)
        yield Row((EMPTY, *own, result, two.name, two.rating), match.entries, match.id)


def _boards(people: PlayerCells, teams: Teams, round_number: int) -> Table:
    snapshot = people.snapshot
    forfeits = any(
        board.result.first in FORFEITS for each in snapshot.boards[round_number] for board in teams.boards(each.match)
    )
    return Table(
        key="boards",
        title=_("Round %(round)s, board by board") % {"round": round_number},
        status=round_status(snapshot, round_number),
        round_number=round_number,
        draft=round_number > snapshot.published,
        columns=(
            column("match", _("Match"), ColumnKind.PLACE),
            column("board", _("Board"), ColumnKind.NUMBER, _("Bd")),
            column("colour", _("Colour"), ColumnKind.LABEL),
            column("first", _("Team and player"), ColumnKind.NAME),
            rating_column("first_rating"),
            column("result", _("Result"), ColumnKind.RESULT),
            column("second", _("Opponent"), ColumnKind.NAME),
            rating_column("second_rating")._replace(heading=_("Opponent's rating")),
        ),
        rows=tuple(row for match in snapshot.boards[round_number] for row in _match_rows(people, teams, match)),
        legend=(LegendEntry("F", _("Forfeit: the game was not played")),) * forfeits,
    ).without_unused("colour", ("first_rating", "second_rating"))


class MatchRows(NamedTuple):
    head: Row
    cells: dict[str, Cell]
    boards: list[dict[str, Cell]]


def by_match(table: Table) -> list[MatchRows]:
    """The table of `boards`, taken apart."""
    matches: list[MatchRows] = []
    for row, cells in zip(table.rows, table.records(), strict=True):
        if row.heading:
            matches.append(MatchRows(row, cells, []))
        else:
            matches[-1].boards.append(cells)
    return matches


def match_sheets(snapshot: Snapshot, round_number: int | None) -> Table:
    table = boards(snapshot, round_number, public=False)
    return replace(table, title=_("Round %(round)s match sheets") % {"round": table.round_number})


def _results(snapshot: Snapshot, after: int) -> list[BoardResult]:
    return snapshot.remember(("board results", after), lambda: board_results(snapshot.counted(after)))


def _figure_columns() -> tuple[Column, ...]:
    games, share = (
        column("games", _("Games"), ColumnKind.NUMBER),
        column("share", _("Percentage"), ColumnKind.NUMBER, "%"),
    )
    return points_column(), games, share


def _figures(result: BoardResult | None) -> tuple[Cell, ...]:
    if result is None:
        return EMPTY, EMPTY, EMPTY
    return points(result.points), number(result.games), Cell(f"{float(100 * result.share):.1f}", 100 * result.share)


def results_by_board(snapshot: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    """For board prizes."""
    snapshot = seen_by(snapshot, public)
    after = published_round(snapshot, round_number)
    return once(
        snapshot, ("by board", after), lambda: _results_by_board(PlayerCells(snapshot), _teams(snapshot), after)
    )


def _results_by_board(people: PlayerCells, teams: Teams, after: int) -> Table:
    snapshot, players = people.snapshot, list(teams.players.values())

    def row(result: BoardResult) -> Row:
        player = players[result.player - 1]
        team = people.name(player.entry_id)
        cells = (number(result.board), number(result.rank), *_shown(people, player), team, *_figures(result))
        return Row(cells, (player.entry_id,))

    during, over = _("Players by board during round %(round)s"), _("Players by board after round %(round)s")
    return Table(
        key="board-results",
        title=standings.titled(
            snapshot, after, start=_("Players by board"), during=during, over=over, final=_("Players by board")
        ),
        status=standings.status_of(snapshot, after),
        round_number=after,
        columns=(
            column("board_number", _("Board"), ColumnKind.PLACE, _("Bd")),
            column("rank", _("Rank"), ColumnKind.NUMBER, "#"),
            title_column(),
            column("player", _("Name"), ColumnKind.NAME),
            rating_column(),
            column("team", _("Team"), ColumnKind.NAME),
            *_figure_columns(),
        ),
        rows=tuple(map(row, _results(snapshot, after))),
        notes=(
            _("Each player is under the board on which they sat most often, by points and then by percentage."),
            _("A forfeit counts as a game."),
            *standings.annulment_notes(people, after),
        ),
    ).without_unused("title", "rating")


def roster(people: PlayerCells, entry: str) -> Table:
    snapshot, teams = people.snapshot, _teams(people.snapshot)
    results = {result.player: result for result in _results(snapshot, snapshot.published)}
    rows = (
        Row((number(place), *_shown(people, player), *_figures(results.get(teams.numbers[player.id]))), (entry,))
        for place, player in enumerate(teams.rosters[entry], 1)
    )
    columns = (column("place", _("Number"), ColumnKind.PLACE, _("No")), title_column(), name_column(), rating_column())
    table = Table(key="roster", title=_("Players"), columns=(*columns, *_figure_columns()), rows=tuple(rows))
    return table.without_unused("title", "rating", ("points", "games", "share"))

"""A round robin's own tables: the grid of players against players, and the schedule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from django.utils.translation import gettext as _

from crosstable import Cell as Game
from crosstable import Crosstable, Outcome
from crosstable.numbers import as_points
from crosstable.outcomes import FORFEITS
from tournaments.domain.round_texts import board_label, round_time
from tournaments.domain.standings import shown_scores
from tournaments.snapshot import Snapshot, load_snapshots
from tournaments.snapshot.public import seen_by
from tournaments.snapshot.structures.round_robin import scheduled_games
from tournaments.tables import pairings, standings
from tournaments.tables.players import PlayerCells, points_column
from tournaments.tables.rounds import NoSuchRound, once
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
from tournaments.tables.team_terms import scored_in

_ONESELF = Cell("×")


class RoundRobinGrid:
    """The middle of a round robin's crosstable. `order` has the entries as the rows have them."""

    def __init__(self, people: PlayerCells, after: int, order: Sequence[str]) -> None:
        self.people, self.order = people, order
        self.table: Crosstable = people.snapshot.after(after)
        self.annulled = people.snapshot.annulled(after)
        self.scores = shown_scores(people.snapshot, after)
        self.sonneborn_berger = people.snapshot.rank(after, ["SB"], people.snapshot.section.edition)

    def columns(self) -> list[Column]:
        [tiebreak] = standings.figure_columns(self.sonneborn_berger.columns)
        against = (
            Column(
                f"against_{row}", _("Against %(name)s") % {"name": self.people.spoken(entry)}, str(row), ColumnKind.GAME
            )
            for row, entry in enumerate(self.order, 1)
        )
        return [*against, column("byes", _("Byes"), ColumnKind.NUMBER), points_column(), tiebreak]

    def _meetings(self, games: list[Game], opponent: str, counts: bool) -> Cell:
        earned = [None if game.outcome is Outcome.PENDING else scored_in(self.table, game) for game in games]
        words = ", ".join(
            "*" if worth is None else as_points(worth) + "F" * (game.outcome in FORFEITS)
            for game, worth in zip(games, earned, strict=True)
        )
        if not counts:
            return Cell(f"({words})", None, opponent)
        decided = [worth for worth in earned if worth is not None]
        return Cell(words, sum(decided, Fraction(0)) if decided else None, opponent)

    def cells(self, entry: str) -> list[Cell]:
        snapshot, games = self.people.snapshot, defaultdict(list)
        for round_number, game in enumerate(self.table.by_number[snapshot.numbers[entry]].cells, 1):
            if game.outcome is not Outcome.PENDING or round_number <= snapshot.current:
                games[snapshot.entry(game.opponent).id if game.opponent else None].append(game)
        byes = sum(map(self.table.points, games.pop(None, [])), Fraction(0))
        met = {
            other: self._meetings(played, other, self.annulled.isdisjoint((entry, other)))
            for other, played in games.items()
            if other
        } | {entry: _ONESELF}
        ranked, [tiebreak] = self.sonneborn_berger.row(snapshot.numbers[entry]), self.sonneborn_berger.columns
        figure = Cell(tiebreak.format(ranked.values[0]), ranked.values[0]) if ranked else EMPTY
        begun = self.table.rounds_paired  # Before that, the grid is one to fill in by hand.
        totals = (points(byes or None), points(self.scores.get(entry)), figure) if begun else (EMPTY,) * 3
        return [*(met.get(other, EMPTY) for other in self.order), *totals]

    def legend(self) -> tuple[LegendEntry, ...]:
        [tiebreak] = self.sonneborn_berger.columns
        numbers = LegendEntry("1 2 3", _("The score against the player of that number, game by game"))
        if self.table.teams:
            return (numbers._replace(name=_("The game points against the team of that number")),)
        return numbers, LegendEntry(tiebreak.short, tiebreak.name, tiebreak.sentence)


def schedule(snapshot: Snapshot, _round_number: int | None = None, *, public: bool = False) -> Table:
    """Before it is published, a director can print it as the Berger tables have it."""
    snapshot = seen_by(snapshot, public)
    if public and not (snapshot.structure.has_schedule and snapshot.published):
        raise NoSuchRound(_("This section has no published schedule."))
    return once(snapshot, "schedule", lambda: _schedule(PlayerCells(snapshot)))


def _first_board(snapshot: Snapshot) -> int | None:
    """None where fixed boards or other sections will have a say in the numbers."""
    sharing = load_snapshots(snapshot.event) if snapshot.event.boards_run_on else [snapshot]
    if len(sharing) > 1 or any(entry.fixed_board for entry in snapshot.entries):
        return None
    return snapshot.section.first_board or 1


def _games(snapshot: Snapshot, round_number: int, first: int | None) -> Iterator[tuple[int | None, str, str, str]]:
    if round_number <= snapshot.published:
        yield from ((board.number, *board.entries, board.result.label) for board in snapshot.boards[round_number])
        return
    for index, game in enumerate(scheduled_games(snapshot, round_number)):
        yield first and first + index, *game, ""


def _schedule(people: PlayerCells) -> Table:
    snapshot, first = people.snapshot, _first_board(people.snapshot)
    rows = []
    for each in range(1, snapshot.planned_rounds + 1):
        when = number(each), text(round_time(snapshot.section, each))
        games = list(_games(snapshot, each, first))
        for board, white, black, result in games:
            place = text(board_label(snapshot.event, board)) if board else EMPTY
            rows.append(Row((*when, place, people.name(white), text(result), people.name(black)), (white, black)))
        playing = {entry for _board, *sides, _result in games for entry in sides} | snapshot.off_schedule.keys()
        free = (entry.id for entry in snapshot.entries if entry.id not in playing)
        rows += [
            Row((*when, EMPTY, people.name(entry), EMPTY, text(_("Free round"))), (entry,), aside=True)
            for entry in free
        ]
    notes = [] if first or snapshot.published else [_("Board numbers are given when each round is paired.")]
    if not snapshot.published:
        notes.append(_("This holds as long as the list of players and its order do not change."))
    white_side, black_side = pairings.side_names(snapshot)
    return Table(
        key="schedule",
        title=_("Schedule"),
        columns=(
            column("round", _("Round"), ColumnKind.PLACE),
            column("date", _("Date"), ColumnKind.LABEL),
            pairings.board_column(snapshot)._replace(kind=ColumnKind.NUMBER),
            column("white", white_side, ColumnKind.NAME),
            column("result", _("Result"), ColumnKind.RESULT),
            column("black", black_side, ColumnKind.NAME),
        ),
        rows=tuple(rows),
        notes=tuple(notes),
    ).without_unused("date", "board")

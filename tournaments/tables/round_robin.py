"""A round robin's own tables: the grid of players against players, and the schedule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from django.utils.translation import gettext as _

from crosstable import Cell as Game
from crosstable import Crosstable, Outcome
from crosstable.numbers import as_points
from crosstable.outcomes import FORFEITS
from tournaments import snapshot
from tournaments.snapshot import Snapshot
from tournaments.snapshot.field import scheduled_games
from tournaments.snapshot.public import seen_by
from tournaments.tables import boards, ranking
from tournaments.tables.people import People, points_column
from tournaments.tables.rounds import NoSuchRound, once
from tournaments.tables.table import EMPTY, Cell, Column, Kind, Row, Table, Term, column, number, points, text
from tournaments.tables.team_terms import scored_in
from tournaments.wording import board_label, round_time

_ONESELF = Cell("×")


class Grid:
    """The middle of a round robin's crosstable. `order` has the entries as the rows have them."""

    def __init__(self, people: People, after: int, order: Sequence[str]) -> None:
        self.people, self.order = people, order
        self.table: Crosstable = people.now.after(after)
        self.annulled = people.now.annulled(after)
        self.scores = ranking.scores(people.now, after)
        self.sonneborn_berger = people.now.rank(after, ["SB"], people.now.section.edition)

    def columns(self) -> list[Column]:
        [tiebreak] = ranking.figure_columns(self.sonneborn_berger.columns)
        against = (
            Column(f"against_{row}", _("Against %(name)s") % {"name": self.people.spoken(entry)}, str(row), Kind.GAME)
            for row, entry in enumerate(self.order, 1)
        )
        return [*against, column("byes", _("Byes"), Kind.NUMBER), points_column(), tiebreak]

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
        now, games = self.people.now, defaultdict(list)
        for round_number, game in enumerate(self.table.by_number[now.numbers[entry]].cells, 1):
            if game.outcome is not Outcome.PENDING or round_number <= now.current:
                games[now.entry(game.opponent).id if game.opponent else None].append(game)
        byes = sum(map(self.table.points, games.pop(None, [])), Fraction(0))
        met = {
            other: self._meetings(played, other, self.annulled.isdisjoint((entry, other)))
            for other, played in games.items()
            if other
        } | {entry: _ONESELF}
        ranked, [tiebreak] = self.sonneborn_berger.row(now.numbers[entry]), self.sonneborn_berger.columns
        figure = Cell(tiebreak.format(ranked.values[0]), ranked.values[0]) if ranked else EMPTY
        begun = self.table.rounds_paired  # Before that, the grid is one to fill in by hand.
        totals = (points(byes or None), points(self.scores.get(entry)), figure) if begun else (EMPTY,) * 3
        return [*(met.get(other, EMPTY) for other in self.order), *totals]

    def legend(self) -> tuple[Term, ...]:
        [tiebreak] = self.sonneborn_berger.columns
        numbers = Term("1 2 3", _("The score against the player of that number, game by game"))
        if self.table.teams:
            return (numbers._replace(name=_("The game points against the team of that number")),)
        return numbers, Term(tiebreak.short, tiebreak.name, tiebreak.sentence)


def schedule(now: Snapshot, _round_number: int | None = None, *, public: bool = False) -> Table:
    """Before it is published, a director can print it as the Berger tables have it."""
    now = seen_by(now, public)
    if public and not (now.round_robin and now.published):
        raise NoSuchRound(_("This section has no published schedule."))
    return once(now, "schedule", lambda: _schedule(People(now)))


def _first_board(now: Snapshot) -> int | None:
    """None where fixed boards or other sections will have a say in the numbers."""
    sharing = snapshot.load_all(now.event) if now.event.boards_run_on else [now]
    if len(sharing) > 1 or any(entry.fixed_board for entry in now.entries):
        return None
    return now.section.first_board or 1


def _games(now: Snapshot, round_number: int, first: int | None) -> Iterator[tuple[int | None, str, str, str]]:
    if round_number <= now.published:
        yield from ((board.number, *board.entries, board.result.label) for board in now.boards[round_number])
        return
    for index, game in enumerate(scheduled_games(now, round_number)):
        yield first and first + index, *game, ""


def _schedule(people: People) -> Table:
    now, first = people.now, _first_board(people.now)
    rows = []
    for each in range(1, now.planned_rounds + 1):
        when = number(each), text(round_time(now.section, each))
        games = list(_games(now, each, first))
        for board, white, black, result in games:
            place = text(board_label(now.event, board)) if board else EMPTY
            rows.append(Row((*when, place, people.name(white), text(result), people.name(black)), (white, black)))
        playing = {entry for _board, *sides, _result in games for entry in sides} | now.off_schedule.keys()
        free = (entry.id for entry in now.entries if entry.id not in playing)
        rows += [
            Row((*when, EMPTY, people.name(entry), EMPTY, text(_("Free round"))), (entry,), aside=True)
            for entry in free
        ]
    notes = [] if first or now.published else [_("Board numbers are given when each round is paired.")]
    if not now.published:
        notes.append(_("This holds as long as the list of players and its order do not change."))
    white_side, black_side = boards.side_names(now)
    return Table(
        key="schedule",
        title=_("Schedule"),
        columns=(
            column("round", _("Round"), Kind.PLACE),
            column("date", _("Date"), Kind.LABEL),
            boards.board_column(now)._replace(kind=Kind.NUMBER),
            column("white", white_side, Kind.NAME),
            column("result", _("Result"), Kind.RESULT),
            column("black", black_side, Kind.NAME),
        ),
        rows=tuple(rows),
        notes=tuple(notes),
    ).without_unused("date", "board")

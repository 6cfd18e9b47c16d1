"""The crosstable: everyone's every round or, in a round robin, everyone against everyone."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from crosstable import Colour, Crosstable, Outcome, Player
from crosstable.numbers import as_points
from crosstable.outcomes import FORFEITS
from tournaments.snapshot import Snapshot
from tournaments.snapshot.public import seen_by
from tournaments.tables import standings
from tournaments.tables.players import (
    PlayerCells,
    name_column,
    points_column,
    rating_column,
    title_column,
    withdrawn_term,
)
from tournaments.tables.round_robin import RoundRobinGrid
from tournaments.tables.rounds import once, published_round
from tournaments.tables.table import (
    EMPTY,
    Cell,
    Column,
    ColumnKind,
    LegendEntry,
    PlayedCell,
    Row,
    Table,
    column,
    number,
    points,
)
from tournaments.tables.team_terms import scored_in
from tournaments.text.names import listed

# Without a colour between them, an opponent and a score would read as one number. These are the signs that Go uses.
_SIGNS = {Outcome.WIN: "+", Outcome.FORFEIT_WIN: "+", Outcome.DRAW: "=", Outcome.LOSS: "−", Outcome.FORFEIT_LOSS: "−"}


def crosstable_table(snapshot: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    """In the order of the standings. Whoever has no place there comes last, so that every opponent has a row."""
    snapshot = seen_by(snapshot, public)
    after = published_round(snapshot, round_number)
    return once(snapshot, ("crosstable", after), lambda: _crosstable(PlayerCells(snapshot), after))


def number_column() -> Column:
    return column("number", _("Number"), ColumnKind.PLACE, _("No"))


def round_columns(after: int) -> list[Column]:
    return [
        Column(f"round_{each}", _("Round %(round)s") % {"round": each}, str(each), ColumnKind.GAME)
        for each in range(1, after + 1)
    ]


def _marks(outcomes: set[str], annulled: bool) -> list[LegendEntry]:
    marks = (
        (outcomes & FORFEITS, LegendEntry("F", _("Forfeit: the game was not played"))),
        (Outcome.PENDING in outcomes, LegendEntry("*", _("No result yet"))),
        (annulled, LegendEntry("( )", _("Does not count in the standings"))),
    )
    return [term for used, term in marks if used]


class Games:
    """Writes rounds as cells, such as 12w½. `rows` gives the number by which each entry is known in the table."""

    def __init__(
        self, snapshot: Snapshot, table: Crosstable, rows: Mapping[str, int], annulled: Collection[str] = ()
    ) -> None:
        self.snapshot, self.table, self.rows = snapshot, table, rows
        self.annulled = {snapshot.numbers[entry] for entry in annulled}
        self.letters: dict[Colour | None, str] = {}
        if snapshot.section.colours:
            self.letters = {Colour.WHITE: pgettext("white", "w"), Colour.BLACK: pgettext("black", "b")}
        self.bye = _("bye %(points)s")

    def of(self, player: Player) -> list[Cell]:
        bonuses: dict[int, Fraction] = defaultdict(Fraction)
        for extra in player.adjustments:
            bonuses[max(extra.round, 1)] += extra.points
        total, cells = Fraction(0), []
        for round_number, cell in enumerate(player.cells, 1):
            worth = self.table.points(cell)
            void = cell.opponent is not None and not self.annulled.isdisjoint((player.number, cell.opponent))
            if not void:
                total += worth
            if bonuses:
                total += bonuses[round_number]
            if cell.opponent is None:
                counts = worth or cell.outcome is Outcome.ALLOCATED_BYE
                words = self.bye % {"points": as_points(scored_in(self.table, cell))} if counts else "–"
                cells.append(Cell(words, words, None, None, True, PlayedCell(None, "", cell.outcome, worth, total)))
                continue
            opponent = self.snapshot.entry(cell.opponent).id
            pending, forfeit = cell.outcome is Outcome.PENDING, cell.outcome in FORFEITS
            result = (
                "*" if pending else as_points(scored_in(self.table, cell)) if self.letters else _SIGNS[cell.outcome]
            )
            letter = self.letters.get(cell.colour, "·") if self.letters else ""
            words = f"{self.rows[opponent]}{letter}{result}{'F' * forfeit}"
            words = f"({words})" if void else words
            colour = cell.colour if cell.colour and self.letters else ""
            played = PlayedCell(self.rows[opponent], colour, cell.outcome, None if pending else worth, total)
            cells.append(Cell(words, words, opponent, None, forfeit, played))
        return cells

    def legend(self, rows: tuple[Row, ...]) -> tuple[LegendEntry, ...]:
        outcomes = {cell.played.outcome for row in rows for cell in row.cells if cell.played}
        if not outcomes:
            return ()
        draw = {"points": as_points(self.table.scoring.draw)}
        terms = [LegendEntry("7+ 7= 7−", _("A win, a draw and a loss against number 7"))]
        if self.letters:
            example = f"7{self.letters[Colour.WHITE]}{draw['points']}"
            terms = [LegendEntry(example, _("Against number 7, with White, scoring %(points)s") % draw)]
        if self.letters and self.table.teams:
            terms = [
                LegendEntry(
                    f"7{self.letters[Colour.WHITE]}2½", _("Against number 7, named first, scoring 2½ game points")
                )
            ]
        terms += _marks(outcomes, bool(self.annulled))
        if Outcome.ZERO_BYE in outcomes:
            terms.append(LegendEntry("–", _("Did not play")))
        return tuple(terms)


def side_game_notes(people: PlayerCells, after: int) -> tuple[str, ...]:
    games = [
        f"{standings.game_in_words(people, board)} {board.result.label}".rstrip()
        for board in people.snapshot.rows.side_games
        if board.round_number <= after
    ]
    return (_("Side games, which do not count here: %(games)s.") % {"games": listed(games, 40)},) if games else ()


def _title(snapshot: Snapshot, after: int) -> str:
    during, over = _("Crosstable during round %(round)s"), _("Crosstable after round %(round)s")
    return standings.titled(
        snapshot, after, start=_("Crosstable"), during=during, over=over, final=_("Final crosstable")
    )


def _crosstable(people: PlayerCells, after: int) -> Table:
    snapshot = people.snapshot
    table, scores = snapshot.after(after), snapshot.scores(after)
    placed = {place.entry: place for place in standings.places(people, after)}
    order = [*placed, *(entry.id for entry in snapshot.entries if entry.id not in placed)]
    numbers = {entry: position for position, entry in enumerate(order, 1)}
    games = Games(snapshot, table, numbers)
    grid = RoundRobinGrid(people, after, order) if snapshot.structure.has_schedule else None

    def row(entry: str) -> Row:
        rank = standings.rank_cell(placed[entry], after) if entry in placed else EMPTY
        who = people.title(entry), people.name(entry), people.rating(entry)
        middle = (
            grid.cells(entry) if grid else [*games.of(table.by_number[snapshot.numbers[entry]]), points(scores[entry])]
        )
        cells = (number(numbers[entry]), *who, *middle, rank)
        return Row(cells, (entry,), aside=entry not in placed, withdrawn=snapshot.by_id[entry].withdrawn)

    rows = tuple(map(row, order))
    if grid:
        outcomes: set[str] = {cell.outcome for player in table.players for cell in player.cells}
        columns, legend = grid.columns(), (*grid.legend(), *_marks(outcomes, bool(grid.annulled)))
    else:
        columns, legend = [*round_columns(after), points_column()], games.legend(rows)
    return Table(
        key="crosstable",
        withdrawn=withdrawn_term(snapshot.words),
        title=_title(snapshot, after),
        status=standings.status_of(snapshot, after),
        round_number=after,
        columns=(
            number_column(),
            title_column(),
            name_column(),
            rating_column(),
            *columns,
            column("rank", _("Rank"), ColumnKind.NUMBER),
        ),
        rows=rows,
        notes=(*standings.notes_on(people, after), *side_game_notes(people, after)),
        legend=legend,
    ).without_unused("title", "rating", "rank", *(["byes"] if grid else []))

"""What an event means for one player's rating (FIDE Handbook B.02, 8.3). Unrated opponents are passed over."""

from fractions import Fraction
from typing import NamedTuple

from crosstable import Cell, Crosstable, Player, Refusal
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.numbers import as_decimal, as_points
from crosstable.outcomes import FINISHED
from crosstable.two_games import by_game
from tiebreaks.definition import Definition
from tiebreaks.fide.ratings import PERFORMANCE, game, tournament_performance
from tiebreaks.lines import Line, Working
from tiebreaks.properties import OPPONENTS, Heading, Inputs, Listing, Requirement
from tiebreaks.rating_tables import RESULTS, expected_score
from tiebreaks.terms import WHOLE, RoundTerm, Terms, left_out
from tiebreaks.totals import half_up
from tiebreaks.working import round_note

_UNRATED = gettext_noop("not counted, as the opponent is unrated")


class RatingChange(NamedTuple):
    k: int
    change: Fraction
    working: Working

    @property
    def rounded(self) -> int:
        """8.3.4: halves go away from zero."""
        return half_up(self.change, 1) if self.change >= 0 else -half_up(-self.change, 1)

    @property
    def text(self) -> str:
        return _signed(self.change)


def _opponents_rating(table: Crosstable, cell: Cell) -> int | str:
    """The rating, or why the round is left out."""
    if cell.outcome not in FINISHED or cell.opponent is None:
        return left_out(cell)
    return table.by_number[cell.opponent].rating or _UNRATED


def _games(table: Crosstable, player: Player) -> Terms:
    ratings = ((cell, _opponents_rating(table, cell)) for cell in player.cells)
    return [rating if isinstance(rating, str) else game(cell, rating) for cell, rating in ratings]


def performance(table: Crosstable, number: int) -> int | None:
    """The performance rating over the games played against rated opponents; None if there is none."""
    table = by_game(table)
    return tournament_performance(
        [each for each in _games(table, table.by_number[number]) if isinstance(each, RoundTerm)]
    )


def rating_change(
    table: Crosstable, number: int, *, k: int | None = None, year: int | None = None, fast: bool = False
) -> RatingChange | None:
    """The expected change of a FIDE rating; None for an unrated player or one without a rated game.

    Without `k` it is estimated from the rating and, given the event's `year`, the age. `fast` means rapid or blitz.
    """
    if k is not None and k < 1:
        raise Refusal(_("The K factor must be 1 or more. FIDE uses 10, 20 and 40."))
    two_games, table = table.two_games, by_game(table)
    player = table.by_number[number]
    if not player.rating:
        return None
    expectations = [_expectation(table, player.rating, cell, fast) for cell in player.cells]
    games = sum(expected is not None for expected, _how in expectations)
    if not games:
        return None
    k = min(k or _usual_k(player.rating, player.birth, year), 700 // games)  # 8.3.3
    lines = []
    for index, (cell, (expected, how)) in enumerate(zip(player.cells, expectations, strict=True), 1):
        value = None if expected is None else Fraction(k * (RESULTS[cell.outcome] - expected), 100)
        text = "" if value is None else _signed(value)
        lines.append(
            Line((index + 1) // 2 if two_games else index, cell.opponent, round_note(cell, how), value, False, text)
        )
    change = sum((line.value for line in lines if line.value is not None), Fraction(0))
    summary = _(
        "Each line is K = %(k)s times the result less the expected score, and they add up to %(change)s. "
        "It is an estimate: FIDE rounds once for all the games of a month."
    ) % {"k": k, "change": _signed(change)}
    return RatingChange(k, change, Working(tuple(lines), change, summary))


def _expectation(table: Crosstable, own: int, cell: Cell, fast: bool) -> tuple[int | None, str]:
    """8.3.1: the expected score in hundredths, or None for a game that is not rated; and a note."""
    theirs = _opponents_rating(table, cell)
    if isinstance(theirs, str):
        return None, _(theirs)
    if not cell.rated:
        return None, _("not a rated game")
    difference = own - theirs
    if fast and abs(difference) >= 600 and max(own, theirs) > 2600:
        return None, _("not rated, as the ratings are 600 or more apart")
    note = _("%(result)s against %(rating)s, where %(expected)s was expected")
    if abs(difference) > 400 and (fast or own < 2650):
        difference = 400 if difference > 0 else -400
        note = _("%(result)s against %(rating)s, where %(expected)s was expected with the gap taken as 400")
    expected = expected_score(difference)
    result = as_points(Fraction(RESULTS[cell.outcome], 100))
    return expected, note % {"result": result, "rating": theirs, "expected": as_decimal(Fraction(expected, 100))}


def _usual_k(rating: int, birth: str, year: int | None) -> int:
    """8.3.3, as far as a crosstable can tell: it knows neither a player's past games nor their peak."""
    if rating >= 2400:
        return 10
    junior = year is not None and birth[:4].isdecimal() and year - int(birth[:4]) <= 18
    return 40 if junior and rating < 2300 else 20


def _signed(value: Fraction) -> str:
    return ("+" if value > 0 else "") + as_decimal(value, 2).replace("-", "−")


DEFINITIONS = (
    Definition(
        code="OTHER_PERF",
        name=gettext_noop("Performance against rated opponents"),
        short=gettext_noop("Perf"),
        sentence=gettext_noop("The rating that the player's results were worth, leaving out unrated opponents."),
        terms=lambda context, record: _games(context.event.table, record.player),
        total=PERFORMANCE,
        unit=WHOLE,
        inputs=Inputs(ratings=(OPPONENTS,)),
        needs=(Requirement.SOME_RATINGS,),
        listing=Listing(Heading.RATINGS),
    ),
)

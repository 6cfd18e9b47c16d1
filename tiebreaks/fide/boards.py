"""The team tie-breaks that look at single boards (article 12)."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate

from crosstable import Cell, Outcome
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.teams import rules_of
from tiebreaks.definition import Definition
from tiebreaks.event import ScoredEvent, ScoreRecord, once_per_event
from tiebreaks.fide.encounter import PLACE
from tiebreaks.properties import RESULTS_ONLY, Heading, Listing, Requirement
from tiebreaks.terms import POINTS, RankingContext, RoundTerm, Terms, term
from tiebreaks.totals import SUM, SummaryFacts

BoardsKey = Callable[
    [Sequence[Fraction]], list[Fraction]
]  # From the points by board to what is compared; higher is better.


def by_board(event: ScoredEvent, cells: Iterable[Cell]) -> list[Fraction]:
    """A round without boards has its result on each, and the allocated bye is a win."""
    rules = rules_of(event.table)
    worth = rules.board_points.points | {Outcome.ALLOCATED_BYE: rules.board_points.win}
    totals = [Fraction(0)] * rules.boards
    for cell in cells:
        outcomes = [game.outcome for game in cell.boards] or [cell.outcome] * rules.boards
        for index, outcome in enumerate(outcomes[: rules.boards]):
            totals[index] += worth[outcome]
    return totals


def board_count(points: Sequence[Fraction]) -> Fraction:
    """12.1"""
    return sum((board * each for board, each in enumerate(points, 1)), Fraction(0))


def from_the_top(points: Sequence[Fraction]) -> list[Fraction]:
    """12.2"""
    return list(points)


def without_the_bottom(points: Sequence[Fraction]) -> list[Fraction]:
    """12.3"""
    return list(accumulate(points[:-1]))[::-1]


@once_per_event
def _totals(event: ScoredEvent, number: int) -> list[Fraction]:
    return by_board(event, event.records[number].cells)


def _counts(context: RankingContext, record: ScoreRecord) -> Terms:
    note = gettext_noop("each board's number times its points")
    return [term(board_count(by_board(context.event, [cell])) * context.event.scale, note) for cell in record.cells]


def _summary(figures: SummaryFacts) -> str:
    size = len(figures.context.tied)
    if size == 1:
        return _("Nobody else is level at this point, so the boards are not compared.")
    if not figures.value:
        return _("The tied teams are level on every line, so that separates nobody.")
    return figures.fill(_("Compared line by line, that gives place %(value)s in this tie of %(size)s."), size=size)


def _comparison(code: str, name: str, sentence: str, key: BoardsKey, note: str, downwards: bool) -> Definition:
    def places(context: RankingContext) -> dict[int, int]:
        keys = {number: tuple(key(_totals(context.event, number))) for number in context.tied}
        best_first: dict[object, int] = {}
        for place, each in enumerate(sorted(keys.values(), reverse=True), 1):
            best_first.setdefault(each, place)
        return {number: best_first[each] if len(best_first) > 1 else 0 for number, each in keys.items()}

    def terms(context: RankingContext, record: ScoreRecord) -> Terms:
        values, scale = key(_totals(context.event, record.player.number)), context.event.scale
        boards = sorted(range(1, len(values) + 1), reverse=not downwards)
        return [RoundTerm(board * scale, value * scale, note) for board, value in zip(boards, values, strict=True)]

    return Definition(
        code=code,
        name=name,
        short=code,
        sentence=sentence,
        terms=terms,
        total=SUM._replace(summary=_summary),
        unit=PLACE,
        line_unit=POINTS,
        lower_is_better=True,
        by_round=False,
        within_group=True,
        places=places,
        teams=True,
        inputs=RESULTS_ONLY,
        needs=(Requirement.SEVERAL_BOARDS,),
        listing=Listing(Heading.BOARDS),
    )


DEFINITIONS = (
    Definition(
        code="BC",
        name=gettext_noop("Board count"),
        short=gettext_noop("BC"),
        sentence=gettext_noop(
            "Each board's number times the points scored on it, added up. The lower total is better."
        ),
        terms=_counts,
        lower_is_better=True,
        teams=True,
        inputs=RESULTS_ONLY,
        needs=(Requirement.EQUAL_GAME_POINTS, Requirement.SEVERAL_BOARDS),  # 12.1
        listing=Listing(Heading.BOARDS),
    ),
    _comparison(
        "TBR",
        gettext_noop("Top board results"),
        gettext_noop("The points on board 1, then on board 2, and so on. It shows the place within the tie."),
        from_the_top,
        gettext_noop("Points on board %(basis)s"),
        downwards=True,
    ),
    _comparison(
        "BBE",
        gettext_noop("Bottom board elimination"),
        gettext_noop("The points without the last board, then the last two, and so on. It shows the place in the tie."),
        without_the_bottom,
        gettext_noop("Points down to board %(basis)s"),
        downwards=False,
    ),
)

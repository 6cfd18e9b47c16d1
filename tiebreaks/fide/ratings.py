"""The tie-breaks that rest on ratings (article 10). Only played games count, scored 1, ½ and 0."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from fractions import Fraction

from crosstable import Cell
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.numbers import as_points
from crosstable.outcomes import FINISHED
from tiebreaks.definition import Definition, values_for_all
from tiebreaks.event import ScoredEvent, ScoreRecord, once_per_event
from tiebreaks.properties import ONESELF, OPPONENTS, THEIR_OPPONENTS, Heading, Inputs, Listing
from tiebreaks.rating_tables import RESULTS, expected_score, rating_difference
from tiebreaks.terms import WHOLE, Number, RankingContext, RoundTerm, Terms, left_out, term
from tiebreaks.totals import GIVEN, ROUNDED_MEAN, SummaryFacts, Total, add, half_up, nothing_to_average

_RATING = gettext_noop("opponent's rating")
_SUBSTITUTE = gettext_noop("the rating given to unrated players")
_VOID = gettext_noop("not counted, as the event has unrated players")


@once_per_event
def _ratings(event: ScoredEvent, substitute: int | None) -> dict[int | None, RoundTerm]:
    """Nobody's rating counts if anyone is unrated, unless the event's rules give them one."""
    ratings: dict[int | None, RoundTerm] = {}
    for number, record in event.records.items():
        if record.player.rating:
            ratings[number] = term(record.player.rating, _RATING)
        elif substitute is None:
            return {}
        else:
            ratings[number] = term(substitute, _SUBSTITUTE)
    return ratings


def _opponents_ratings(context: RankingContext, record: ScoreRecord) -> Terms:
    """10.1"""
    ratings = _ratings(context.event, context.modifiers.substitute)
    return [ratings.get(c.opponent, _VOID) if c.outcome in FINISHED else left_out(c) for c in record.cells]


def game(cell: Cell, rating: Number, note: str = _RATING) -> RoundTerm:
    """A performance is never cut, so the basis is free to carry the result."""
    return RoundTerm(RESULTS[cell.outcome], rating, note)


def _games(context: RankingContext, record: ScoreRecord) -> Terms:
    return [
        each if isinstance(each, str) else game(cell, each.value, each.note)
        for cell, each in zip(record.cells, _opponents_ratings(context, record), strict=True)
    ]


def _scored(games: list[RoundTerm]) -> Number:
    return sum([each.basis for each in games])


def tournament_performance(games: list[RoundTerm]) -> int | None:
    """10.2: the average rating, plus the difference that the table gives for the percentage scored."""
    if not games:
        return None
    return half_up(add(games), len(games)) + rating_difference(half_up(_scored(games), len(games)))


def _performance_summary(figures: SummaryFacts) -> str:
    games = figures.kept
    if not games:
        return nothing_to_average()
    percent = half_up(_scored(games), len(games))
    return figures.fill(
        _(
            "The ratings average %(average)s. A score of %(score)s out of %(count)s is %(percent)s%%, "
            "for which FIDE's table gives %(difference)s. Together that is %(value)s."
        ),
        average=half_up(add(games), len(games)),
        score=as_points(Fraction(_scored(games), 100)),
        percent=percent,
        difference=f"{rating_difference(percent):+}".replace("-", "−"),
    )


def _perfect_performance(games: list[RoundTerm]) -> int | None:
    """10.3: the lowest rating whose expected score reaches the real one, with no cap on the differences."""
    if not games:
        return None
    ratings = [int(each.value) for each in games]
    candidates = range(min(ratings) - 800, max(ratings) + 800)
    return candidates[
        bisect_left(candidates, _scored(games), key=lambda own: sum([expected_score(own - r) for r in ratings]))
    ]


def _perfect_summary(figures: SummaryFacts) -> str:
    if not figures.kept:
        return nothing_to_average()
    if not _scored(figures.kept):
        return figures.fill(_("With no points, the value is 800 below the lowest of these ratings: %(value)s."))
    return figures.fill(
        _("By FIDE's table, %(value)s is the lowest rating expected to score %(score)s against these ratings."),
        score=as_points(Fraction(_scored(figures.kept), 100)),
    )


def _opponents_values(definition: Definition, note: str) -> Callable[[RankingContext, ScoreRecord], Terms]:
    """10.4 and 10.5"""

    def terms(context: RankingContext, record: ScoreRecord) -> Terms:
        values = values_for_all(context.event, definition, context.modifiers)
        return [_of_opponent(cell, values, note) for cell in record.cells]

    return terms


def _of_opponent(cell: Cell, values: Mapping[int, Number | None], note: str) -> RoundTerm | str:
    if cell.outcome not in FINISHED or cell.opponent is None:
        return left_out(cell)
    value = values[cell.opponent]
    return _VOID if value is None else term(value, note)


def _own_rating(context: RankingContext, record: ScoreRecord) -> Terms:
    """10.6"""
    rating = _ratings(context.event, context.modifiers.substitute).get(record.player.number)
    if rating is None:
        return [gettext_noop("Not counted, as the event has unrated players")]
    return [term(rating.value, gettext_noop("Rating") if record.player.rating else gettext_noop("Substitute rating"))]


PERFORMANCE = Total(tournament_performance, _performance_summary)

ARO = Definition(
    code="ARO",
    name=gettext_noop("Average rating of opponents"),
    short=gettext_noop("ARO"),
    sentence=gettext_noop("The average rating of the opponents played."),
    terms=_opponents_ratings,
    total=ROUNDED_MEAN,
    unit=WHOLE,
    modifiers="CMU",
    inputs=Inputs(ratings=(OPPONENTS,)),
    listing=Listing(Heading.RATINGS, ("", "/C1", "/U1400", "/C1/U1400")),
)
TPR = Definition(
    code="TPR",
    name=gettext_noop("Tournament performance rating"),
    short=gettext_noop("TPR"),
    sentence=gettext_noop("The rating that the player's results were worth, from the opponents' average rating."),
    terms=_games,
    total=PERFORMANCE,
    unit=WHOLE,
    modifiers="U",
    inputs=Inputs(ratings=(OPPONENTS,)),
    listing=Listing(Heading.RATINGS, ("", "/U1400")),
)
PTP = Definition(
    code="PTP",
    name=gettext_noop("Perfect tournament performance"),
    short=gettext_noop("PTP"),
    sentence=gettext_noop("The lowest rating that would be expected to score as much against the same opponents."),
    terms=_games,
    total=Total(_perfect_performance, _perfect_summary),
    unit=WHOLE,
    modifiers="U",
    inputs=Inputs(ratings=(OPPONENTS,)),
    listing=Listing(Heading.RATINGS),
)
APRO = Definition(
    code="APRO",
    name=gettext_noop("Average performance of opponents"),
    short=gettext_noop("APRO"),
    sentence=gettext_noop("How well the opponents played in this event: the average of their performance ratings."),
    terms=_opponents_values(TPR, gettext_noop("opponent's performance rating")),
    total=ROUNDED_MEAN,
    unit=WHOLE,
    modifiers="U",
    inputs=Inputs(ratings=(THEIR_OPPONENTS,)),
    listing=Listing(Heading.RATINGS),
)
APPO = Definition(
    code="APPO",
    name=gettext_noop("Average perfect performance of opponents"),
    short=gettext_noop("APPO"),
    sentence=gettext_noop("How well the opponents played in this event: the average of their perfect performances."),
    terms=_opponents_values(PTP, gettext_noop("opponent's perfect performance")),
    total=ROUNDED_MEAN,
    unit=WHOLE,
    modifiers="U",
    inputs=Inputs(ratings=(THEIR_OPPONENTS,)),
    listing=Listing(Heading.RATINGS),
)
RTNG = Definition(
    code="RTNG",
    name=gettext_noop("Rating"),
    short=gettext_noop("Rtng"),
    sentence=gettext_noop("The player's own rating. The higher one comes first."),
    terms=_own_rating,
    total=GIVEN,
    unit=WHOLE,
    modifiers="RU",
    by_round=False,
    inputs=Inputs(ratings=(ONESELF,)),
    first_edition=2026,
    counts_for_schools=False,  # A rating is no achievement in this event.
    listing=Listing(Heading.RATINGS),
)

DEFINITIONS = (ARO, TPR, PTP, APRO, APPO, RTNG)

"""Rounds that are matches of several games: card games (Magic Tournament Rules, appendix C) and game difference."""

from collections.abc import Callable
from fractions import Fraction

from crosstable import Cell, MatchScore, Outcome
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from tiebreaks.definition import Definition, values_for_all
from tiebreaks.event import ScoreRecord
from tiebreaks.properties import RESULTS_ONLY, Heading, Listing, Requirement
from tiebreaks.terms import (
    NOT_COUNTED,
    POINTS,
    SHARE,
    WHOLE,
    Modifiers,
    RankingContext,
    RoundTerm,
    Terms,
    left_out,
    term,
)
from tiebreaks.totals import SummaryFacts, Total, add, mean, mean_summary

_FLOOR = Fraction(33, 100)
_ONE_GAME = gettext_noop("taken as a single game")
_ASSUMED = {
    Outcome.WIN: (MatchScore(1, 0), _ONE_GAME),
    Outcome.DRAW: (MatchScore(0, 0, 1), _ONE_GAME),
    Outcome.LOSS: (MatchScore(0, 1), _ONE_GAME),
    Outcome.FORFEIT_WIN: (MatchScore(2, 0), gettext_noop("taken as 2–0")),
    Outcome.FORFEIT_LOSS: (MatchScore(0, 2), gettext_noop("taken as 0–2")),
    Outcome.ALLOCATED_BYE: (MatchScore(2, 0), gettext_noop("taken as 2–0")),
    Outcome.FULL_BYE: (MatchScore(2, 0), gettext_noop("taken as 2–0")),
}


def _share(terms: list[RoundTerm]) -> Fraction:
    """Points out of those possible, which are the terms' bases."""
    possible = sum(each.basis for each in terms)
    return max(_FLOOR, Fraction(add(terms), possible)) if possible else _FLOOR


def _share_summary(unit_of_lines: Callable[[SummaryFacts, int], str]) -> Callable[[SummaryFacts], str]:
    def summary(figures: SummaryFacts) -> str:
        possible = int(sum(each.basis for each in figures.kept))
        if possible and add(figures.kept) >= _FLOOR * possible:
            sentence = _("The lines add up to %(total)s out of a possible %(possible)s, which is %(value)s.")
        else:
            sentence = _("The lines add up to %(total)s out of a possible %(possible)s. The minimum is %(value)s.")
        return figures.fill(sentence, possible=unit_of_lines(figures, possible))

    return summary


def _match_points(context: RankingContext, record: ScoreRecord) -> Terms:
    """Byes count; rounds before entering or after dropping do not."""
    return [
        left_out(cell)
        if cell.outcome is Outcome.PENDING or (cell.outcome is Outcome.ZERO_BYE and not earned)
        else RoundTerm(context.event.win, earned, gettext_noop("%(points)s out of %(basis)s"))
        for cell, earned in zip(record.cells, record.points, strict=True)
    ]


def _game_points(cell: Cell, lower_wins: bool) -> RoundTerm | str:
    """3 for a game won and 1 for a game drawn. Points of which fewer are better are no games."""
    if cell.match and cell.outcome is not Outcome.PENDING and not lower_wins:
        match, note = cell.match, gettext_noop("%(won)s won, %(lost)s lost, %(drawn)s drawn")
    elif cell.outcome in _ASSUMED:
        match, note = _ASSUMED[cell.outcome]
    else:
        return left_out(cell)
    return RoundTerm(3 * sum(match), 3 * match.won + match.drawn, note)


def _opponents_share(definition: Definition, note: str) -> Callable[[RankingContext, ScoreRecord], Terms]:
    """A bye is left out of both the sum and the divisor."""

    def terms(context: RankingContext, record: ScoreRecord) -> Terms:
        shares = values_for_all(context.event, definition, Modifiers())
        return [NOT_COUNTED if c.opponent is None else term(shares[c.opponent] or 0, note) for c in record.cells]

    return terms


def _opponents_summary(figures: SummaryFacts) -> str:
    if figures.kept:
        return mean_summary(figures)
    return figures.fill(_("With no opponent yet, the value is the minimum of %(value)s."))


def _recorded(count: Callable[[MatchScore], int]) -> Callable[[RankingContext, ScoreRecord], Terms]:
    """Where the lower score wins, the figure is negated so that more is still better."""
    return lambda context, record: [
        term(count(cell.match) * (-1 if context.event.table.lower_wins else 1), gettext_noop("%(won)s–%(lost)s"))
        if cell.match and cell.outcome is not Outcome.PENDING
        else gettext_noop("no game score recorded")
        for cell in record.cells
    ]


_OF_OPPONENTS = Total(lambda terms: mean(terms) or _FLOOR, _opponents_summary)

MW = Definition(
    code="OTHER_MW",
    name=gettext_noop("Match-win percentage"),
    short=gettext_noop("MW%"),
    sentence=gettext_noop("The share of the possible match points that the player took, and never less than 0.33."),
    terms=_match_points,
    total=Total(_share, _share_summary(lambda figures, raw: POINTS.format(POINTS.exact(figures.context.event, raw)))),
    unit=SHARE,
    line_unit=POINTS,
    inputs=RESULTS_ONLY,
    listing=Listing(Heading.CARD_GAMES),
)
GW = Definition(
    code="OTHER_GW",
    name=gettext_noop("Game-win percentage"),
    short=gettext_noop("GW%"),
    sentence=gettext_noop(
        "The share of the possible game points (3 a win, 1 a draw) that the player took, and never less than 0.33."
    ),
    terms=lambda context, record: [_game_points(cell, context.event.table.lower_wins) for cell in record.cells],
    total=Total(_share, _share_summary(lambda figures, raw: str(raw))),
    unit=SHARE,
    line_unit=WHOLE,
    inputs=RESULTS_ONLY,
    needs=(Requirement.MATCH_SCORES,),
    listing=Listing(Heading.CARD_GAMES, position=2),
)

DEFINITIONS = (
    MW,
    Definition(
        code="OTHER_OMW",
        name=gettext_noop("Opponents' match-win percentage"),
        short=gettext_noop("OMW%"),
        sentence=gettext_noop("How often the opponents won their matches, on average. Higher means harder opponents."),
        terms=_opponents_share(MW, gettext_noop("opponent's match-win percentage")),
        total=_OF_OPPONENTS,
        unit=SHARE,
        inputs=RESULTS_ONLY,
        weak_in_round_robin=True,
        listing=Listing(Heading.CARD_GAMES, position=1),
    ),
    GW,
    Definition(
        code="OTHER_OGW",
        name=gettext_noop("Opponents' game-win percentage"),
        short=gettext_noop("OGW%"),
        sentence=gettext_noop("How often the opponents won their single games, on average."),
        terms=_opponents_share(GW, gettext_noop("opponent's game-win percentage")),
        total=_OF_OPPONENTS,
        unit=SHARE,
        inputs=RESULTS_ONLY,
        needs=(Requirement.MATCH_SCORES,),
        listing=Listing(Heading.CARD_GAMES, position=3),
    ),
    Definition(
        code="OTHER_DIFF",
        name=gettext_noop("Game or point difference"),
        short=gettext_noop("Diff"),
        sentence=gettext_noop(
            "Games or points won within the matches, less those lost. Negated where the lower score wins."
        ),
        terms=_recorded(lambda match: match.won - match.lost),
        unit=WHOLE,
        inputs=RESULTS_ONLY,
        needs=(Requirement.MATCH_SCORES,),
        listing=Listing(Heading.CARD_GAMES),
    ),
    Definition(
        code="OTHER_SCORED",
        name=gettext_noop("Games or points scored"),
        short=gettext_noop("For"),
        sentence=gettext_noop("Games or points won within the matches. Negated where the lower score wins."),
        terms=_recorded(lambda match: match.won),
        unit=WHOLE,
        inputs=RESULTS_ONLY,
        needs=(Requirement.MATCH_SCORES,),
        listing=Listing(Heading.CARD_GAMES),
    ),
)

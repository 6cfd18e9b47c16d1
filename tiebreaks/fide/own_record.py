"""The score, and the tie-breaks that need only the player's own record (article 7)."""

from collections.abc import Callable
from itertools import accumulate

from crosstable import Cell, Colour, Outcome
from crosstable.i18n import gettext_noop
from crosstable.outcomes import FINISHED
from tiebreaks.definition import Definition
from tiebreaks.event import VOLUNTARILY_UNPLAYED, ScoreRecord
from tiebreaks.properties import RESULTS_ONLY, WHOLE_FIELD, Heading, Listing, Requirement
from tiebreaks.terms import NOT_YET, WHOLE, RankingContext, RoundTerm, Terms, term
from tiebreaks.totals import GIVEN

_EARNED = gettext_noop("points earned")
_COUNTS = term(1, gettext_noop("counts"))
_DOES_NOT_COUNT = term(0, gettext_noop("does not count"))


def points(context: RankingContext, record: ScoreRecord) -> Terms:
    event = context.event
    earned = {each: term(each, _EARNED) for each in set(record.points)}
    terms: list[RoundTerm | str] = [earned[each] for each in record.points]
    for extra in record.player.adjustments:
        if extra.round <= event.rounds:
            note = gettext_noop("Penalty points") if extra.points < 0 else gettext_noop("Bonus points")
            terms.append(term(event.scaled(extra.points), note))
    return terms


def _count(test: Callable[[Cell], bool]) -> Callable[[RankingContext, ScoreRecord], Terms]:
    return lambda context, record: [_COUNTS if test(cell) else _DOES_NOT_COUNT for cell in record.cells]


def _wins(context: RankingContext, record: ScoreRecord) -> Terms:
    """7.1: rounds that earned a win's points, played or not."""
    return [
        _COUNTS if cell.outcome is Outcome.WIN or 0 < earned == context.event.win else _DOES_NOT_COUNT
        for cell, earned in zip(record.cells, record.points, strict=True)
    ]


def running_totals(context: RankingContext, record: ScoreRecord) -> Terms:
    """7.5. The basis is the round, since a cut takes the earliest totals."""
    note = gettext_noop("score so far")
    return [RoundTerm(index, total, note) for index, total in enumerate(accumulate(record.points))]


def _standard_points(context: RankingContext, record: ScoreRecord) -> Terms:
    """7.7: a played game is compared with the opponent's points, any other round with a draw."""
    event = context.event
    terms: list[RoundTerm | str] = []
    for index, (cell, earned) in enumerate(zip(record.cells, record.points, strict=True)):
        if cell.outcome is Outcome.PENDING:
            terms.append(NOT_YET)
            continue
        if cell.opponent is not None and cell.outcome in FINISHED:
            benchmark = event.records[cell.opponent].points[index]
            note = gettext_noop("%(points)s compared with the opponent's %(basis)s")
        else:
            benchmark, note = event.draw, gettext_noop("%(points)s compared with %(basis)s for a draw")
        halves = (earned >= benchmark) + (earned > benchmark)
        terms.append(RoundTerm(benchmark, halves * event.scale // 2, note))
    return terms


PTS = Definition(
    code="PTS",
    name=gettext_noop("Points"),
    short=gettext_noop("Pts"),
    sentence=gettext_noop("The points from games and byes, with any bonus or penalty."),
    terms=points,
    inputs=RESULTS_ONLY,
    adds_points=True,
    can_lead=True,
    counts_for_schools=False,  # A school's score is that already.
    listing=Listing(Heading.SCORE),
    team_listing=Listing(Heading.SCORE),
)
WIN = Definition(
    code="WIN",
    name=gettext_noop("Wins"),
    short=gettext_noop("Wins"),
    sentence=gettext_noop("How many rounds brought the points for a win, byes and forfeits included."),
    terms=_wins,
    unit=WHOLE,
    inputs=RESULTS_ONLY,
    listing=Listing(Heading.OWN_GAMES),
    team_listing=Listing(Heading.OWN_MATCHES),
)
WON = Definition(
    code="WON",
    name=gettext_noop("Games won"),
    short=gettext_noop("Won"),
    sentence=gettext_noop("How many games were won at the board."),
    terms=_count(lambda cell: cell.outcome is Outcome.WIN),  # 7.2
    unit=WHOLE,
    inputs=RESULTS_ONLY,
    listing=Listing(Heading.OWN_GAMES),
    team_listing=Listing(Heading.OWN_MATCHES),
)
BPG = Definition(
    code="BPG",
    name=gettext_noop("Games with Black"),
    short=gettext_noop("Black"),
    sentence=gettext_noop("How many games were played with Black, which is the harder colour."),
    terms=_count(lambda cell: cell.outcome in FINISHED and cell.colour is Colour.BLACK),  # 7.3
    unit=WHOLE,
    inputs=RESULTS_ONLY,
    needs=(Requirement.COLOURS,),
    listing=Listing(Heading.OWN_GAMES),
)
BWG = Definition(
    code="BWG",
    name=gettext_noop("Wins with Black"),
    short=gettext_noop("BWG"),
    sentence=gettext_noop("How many games were won at the board with Black."),
    terms=_count(lambda cell: cell.outcome is Outcome.WIN and cell.colour is Colour.BLACK),  # 7.4
    unit=WHOLE,
    inputs=RESULTS_ONLY,
    needs=(Requirement.COLOURS,),
    listing=Listing(Heading.OWN_GAMES),
)
PS = Definition(
    code="PS",
    name=gettext_noop("Progressive score"),
    short=gettext_noop("Prog"),
    sentence=gettext_noop("The player's score after each round, added up. Winning early brings harder opponents."),
    terms=running_totals,
    modifiers="C",
    inputs=RESULTS_ONLY,
    cuts_first_rounds=True,
    listing=Listing(Heading.OWN_GAMES, ("", "/C1")),
    team_listing=Listing(Heading.OWN_MATCHES),
)
REP = Definition(
    code="REP",
    name=gettext_noop("Rounds elected to play"),
    short=gettext_noop("REP"),
    sentence=gettext_noop("The number of rounds, less half-point byes, absences and games lost by forfeit."),
    terms=_count(lambda cell: cell.outcome not in VOLUNTARILY_UNPLAYED),  # 7.6
    unit=WHOLE,
    inputs=RESULTS_ONLY,
    aliases=("GE",),
    listing=Listing(Heading.OWN_GAMES),
    team_listing=Listing(Heading.OWN_MATCHES),
)
STD = Definition(
    code="STD",
    name=gettext_noop("Standard points"),
    short=gettext_noop("STD"),
    sentence=gettext_noop("The score with 1 for a win and ½ for a draw, whatever the event's own scoring."),
    terms=_standard_points,
    inputs=RESULTS_ONLY,
    first_edition=2026,
    listing=Listing(Heading.OWN_GAMES),
)
TPN = Definition(
    code="TPN",
    name=gettext_noop("Pairing number"),
    short=gettext_noop("TPN"),
    sentence=gettext_noop("The player's place in the starting list. The lower number comes first."),
    terms=lambda context, record: [term(record.player.number, gettext_noop("Pairing number"))],  # 7.8
    total=GIVEN,
    unit=WHOLE,
    modifiers="R",
    lower_is_better=True,
    by_round=False,
    inputs=WHOLE_FIELD,  # The gap that a hidden player leaves among the others' numbers would tell theirs.
    separates_all=True,
    first_edition=2026,
    listing=Listing(Heading.OWN_GAMES),
    team_listing=Listing(Heading.OWN_MATCHES),
)

DEFINITIONS = (PTS, WIN, WON, BPG, BWG, PS, REP, STD, TPN)

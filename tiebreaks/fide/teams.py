"""The tie-breaks that draw on both of a team's scores (article 13)."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.team_rules import Score
from crosstable.teams import rules_of
from tiebreaks.definition import Definition
from tiebreaks.event import ScoredEvent, ScoreRecord, in_score
from tiebreaks.fide.opponents import SB
from tiebreaks.fide.own_record import points
from tiebreaks.fide.unplayed import opposition
from tiebreaks.properties import RESULTS_ONLY, Heading, Listing
from tiebreaks.terms import AVERAGE, RankingContext, RoundTerm, Terms, term
from tiebreaks.totals import SUM, SummaryFacts

_MP, _GP = Score.MATCH_POINTS, Score.GAME_POINTS


def secondary(event: ScoredEvent) -> ScoredEvent:
    return in_score(event, rules_of(event.table).primary.other)


def _extended_sonneborn_berger(strength: Score) -> Callable[[RankingContext, ScoreRecord], Terms]:
    """13.2: the opponents' totals in one score, times the results against them in the context's score."""

    def terms(context: RankingContext, record: ScoreRecord) -> Terms:
        other = in_score(context.event, strength)
        rescale = Fraction(context.event.scale, other.scale)
        opponents = opposition(other, context.modifiers.forfeits, False)[record.player.number]
        return [
            each
            if isinstance(each, str)
            else RoundTerm(each.basis * rescale, each.basis * rescale * earned, each.note, each.voluntary)
            for each, earned in zip(opponents, record.points, strict=True)
        ]

    return terms


def _divisor(context: RankingContext) -> int:
    """13.4.2: the most of the primary score in the event, over the most of the secondary in one match."""
    table, most = context.event.table, secondary(context.event).table.scoring.win
    return context.modifiers.divisor or max(table.scoring.win * table.rounds // most if most else 1, 1)


def _strength_combination(context: RankingContext, record: ScoreRecord) -> Terms:
    event, other, divisor = context.event, secondary(context.event), _divisor(context)
    number = record.player.number
    return [
        *(
            each if isinstance(each, str) else each._replace(value=Fraction(each.value, divisor), note=_SHARE)
            for each in opposition(event, context.modifiers.forfeits, context.modifiers.fore)[number]
        ),
        term(Fraction(other.records[number].score * event.scale, other.scale), gettext_noop("Secondary score")),
    ]


def _combination_summary(figures: SummaryFacts) -> str:
    sentence = _("Buchholz divided by %(divisor)s, plus the secondary score, is %(value)s.")
    return figures.fill(sentence, divisor=_divisor(figures.context))


def _extended(strength: Score, result: Score, name: str, sentence: str, listing: Listing) -> Definition:
    code = f"E{strength[0]}{result[0]}SB"
    return Definition(
        code=code,
        name=name,
        short=code,
        sentence=sentence,
        terms=_extended_sonneborn_berger(strength),
        unit=SB.unit,
        note=SB.note,
        modifiers=SB.modifiers,
        teams=True,
        score=lambda _primary: result,
        inputs=RESULTS_ONLY,
        listing=listing,
    )


_SHARE = gettext_noop("the share of %(basis)s, which this round adds to Buchholz")

MPTS = Definition(
    code="MPTS",
    name=gettext_noop("Match points"),
    short=gettext_noop("MP"),
    sentence=gettext_noop("The points for matches won and drawn, and for byes."),
    terms=points,
    teams=True,
    score=lambda _primary: _MP,
    inputs=RESULTS_ONLY,
    adds_points=True,
    can_lead=True,
    listing=Listing(Heading.TWO_SCORES),
)
GPTS = Definition(
    code="GPTS",
    name=gettext_noop("Game points"),
    short=gettext_noop("GP"),
    sentence=gettext_noop("The points from every board of every match, and for byes."),
    terms=points,
    teams=True,
    score=lambda _primary: _GP,
    inputs=RESULTS_ONLY,
    adds_points=True,
    can_lead=True,
    listing=Listing(Heading.TWO_SCORES),
)
MPVGP = Definition(
    code="MPVGP",
    name=gettext_noop("Secondary score"),
    short=gettext_noop("2nd"),
    sentence=gettext_noop("Game points where match points come first, and match points where game points do."),
    terms=points,
    teams=True,
    score=lambda primary: primary.other,
    inputs=RESULTS_ONLY,
    adds_points=True,
    listing=Listing(Heading.TWO_SCORES, position=1),
)


def with_secondary_named(codes: Sequence[str], primary: Score) -> list[str]:
    """Return the codes with “Secondary score” replaced by “Match points” or “Game points”, whichever it is."""
    named = GPTS if primary is _MP else MPTS
    return [named.code if code == MPVGP.code else code for code in codes]


DEFINITIONS = (
    MPTS,
    GPTS,
    MPVGP,
    _extended(
        _MP,
        _MP,
        gettext_noop("Sonneborn-Berger (match × match points)"),
        gettext_noop("Each opponent's match points times the match points scored against them, added up."),
        Listing(Heading.OPPONENTS, ("/C1", ""), position=2),
    ),
    _extended(
        _MP,
        _GP,
        gettext_noop("Sonneborn-Berger (match × game points)"),
        gettext_noop("Each opponent's match points times the game points scored against them, added up."),
        Listing(Heading.OPPONENTS, ("/C1", ""), position=1),
    ),
    _extended(
        _GP,
        _MP,
        gettext_noop("Sonneborn-Berger (game × match points)"),
        gettext_noop("Each opponent's game points times the match points scored against them, added up."),
        Listing(Heading.OPPONENTS, position=2),
    ),
    _extended(
        _GP,
        _GP,
        gettext_noop("Sonneborn-Berger (game × game points)"),
        gettext_noop("Each opponent's game points times the game points scored against them, added up."),
        Listing(Heading.OPPONENTS, position=2),
    ),
    Definition(
        code="SSSC",
        name=gettext_noop("Scores and schedule strength"),
        short=gettext_noop("SSSC"),
        sentence=gettext_noop("The secondary score, plus a part of Buchholz for how hard the opponents were."),
        terms=_strength_combination,
        total=SUM._replace(summary=_combination_summary),
        unit=AVERAGE,
        modifiers="FPK",
        teams=True,
        inputs=RESULTS_ONLY,
        forbidden_in_round_robin=True,
        listing=Listing(Heading.OPPONENTS, position=4),
    ),
)

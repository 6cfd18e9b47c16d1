"""Go: the McMahon score and the sums built on it. Where practice varies, this follows the OpenGotha program."""

from fractions import Fraction

from crosstable import Cell, Colour, Crosstable
from crosstable.go import McMahonOptions
from crosstable.i18n import gettext_noop
from tiebreaks.definition import Definition, values_for_all
from tiebreaks.event import EDITIONS, ScoredEvent, ScoreRecord
from tiebreaks.fide.own_record import points
from tiebreaks.properties import ONESELF, OPPONENTS, THEIR_OPPONENTS, Heading, Inputs, Listing
from tiebreaks.terms import NOT_COUNTED, POINTS_SQUARED, Modifiers, RankingContext, RoundTerm, Terms, term

_OPPONENT = gettext_noop("opponent's McMahon score")


def _start(context: RankingContext, record: ScoreRecord) -> int:
    return context.event.scaled(record.player.starting_score)


def _mcmahon_score(context: RankingContext, record: ScoreRecord) -> Terms:
    """The points from byes and absences are rounded down together."""
    terms = list(points(context, record))
    if start := _start(context, record):
        terms.append(term(start, gettext_noop("Starting score")))
    unpaired = sum(earned for cell, earned in zip(record.cells, record.points, strict=True) if cell.opponent is None)
    if McMahonOptions.of(context.event.table.rules.options).round_down and (excess := unpaired % context.event.scale):
        terms.append(term(-excess, gettext_noop("Points from byes and absences are rounded down")))
    return terms


def mcmahon_scores(table: Crosstable) -> dict[int, Fraction]:
    event = ScoredEvent(table, EDITIONS[-1])
    return {number: Fraction(raw or 0, event.scale) for number, raw in values_for_all(event, MMS, Modifiers()).items()}


def _opposition(event: ScoredEvent, cell: Cell, opponent: int) -> RoundTerm:
    score = values_for_all(event, MMS, Modifiers())[opponent] or 0
    if not (cell.handicap and McMahonOptions.of(event.table.rules.options).handicap_in_sos):
        return term(score, _OPPONENT)
    if cell.colour is Colour.WHITE:
        return term(score + cell.handicap * event.scale, gettext_noop("opponent's McMahon score plus the handicap"))
    return term(score - cell.handicap * event.scale, gettext_noop("opponent's McMahon score less the handicap"))


def _sos(context: RankingContext, record: ScoreRecord) -> Terms:
    """A forfeit keeps its opponent; a round without one counts the player's own starting score."""
    alone = term(_start(context, record), gettext_noop("the player's own starting score stands in"))
    return [alone if c.opponent is None else _opposition(context.event, c, c.opponent) for c in record.cells]


def _sosos(context: RankingContext, record: ScoreRecord) -> Terms:
    sums = values_for_all(context.event, SOS, Modifiers())
    alone = term(_start(context, record) * context.event.rounds, gettext_noop("own starting score times the rounds"))
    note = gettext_noop("opponent's SOS")
    return [alone if cell.opponent is None else term(sums[cell.opponent] or 0, note) for cell in record.cells]


def _sodos(context: RankingContext, record: ScoreRecord) -> Terms:
    def weighed(cell: Cell, earned: int) -> RoundTerm | str:
        if cell.opponent is None:
            return NOT_COUNTED
        opposition = _opposition(context.event, cell, cell.opponent)
        return opposition._replace(value=opposition.value * earned)

    return list(map(weighed, record.cells, record.points))


MMS = Definition(
    code="OTHER_MMS",
    name=gettext_noop("McMahon score"),
    short=gettext_noop("MMS"),
    sentence=gettext_noop("The starting score for the player's grade, if there is one, plus the points earned."),
    terms=_mcmahon_score,
    inputs=Inputs(grades=(ONESELF,)),
    can_lead=True,
    listing=Listing(Heading.GO),
)
SOS = Definition(
    code="OTHER_SOS",
    name=gettext_noop("Sum of opponents' scores"),
    short=gettext_noop("SOS"),
    sentence=gettext_noop("The opponents' McMahon scores added up. A higher total means harder opponents."),
    terms=_sos,
    modifiers="C",
    inputs=Inputs(grades=(ONESELF, OPPONENTS)),
    weak_in_round_robin=True,
    listing=Listing(Heading.GO, ("", "/C1", "/C2")),
)

DEFINITIONS = (
    MMS,
    SOS,
    Definition(
        code="OTHER_SOSOS",
        name=gettext_noop("Sum of opponents' SOS"),
        short=gettext_noop("SOSOS"),
        sentence=gettext_noop("How hard the opponents' own opponents were: their SOS added up."),
        terms=_sosos,
        inputs=Inputs(grades=(ONESELF, OPPONENTS, THEIR_OPPONENTS)),
        listing=Listing(Heading.GO),
    ),
    Definition(
        code="OTHER_SODOS",
        name=gettext_noop("Sum of defeated opponents' scores"),
        short=gettext_noop("SODOS"),
        sentence=gettext_noop("The McMahon scores of the opponents beaten, plus half of those drawn with."),
        terms=_sodos,
        unit=POINTS_SQUARED,
        note=gettext_noop("%(basis)s × %(points)s (%(how)s)"),
        inputs=Inputs(grades=(OPPONENTS,)),
        listing=Listing(Heading.GO),
    ),
)

"""Bridge teams: victory points, and the tie-breaks on IMPs, which `Cell.match` holds as won and lost."""

from fractions import Fraction

from crosstable import Outcome
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.numbers import as_decimal
from crosstable.victory_points import as_victory_points
from tiebreaks.definition import Definition
from tiebreaks.event import ScoreRecord
from tiebreaks.fide.own_record import points
from tiebreaks.properties import RESULTS_ONLY, Heading, Listing
from tiebreaks.terms import WHOLE, RankingContext, RoundTerm, Terms, Unit, term
from tiebreaks.totals import SummaryFacts, Total, add


def _imps(context: RankingContext, record: ScoreRecord) -> Terms:
    """The value is the IMPs won, and the basis those lost."""
    return [
        RoundTerm(cell.match.lost, cell.match.won, gettext_noop("%(won)s–%(lost)s IMPs"))
        if cell.match and cell.outcome is not Outcome.PENDING
        else gettext_noop("no IMPs recorded")
        for cell in record.cells
    ]


def _margins(context: RankingContext, record: ScoreRecord) -> Terms:
    return [
        each if isinstance(each, str) else term(each.value - each.basis, each.note) for each in _imps(context, record)
    ]


def _conceded(terms: list[RoundTerm]) -> int:
    """A team that has lost none divides by one."""
    return max(int(sum(each.basis for each in terms)), 1)


def _quotient_summary(figures: SummaryFacts) -> str:
    return figures.fill(
        _("The lines add up to %(total)s. Divided by %(lost)s, that is %(value)s."), lost=_conceded(figures.kept)
    )


IMPS = Definition(
    code="OTHER_IMPS",
    name=gettext_noop("IMP difference"),
    short=gettext_noop("IMPs"),
    sentence=gettext_noop("The IMPs won in all matches, less those lost."),
    terms=_margins,
    unit=WHOLE,
    inputs=RESULTS_ONLY,
    listing=Listing(Heading.BRIDGE),
)

DEFINITIONS = (
    Definition(
        code="OTHER_VP",
        name=gettext_noop("Victory points"),
        short=gettext_noop("VP"),
        sentence=gettext_noop("Each match shares 20 by its margin in IMPs. Byes, bonuses and penalties are added."),
        terms=points,
        unit=Unit(1, as_victory_points),
        inputs=RESULTS_ONLY,
        can_lead=True,
        listing=Listing(Heading.BRIDGE),
    ),
    IMPS,
    Definition(
        code="OTHER_IMPQ",
        name=gettext_noop("IMP quotient"),
        short=gettext_noop("IMPQ"),
        sentence=gettext_noop("The IMPs won in all matches, divided by those lost."),
        terms=_imps,
        total=Total(lambda terms: Fraction(add(terms), _conceded(terms)), _quotient_summary),
        unit=Unit(0, lambda value: as_decimal(value, 3)),
        line_unit=WHOLE,
        inputs=RESULTS_ONLY,
        listing=Listing(Heading.BRIDGE),
    ),
)

"""How far a player has come in a knockout."""

from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from tiebreaks.definition import Definition
from tiebreaks.event import ScoreRecord
from tiebreaks.properties import RESULTS_ONLY, Heading, Listing
from tiebreaks.terms import Number, RankingContext, Terms, Unit, term
from tiebreaks.totals import GIVEN, SummaryFacts


def stage_in_words(top: Number) -> str:
    return _("Winner") if top == 1 else _("Top %(count)s") % {"count": top}


def _terms(context: RankingContext, record: ScoreRecord) -> Terms:
    top = context.event.reached.get(record.player.number)
    return [gettext_noop("Not in the bracket") if top is None else term(top, gettext_noop("Reached in the bracket"))]


def _summary(figures: SummaryFacts) -> str:
    return _("The bracket shows the matches that led there.") if figures.kept else GIVEN.summary(figures)


STAGE = Definition(
    code="OTHER_STAGE",
    name=gettext_noop("Stage reached"),
    short=gettext_noop("Stage"),
    sentence=gettext_noop("The places that a player is sure of in a knockout. A semi-finalist is in the top 4."),
    terms=_terms,
    total=GIVEN._replace(summary=_summary),
    unit=Unit(0, stage_in_words),
    lower_is_better=True,
    by_round=False,
    inputs=RESULTS_ONLY,
    can_lead=True,
    in_reports=False,  # A report has no bracket.
    listing=Listing(Heading.KNOCKOUT),
)

DEFINITIONS = (STAGE,)

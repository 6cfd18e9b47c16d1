"""How far a player has come in a knockout."""

from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from tiebreaks.definition import Definition
from tiebreaks.event import Record
from tiebreaks.properties import RESULTS_ONLY, Heading, Listing
from tiebreaks.terms import Number, Scope, Terms, Unit, term
from tiebreaks.totals import GIVEN, Figures


def stage_in_words(top: Number) -> str:
    return _("Winner") if top == 1 else _("Top %(count)s") % {"count": top}


def _terms(scope: Scope, record: Record) -> Terms:
    top = scope.event.reached.get(record.player.number)
    return [gettext_noop("Not in the bracket") if top is None else term(top, gettext_noop("Reached in the bracket"))]


def _summary(figures: Figures) -> str:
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

"""How terms become a figure, and the sentence that says so."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from crosstable.i18n import gettext as _
from crosstable.i18n import ngettext
from tiebreaks.event import ScoreRecord
from tiebreaks.terms import Number, RankingContext, RoundTerm


class SummaryFacts(NamedTuple):
    """What a summary can mention. `total` and `value` are ready to print."""

    context: RankingContext
    record: ScoreRecord
    kept: list[RoundTerm]
    cut: list[RoundTerm]
    total: str
    value: str

    def fill(self, sentence: str, **more: object) -> str:
        return sentence % {"total": self.total, "value": self.value, "count": len(self.kept), **more}


class Total(NamedTuple):
    of: Callable[[list[RoundTerm]], Number | None]
    summary: Callable[[SummaryFacts], str]


def add(terms: list[RoundTerm]) -> Number:
    return sum([each.value for each in terms])


def mean(terms: list[RoundTerm]) -> Fraction | None:
    return Fraction(add(terms), len(terms)) if terms else None


def half_up(dividend: Number, divisor: int) -> int:
    """FIDE's rounding of a quotient, which is not Python's `round`."""
    return (2 * dividend + divisor) // (2 * divisor)


def rounded_mean(terms: list[RoundTerm]) -> int | None:
    return half_up(add(terms), len(terms)) if terms else None


def nothing_to_average() -> str:
    return _("There is nothing to average, so there is no value. That ranks below every number.")


def _sum_summary(figures: SummaryFacts) -> str:
    if not figures.cut:
        return figures.fill(_("The lines add up to %(value)s."))
    if any(each.voluntary for each in figures.cut):
        return figures.fill(
            _("The lines that are not cut add up to %(value)s. An absence, half-point bye or forfeit loss goes first.")
        )
    return figures.fill(_("The lines that are not cut add up to %(value)s."))


def mean_summary(figures: SummaryFacts) -> str:
    if not figures.kept:
        return nothing_to_average()
    return figures.fill(
        ngettext(
            "%(count)s line counts, so the average is %(value)s.",
            "The %(count)s lines that count add up to %(total)s, an average of %(value)s.",
            len(figures.kept),
        )
    )


def _rounded_mean_summary(figures: SummaryFacts) -> str:
    if figures.kept and add(figures.kept) % len(figures.kept):
        return " ".join((mean_summary(figures), _("It is rounded to a whole number.")))
    return mean_summary(figures)


def _given_summary(figures: SummaryFacts) -> str:
    if not figures.kept:
        return _("There is no value. That ranks below every number.")
    return figures.fill(_("The value is %(value)s. It does not depend on the results."))


SUM = Total(add, _sum_summary)
MEAN = Total(mean, mean_summary)
ROUNDED_MEAN = Total(rounded_mean, _rounded_mean_summary)
GIVEN = Total(lambda terms: terms[0].value if terms else None, _given_summary)

"""The tie-break calculator: one line for each opponent."""

from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.forms.base import Points

USUAL_ROUNDS = 7
MOST_ROUNDS = 30
_SPARE = 2


class CalculatorForm(forms.Form):
    """Always has a few empty lines after the last that is filled in."""

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        numbers = range(1, MOST_ROUNDS + 1)
        last_filled = 0
        for number in numbers:
            if self.data.get(f"score{number}") or self.data.get(f"result{number}"):
                last_filled = number
        self.rounds = numbers[: max(USUAL_ROUNDS, last_filled + _SPARE)]
        results = [("", "–"), ("1", _("Won")), ("0.5", _("Drew")), ("0", _("Lost"))]
        for number in self.rounds:
            details = {"number": number}
            self.fields[f"score{number}"] = Points(required=False, label=_("Score of opponent %(number)s") % details)
            self.fields[f"result{number}"] = forms.TypedChoiceField(
                choices=results,
                coerce=Fraction,
                empty_value=None,
                required=False,
                label=_("Your result against opponent %(number)s") % details,
            )

    @property
    def lines(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"score{number}"], self[f"result{number}"]) for number in self.rounds]

    def clean(self) -> None:
        self.opponents: dict[int, tuple[Fraction, Fraction]] = {}
        for number, (score, result) in enumerate(self.lines, 1):
            if score.name in self.errors or result.name in self.errors:
                continue
            theirs, own = self.cleaned_data[score.name], self.cleaned_data[result.name]
            if theirs is not None and own is not None:
                self.opponents[number] = theirs, own
            elif theirs is not None:
                self.add_error(result.name, _("Choose your result."))
            elif own is not None:
                self.add_error(score.name, _("Type this opponent's score."))
        if not self.opponents and not self.errors:
            self.add_error(None, _("Type the score of at least one opponent, and your result against them."))

"""A prize fund, and a prize by hand."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from crosstable import Refusal
from crosstable.table import MAX_PLAYERS
from tournaments.domain.prizes.lists import PrizeList, read_fund, write_fund
from tournaments.forms.base import WIDE, Form, LineField, Money
from tournaments.models import PrizeFund
from tournaments.snapshot import Snapshot
from tournaments.text.vocabulary import Vocabulary

_SPLITS = {
    PrizeFund.Split.EQUAL: _("Equal shares of the places that they tie for"),
    PrizeFund.Split.HORT: _("Hort: half by tie-break, half in equal shares"),
    PrizeFund.Split.US_CHESS: _("US Chess: place and class prizes in one pool"),
    PrizeFund.Split.TIEBREAK: _("By tie-break, without sharing"),
}


class FundForm(Form):
    text = forms.CharField(
        label=_("Prizes, a list a line"),
        required=False,
        max_length=5000,
        widget=forms.Textarea(
            {"rows": 5, "spellcheck": "false", "placeholder": "600, 400, 200, 3 trophies\nUnder 1800: 250, 130"}
        ),
        help_text=_(
            "Lists can be for 1600-1799, Class B, Unrated, Under 12, 50+, Women, Girls under 10, Grades K-3, Schools, "
            "or anything with the rule in brackets: Smith Cup (under 18), Best game (by hand)."
        ),
    )
    split = forms.ChoiceField(choices=_SPLITS, widget=forms.RadioSelect)
    least_share = Money(label=_("Smallest share worth paying"), help_text=_("For equal shares and Hort."))
    based_on = forms.IntegerField(
        label=_("Based on this many entries"),
        required=False,
        min_value=1,
        max_value=MAX_PLAYERS,
        help_text=_("With fewer, the prizes shrink."),
    )
    withdrawn_win = forms.BooleanField(required=False)
    public = forms.BooleanField(label=_("Show the prizes on the public page"), required=False)

    def __init__(self, *args: Any, fund: PrizeFund, words: Vocabulary, **kwargs: Any) -> None:
        text = write_fund([PrizeList.of(stored) for stored in fund.lists], fund.currency)
        initial = vars(fund) | {"text": text, "least_share": fund.least_share or None}
        super().__init__(*args, initial=initial, **kwargs)
        self.fields["split"].label = words("level")
        self.fields["withdrawn_win"].label = words("withdrawn_win")
        self.fields["text"].widget.attrs |= {"autofocus": not text, "rows": max(len(fund.lists) + 1, 5)}

    @property
    def seldom(self) -> list[forms.BoundField]:
        """The fields that are folded away."""
        return [self[name] for name in ("least_share", "based_on", "withdrawn_win", "public")]

    def clean_text(self) -> tuple[list[PrizeList], str]:
        try:
            return read_fund(self.cleaned_data["text"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    @property
    def columns(self) -> dict[str, Any]:
        """The cleaned values, as the fields of a `PrizeFund`."""
        values = self.values
        lists, currency = values.pop("text")
        stored = [each.stored for each in lists]
        return values | {"lists": stored, "currency": currency, "least_share": values["least_share"] or 0}


class AwardForm(Form):
    entry = forms.ChoiceField(widget=forms.Select(WIDE))
    cents = Money(label=_("Amount"))
    prize = LineField(
        label=_("For"), max_length=100, required=False, widget=forms.TextInput({"placeholder": _("Best game")})
    )
    trophy = LineField(label=_("Trophy"), max_length=100, required=False, help_text=_("Its name, or nothing for none."))

    def __init__(self, *args: Any, snapshot: Snapshot, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [("", "")]
        for entry in snapshot.alphabetical:
            choices.append((entry.id, snapshot.names[entry.id]))
        self.fields["entry"].label = snapshot.words("side")
        self.fields["entry"].choices = choices  # type: ignore[attr-defined]

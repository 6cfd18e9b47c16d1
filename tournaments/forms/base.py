"""What all forms share: their look, their guards against repeats and stale pages, and a few fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext as _

from crosstable import Refusal
from crosstable.numbers import as_decimal, parse_points
from tournaments.exchange.lists import parse_rating
from tournaments.models.base import new_id
from tournaments.rules.scoring import why_unsound
from tournaments.text.field_labels import label_of

WIDE = {"data-wide": True}  # Widget attributes for a field that takes a whole row.
FIRST = {"autofocus": True, "autocomplete": "off", **WIDE}


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Guard(forms.HiddenInput):
    """Has no id, since a page may hold several forms."""

    def build_attrs(self, base_attrs: dict[str, Any], extra_attrs: dict[str, Any] | None = None) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Fold:
    """Fields that few need. They are out of sight while each holds its usual value, which is an empty one unless
    `usually_on` names it."""

    summary: Any
    names: tuple[str, ...]
    usually_on: tuple[str, ...] = ()
    help: Any = ""

    def is_used(self, fields: list[forms.BoundField]) -> bool:
        return any(_is_set(field) != (field.name in self.usually_on) for field in fields)


def _is_set(field: forms.BoundField) -> bool:
    """No money is kept as 0, but elsewhere 0 is a choice: a rematch after no other rounds."""
    is_count = type(field.field) is forms.IntegerField
    return field.initial is not None if is_count else bool(field.initial)


class Form(forms.Form):
    """`views.access.author` reads the hidden fields: `once` makes a second submission harmless, and `since` keeps
    a page from overwriting what changed after that revision."""

    once = forms.CharField(widget=Guard, required=False)
    since = forms.CharField(widget=Guard, required=False)

    def __init__(self, *args: Any, since: int | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["once"].initial, self.fields["since"].initial = new_id(), since
        self.adapt()
        for name, field in self.fields.items():
            field.label = field.label or label_of(name)

    def adapt(self) -> None:
        """Add or drop fields for this use."""

    def folds(self) -> list[Fold]:
        return []

    @property
    def in_sight(self) -> list[forms.BoundField]:
        folded = {name for fold in self.folds() for name in fold.names}
        return [field for field in self.visible_fields() if field.name not in folded]

    @property
    def folded(self) -> list[tuple[Fold, list[forms.BoundField], bool]]:
        """Each fold that has fields in this use, with them and whether it starts open."""
        found = [(fold, [self[name] for name in fold.names if name in self.fields]) for fold in self.folds()]
        return [(fold, fields, bool(self.errors) or fold.is_used(fields)) for fold, fields in found if fields]

    @property
    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in ("once", "since")}


class EditForm(Form):
    """Saves only the fields that its user changed, measured against what their page showed."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.show_hidden_initial = name not in ("once", "since")

    @property
    def edits(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if name in self.changed_data}


class LineField(forms.CharField):
    """One line of text, with its spaces tidied."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class Points(forms.Field):
    """An exact number of points, typed as 1, 0.5, 0,5 or ½."""

    LIMIT = 99

    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        super().__init__(widget=forms.TextInput({"inputmode": "text" if signed else "decimal"}), **kwargs)
        self.least = -self.LIMIT if signed else 0

    def prepare_value(self, value: Any) -> Any:
        return as_decimal(value) if isinstance(value, Fraction) else value

    def to_python(self, value: Any) -> Fraction | None:
        if value in self.empty_values or isinstance(value, Fraction):
            return value if isinstance(value, Fraction) else None
        try:
            points = parse_points(str(value))
        except ValueError:
            raise forms.ValidationError(_("Write points as a number, such as 1, 0.5 or ½.")) from None
        if not self.least <= points <= self.LIMIT or 100 % points.denominator:
            text = _("Points go from %(least)s to %(most)s, with at most two decimals.")
            raise forms.ValidationError(text % {"least": self.least, "most": self.LIMIT})
        return points

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.to_python(initial) != self.to_python(data)
        except forms.ValidationError:
            return True


class RatingField(forms.Field):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            required=False, widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}), **kwargs
        )

    def to_python(self, value: Any) -> int | None:
        try:
            return parse_rating(str(value or ""))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class Money(forms.DecimalField):
    """Typed in whole units, kept in cents."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal"})
        super().__init__(required=False, min_value=0, max_value=1_000_000, decimal_places=2, widget=widget, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        return Decimal(value).scaleb(-2) if value % 100 else Decimal(value // 100)

    def clean(self, value: Any) -> int | None:
        amount = super().clean(str(value or "").replace(",", "."))
        return None if amount is None else int(amount * 100)


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def check_scoring(cleaned: Mapping[str, Any]) -> None:
    win, draw, loss = (cleaned.get(name) for name in ("win", "draw", "loss"))
    if win is not None and draw is not None and loss is not None and (why := why_unsound(win, draw, loss)):
        raise forms.ValidationError(why)

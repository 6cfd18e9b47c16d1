"""The base forms, which guard against double submission and stale pages, and shared fields."""

from collections.abc import Iterable, Mapping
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
from tournaments.rules.scoring import why_scoring_is_invalid
from tournaments.text.field_labels import label_of

WIDE = {"data-wide": True}  # Widget attributes for a field that takes a whole row.
FIRST = {"autofocus": True, "autocomplete": "off", **WIDE}


_GUARD_FIELDS = ("once", "since")


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class HiddenInputWithoutId(forms.HiddenInput):
    """A page may hold several forms, whose hidden fields would otherwise share an id."""

    def build_attrs(self, base_attrs: dict[str, Any], extra_attrs: dict[str, Any] | None = None) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Fold:
    """A collapsible group of fields that few need.

    It stays closed while each field has its usual value: empty, or set if `usually_on` names it.
    """

    summary: Any
    names: tuple[str, ...]
    usually_on: tuple[str, ...] = ()
    help: Any = ""

    def is_used(self, fields: list[forms.BoundField]) -> bool:
        return any(_is_set(field) != (field.name in self.usually_on) for field in fields)


def _is_set(field: forms.BoundField) -> bool:
    """Return whether a field has a value. 0 is none for money, but a choice in a plain count."""
    if type(field.field) is forms.IntegerField:
        return field.initial is not None
    return bool(field.initial)


class Form(forms.Form):
    """A form with two hidden fields, which views pass on to actions as part of the `Author`.

    `once` is a key that makes a second submission harmless. `since` is the revision that the page
    showed, and keeps it from overwriting later changes.
    """

    once = forms.CharField(widget=HiddenInputWithoutId, required=False)
    since = forms.CharField(widget=HiddenInputWithoutId, required=False)

    def __init__(self, *args: Any, since: int | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["once"].initial = new_id()
        self.fields["since"].initial = since
        self.adapt()
        for name, field in self.fields.items():
            field.label = field.label or label_of(name)

    def adapt(self) -> None:
        """Add or drop fields for this use."""

    def folds(self) -> list[Fold]:
        return []

    def fields_named(self, names: Iterable[str]) -> list[forms.BoundField]:
        """Return those of these fields that the form has."""
        return [self[name] for name in names if name in self.fields]

    @property
    def in_sight(self) -> list[forms.BoundField]:
        """The visible fields outside every collapsible group."""
        folded: set[str] = set()
        for fold in self.folds():
            folded.update(fold.names)
        return [field for field in self.visible_fields() if field.name not in folded]

    @property
    def folded(self) -> list[tuple[Fold, list[forms.BoundField], bool]]:
        """Each collapsible group that has fields, with them and whether it starts open."""
        groups = []
        for fold in self.folds():
            if fields := self.fields_named(fold.names):
                starts_open = bool(self.errors) or fold.is_used(fields)
                groups.append((fold, fields, starts_open))
        return groups

    @property
    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in _GUARD_FIELDS}


class EditForm(Form):
    """A form whose `edits` are only the fields that differ from what its page showed."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.show_hidden_initial = name not in _GUARD_FIELDS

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
        input_mode = "text" if signed else "decimal"  # A phone's decimal keypad has no minus.
        super().__init__(widget=forms.TextInput({"inputmode": input_mode}), **kwargs)
        self.least = -self.LIMIT if signed else 0

    def prepare_value(self, value: Any) -> Any:
        return as_decimal(value) if isinstance(value, Fraction) else value

    def to_python(self, value: Any) -> Fraction | None:
        if isinstance(value, Fraction):
            return value
        if value in self.empty_values:
            return None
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
        widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
        super().__init__(required=False, widget=widget, **kwargs)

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
        if value % 100 == 0:
            return Decimal(value // 100)
        return Decimal(value).scaleb(-2)

    def clean(self, value: Any) -> int | None:
        amount = super().clean(str(value or "").replace(",", "."))
        return None if amount is None else int(amount * 100)


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def check_scoring(cleaned: Mapping[str, Any]) -> None:
    """Raise a validation error if the points for a win, a draw and a loss do not fit together."""
    win, draw, loss = cleaned.get("win"), cleaned.get("draw"), cleaned.get("loss")
    if win is None or draw is None or loss is None:
        return
    if reason := why_scoring_is_invalid(win, draw, loss):
        raise forms.ValidationError(reason)

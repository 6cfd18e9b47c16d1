"""A form's fields for the settings that a pairing system declares."""

from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from crosstable.numbers import as_decimal, parse_points
from crosstable.options import Option
from tournaments.forms.base import LineField


class FractionField(forms.Field):
    """An exact number, typed as 2, 0.35, ½ or 1/3."""

    def __init__(self, low: int, high: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.low, self.high = low, high

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, Fraction):
            return value
        if 100 % value.denominator == 0:
            return as_decimal(value)
        return str(value)

    def to_python(self, value: Any) -> Fraction | None:
        if isinstance(value, Fraction):
            return value
        if value in self.empty_values:
            return None
        typed = str(value).strip()
        try:
            if typed.endswith("%"):
                share = parse_points(typed.removesuffix("%").strip()) / 100
            else:
                share = parse_points(typed)
        except ValueError:
            raise forms.ValidationError(_("Write a number, such as 2, 0.35, 35% or 1/3.")) from None
        if not self.low <= share <= self.high or share.denominator > 1000:
            text = _("It goes from %(least)s to %(most)s, with at most three decimals.")
            raise forms.ValidationError(text % {"least": self.low, "most": self.high})
        return share

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return not self.disabled and self.to_python(initial) != self.to_python(data)
        except forms.ValidationError:
            return True


def field_for(option: Option, value: Any, *, begun: bool) -> forms.Field:
    """Return the form field for a pairing system's option. Some are fixed once it has `begun`."""
    common: dict[str, Any] = {
        "label": _(option.label),
        "help_text": _(option.help) if option.help else "",
        "initial": value,
        "disabled": option.fixed and begun,
        "required": option.default is not None and not isinstance(option.default, bool | str),
    }
    if option.choices:
        by_text = {"" if key is None else str(key): key for key in option.choices}
        choices = [(text, _(option.choices[key])) for text, key in by_text.items()]
        if option.default is None and "" not in by_text:
            choices.insert(0, ("", _("Automatic")))
        common["required"] = option.default is not None and "" not in by_text
        return forms.TypedChoiceField(choices=choices, coerce=by_text.get, empty_value=by_text.get(""), **common)
    if isinstance(option.default, bool):
        return forms.BooleanField(**common)
    if isinstance(option.default, str):
        return LineField(max_length=option.high, **common)
    if isinstance(option.default, Fraction):
        return FractionField(option.low, option.high, **common)
    return forms.IntegerField(min_value=option.low, max_value=option.high, **common)

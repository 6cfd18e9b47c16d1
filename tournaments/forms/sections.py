"""Adding, splitting and merging sections."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import FIRST, Form, LineField
from tournaments.models import Section


class NameForm(Form):
    name = LineField(max_length=60, widget=forms.TextInput(FIRST))


def _is_rating_limit(text: str) -> bool:
    return bool(re.fullmatch(r"[1-9][0-9]{2,3}", text)) and int(text) <= 3500


class SplitSectionForm(Form):
    limits = forms.CharField(
        label=_("Rating limits"),
        max_length=100,
        widget=forms.TextInput({"placeholder": "1800, 1400", **FIRST}),
        help_text=_("Each makes a section for those under it. The unrated go into the lowest."),
    )

    def clean_limits(self) -> list[int]:
        parts = re.split(r"[\s,;]+", self.cleaned_data["limits"].strip(" ,;"))
        if len(parts) > 12 or not all(_is_rating_limit(part) for part in parts):
            raise forms.ValidationError(_("Write up to 12 ratings with commas between them, such as 1800, 1400."))
        return [int(part) for part in parts]


class MergeSectionsForm(Form):
    def __init__(self, *args: Any, sections: list[Section], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sections = {section.id: section for section in sections}
        choices = [(section.id, section.name) for section in sections]
        initial = next(iter(self.sections), None)
        self.fields["into"] = forms.ChoiceField(
            label=_("Into"), choices=choices, initial=initial, widget=forms.RadioSelect
        )

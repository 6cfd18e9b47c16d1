"""The form for splitting an entry off from a member who turns out to be someone else."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.actions.people.splitting import Detail
from tournaments.forms.base import Form
from tournaments.forms.player_fields import SEXES
from tournaments.people.entrant import NEW
from tournaments.text.field_labels import label_of


class SplitMemberForm(Form):
    def __init__(self, *args: Any, others: Mapping[str, str], details: Mapping[str, Detail], **kwargs: Any) -> None:
        """`others` has, by id, the members who it might be instead."""
        super().__init__(*args, **kwargs)
        self.fields["to"] = forms.ChoiceField(
            label=_("Who it is"),
            choices=[(NEW, _("Someone new to the club")), *others.items()],
            initial=NEW,
            widget=forms.RadioSelect if others else forms.HiddenInput,
        )
        if details:
            self.fields["details"] = forms.MultipleChoiceField(
                label=_("Details that go with this entry"),
                choices=[(name, _detail_label(name, each.value)) for name, each in details.items()],
                initial=[name for name, each in details.items() if each.from_here],
                required=False,
                widget=forms.CheckboxSelectMultiple,
                help_text=_("Those that came with this event are ticked."),
            )


def _detail_label(name: str, value: object) -> str:
    if name == "sex":
        value = dict(SEXES).get(str(value), value)
    return f"{label_of(name)}: {value}"

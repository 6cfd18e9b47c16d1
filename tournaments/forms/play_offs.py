"""Starting a play-off."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from pairing.knockout import KnockoutOptions
from tournaments.domain.play_offs import SIZES
from tournaments.forms.base import Form
from tournaments.forms.system_options import field_for

_USUAL_SIZE = 4


class PlayOffForm(Form):
    def __init__(self, *args: Any, players: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sizes = [size for size in SIZES if size <= players] or [SIZES[0]]
        self.fields["size"] = forms.TypedChoiceField(
            label=_("Who plays"),
            choices=[(size, _("The top %(count)s") % {"count": size}) for size in sizes],
            coerce=int,
            initial=min(_USUAL_SIZE, sizes[-1]),
        )
        for option in KnockoutOptions.declared():
            self.fields[option.name] = field_for(option, option.default, begun=False)

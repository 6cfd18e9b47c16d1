"""A club's time zone: taken from the browser at first, and chosen from a list later."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.server import time_zones


class BrowsersTimeZone(forms.CharField):
    """static/js/time_zone.js fills it in. An unknown zone counts as none, since it is hidden."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def to_python(self, value: Any) -> str:
        return time_zones.present_name(str(value or ""))


def choices(chosen: str) -> list[tuple[str, str]]:
    names = dict.fromkeys(filter(None, [*time_zones.on_offer(), chosen]))
    server_zone = settings.TIME_ZONE.replace("_", " ")
    default = ("", _("The same as the server (%(zone)s)") % {"zone": server_zone})
    return [default] + [(name, name.replace("_", " ")) for name in names]

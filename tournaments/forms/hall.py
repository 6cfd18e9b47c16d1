"""What the director puts on the hall screen."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import WIDE, EditForm, LineField


class HallScreenForm(EditForm):
    announcement = LineField(
        max_length=300,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", **WIDE}),
        help_text=_("Shown on the hall screen and on phones. Empty it to take it down."),
    )
    minutes = forms.IntegerField(
        label=_("Start a countdown, in minutes"),
        required=False,
        min_value=1,
        max_value=24 * 60,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    stop = forms.BooleanField(label=_("Stop the countdown"), required=False)

    def adapt(self) -> None:
        if not self.initial.get("counting") and "stop" not in self.data:
            del self.fields["stop"]

    @property
    def changes(self) -> dict[str, Any]:
        """The event's fields to save. A running countdown goes on unless stopped or restarted."""
        changes = {}
        if "announcement" in self.edits:
            changes["announcement"] = self.edits["announcement"]
        if minutes := self.cleaned_data["minutes"]:
            now = timezone.now().replace(microsecond=0)
            changes["countdown_to"] = now + timedelta(minutes=minutes)
        elif self.cleaned_data.get("stop"):
            changes["countdown_to"] = None
        return changes

"""The time control field, which shows how its text was read and asks if it is not understood."""

from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import Form, LineField
from tournaments.rules.time_controls import BLITZ, RAPID, STANDARD, Clock, Period, read_clock, read_pace, with_pace

LONGEST = 60
PACE_NAMES = {STANDARD: _("Standard"), RAPID: _("Rapid"), BLITZ: _("Blitz")}
_COUNTS_AS = {STANDARD: _("It counts as standard."), RAPID: _("It counts as rapid."), BLITZ: _("It counts as blitz.")}


def _period_in_words(period: Period) -> str:
    if period.moves:
        text = ngettext(
            "%(moves)s moves in %(minutes)s minute", "%(moves)s moves in %(minutes)s minutes", period.minutes
        )
    else:
        text = ngettext("%(minutes)s minute", "%(minutes)s minutes", period.minutes)
    return text % period._asdict()


def _clock_in_words(clock: Clock) -> str:
    if not clock.seconds:
        text = gettext("Read as %(periods)s each.")
    elif clock.delay:
        text = ngettext(
            "Read as %(periods)s each, with a delay of %(seconds)s second.",
            "Read as %(periods)s each, with a delay of %(seconds)s seconds.",
            clock.seconds,
        )
    else:
        text = ngettext(
            "Read as %(periods)s each, plus %(seconds)s second a move.",
            "Read as %(periods)s each, plus %(seconds)s seconds a move.",
            clock.seconds,
        )
    periods = " + ".join(_period_in_words(period) for period in clock.periods)
    return text % {"periods": periods, "seconds": clock.seconds}


def how_read(time_control: str, *, needs_pace: bool) -> str:
    """Return the hint that says how a time control was understood."""
    if not needs_pace:
        return gettext("As players should read it.")
    if not time_control.strip():
        return gettext("Without a time control, the games count as standard.")
    pace, clock = read_pace(time_control), read_clock(time_control)
    if pace is None:
        return gettext("This is not understood. Write it like 15+10, 90 min + 30 sec or G/60;d5.")
    reading = _clock_in_words(clock) if clock else gettext("No minutes could be read from it.")
    return f"{reading} {_COUNTS_AS[pace]}"


class TimeControlForm(Form):
    """Shown by forms/time_control.html. The answer about the pace ends up in `time_control`."""

    time_control = LineField(
        max_length=LONGEST,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "aria-describedby": "time-control-reading"}),
    )
    pace = forms.ChoiceField(
        label=_("Or say how its games count"), choices=PACE_NAMES.items(), widget=forms.RadioSelect, required=False
    )

    @property
    def needs_pace(self) -> bool:
        """Only chess has a rating for each pace."""
        raise NotImplementedError

    @property
    def insists_on_pace(self) -> bool:
        return True

    @property
    def reading(self) -> str:
        return how_read(self._typed, needs_pace=self.needs_pace)

    @property
    def asks_pace(self) -> bool:
        return self.needs_pace and read_pace(self._typed) is None

    @property
    def _typed(self) -> str:
        return str(self["time_control"].value() or "")[:LONGEST]

    def clean(self) -> dict[str, Any]:
        text = self.cleaned_data.get("time_control")
        pace = self.cleaned_data.pop("pace", "")
        if not (text and self.asks_pace and (pace or self.insists_on_pace)):
            return self.cleaned_data
        if not pace:
            self.add_error("time_control", _("Is this standard, rapid or blitz? Its games are rated by that."))
        elif len(with_pace(text, pace)) > LONGEST:
            self.add_error("time_control", _("Shorten it by a word or two, to leave room for your answer."))
        else:
            self.cleaned_data["time_control"] = with_pace(text, pace)
        return self.cleaned_data

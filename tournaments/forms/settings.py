"""A section's settings, a form for each group."""

import re
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

import pairing
from crosstable import Colour
from crosstable.options import stored
from crosstable.table import MAX_ROUNDS
from pairing.protocol import SWISS_SETTINGS
from tournaments.domain.round_texts import round_start
from tournaments.domain.shared_settings import PART_OF, fits, siblings
from tournaments.exchange.reports.common import days_of
from tournaments.forms.base import DateInput, EditForm, Fold, Form, LineField, Points, check_scoring
from tournaments.forms.players import MISSED
from tournaments.forms.system_options import field_for
from tournaments.forms.time_controls import TimeControlForm
from tournaments.models import Absence, Rule, Section
from tournaments.rules.event_kinds import KINDS
from tournaments.snapshot import Snapshot
from tournaments.snapshot.structures import structure_of_system

OPTION = "option_"
_WEEK = timedelta(weeks=1)


def number(most: int, least: int = 1, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=most, required=False, **kwargs)


class SectionForm(EditForm):
    """`columns` are the section's columns to save."""

    FURTHER_COLUMNS: tuple[str, ...] = ()  # Those that it sets without having a field of their name.

    def __init__(self, *args: Any, snapshot: Snapshot, **kwargs: Any) -> None:
        self.snapshot = snapshot
        super().__init__(*args, initial=dict(vars(snapshot.section)), **kwargs)

    @property
    def columns(self) -> dict[str, Any]:
        return self.edits

    @property
    def columns_shown(self) -> list[str]:
        return [*(name for name in self.fields if name in vars(self.snapshot.section)), *self.FURTHER_COLUMNS]


class RoundsForm(TimeControlForm, SectionForm):
    FURTHER_COLUMNS = ("round_times",)

    name = LineField(label=_("Section name"), max_length=60, help_text=_("For this section only."))
    planned_rounds = number(MAX_ROUNDS)
    club_rated = forms.ChoiceField(
        choices=Section.ClubRated.choices,
        required=False,
        help_text=_("For the members' club ratings, which are slow and fast."),
    )
    first_board = number(99_999, help_text=_("For this section only. Empty means automatic."))

    def adapt(self) -> None:
        self.fields["first_board"].label = self.snapshot.words("first_board")
        rounds = self.fields["planned_rounds"]
        rounds.widget.attrs["placeholder"] = self.snapshot.planned_rounds
        rounds.required = bool(self.snapshot.published)
        rounds.disabled = self.snapshot.structure.has_bracket  # They follow from the bracket.
        rounds.help_text = gettext("Suggested for this many: %(rounds)s.") % {"rounds": self.snapshot.advice.rounds}
        if self._others_choose_their_rounds():
            text = gettext("Suggested for this many: %(rounds)s. Left empty, each section gets its own number.")
            rounds.help_text = text % {"rounds": self.snapshot.advice.rounds}
        for n in range(1, self.snapshot.planned_rounds + 1):
            start = round_start(self.snapshot.section, n)
            day = start.date() if isinstance(start, datetime) else start
            hour = start.time() if isinstance(start, datetime) else None
            day_label, hour_label = (
                text % {"number": n}
                for text in (gettext("Day of round %(number)s"), gettext("Time of round %(number)s"))
            )
            self.fields[f"day_{n}"] = forms.DateField(label=day_label, required=False, widget=DateInput, initial=day)
            widget = forms.TimeInput({"type": "time"}, format="%H:%M")
            self.fields[f"time_{n}"] = forms.TimeField(label=hour_label, required=False, widget=widget, initial=hour)

    def _others_choose_their_rounds(self) -> bool:
        """The suggestion in the empty field looks like a setting, which the other sections would share."""
        section = self.snapshot.section
        return not section.planned_rounds and any(fits("planned_rounds", section, each) for each in siblings(section))

    @property
    def needs_pace(self) -> bool:
        return KINDS[self.snapshot.event.kind].chess

    @property
    def insists_on_pace(self) -> bool:
        """One that came from a file does not hold up the other settings."""
        return "time_control" in self.changed_data

    @property
    def schedule(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"day_{n}"], self[f"time_{n}"]) for n in range(1, self.snapshot.planned_rounds + 1)]

    def _round_times(self) -> dict[str, str]:
        """A time without a day is on the day of the round before, if it is later than that round.

        Otherwise club nights are a week apart, and other events are asked. A round that was played keeps its day.
        """
        played = {n: dated.day for n, dated in days_of(self.snapshot).items() if dated.known}
        times = {}
        day_before, hour_before = self.snapshot.event.start, None
        for n in range(1, self.snapshot.planned_rounds + 1):
            given: date | None = self.cleaned_data.get(f"day_{n}")
            hour: time | None = self.cleaned_data.get(f"time_{n}")
            day = given or played.get(n) or day_before
            is_later = hour and hour_before and hour > hour_before
            if n > 1 and not (given or n in played or is_later):
                if self.snapshot.event.weekly:
                    day += min(_WEEK, date.max - day)
                elif hour and hour_before:
                    text = gettext("Round %(number)s does not start later than the round before, so give it a day.")
                    self.add_error(f"day_{n}", text % {"number": n})
            if given or hour:
                times[str(n)] = f"{day}T{hour:%H:%M}" if hour else str(day)
            day_before, hour_before = day, hour
        return times

    def clean(self) -> dict[str, Any]:
        self.round_times = self._round_times()
        return super().clean()

    @property
    def columns(self) -> dict[str, Any]:
        own = {name: value for name, value in self.edits.items() if not re.fullmatch(r"(day|time)_\d+", name)}
        if own != self.edits:
            own["round_times"] = self.round_times
        if self.asks_pace and self["pace"].value():
            own["time_control"] = self.cleaned_data["time_control"]
        return own


class PairingForm(SectionForm):
    system = forms.ChoiceField(
        choices=lambda: [(key, gettext(system.name)) for key, system in pairing.SYSTEMS.items()],
        help_text=_("Save another system to see its own settings."),
    )
    result_format = forms.ChoiceField(required=False)
    draws = forms.BooleanField(required=False, help_text=_("Switch it off where every match has a winner."))
    initial_colour = forms.ChoiceField(
        choices=[("", _("By lot")), (Colour.WHITE.value, _("White")), (Colour.BLACK.value, _("Black"))],
        required=False,
        help_text=_("The other boards alternate from it."),
    )
    postponed_as = forms.ChoiceField(choices=Section.Postponed.choices, help_text=_("Until its result is in."))
    fide_rated = forms.BooleanField(
        required=False,
        help_text=_(
            "Fixes the pairing numbers after round 4, and warns of and records every departure from FIDE's rules."
        ),
    )
    colours = forms.BooleanField(required=False, help_text=_("Switch it off for games in which the sides are alike."))
    baku = forms.BooleanField(
        required=False,
        help_text=_("For large fields: the upper half gets virtual points early on, so the strong meet sooner."),
    )
    keep_apart = forms.ChoiceField(
        choices=Section.KeepApart.choices, required=False, help_text=_("They meet only when nothing else works.")
    )
    keep_apart_until = number(MAX_ROUNDS, help_text=_("Leave it empty for every round."))
    rematch_after = number(
        MAX_ROUNDS,
        0,
        help_text=_(
            "The same two may meet again after this many other rounds, and byes go round evenly. Empty means never."
        ),
    )
    colour_limits = forms.BooleanField(
        required=False, help_text=_("Never one colour three times running, nor three more of one than of the other.")
    )

    DEPARTURES = ("keep_apart", "keep_apart_until", "rematch_after", "colour_limits")

    def adapt(self) -> None:
        system = self.snapshot.system
        offered = [
            (key, gettext(each.name))
            for key, each in pairing.SYSTEMS.items()
            if self.snapshot.competitors.can_be_paired_by(each)
        ]
        cast(forms.ChoiceField, self.fields["system"]).choices = offered
        for name in list(self.fields):
            shared = PART_OF.get(name, name)
            if shared in SWISS_SETTINGS and shared not in system.settings:
                del self.fields[name]
        if (
            structure_of_system(system).has_schedule or system.scores
        ):  # Their first colours follow from their own rules.
            self.fields.pop("initial_colour", None)
        if system.grades:
            self.fields["keep_apart"].help_text = gettext("Where that widens no gap in score, and not at the bar.")
        if self.snapshot.format.two_games:  # Both have both colours, whatever came before.
            for name in ("initial_colour", "colours", "colour_limits"):
                self.fields.pop(name, None)
        if not system.report_code and not self.snapshot.section.fide_rated:
            del self.fields["fide_rated"]
        own = {
            OPTION + each.name: field_for(
                each, getattr(self.snapshot.options, each.name), begun=bool(self.snapshot.rounds)
            )
            for each in system.options.declared()
        }
        self.fields.update(own)
        two_games = self.snapshot.format.two_games or (system.two_games and self.snapshot.section.colours)
        formats = [
            each for each in Section.ResultFormat.choices if two_games or each[0] != Section.ResultFormat.TWO_GAMES
        ]
        self.fields["result_format"] = forms.ChoiceField(
            label=self.fields["result_format"].label,
            choices=formats,
            required=False,
            help_text=gettext("It decides which results you can enter."),
        )
        if not self.snapshot.format.has_score:
            del self.fields["draws"]
        for name in ("result_format", "draws") if system.by_margin else ():
            self.fields.pop(name, None)
        if not self.snapshot.competitors.allow_result_formats:
            del self.fields["result_format"]
        self.order_fields(["system", "result_format", "draws", *own])

    @property
    def columns(self) -> dict[str, Any]:
        shared = {name: value for name, value in self.edits.items() if not name.startswith(OPTION)}
        own = {name.removeprefix(OPTION): stored(value) for name, value in self.edits.items() if name not in shared}
        return shared | ({"options": self.snapshot.section.options | own} if own else {})

    def folds(self) -> list[Fold]:
        unrated = (
            _("For unrated club play: these depart from FIDE's rules.") if self.snapshot.system.fide_checks else ""
        )
        return [
            Fold(_("Who may meet"), self.DEPARTURES, usually_on=("colour_limits",), help=unrated),
            Fold(_("For rated or large events"), ("fide_rated", "baku")),
        ]


class PointsForm(SectionForm):
    win = Points(label=_("Win"))
    draw = Points(label=_("Draw"))
    loss = Points(label=_("Loss"))
    allocated_bye = Points(required=False)
    half_bye = Points(label=_("Half-point bye"), required=False)
    forfeit_win = Points(label=_("Win by forfeit"), required=False)
    forfeit_loss = Points(label=_("Loss by forfeit"))
    excused = Points(label=Absence.EXCUSED.label, required=False)
    duty = Points(label=Absence.DUTY.label, required=False)
    unexcused = Points(label=Absence.UNEXCUSED.label, required=False)
    missed_rounds = forms.ChoiceField(choices=MISSED, help_text=_("You can choose otherwise for each one."))
    max_byes = number(MAX_ROUNDS, 0, help_text=_("More than this gets a warning. Empty means no limit."))

    FURTHER_COLUMNS = ("scoring", "absence_points")
    SCORING = ("win", "draw", "loss", "allocated_bye", "half_bye", "forfeit_win", "forfeit_loss")
    ABSENCES: tuple[str, ...] = ("excused", "duty", "unexcused")

    def adapt(self) -> None:
        self.fields["allocated_bye"].label = self.snapshot.words("odd_bye")
        if self.snapshot.system.grades:  # In Go the rounds after leaving count too, for the opponents' SOS.
            self.fields["withdrawn"] = Points(label=Absence.WITHDRAWN.label, required=False)
            self.ABSENCES += ("withdrawn",)
        self.initial = {**self.initial, **{name: getattr(self.snapshot.scoring, name) for name in self.SCORING}}
        self.initial |= {name: Fraction(points) for name, points in self.snapshot.section.absence_points.items()}
        as_win, as_draw = gettext("as a win"), gettext("as a draw")
        usual = {"allocated_bye": as_win, "forfeit_win": as_win, "half_bye": as_draw} | dict.fromkeys(
            self.ABSENCES, "0"
        )
        for name, placeholder in usual.items():
            self.fields[name].widget.attrs["placeholder"] = placeholder
        for name in ("win", "draw", "loss") if self.snapshot.system.by_margin else ():
            self.fields[name].disabled, self.fields[name].help_text = True, gettext("By the scale.")

    @property
    def groups(self) -> list[list[forms.BoundField]]:
        return [
            [self[name] for name in names] for names in (self.SCORING, self.ABSENCES, ("missed_rounds", "max_byes"))
        ]

    def clean(self) -> None:
        check_scoring(self.cleaned_data)

    @property
    def columns(self) -> dict[str, Any]:
        columns = {name: value for name, value in self.edits.items() if name not in (*self.SCORING, *self.ABSENCES)}
        for column, names in (("scoring", self.SCORING), ("absence_points", self.ABSENCES)):
            if edits := {name: value for name, value in self.edits.items() if name in names}:
                merged = getattr(self.snapshot.section, column) | edits
                columns[column] = {name: str(points) for name, points in merged.items() if points is not None}
        return columns


class EligibilityForm(SectionForm):
    rating_from = number(3500, help_text=_("The lowest rating allowed."))
    rating_under = number(3501, help_text=_("1400 admits up to 1399."))
    age_from = number(120, help_text=_("Reached by the end of the event's year."))
    age_under = number(120, help_text=_("When that year began. 12 admits up to 11."))
    grade_from = number(20, 0, help_text=_("0 is kindergarten."))
    grade_to = number(20, 0, help_text=_("The highest school grade allowed."))


class RuleForm(Form):
    kind = forms.ChoiceField(
        label=_("Rule"),
        widget=forms.RadioSelect,
        initial=Rule.Kind.FORBIDDEN.value,
        choices=[
            (Rule.Kind.FORBIDDEN.value, _("They never meet")),
            (Rule.Kind.KEEP_APART.value, _("Keep them apart if possible (not a FIDE rule)")),
            (Rule.Kind.VIRTUAL.value, _("Give them virtual points, for pairing only")),
        ],
    )
    first_round = forms.IntegerField(label=_("From round"), min_value=1, max_value=MAX_ROUNDS)
    last_round = number(MAX_ROUNDS, label=_("To round"))
    points = Points(label=_("Virtual points"), required=False, signed=True)

"""The public sign-up form, and the director's settings for it."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from crosstable.table import MAX_PLAYERS
from tournaments.domain.prizes.categories import PrizeEligibility
from tournaments.domain.sign_ups.choices import half_bye_rounds
from tournaments.forms.base import WIDE, EditForm, Form, LineField
from tournaments.forms.player_fields import GoGradeField, PersonFields
from tournaments.models import Section, SignUp
from tournaments.rules.event_kinds import KINDS
from tournaments.snapshot import Snapshot
from tournaments.text.names import fold

_LIMITS = ("rating_from", "rating_under", "age_from", "age_under", "grade_from", "grade_to")


class SignUpSettingsForm(EditForm):
    sign_up = forms.BooleanField(required=False)
    sign_up_closes = forms.DateTimeField(
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text=_("Leave it empty to set no deadline."),
    )
    capacity = forms.IntegerField(
        required=False, min_value=1, max_value=MAX_PLAYERS, help_text=_("In all sections. Others join a waiting list.")
    )
    sign_up_note = forms.CharField(
        max_length=1000, required=False, widget=forms.Textarea({"rows": 3}), help_text=_("Such as how to pay.")
    )

    def clean_sign_up_closes(self) -> Any:
        closes = self.cleaned_data["sign_up_closes"]
        if closes and not 2000 <= closes.year < 3000:
            raise forms.ValidationError(_("Write the year with four digits, such as 2026."))
        return closes


def _with_limits(section: Section, snapshot: Snapshot) -> str:
    """Return the section's name, with its rating, age and grade limits in brackets."""
    limits = {name: getattr(section, name) for name in _LIMITS}
    if limits["grade_from"] is not None or limits["grade_to"] is not None:
        limits["grade_from"] = section.grade_from or 0
        limits["grade_to"] = 12 if section.grade_to is None else section.grade_to
    eligibility = PrizeEligibility(**limits)
    if eligibility == PrizeEligibility():
        return section.name
    return f"{section.name} ({eligibility.in_words(snapshot.event.start)})"


def byes_field(sections: Sequence[Snapshot]) -> forms.Field | None:
    """Return the field for requesting half-point byes, or None if no round allows one."""
    rounds: set[int] = set()
    for snapshot in sections:
        # Until the number of rounds is set, it moves with the number of players.
        if snapshot.section.planned_rounds:
            rounds.update(half_bye_rounds(snapshot))
    if not rounds:
        return None
    return forms.TypedMultipleChoiceField(
        label=_("Half-point byes, for rounds that you will miss"),
        choices=[(number, _("Round %(round)s") % {"round": number}) for number in sorted(rounds)],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "rounds-missed"}),
    )


class SignUpForm(PersonFields, Form):
    """The public form. Only the name is required, and fields that no section needs are folded away."""

    grade = LineField(max_length=20, required=False)
    email = forms.EmailField(max_length=254, required=False)
    phone = LineField(max_length=40, required=False, widget=forms.TextInput({"type": "tel"}))
    note = LineField(label=_("Note for the director"), max_length=300, required=False, widget=forms.TextInput(WIDE))
    masked = forms.BooleanField(required=False, help_text=_("Pairings and standings then show a number instead."))

    def __init__(self, *args: Any, sections: Sequence[Snapshot], **kwargs: Any) -> None:
        self.sections = sections
        super().__init__(*args, **kwargs)

    def adapt(self) -> None:
        fields = self.fields
        sections = self.sections
        del fields["title"], fields["federation"]
        fields["name"].widget.attrs |= WIDE
        if not KINDS[sections[0].event.kind].chess:
            del fields["fide_id"]
        if any(snapshot.system.grades for snapshot in sections):
            fields["grade"] = GoGradeField()
            del fields["rating"]
        fields["section"] = forms.ChoiceField(
            label=_("Section"),
            choices=[(snapshot.section.id, _with_limits(snapshot.section, snapshot)) for snapshot in sections],
            widget=forms.RadioSelect if len(sections) > 1 else forms.HiddenInput,
            initial=None if len(sections) > 1 else sections[0].section.id,
            error_messages={"invalid_choice": _("That section takes no more players. Choose again.")},
        )
        if byes := byes_field(sections):
            fields["byes"] = byes

    def clean_name(self) -> str:
        if not fold(self.cleaned_data["name"]):
            raise forms.ValidationError(_("A name needs a letter or a digit."))
        return str(self.cleaned_data["name"])

    def _has_limit(self, *limits: str) -> bool:
        """Return whether any section sets one of these limits."""
        pairs = product(self.sections, limits)
        return any(getattr(snapshot.section, limit) is not None for snapshot, limit in pairs)

    def _in_view(self) -> list[str]:
        """Return the names of the fields that are not folded away."""
        names = ["name", "rating"]
        if "rating" not in self.fields or self._has_limit("grade_from", "grade_to"):
            names.append("grade")
        if self._has_limit("age_from", "age_under"):
            names.append("birth")
        if any(snapshot.section.fide_rated for snapshot in self.sections):
            names.append("fide_id")
        names += ["club", "email", "phone", "section", "byes"]
        return [name for name in names if name in self.fields]

    @property
    def usual(self) -> list[forms.BoundField]:
        return [self[name] for name in self._in_view() if not self[name].is_hidden]

    @property
    def more(self) -> list[forms.BoundField]:
        names = ("birth", "sex", "grade", "fide_id", "national_id", "note", "masked")
        return [self[name] for name in names if name in self.fields and name not in self._in_view()]

    @property
    def details(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if name in (*SignUp.PERSONAL, "masked")}

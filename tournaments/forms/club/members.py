"""Members, the club rating's settings, and repeating an event."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import FIRST, DateInput, EditForm, Fold, Form, LineField, RatingField
from tournaments.forms.player_fields import PersonFields, StateField
from tournaments.models import Club, Member
from tournaments.people.entrant import Entrant
from tournaments.people.known import namesakes_of, people


class NewMemberForm(Form):
    name = LineField(max_length=100, widget=forms.TextInput({"autocomplete": "off", "autofocus": True}))
    start_rating = RatingField(label=_("Rating"))
    namesake = forms.BooleanField(
        label=_("This is another person of the same name"), required=False, widget=forms.HiddenInput
    )

    def __init__(self, *args: Any, club: Club, **kwargs: Any) -> None:
        self.club = club
        super().__init__(*args, **kwargs)

    def clean(self) -> None:
        person = Entrant(self.cleaned_data.get("name", ""), self.cleaned_data.get("start_rating"))
        namesakes = []
        if person.name:
            namesakes = namesakes_of(person.as_person(timezone.localdate()), self.club.id)
        self.cleaned_data["is_not"] = namesakes
        if not self.cleaned_data.pop("namesake") and namesakes:
            known = Member.ever.get(pk=namesakes[0])
            texts = {
                Member.Status.MEMBER.value: _("%(name)s is a member already."),
                Member.Status.GUEST.value: _("%(name)s is a guest already, and can be made a member on their page."),
                Member.Status.FORMER.value: _("%(name)s is a former member, and can be brought back on their page."),
            }
            self.fields["namesake"].widget = forms.CheckboxInput()
            self.add_error("name", texts[known.status] % {"name": known.name})


class MemberForm(PersonFields, EditForm):
    start_rating = RatingField(
        help_text=_("Where their club ratings begin. If empty, the rating entered for their first game.")
    )
    email = forms.EmailField(max_length=254, required=False)
    phone = LineField(max_length=40, required=False)
    expires = forms.DateField(widget=DateInput, required=False)
    state = StateField()
    status = forms.ChoiceField(choices=Member.Status.choices, required=False)
    masked = forms.BooleanField(required=False, help_text=_("In every event, season, ladder and rating list."))

    def adapt(self) -> None:
        for name in ("rating", "club", "title"):  # These belong to an entry.
            del self.fields[name]
        if not self.initial.get("state"):  # It comes from a list, or from a US Chess event's page of the player.
            del self.fields["state"]
        self.order_fields(["name", "status", "start_rating", "email", "phone", "birth", "sex"])

    def clean_status(self) -> str:
        return str(self.cleaned_data["status"] or self.initial["status"])

    def folds(self) -> list[Fold]:
        return [Fold(_("IDs and membership"), ("fide_id", "national_id", "state", "federation", "expires"))]


class MergeMembersForm(Form):
    def __init__(self, *args: Any, member: Member, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = people(member.club_id).exclude(pk=member.id)
        self.others = {other.id: other for other in others}
        self.fields["other"] = forms.ChoiceField(
            choices=[(id_, id_) for id_ in self.others], error_messages={"required": _("Choose the duplicate.")}
        )


class ChooseForm(Form):
    """A choice of members. Its checkboxes are rendered by templates/club/choose.html."""

    def __init__(self, *args: Any, members: Sequence[Member], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offered = members

    def clean(self) -> None:
        """Skip ticked members who are no longer on offer: they have been added meanwhile."""
        ticked = set(self.data.getlist("member"))  # type: ignore[attr-defined]
        self.cleaned_data["members"] = [member.id for member in self.offered if member.id in ticked]
        if not self.cleaned_data["members"]:
            self.add_error(None, _("Tick at least one member."))


class StatusForm(ChooseForm):
    status = forms.ChoiceField(label=_("Make them"), choices=Member.Status.choices, widget=forms.RadioSelect)


class EraseForm(Form):
    sure = forms.BooleanField(
        label=_("I understand that this cannot be undone"),
        error_messages={"required": _("Tick this to erase the member.")},
    )


class RatingForm(EditForm):
    rating_k = forms.IntegerField(
        min_value=1, max_value=100, help_text=_("An even game moves a rating by half of this. FIDE mostly uses 20.")
    )
    provisional_k = forms.IntegerField(
        min_value=1, max_value=200, help_text=_("Higher, so that a newcomer soon finds their level.")
    )
    provisional_games = forms.IntegerField(
        min_value=0, max_value=200, help_text=_("A newcomer's rating is provisional for this many games.")
    )
    newcomer_rating = forms.IntegerField(
        min_value=100, max_value=3000, help_text=_("Where someone with no rating at all begins.")
    )
    public_members = forms.BooleanField(
        required=False, help_text=_("Never for a member whose name is hidden, and never with their private details.")
    )


class RepeatForm(Form):
    name = LineField(max_length=100, widget=forms.TextInput(FIRST))
    start = forms.DateField(widget=DateInput, help_text=_("The dates of the rounds move with it."))
    players = forms.BooleanField(required=False)
    in_seasons = forms.BooleanField(label=_("Count it in the same seasons"), required=False)

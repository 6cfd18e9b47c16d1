"""The settings of a season and of a ladder, and what is recorded on a ladder."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crosstable.numbers import as_decimal
from tournaments.actions.club.seasons import LADDER_RESULTS, MOST_ON_A_LADDER
from tournaments.forms.base import FIRST, WIDE, DateInput, Form, LineField, Points
from tournaments.forms.club.members import ChooseForm
from tournaments.models import Ladder, Season, Section
from tournaments.rules.results import RESULTS


class NumberListField(forms.CharField):
    """Several numbers on one line, separated by spaces or commas."""

    def __init__(self, most: int, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=1000, **kwargs)
        self.most = most

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return " ".join(as_decimal(Fraction(each)) for each in value)

    def words(self, value: Any) -> list[str]:
        words = re.split(r"[\s,;]+", super().clean(value).strip(",; "))
        if len(words) > self.most:
            raise forms.ValidationError(_("Give at most %(most)s numbers.") % {"most": self.most})
        return list(filter(None, words))


class ClassLimitsField(NumberListField):
    """The ratings or ages at which a season's classes begin or end."""

    def __init__(self, least: int, greatest: int, **kwargs: Any) -> None:
        super().__init__(10, **kwargs)
        self.each = forms.IntegerField(min_value=least, max_value=greatest)

    def clean(self, value: Any) -> list[int]:
        return sorted({self.each.clean(word) for word in self.words(value)})


class PlacePointsField(NumberListField):
    """The points for first place, second place and so on."""

    def clean(self, value: Any) -> list[str]:
        each = Points()
        each.LIMIT = 9999
        scale = [each.clean(word) for word in self.words(value)]
        if scale != sorted(scale, reverse=True):
            raise forms.ValidationError(_("Begin with first place. No place can get more than the one above it."))
        return [str(points) for points in scale]


class SeasonForm(Form):
    name = LineField(max_length=100, widget=forms.TextInput(FIRST))
    method = forms.ChoiceField(choices=Season.Method.choices, widget=forms.RadioSelect)
    place_points = PlacePointsField(
        100, widget=forms.TextInput(WIDE), help_text=_("From first place down. The rest get none.")
    )
    best = forms.IntegerField(min_value=1, max_value=999, required=False, help_text=_("Their best. If empty, all."))
    attendance_points = Points(required=False, help_text=_("For each club night, or each day of another event."))
    rating_classes = ClassLimitsField(100, 3000, help_text=_("Under these ratings, such as 1400 1800."))
    junior_classes = ClassLimitsField(4, 30, help_text=_("Under these ages, such as 12 16."))
    senior_classes = ClassLimitsField(18, 100, help_text=_("From these ages, such as 50 65."))
    women = forms.BooleanField(required=False)
    public = forms.BooleanField(required=False)

    def __init__(self, *args: Any, season: Season, sections: Sequence[Section], **kwargs: Any) -> None:
        """Only the weights that were ticked are read, so a club's hundreds of sections need no field each."""
        initial = vars(season) | {"attendance_points": Fraction(season.attendance_points) or None}
        super().__init__(*args, initial=initial, **kwargs)
        self.season = season
        self.sections = sections
        if self.is_bound:
            ticked = self.data.getlist("section")  # type: ignore[attr-defined]
            weights = {id_: self.data.get(f"weight_{id_}", "") for id_ in ticked}
        else:
            weights = {id_: as_decimal(Fraction(weight)) for id_, weight in season.weights.items()}
        self.weights = {each.id: weights[each.id] for each in sections if each.id in weights}

    @property
    def offered(self) -> list[tuple[Section, bool, str]]:
        """Each section, whether its event has others, and its weight if it counts."""
        sizes = Counter(section.event_id for section in self.sections)
        weights = {id_: typed or "1" for id_, typed in self.weights.items()}
        return [(section, sizes[section.event_id] > 1, weights.get(section.id, "")) for section in self.sections]

    @property
    def categories(self) -> list[forms.BoundField]:
        return [self[name] for name in ("rating_classes", "junior_classes", "senior_classes", "women")]

    @property
    def has_categories(self) -> bool:
        return any(field.value() for field in self.categories)

    def clean_attendance_points(self) -> str:
        return str(self.cleaned_data["attendance_points"] or 0)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("method") == Season.Method.PLACE and data.get("place_points") == []:
            self.add_error("place_points", _("Give the points for first place, second place and so on."))
        offered = {section.id: section for section in self.sections}
        # Those of a deleted event stay, for when it is brought back.
        data["weights"] = {id_: weight for id_, weight in self.season.weights.items() if id_ not in offered}
        for id_, typed in self.weights.items():
            try:
                data["weights"][id_] = str(Points().clean(typed.strip() or "1"))
            except forms.ValidationError:
                text = gettext("The weight of %(event)s must be a number from 0 to 99, such as 1, 2 or 0.5.")
                self.add_error(None, text % {"event": offered[id_].event.name})


class LadderForm(Form):
    name = LineField(max_length=100, widget=forms.TextInput(FIRST))
    reach = forms.IntegerField(
        min_value=1, max_value=MOST_ON_A_LADDER, help_text=_("With 3, number 7 may challenge 4, 5 and 6.")
    )
    club_rated = forms.ChoiceField(choices=Ladder.Pace.choices, help_text=_("For the members' club ratings."))
    idle_days = forms.IntegerField(min_value=7, max_value=3650, required=False, help_text=_("If empty, nobody slides."))
    slide = forms.IntegerField(min_value=1, max_value=100, help_text=_("How far an idle player moves down."))
    swap = forms.BooleanField(required=False, help_text=_("Otherwise everyone whom the winner passes moves down one."))
    public = forms.BooleanField(required=False)


def _result_choices() -> list[tuple[str, str]]:
    return [(code, RESULTS[code].label) for code in LADDER_RESULTS]


class JoinLadderForm(ChooseForm):
    day = forms.DateField(label=_("From"), widget=DateInput, initial=timezone.localdate)


class LadderPlayerField(forms.ChoiceField):
    """A player on the ladder."""


class LadderPlayersForm(Form):
    def __init__(self, *args: Any, players: Iterable[tuple[str, str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [("", ""), *players]
        for field in self.fields.values():
            if isinstance(field, LadderPlayerField):
                field.choices = choices


class GameForm(LadderPlayersForm):
    white = LadderPlayerField(label=_("White"))
    black = LadderPlayerField(label=_("Black"))
    result = forms.ChoiceField(label=_("Result"), choices=_result_choices)
    day = forms.DateField(label=_("Day"), widget=DateInput, initial=timezone.localdate)


class CorrectionForm(Form):
    result = forms.ChoiceField(
        label=_("Result"),
        choices=lambda: [*_result_choices(), ("none", gettext("Strike the game out"))],
        widget=forms.RadioSelect,
    )

    def clean_result(self) -> str:
        return str(self.cleaned_data["result"]).removeprefix("none")


class PlaceForm(LadderPlayersForm):
    player = LadderPlayerField(label=_("Player"))
    place = forms.IntegerField(
        label=_("New place"),
        min_value=1,
        max_value=MOST_ON_A_LADDER,
        required=False,
        help_text=_("If empty, they leave the ladder."),
    )

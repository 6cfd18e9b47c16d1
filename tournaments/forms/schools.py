"""The settings for scores of schools or clubs."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.settings.base import SectionForm
from tournaments.models import Section

MOST_PLAYERS = 100


class SchoolsForm(SectionForm):
    school_scores = forms.ChoiceField(
        choices=Section.SchoolScores.choices, required=False, help_text=_("Adds their table to the standings.")
    )
    school_best = forms.IntegerField(min_value=1, max_value=MOST_PLAYERS, help_text=_("Its best scores are added up."))
    school_least = forms.IntegerField(
        min_value=1, max_value=MOST_PLAYERS, help_text=_("A school with fewer in this section gets no place.")
    )

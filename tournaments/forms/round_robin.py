"""Splitting a section into round-robin groups, and replacing a player."""

from django import forms

from tournaments.actions import round_robin as actions
from tournaments.forms.base import FIRST, Form, LineField, RatingField


class GroupsForm(Form):
    size = forms.IntegerField(
        min_value=3,
        max_value=30,
        initial=actions.QUAD,
        widget=forms.NumberInput(FIRST),
    )


class ReplacementForm(Form):
    name = LineField(max_length=100, widget=forms.TextInput(FIRST))
    rating = RatingField()
    club = LineField(max_length=100, required=False)

"""Random days at the desk, in every kind of event. Whatever is done:

- the event stays sound, a refusal leaves nothing behind, and undo brings back exactly what was there;
- the desk, the standings, the public pages and the exports equal a plain recount of the games;
- someone who reads pages meanwhile gets no error.

`ROUNDKEEPER_RANDOM_DAYS` is how many days are played in each format.
"""

import os
import random
from contextlib import closing

import pytest
from django.test import Client
from django.utils import timezone

from crosstable import Refusal
from tests.any_day import agreement
from tests.any_day.director import Director
from tests.any_day.formats import FORMATS
from tests.any_day.reader import Reader, pages_of
from tests.state import assert_sound, stored
from tournaments.actions.club import seasons
from tournaments.history import describe_changes
from tournaments.models import Ladder

STEPS = 18
ATTEMPTS = 100
DAYS = int(os.environ.get("ROUNDKEEPER_RANDOM_DAYS", "1"))
QUICK = "team league"


def days():
    """A plain run plays the first day of one format."""
    for name in FORMATS:
        for number in range(DAYS):
            marks = [] if name == QUICK and not number else [pytest.mark.long]
            yield pytest.param(name, number, marks=marks, id=f"{name.replace(' ', '_')}-{number}")


def open_ladder(day):
    ladder = seasons.create(Ladder, day.event.club, day.by, {"name": "The Ladder"})
    players = day.event.club.members.filter(is_team=False).order_by("name")[:4]
    seasons.join(ladder, day.by, [member.id for member in players], timezone.localdate())
    return ladder


def change_something(director, changes, before):
    """Tries one thing after another, and returns the changes of the first that makes any, latest first."""
    latest = changes.latest("id").id
    for _attempt in range(ATTEMPTS):
        try:
            director.act()
        except Refusal:
            assert stored() == before, "a refusal left something behind"
        if made := list(changes.filter(pk__gt=latest).order_by("-id")):
            return made
    pytest.fail("nothing more can be done in this event")


def take_step(day, director, reader):
    """It is undone, and done again."""
    before, pages = stored(), pages_of(day.event, director.ladder)
    with reader.in_the_middle_of(pages):
        made = change_something(director, day.event.club.changes, before)
    assert_sound()
    after = stored()
    with reader.in_the_middle_of(pages):
        undoings = [day.undo(change) for change in made]
    assert stored() == before
    for undoing in reversed(undoings):
        day.undo(undoing)
    assert stored() == after


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("name", "number"), list(days()))
def test_any_day_leaves_a_sound_event_of_which_every_page_tells_the_same_story(make, signed_in, name, number):
    chance, visitor = random.Random(f"{name} {number}"), Client()
    day = FORMATS[name].begin(make, chance.randrange(1_000_000))
    ladder = open_ladder(day)
    director = Director(day, ladder, chance.random(), FORMATS[name].opening)
    with closing(Reader(day.by.account, chance.random())) as reader:
        for _step in range(STEPS):
            take_step(day, director, reader)
            for section in day.event.sections.all():
                agreement.check_section(signed_in, visitor, section, chance)
            agreement.check_event(signed_in, visitor, day.event)
            agreement.check_ladder(signed_in, ladder)
    told = describe_changes(list(day.event.changes.all()))
    assert len({change.kind for change, *_ in told}) > 5
    assert all(sentence.endswith(".") and "%(" not in sentence for _change, sentence, _warnings in told)

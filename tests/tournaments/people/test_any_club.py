"""Invented people, entered again and again by every route and in every spelling."""

import csv
import io
import os
import random
from dataclasses import dataclass, replace

import pytest

from tests.events import Day
from tests.tournaments.exchange.stories import exported
from tournaments.actions import events, sign_ups
from tournaments.actions.club.clubs import club_at
from tournaments.actions.club.roster_import import import_members, plan_import
from tournaments.actions.exchange.events import import_file
from tournaments.actions.exchange.players import import_list
from tournaments.actions.journal import Author
from tournaments.actions.people.doubts import answer_doubts
from tournaments.actions.players import entries
from tournaments.domain.sign_ups.matching import who_signed_up
from tournaments.exchange.lists import read_list
from tournaments.models import Entry, Member, TeamPlayer
from tournaments.people.doubts import open_doubts
from tournaments.people.entrant import NEW, Entrant
from tournaments.people.known import people, successors
from tournaments.people.names import is_same_name

SEEDS = range(int(os.environ.get("ROUNDKEEPER_RANDOM_DAYS", "4")))
NAMESAKES = [("John", "Smith"), ("Jörg", "Müller"), ("Wei", "Chen"), ("Åsa", "Bjørk")]
OTHERS = [("Li", "Xu"), ("Li", "Xue"), ("सुनील", "जोशी"), ("सोनाली", "जोशी"), ("Émile", "Weiß"), ("Seán", "O'Brien")]
TELLING = [("birth",), ("fide_id",), ("rating",), ("club", "email")]  # For each pair of namesakes.
FACTS = ("rating", "club", "email", "birth", "fide_id")
PLAIN = str.maketrans({"ö": "o", "ü": "u", "Å": "A", "ø": "o", "É": "E", "ß": "ss", "á": "a"})
SPELT_OUT = str.maketrans({"ö": "oe", "ü": "ue", "Å": "Aa", "ø": "oe", "ß": "ss"})


@dataclass(eq=False)
class Someone:
    first: str
    last: str
    facts: Entrant
    told_by: tuple[str, ...] = ()

    def is_spelt(self, name):
        return is_same_name(name, f"{self.first} {self.last}") and self.last.lower() in name.lower()


def invent():
    names = [(*name, told) for name, told in zip(NAMESAKES, TELLING, strict=True) for _twin in range(2)]
    for number, (first, last, told_by) in enumerate([*names, *((*name, ()) for name in OTHERS)]):
        rating = 1000 + 900 * (number % 2) if told_by == ("rating",) else 1500 + number
        facts = Entrant("", rating, f"Club {number}", email=f"p{number}@example.org")
        yield Someone(first, last, replace(facts, birth=str(1970 + number), fide_id=str(99000100 + number)), told_by)


class Town:
    """A club's life, and the truth about who each of its rows was."""

    def __init__(self, life, seed):
        self.life, self.chance, self.everyone = life, random.Random(seed), list(invent())
        self.truth = {}  # By the id of each member that a row was given.
        self.spelt_right = set()
        self.count = 0

    def spelt(self, someone):
        first, last = someone.first, someone.last
        forms = [f"{first} {last}", f"{last}, {first}", f"Dr. {first} {last}", f"{last},{first}", f"{last} {first}"]
        name = self.chance.choice(forms).translate(self.chance.choice([{}, PLAIN, SPELT_OUT]))
        return self.chance.choice([name, name, name.lower()])

    def row(self, someone, facts):
        """What tells them from their namesake is given until the club has both names right. All else may be missing."""
        namesakes = {each for each in self.everyone if (each.first, each.last) == (someone.first, someone.last)}
        needed = () if namesakes <= self.spelt_right else someone.told_by
        if not set(needed) <= set(facts):
            return None
        given = {name: getattr(someone.facts, name) for name in facts if name in needed or self.chance.random() < 0.4}
        if "rating" in given:
            given["rating"] += self.chance.randint(-120, 120) if someone.told_by in ((), ("rating",)) else 0
        return Entrant(self.spelt(someone), **given)

    def step(self):
        route, facts = self.chance.choice(ROUTES)
        rows = {someone: self.row(someone, facts) for someone in self.chance.sample(self.everyone, 6)}
        rows = {someone: row for someone, row in rows.items() if row}
        self.count += 1
        for someone, member in zip(rows, route(self, list(rows.values())), strict=True):
            if member is None:
                continue
            assert self.truth.setdefault(member, someone) == someone, (route.__name__, rows[someone])
            if someone.is_spelt(rows[someone].name):
                self.spelt_right.add(someone)
        self.answer_truthfully()

    def answer_truthfully(self):
        answers = {}
        for doubt in open_doubts(self.life.club_id):
            same = [each.id for each in doubt.candidates if self.truth[each.id] == self.truth[doubt.member.id]]
            answers[doubt.member.id] = same[0] if same else NEW
        answer_doubts(self.life.club, self.life.by, answers)

    def event(self, rows=(), kind="swiss", club=None):
        section = events.create_event(club or self.life.club, self.life.by, f"Event {self.count}", kind, rows)
        return Day(section, self.life.by)


def members_of(event):
    return list(Entry.objects.filter(section__event=event).order_by("arrival").values_list("member", flat=True))


def pasted(town, rows):
    return members_of(town.event(rows).event)


def uploaded(town, rows):
    day, sheet = town.event(), io.StringIO()
    cells = [[row.name, *(getattr(row, name) for name in FACTS)] for row in rows]
    csv.writer(sheet).writerows([["Name", "Rating", "Club", "Email", "Year of birth", "FIDE ID"], *cells])
    import_list(day.section, day.by, read_list(sheet.getvalue().encode()), {})
    return members_of(day.event)


def typed(town, rows):
    day = town.event()
    for row in rows:
        entries.add_entries(day.section, day.by, [row])
    return members_of(day.event)


def in_a_team(town, rows):
    day = town.event([Entrant(f"Team {town.count}", roster=tuple(rows))], "teams")
    return list(
        TeamPlayer.objects.filter(entry__section=day.section).order_by("position").values_list("member", flat=True)
    )


def on_the_roster(town, rows):
    """A row that writes nothing is nobody."""
    plan = plan_import(town.life.club, rows)
    change = import_members(town.life.club, town.life.by, rows)
    created = iter([id_ for step in change.payload for id_ in step.get("created", ())] if change else ())
    written = [line.member.id if line.state == "updated" else None for line in plan]
    return [next(created) if line.state == "new" else id_ for line, id_ in zip(plan, written, strict=True)]


def signed_up(town, rows):
    day, approved = town.event(), []
    day.set_event(sign_up=True, start=day.event.start.replace(year=day.event.start.year + 1, day=1))
    for row in rows:
        details = {name: getattr(row, name) for name in ("name", *FACTS)}
        sent = sign_ups.sign_up(day.event, Author(), day.section_id, details)
        [answer] = who_signed_up(day.event, [sent])
        sign_ups.approve(day.event, day.by, {sent.id: sign_ups.Approval(day.section_id, answer.key)})
        approved.append(day.event.sign_ups.get(pk=sent.id).entry.member_id)
    return approved


def from_a_file(town, rows, format_):
    away = town.event(rows, club=club_at(f"away-{town.count}", "Away"))
    away.set(seeding="hand")
    away.pair()
    event, _warnings = import_file(town.life.club, town.life.by, exported(away, format_), "away")
    return members_of(event)


def reported(town, rows):
    return from_a_file(town, rows, "trf")


def archived(town, rows):
    return from_a_file(town, rows, "archive")


ROUTES = [
    *((route, FACTS) for route in (pasted, uploaded, typed, signed_up, archived)),
    *((route, ("rating", "birth", "fide_id")) for route in (reported, in_a_team, on_the_roster)),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_is_joined_to_another_and_everybody_is_there_once(life, seed):
    town = Town(life, seed)
    for _step in range(16):
        town.step()
    kept = successors(life.club_id)
    present = list(people(life.club_id).values_list("id", flat=True))
    assert len(present) == len(set(town.truth.values())) > 10
    assert all(town.truth[kept.get(id_, id_)] == someone for id_, someone in town.truth.items())
    assert Member.ever.filter(club=life.club_id).count() > len(present), "doubts were raised and answered"

"""Who 5,000 rows are among 20,000 members, with the database's part. Exits with 1 past the limit in CPU time."""

import random
import sys
import time
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from benchmarks import site
from benchmarks.desk import timed

if TYPE_CHECKING:
    from tournaments.models import Club, Section
    from tournaments.people.entrant import Entrant

MEMBERS, ROWS, EVENTS, A_FIELD = 20_000, 5_000, 60, 1_000
LIMIT_MS = 2_000
SYLLABLES = "ba ber bo chen da dor el fa gar han in jo ka ko lan li ma mü ner ol pe ra ro sa schö son ta ur vi wa zé"


def _words(chance: random.Random, count: int) -> list[str]:
    return ["".join(chance.choices(SYLLABLES.split(), k=chance.randint(2, 3))).title() for _ in range(count)]


def invent(chance: random.Random, count: int) -> list["Entrant"]:
    """A few names are common and most are rare, as in life: about one in eight has a namesake."""
    from tournaments.people.entrant import Entrant

    def common_first(words: list[str]) -> list[str]:
        return chance.choices(words, [1 / (rank + 10) for rank in range(len(words))], k=count)

    names = zip(common_first(_words(chance, 800)), common_first(_words(chance, 8_000)), strict=True)
    return [
        Entrant(
            f"{first} {last}",
            chance.randint(800, 2400),
            f"Club {chance.randrange(300)}",
            birth=chance.choice(["", str(chance.randint(1950, 2018))]),
            fide_id=chance.choice(["", str(10_000_000 + number)]),
        )
        for number, (first, last) in enumerate(names)
    ]


def build(club: "Club", known: list["Entrant"], chance: random.Random) -> "Section":
    """Each member has three entries on average. Returns a section that is empty."""
    from django.db import transaction

    from tournaments.actions.events import create_event
    from tournaments.actions.journal import Author
    from tournaments.models import Entry, Member
    from tournaments.people.entrant import new_member

    with transaction.atomic():
        members = Member.objects.bulk_create(new_member(club.id, each, "member") for each in known)
        for week in range(EVENTS):
            section = create_event(
                club, Author(), f"Open {week}", "swiss", start=date(2024, 1, 1) + timedelta(7 * week)
            )
            field = [(members[n], known[n]) for n in chance.sample(range(MEMBERS), A_FIELD)]
            Entry.objects.bulk_create(
                Entry(section=section, member=member, name=member.name, rating=each.rating, club=each.club, arrival=1)
                for member, each in field
            )
    return create_event(club, Author(), "Next", "swiss")


def respelt(entrant: "Entrant", chance: random.Random) -> "Entrant":
    from dataclasses import replace

    first, last = entrant.name.split()
    name = chance.choice([entrant.name, f"{last}, {first}", f"{last} {first}", entrant.name.replace("ü", "ue")])
    return replace(entrant, name=name, rating=(entrant.rating or 0) + chance.randint(-80, 80), fide_id="")


def main() -> None:
    client = site.start()
    from tournaments.addresses import url_of
    from tournaments.models import Club
    from tournaments.people import names
    from tournaments.people.known import identify

    chance, club = random.Random(int(sys.argv[1]) if sys.argv[1:] else 1), Club.objects.get()
    everyone = invent(chance, MEMBERS + ROWS // 5)
    section = build(club, everyone[:MEMBERS], chance)
    rows = [respelt(each, chance) for each in everyone[-ROWS:]]
    names.parse.cache_clear()
    started = time.perf_counter(), time.process_time()
    answers = identify(club.id, [row.as_person(date(2025, 3, 1)) for row in rows])
    clock, cpu = 1000 * (time.perf_counter() - started[0]), 1000 * (time.process_time() - started[1])
    joined, asked = sum(bool(each.key) for each in answers), sum(bool(each.doubts) for each in answers)
    print(f"{ROWS:,} rows, {MEMBERS:,} members: {joined:,} known, {asked:,} doubts.")
    print("Milliseconds of CPU (and on the clock).")
    print(f"{'matching the list':34}{cpu:6.0f} ({clock:.0f})")
    requests = {
        "entering one player": partial(client.post, url_of("players", section), {"name": rows[0].name}),
        "suggestions for three letters": partial(
            client.get, url_of("suggest_players", club, section=section.id, q="ber")
        ),
        "the roster": partial(client.get, url_of("members", club)),
        "choosing members": partial(client.get, url_of("add_members", section)),
    }
    for label, request in requests.items():
        each_clock, each_cpu = timed(request)
        print(f"{label:34}{each_cpu:6.0f} ({each_clock:.0f})")
    sys.exit(cpu > LIMIT_MS)


if __name__ == "__main__":
    main()

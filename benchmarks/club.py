"""The pages of a club with 500 members and 50,000 games. Exits with 1 if one misses its limit in CPU time."""

import random
import sys
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from benchmarks import site
from benchmarks.desk import timed

if TYPE_CHECKING:
    from tournaments.models import Club, Member, Section, StoredRow

MEMBERS, EVENTS, PLAYERS, ROUNDS, A_SEASON = 500, 500, 40, 5, 50
USUAL_LIMIT_MS, CORRECTED_LIMIT_MS = 300, 2000


def _event(club: "Club", week: int, players: list["Member"], chance: random.Random) -> list["StoredRow"]:
    """Written as rows, since pairing ten years of club nights would take far longer than what is measured."""
    from tournaments.models import Entry, Event, Game, Round, Seat, Section

    start = date(2015, 1, 1) + timedelta(weeks=week)
    event = Event(club=club, name=f"Week {week}", slug=f"week-{week}", kind="swiss", start=start)
    section = Section(event=event, name="Open", slug="open", planned_rounds=ROUNDS, tiebreaks=["PTS", "BH/C1", "SB"])
    entries = [
        Entry(section=section, member=member, name=member.name, sort_key=member.sort_key, arrival=number, rating=1500)
        for number, member in enumerate(players, 1)
    ]
    rows: list[StoredRow] = [event, section, *entries]
    half = PLAYERS // 2
    for number in range(1, ROUNDS + 1):
        rows.append(round_ := Round(section=section, number=number, published=True))
        for board in range(half):
            rows.append(game := Game(section=section, round=round_, board=board + 1, status=Game.Status.FINAL))
            pair = (entries[board], entries[half + (board + number) % half])[:: 1 if number % 2 else -1]
            outcomes = chance.choice([("win", "loss"), ("draw", "draw"), ("loss", "win")])
            for side, (entry, colour, outcome) in enumerate(zip(pair, ("white", "black"), outcomes, strict=True)):
                rows.append(Seat(entry=entry, round=round_, game=game, side=side, colour=colour, outcome=outcome))
    return rows


def build(club: "Club") -> tuple["Section", "Member"]:
    """Returns the oldest section, and a member who played in every event."""
    from django.db import transaction

    from tournaments.actions.club import clubs, seasons
    from tournaments.actions.journal import Author
    from tournaments.models import Member, Season, Section

    chance = random.Random(1)
    names = [f"Player{number} Name{number % 40}" for number in range(MEMBERS)]
    members = Member.objects.bulk_create(Member(club=club, name=name, sort_key=name.lower()) for name in names)
    with transaction.atomic():
        for week in range(EVENTS):
            rows = _event(club, week, [members[0], *chance.sample(members[1:], PLAYERS - 1)], chance)
            for model in {type(row): None for row in rows}:
                model._base_manager.bulk_create(row for row in rows if type(row) is model)
    sections = list(Section.objects.select_related("event__club").order_by("event__start")[:A_SEASON])
    rules = {"method": "place", "place_points": [str(n) for n in range(20, 0, -1)], "best": 3, "attendance_points": "1"}
    seasons.create(Season, club, Author(), {"name": "First", "weights": {each.id: "1" for each in sections}, **rules})
    clubs.edit_club(club, Author(), {"public_members": True})
    return sections[0], members[0]


def main() -> None:
    client = site.start()
    from tournaments.actions.journal import Author
    from tournaments.actions.results import enter_result
    from tournaments.addresses import url_of
    from tournaments.models import Club, Game
    from tournaments.rules.results import RESULTS
    from tournaments.snapshot import read_snapshot

    club = Club.objects.get()
    oldest, regular = build(club)

    def correct() -> None:
        board = read_snapshot(oldest.id).boards[1][0]
        enter_result(
            oldest.event, Author(), board.id, RESULTS["0-1" if board.result.code == "1-0" else "1-0"], board.result
        )

    pages = {
        "members": url_of("members", club),
        f"a member with {EVENTS * ROUNDS:,} games": url_of("member", club, regular.id),
        "the same, public": url_of("public_member", club, regular.id),
        "ratings": url_of("ratings", club),
        "ratings, public": url_of("public_ratings", club),
        f"a season of {A_SEASON} events": url_of("season", club, "first"),
        "the same, by event": url_of("season", club, "first", show="sections"),
        "the same, public ": url_of("public_season", club, "first"),
    }
    print(f"{club.members.count()} members, {Game.objects.count():,} games. Milliseconds of CPU (and on the clock).")
    for label in ("ratings", f"a season of {A_SEASON} events"):
        clock, cpu = timed(partial(client.get, pages[label]))
        print(f"the first request after a start, {label}: {cpu:.0f} ({clock:.0f})")
    print(f"{'':30}{'first':>14}{'again':>14}{'corrected':>14}")
    missed = False
    for label, address in pages.items():
        request = partial(client.get, address)
        times = [timed(request), timed(request)]
        correct()
        times.append(timed(request))
        limits = (USUAL_LIMIT_MS, USUAL_LIMIT_MS, CORRECTED_LIMIT_MS)
        missed |= any(cpu > limit for (_clock, cpu), limit in zip(times, limits, strict=True))
        print(f"{label:30}" + "".join(f"{f'{cpu:.0f} ({clock:.0f})':>14}" for clock, cpu in times))
    sys.exit(missed)


if __name__ == "__main__":
    main()

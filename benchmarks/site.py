"""A throwaway site with a signed-in director, for benchmarks that go through the pages."""

import atexit
import os
import random
import shutil
import tempfile
from typing import TYPE_CHECKING

import django

if TYPE_CHECKING:
    from django.test import Client

    from tournaments.models import Section


def start() -> "Client":
    """On SQLite in a temporary folder, with the settings of a real installation."""
    folder = tempfile.mkdtemp(prefix="roundkeeper-benchmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.pop("DATABASE_URL", None)
    os.environ |= {"ROUNDKEEPER_DATA": folder}
    return set_up()


def set_up() -> "Client":
    """On the empty installation that the environment names."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournaments.settings"
    django.setup()
    from django.test import Client

    from tournaments.actions.club import clubs
    from tournaments.management.base import prepare_database

    prepare_database()
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    client.force_login(clubs.set_up("Director", "benchmark only", "Benchmark Club"))
    client.get("/manage/")
    return client


def section_after(players: int, rounds: int, planned: int = 0) -> "Section":
    """A section with that many rounds played, and one more announced unless `planned` says how many."""
    from tournaments.actions import events, settings
    from tournaments.actions.changing import change
    from tournaments.actions.journal import Author
    from tournaments.actions.rounds import pair_rounds, publish_rounds
    from tournaments.actions.writers.seating import write_result
    from tournaments.history.kinds import ChangeKind
    from tournaments.models import Club
    from tournaments.people.entrant import Entrant
    from tournaments.rules.results import RESULTS
    from tournaments.snapshot import read_snapshot

    chance, by = random.Random(1), Author()
    entrants = [Entrant(f"Player, Number {number}", chance.randrange(1000, 2600)) for number in range(players)]
    section = events.create_event(Club.objects.get(), by, f"Open {players}", "swiss", entrants)
    settings.edit_section(section, by, {"planned_rounds": planned or rounds + 1})
    for number in range(1, rounds + 1):
        section.event.refresh_from_db()
        pair_rounds(section.event, by, [(section, number)])
        publish_rounds(section.event, by, [(section, number)])
        with change(section.event, by, ChangeKind.REPORTS_CONFIRMED) as journal:
            for board in read_snapshot(section.id).in_play:
                result = RESULTS[chance.choice(["1-0", "h-h", "0-1"])]
                write_result(journal, board.id, (board.first.id, board.second.id), result)
            journal.set_details({"boards": []})
    return section

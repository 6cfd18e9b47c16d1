"""`[KIND PLAYERS]`: the CPU time and queries of the changes that write the most rows, without their pages."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks import site

FIELDS = [("knockout", 400), ("knockout", 4000), ("round_robin", 20), ("round_robin", 64), ("round_robin", 200)]


@contextmanager
def measured(label: str) -> Iterator[None]:
    from django.db import connection

    queries = 0

    def count(execute: Callable[..., Any], *arguments: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*arguments)

    began = time.process_time()
    with connection.execute_wrapper(count):
        yield
    print(f"{label:44}{time.process_time() - began:7.2f} s{queries:7} queries", flush=True)


def run(kind: str, players: int) -> None:
    from tournaments.actions.events import create_event
    from tournaments.actions.journal import Author
    from tournaments.actions.players.entries import set_withdrawn
    from tournaments.actions.rounds import pair_rounds, publish_rounds, unpair_from
    from tournaments.actions.undo import undo
    from tournaments.models import Change, Club
    from tournaments.people.entrant import Entrant

    by, name = Author(), f"{kind} of {players}"
    entrants = [Entrant(f"Player {players} {number}", 3000 - number // 2) for number in range(players)]
    section = create_event(Club.objects.get(), by, name, kind, entrants)
    leaver = section.entries.latest("arrival").id
    with measured(f"{name}: pair"):
        pair_rounds(section.event, by, [(section, 1)])
    with measured(f"{name}: publish"):
        publish_rounds(section.event, by, [(section, 1)])
    with measured(f"{name}: withdraw"):
        set_withdrawn(section, by, [leaver], True)
    with measured(f"{name}: undo that"):
        undo(Change.objects.latest("id"), by)
    with measured(f"{name}: unpair"):
        unpair_from(section, by, 1)


def main() -> None:
    site.start()
    fields = [(sys.argv[1], int(sys.argv[2]))] if sys.argv[1:] else FIELDS
    for kind, players in fields:
        run(kind, players)


if __name__ == "__main__":
    main()

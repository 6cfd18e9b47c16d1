"""Pairing, publishing and showing a round: whole requests, without the network.

Prints the median CPU time and queries over all rounds of several events. Exits with 1 if a target is missed.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import connection

from benchmarks import site

if TYPE_CHECKING:
    from django.test import Client

    from tournaments.models import Section


class Field(NamedTuple):
    players: int
    rounds: int
    counts_publishing: bool
    target_ms: int


class Cost(NamedTuple):
    cpu_ms: float
    queries: int


FIELDS = (Field(40, 7, True, 27), Field(400, 9, False, 150))
STEPS = ("pair", "show the draft", "publish", "show the round")


def measure(request: Callable[..., Any], *arguments: object) -> tuple[Any, Cost]:
    """Make the request, and return its response and what it cost."""
    queries = 0

    def count(execute: Callable[..., Any], *query: object) -> Any:
        nonlocal queries
        queries += 1
        return execute(*query)

    with connection.execute_wrapper(count):
        start = time.process_time()
        response = request(*arguments)
        cpu_ms = 1000 * (time.process_time() - start)
    if response.status_code >= 400:
        sys.exit(f"The request failed with {response.status_code}.")
    return response, Cost(cpu_ms, queries)


def play(client: "Client", field: Field, seed: int) -> Iterator[list[Cost]]:
    """Play a Swiss with random ratings and results, and yield the costs of each round's steps."""
    from tournaments.addresses import url_of

    chance = random.Random(seed)
    section = new_section(field, chance)
    for number in range(1, field.rounds + 1):
        costs = []
        for action in ("pair", "publish"):
            form = {"rounds": f"{section.id}:{number}"}
            redirect, posting = measure(client.post, url_of(action, section), form)
            _page, showing = measure(client.get, redirect.url)
            costs += [posting, showing]
        yield costs
        enter_results(section, chance)
        client.get(redirect.url)  # The director presses "Pair" on the desk's page.


def new_section(field: Field, chance: random.Random) -> "Section":
    from tournaments.actions import events, settings
    from tournaments.actions.journal import Author
    from tournaments.models import Club
    from tournaments.people.entrant import Entrant

    entrants = [Entrant(f"Player, Number {number}", chance.randrange(1000, 2600)) for number in range(field.players)]
    section = events.create_event(Club.objects.get(), Author(), f"Open {field.players}", "swiss", entrants)
    settings.edit_section(section, Author(), {"planned_rounds": field.rounds})
    return section


def enter_results(section: "Section", chance: random.Random) -> None:
    from tournaments.actions.changing import change
    from tournaments.actions.journal import Author
    from tournaments.actions.writers.seating import write_result
    from tournaments.history.kinds import ChangeKind
    from tournaments.rules.results import RESULTS
    from tournaments.snapshot import read_snapshot

    with change(section.event, Author(), ChangeKind.REPORTS_CONFIRMED) as journal:
        for board in read_snapshot(section.id).in_play:
            result = RESULTS[chance.choice(["1-0", "h-h", "0-1"])]
            write_result(journal, board.id, (board.first.id, board.second.id), result)
        journal.set_details({"boards": []})


def report(label: str, rounds: list[list[Cost]]) -> float:
    """Print the median and the worst of the rounds' total costs, and return the median CPU time."""
    times = [sum(cost.cpu_ms for cost in costs) for costs in rounds]
    queries = [sum(cost.queries for cost in costs) for costs in rounds]
    print(f"{label:44}{median(times):7.1f}ms{max(times):7.1f}ms{median(queries):9.0f}")
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=[field.players for field in FIELDS])
    parser.add_argument("--seeds", type=int, default=3, help="events of each size")
    options = parser.parse_args()

    client = site.start()
    print(f"{'CPU time':44}{'median':>9}{'worst':>9}{'queries':>9}")
    missed = False
    for field in FIELDS:
        if options.players not in (None, field.players):
            continue
        rounds: list[list[Cost]] = []
        for seed in range(options.seeds):
            rounds.extend(play(client, field, seed))
        label = f"{field.players} players: "
        for index, step in enumerate(STEPS):
            report(label + step, [[costs[index]] for costs in rounds])
        total = report(label + "pair and show", [costs[:2] for costs in rounds])
        if field.counts_publishing:
            report(label + "all four requests", rounds)
            without_draft = [[pair, publish, show] for pair, _draft, publish, show in rounds]
            report(label + "without the draft's page", without_draft)
            total = median(sum(cost.cpu_ms for cost in costs) for costs in rounds)
        print(f"{label + 'target':44}{field.target_ms:7.1f}ms")
        missed = missed or total > field.target_ms
    sys.exit(missed)


if __name__ == "__main__":
    main()

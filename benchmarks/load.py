"""A full hall on loopback: phones poll a 400-player event while a result goes in every second.

It starts its own server, times the director first without phones and then with them, and exits with 1 if a target is
missed. Linux only.
"""

import asyncio
import random
import re
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

from benchmarks.real import postgres
from benchmarks.real.desk import OUTCOMES, Desk, stored_results
from benchmarks.real.installation import Installation, Server
from benchmarks.real.phones import POLL_EVERY, Hall, Phone, fill, first_load

PLAYERS, PLAYED = 400, 5
ARRIVING = 15  # Seconds over which the phones arrive. Errors count from the start, and times from 5 s after this.
LEFT_OPEN = 35  # So that even a short run has a round paired and published in it.
PAGES = {"pairings": 55, "standings": 35, "crosstable": 10}  # In per cent of the phones that show a table.
TIMES_UNLOADED, SECONDS_TO_REACH, FIRST_LOAD_KB, GROWTH = 5, 7, 60, 1.15  # The targets.


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)] if values else 0


class Director:
    """Enters a result each second, polls as the desk does, and starts the next round when one is over."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.chance = desk, random.Random(1)
        self.number = desk.next_round()
        self.entered: dict[str, str] = {}
        self.errors: Counter[str] = Counter()
        self.published: list[tuple[int, float]] = []  # Each round's revision, and when it was acknowledged.

    def _revision(self) -> int:
        return int(self.desk.site.query("SELECT revision FROM tournaments_event")[0][0])

    def leave_open(self, games: int) -> None:
        for game in self.desk.open_games()[games:]:
            self.desk.enter(game, self.number, self.chance.choice(list(OUTCOMES)))

    def work(self, until: float) -> list[tuple[float, float]]:
        """Returns when each save was due, and how long it took from then."""
        games, shown, due = self.desk.open_games(), self._revision(), time.monotonic()
        saves = []
        while (due := max(due + 1, time.monotonic())) < until:
            time.sleep(max(due - time.monotonic(), 0))
            if not games:
                self.number = self.desk.next_round()
                self.published.append((self._revision(), time.monotonic()))
                games = self.desk.open_games()
                continue
            game, result = games.pop(), self.chance.choice(list(OUTCOMES))
            if (status := self.desk.enter(game, self.number, result).status) != 200:
                self.errors[f"a save got {status}"] += 1
                continue
            saves.append((due, time.monotonic() - due))
            self.entered[game] = result
            if len(self.entered) % 2:
                poll = self.desk.get(f"live?round={self.number}&revision={shown}")
                if found := re.search(r"live\?[^\"]*revision=(\d+)", poll.text):
                    shown = int(found[1])
        return saves


def _phones(section: str, entries: list[str], options: Namespace, start: float) -> list[Phone]:
    chance = random.Random(1)
    personal = options.phones * options.personal // 100
    phones = []
    for index in range(options.phones):
        [page], entry, cards = chance.choices(list(PAGES), list(PAGES.values())), chance.choice(entries), ""
        if index < personal // 5:
            page = f"players/{entry}"
        elif index < personal:
            cards = f"{section.rsplit('/', 2)[0]}/find?cards=&q=&follow={entry}"
        phones.append(Phone(section + page, cards, start + chance.uniform(0, ARRIVING)))
    return phones


def _seconds_to_reach(hall: Hall, published: list[tuple[int, float]]) -> list[float]:
    """For each round and phone. A round that was published in the run's last seconds is left out."""
    seconds = []
    for revision, at in published:
        for shown in hall.shown if hall.counts_from <= at <= hall.ends - 3 * POLL_EVERY else ():
            index = bisect_left(shown, (revision, 0))
            seconds.append(shown[index][1] - at if index < len(shown) else float("inf"))
    return seconds


def _watch_memory(server: Server, hall: Hall) -> list[float]:
    time.sleep(hall.counts_from - time.monotonic())
    memory = []
    while time.monotonic() < hall.ends:
        memory.append(server.megabytes())
        time.sleep(5)
    return memory


def _times(label: str, seconds: Sequence[float]) -> str:
    middle, high, most = (1000 * percentile(seconds, share) for share in (0.5, 0.99, 1))
    return f"{label}: {len(seconds)}, median {middle:.0f} ms, 99% within {high:.0f} ms, slowest {most:.0f} ms"


def measure(site: Installation, server: Server, options: Namespace) -> bool:
    director = Director(Desk(site, server.port))
    section = director.desk.path
    kilobytes = asyncio.run(first_load(server.port, section + "standings")) / 1000
    unloaded = [took for _due, took in director.work(time.monotonic() + options.unloaded)]
    director.leave_open(LEFT_OPEN)

    entries = [entry for (entry,) in site.query("SELECT id FROM tournaments_entry")]
    start = time.monotonic() + 2
    counts_from = start + ARRIVING + POLL_EVERY
    hall = Hall(server.port, counts_from, counts_from + options.seconds)
    cpu_before = [server.cpu_seconds(low_priority=low) for low in (False, True)]
    with ProcessPoolExecutor(1, get_context("spawn")) as process, ThreadPoolExecutor(1) as thread:
        player_pages = [f"{section}players/{entry}" for entry in entries]
        filling = process.submit(fill, hall, _phones(section, entries, options, start), player_pages)
        watching = thread.submit(_watch_memory, server, hall)
        saves = [(due, took) for due, took in director.work(hall.ends) if due >= counts_from]
        hall, memory = filling.result(), watching.result()
    elapsed = time.monotonic() - start
    front, workers = ((server.cpu_seconds(low_priority=low) - cpu_before[low]) / elapsed for low in (False, True))

    errors = hall.errors + director.errors
    if director.entered.items() - stored_results(site).items():
        errors["a result is lost"] += 1
    if server.log:
        errors[server.log[-2000:]] += 1
    loaded = [took for _due, took in saves]
    in_bursts = [took for due, took in saves if any(began <= due <= ended for began, ended in hall.bursts)]
    allowed = TIMES_UNLOADED * percentile(unloaded, 0.99)
    reach = _seconds_to_reach(hall, director.published)
    fifth = max(len(memory) // 5, 1)
    peaks = [max(memory[first : first + fifth]) for first in range(0, fifth * 5, fifth) if memory[first:]]
    lines = [
        (f"Errors: {dict(errors) or 'none'}", not errors),
        (_times("Saves without phones", unloaded), True),
        (_times("Saves", loaded), percentile(loaded, 0.99) <= allowed),
        (_times("Saves during a burst of players' pages", in_bursts), 0 < percentile(in_bursts, 0.99) <= allowed),
        (_times("A published round on a phone", reach), 0 < percentile(reach, 0.99) <= SECONDS_TO_REACH),
        (_times("Polls", hall.polls), True),
        (_times("Followers' cards", hall.cards), True),
        (_times("Bursts", [ended - began for began, ended in hall.bursts]), True),
        (f"Cores: server {front:.2f}, its workers {workers:.2f}, the phones {hall.cpu_seconds / elapsed:.2f}", True),
        (
            f"The server's CPU time for each phone, without workers: {1e6 * front / options.phones:.0f} µs a second",
            True,
        ),
        (f"The standings' first load: {kilobytes:.1f} KB", kilobytes < FIRST_LOAD_KB),
        (
            "Memory, peak of each fifth of the run: " + ", ".join(f"{peak:.0f}" for peak in peaks) + " MB",
            options.seconds < 300 or peaks[-1] <= GROWTH * peaks[1],  # A shorter run is still filling its caches.
        ),
    ]
    print(f"{options.phones} phones for {options.seconds} s, {'hosted' if options.hosted else 'on a laptop'}")
    for text, met in lines:
        print(text if met else f"{text}  MISSED")
    return all(met for _text, met in lines)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hosted", action="store_true", help="`host` on a Postgres of its own, without a proxy")
    parser.add_argument("--phones", type=int, help="at most 15000 (default 5000, and hosted 10000)")
    parser.add_argument("--personal", type=int, default=20, help="per cent that follow a player or show their page")
    parser.add_argument("--seconds", type=int, default=60, help="with phones: from 50 to 1200")
    parser.add_argument("--unloaded", type=int, default=30, help="seconds without phones: from 5 to 150")
    options = parser.parse_args()
    options.phones = options.phones or (10_000 if options.hosted else 5000)
    if not (0 < options.phones <= 15_000 and 50 <= options.seconds <= 1200 and 5 <= options.unloaded <= 150):
        parser.error("--phones, --seconds or --unloaded is out of bounds")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="roundkeeper-load-")))
        site = Installation(folder, stack.enter_context(postgres.cluster()).new_database() if options.hosted else "")
        site.seed(players=PLAYERS, played=PLAYED, planned=15)
        met = measure(site, stack.enter_context(site.serving()), options)
    sys.exit(not met)


if __name__ == "__main__":
    main()

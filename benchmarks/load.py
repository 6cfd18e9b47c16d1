"""A full hall on loopback: phones poll a 400-player event while a result goes in every second.

It starts its own server, and exits with 1 if a target is missed. Linux only.
"""

import asyncio
import random
import re
import resource
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from benchmarks.real import postgres
from benchmarks.real.desk import OUTCOMES, Desk, stored_results
from benchmarks.real.installation import Installation, Server
from benchmarks.real.phones import POLL_EVERY, Hall, first_load

PLAYERS, PLAYED = 400, 5
ARRIVING = 15  # Seconds over which the phones arrive. Errors count from the start, and times from 5 s after this.
LEFT_OPEN = 30  # So that even a short run has a round paired and published in it.
POLL_MS, SAVE_MS, FIRST_LOAD_KB, GROWTH = 250, 150, 60, 1.15
PAGES = {"pairings": 55, "standings": 35, "crosstable": 10}  # In per cent of the phones that show a table.


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)] if values else 0


class Director:
    """Enters a result each second, polls as the desk does, and starts the next round when one is over."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.chance = desk, random.Random(1)
        self.number = desk.next_round()
        for game in desk.open_games()[LEFT_OPEN:]:
            desk.enter(game, self.number, self.chance.choice(list(OUTCOMES)))
        self.entered: dict[str, str] = {}
        self.saves: list[float] = []
        self.pairings: list[float] = []
        self.changes: list[tuple[int, float]] = []  # Each result's revision, and when it was acknowledged.

    def _revision(self) -> int:
        return int(self.desk.site.query("SELECT revision FROM tournaments_event")[0][0])

    def work(self, hall: Hall) -> None:
        games, revision = self.desk.open_games(), self._revision()
        shown, due = revision, time.monotonic()
        while (due := max(due + 1, time.monotonic())) < hall.ends:
            time.sleep(max(due - time.monotonic(), 0))
            if not games:
                self.number = self.desk.next_round()
                self.pairings.append(time.monotonic() - due)
                games, revision = self.desk.open_games(), self._revision()
                continue
            game, result = games.pop(), self.chance.choice(list(OUTCOMES))
            if (status := self.desk.enter(game, self.number, result).status) != 200:
                hall.errors[f"a save got {status}"] += 1
                continue
            revision += 1
            self.entered[game] = result
            self.changes.append((revision, time.monotonic()))
            self.saves += [time.monotonic() - due] if due >= hall.counts_from else []
            if len(self.entered) % 2:
                poll = self.desk.get(f"live?round={self.number}&revision={shown}")
                shown = int(found[1]) if (found := re.search(r"live\?[^\"]*revision=(\d+)", poll.text)) else shown

    def lags(self, hall: Hall) -> list[float]:
        """For each poll, the age of the oldest result that its answer lacked."""
        revisions = [revision for revision, _at in self.changes]
        lacking = ((at, bisect_right(revisions, shown)) for at, _took, shown in hall.polls)
        return [max(at - self.changes[index][1], 0) if index < len(revisions) else 0 for at, index in lacking]


async def _fill(hall: Hall, director: Director, server: Server, options: Namespace) -> list[float]:
    """Returns the server's memory, every five seconds."""
    chance, section, snapshot = random.Random(1), director.desk.path, time.monotonic()
    entries = [entry for (entry,) in director.desk.site.query("SELECT id FROM tournaments_entry")]
    tasks = [asyncio.create_task(asyncio.to_thread(director.work, hall))]
    for index in range(options.phones):
        [page], entry, cards = chance.choices(list(PAGES), list(PAGES.values())), chance.choice(entries), ""
        if index < options.personal // 5:
            page = f"players/{entry}"
        elif index < options.personal:
            cards = f"{section.rsplit('/', 2)[0]}/find?cards=&q=&follow={entry}"
        tasks.append(asyncio.create_task(hall.phone(section + page, cards, snapshot + chance.uniform(0, ARRIVING))))
    memory = []
    await asyncio.sleep(hall.counts_from - snapshot)
    while time.monotonic() < hall.ends:
        memory.append(await asyncio.to_thread(server.megabytes))
        await asyncio.sleep(5)
    await asyncio.gather(*tasks)
    return memory


def _times(label: str, seconds: Sequence[float]) -> str:
    middle, high, most = (1000 * percentile(seconds, share) for share in (0.5, 0.99, 1))
    return f"{label}: {len(seconds)}, median {middle:.0f} ms, 99% within {high:.0f} ms, slowest {most:.0f} ms"


def measure(site: Installation, server: Server, options: Namespace) -> bool:
    director = Director(Desk(site, server.port))
    kilobytes = asyncio.run(first_load(server.port, director.desk.path + "standings")) / 1000
    counts_from = time.monotonic() + ARRIVING + POLL_EVERY
    hall = Hall(server.port, counts_from, counts_from + options.seconds)
    memory = asyncio.run(_fill(hall, director, server, options))
    if director.entered.items() - stored_results(site).items():
        hall.errors["a result is lost"] += 1
    if server.log:
        hall.errors[server.log[-2000:]] += 1

    polls, fifth = [took for _at, took, _revision in hall.polls], max(len(memory) // 5, 1)
    peaks = [max(memory[start : start + fifth]) for start in range(0, len(memory), fifth)]
    lags = director.lags(hall)
    lines = [
        (f"Errors: {dict(hall.errors) or 'none'}", not hall.errors),
        (_times("Polls", polls), 1000 * percentile(polls, 0.99) <= POLL_MS),
        (_times("Followers' cards", hall.cards), 1000 * percentile(hall.cards, 0.99) <= POLL_MS),
        (_times("Saves", director.saves), 1000 * percentile(director.saves, 0.99) <= SAVE_MS),
        (_times("Rounds paired and published", director.pairings), True),
        (f"Answers behind the desk: median {percentile(lags, 0.5):.1f} s, 99% {percentile(lags, 0.99):.1f} s", True),
        (f"The standings' first load: {kilobytes:.1f} KB", kilobytes < FIRST_LOAD_KB),
        (
            "Memory, peak of each part of the run: " + ", ".join(f"{peak:.0f}" for peak in peaks) + " MB",
            options.seconds < 300 or peaks[-1] <= GROWTH * peaks[1],  # A shorter run is still filling its caches.
        ),
    ]
    print(f"{options.phones} phones for {options.seconds} s on {'gunicorn' if options.hosted else 'the laptop server'}")
    for text, met in lines:
        print(text if met else f"{text}  MISSED")
    return all(met for _text, met in lines)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hosted", action="store_true", help="gunicorn on a Postgres of its own, without a proxy")
    parser.add_argument("--phones", type=int, help="at most 4000 (default 500, and hosted 2000)")
    parser.add_argument("--personal", type=int, default=100, help="phones that follow a player or show a player's page")
    parser.add_argument("--seconds", type=int, default=60, help="from 10 to 1200")
    options = parser.parse_args()
    options.phones = options.phones or (2000 if options.hosted else 500)
    if not (0 < options.phones <= 4000 and 10 <= options.seconds <= 1200):
        parser.error("--phones or --seconds is out of bounds")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="roundkeeper-load-")))
        site = Installation(folder, stack.enter_context(postgres.cluster()).new_database() if options.hosted else "")
        site.seed(players=PLAYERS, played=PLAYED, planned=15)
        server = stack.enter_context(site.serving())
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(max(soft, options.phones + 200), hard), hard))
        met = measure(site, server, options)
    sys.exit(not met)


if __name__ == "__main__":
    main()

"""Kill a real server while a director works. Exits with 1 if anything acknowledged is lost, or is half made."""

import random
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from http.client import HTTPException
from pathlib import Path
from threading import Timer

from benchmarks.real import postgres
from benchmarks.real.desk import OUTCOMES, Desk, Reply, half_made, stored_results
from benchmarks.real.installation import Installation, Server

PLAYERS = 24
_AIMS = ("result", "pair", "result", "publish", "pair")


class Killings:
    def __init__(self, site: Installation, seed: int = 1) -> None:
        self.site, self.chance = site, random.Random(seed)
        self.results: dict[str, str] = {}  # Those acknowledged, like the rounds.
        self.rounds: dict[tuple[str, int], bool] = {}
        self.cut_off: Counter[str] = Counter()
        self.faults: list[str] = []
        self._takes = {"result": 0.03, "pair": 0.06, "publish": 0.03}  # Seconds, as last seen.

    def check(self) -> None:
        stored = stored_results(self.site)
        self.faults += [
            f"the result of {game} is lost" for game, code in self.results.items() if stored.get(game) != code
        ]
        rows = self.site.query("SELECT section_id, number, published FROM tournaments_round")
        found = {(section, number): published for section, number, published in rows}
        self.faults += [f"round {key} is lost" for key, state in self.rounds.items() if found.get(key, -1) < state]
        self.faults += half_made(self.site)

    def _next_step(self, desk: Desk) -> tuple[str, Callable[[], Reply], Callable[[], None]]:
        """Its kind, its request, and how to note its acknowledgement."""
        rounds = desk.rounds()
        number = sum(rounds.values())
        if games := desk.open_games():
            game, result = games[0], self.chance.choice(list(OUTCOMES))
            return "result", lambda: desk.enter(game, number, result), lambda: self.results.update({game: result})
        drafted = number + 1 in rounds
        kind, click = ("publish", desk.publish) if drafted else ("pair", desk.pair)
        return kind, lambda: click(number + 1), lambda: self.rounds.update({(desk.section, number + 1): drafted})

    def _work_until_killed(self, server: Server, aim: str) -> None:
        """The kill comes at a random moment from the start of the step aimed at. The director works on until then."""
        timer = None
        while True:
            kind, request, note = self._next_step(Desk(self.site, server.port))
            if kind == aim and not timer:
                timer = Timer(self.chance.uniform(0, 1.2 * self._takes[kind]), server.kill)
                timer.start()
            began = time.monotonic()
            try:
                status = request().status
            except (OSError, HTTPException) as error:
                if not timer:
                    raise
                timer.join()
                self.cut_off["between requests" if isinstance(error, ConnectionRefusedError) else kind] += 1
                return
            if status != (200 if kind == "result" else 302):
                raise RuntimeError(f"{kind} got {status}: {server.log}")
            self._takes[kind] = time.monotonic() - began
            note()

    def run(self, kills: int) -> None:
        for life in range(kills + 1):
            with self.site.serving() as server:
                if Desk(self.site, server.port).get("rounds").status != 200:
                    self.faults.append("the desk does not open")
                self.check()
                if life < kills:
                    self._work_until_killed(server, _AIMS[life % len(_AIMS)])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--hosted", action="store_true", help="`host` on a Postgres of its own")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="roundkeeper-kills-")))
        site = Installation(folder, stack.enter_context(postgres.cluster()).new_database() if options.hosted else "")
        site.seed(players=PLAYERS, events=options.kills // 6 + 1)
        killings = Killings(site)
        killings.run(options.kills)
    print(f"{options.kills} kills: " + ", ".join(f"{count} {kind}" for kind, count in killings.cut_off.most_common()))
    print(f"Acknowledged: {len(killings.results)} results and {len(killings.rounds)} rounds.")
    print("\n".join(dict.fromkeys(killings.faults)) or "All of them are there, and nothing is half made.")
    sys.exit(bool(killings.faults))


if __name__ == "__main__":
    main()

"""Every Swiss system against its target: any round of 400 players, with reasons, within a second of CPU time.

python -m benchmarks.systems_speed [--players 400] [--rounds 9] [--events 4] [SYSTEM ...]

It exits with 1 if a round takes longer. Teams that play on boards are timed by `benchmarks.team_speed`.
"""

import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import median

from crosstable import Cell, Colour, Crosstable, Group, MatchScore, Outcome, PairingRules, Player
from crosstable.go import grade_name
from crosstable.table import ABSENT
from pairing import SYSTEMS, pair
from pairing.protocol import StructureKind
from pairing.results import Pairing

TARGET = 1.0
CLUB_SIZE = 20
AWAY = 0.03  # The share of the field that misses a round.


def entries(size: int, rounds: int, seed: int, clubs_apart: bool) -> Crosstable:
    """Rated from 2600 down to 1000, or in Go from 5 dan down to 20 kyu. Each club has players of every strength."""
    players = tuple(
        Player(number=n + 1, rating=2600 - 1600 * n // size, grade=grade_name(34 - 25 * n // size)) for n in range(size)
    )
    count = size // CLUB_SIZE if clubs_apart else 0
    clubs = tuple(Group(players=frozenset(range(first + 1, size + 1, count))) for first in range(count))
    return Crosstable(players=players, rounds=rounds, rules=PairingRules(seed=seed, keep_apart=clubs))


def played(table: Crosstable, made: Pairing, chance: Random, draws: float) -> Crosstable:
    cells = {made.bye: Cell(Outcome.ALLOCATED_BYE)}
    for board in made.boards:
        lead = (table.by_number[board.white].rating or 0) - (table.by_number[board.black].rating or 0)
        margin = 0 if chance.random() < draws else chance.randint(1, 30)
        margin *= 1 if chance.random() < 1 / (1 + 10 ** (-lead / 400)) else -1
        for own, other, colour, ahead in (
            (board.white, board.black, Colour.WHITE, margin),
            (board.black, board.white, Colour.BLACK, -margin),
        ):
            outcome = Outcome.WIN if ahead > 0 else Outcome.LOSS if ahead else Outcome.DRAW
            cells[own] = Cell(outcome, other, colour, match=MatchScore(max(ahead, 0), max(-ahead, 0)))
    assert all(player.booked or player.number in cells for player in table.players), "someone was left out"

    def after(player: Player) -> Player:
        booked = ((made.round + 1, ABSENT),) if chance.random() < AWAY else ()
        return replace(player, cells=(*player.cells, cells.get(player.number, ABSENT)), booked=booked)

    return replace(table, players=tuple(map(after, table.players)), rounds_paired=made.round)


def timings(system: str, table: Crosstable) -> Iterator[float]:
    """Every second event has no draws, which makes the score groups as large as they get."""
    chance, draws = Random(table.rules.seed), 0.25 * (table.rules.seed % 2)
    while table.rounds_paired < table.rounds:
        start = time.process_time()
        made = pair(table, system)
        yield time.process_time() - start
        table = played(table, made, chance, draws)


def main() -> int:
    swiss = [key for key, system in SYSTEMS.items() if system.structure is StructureKind.SWISS and not system.teams]
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", default=swiss, help=", ".join(swiss))
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--events", type=int, default=4)
    options = parser.parse_args()
    if unknown := set(options.systems) - set(swiss):
        parser.error(f"{', '.join(sorted(unknown))}: choose from {', '.join(swiss)}")
    slowest = 0.0
    print(f"{'Seconds a round':<16}{'median':>8}{'worst':>8}{'clubs apart: median':>22}{'worst':>8}")
    for system in options.systems:
        line = f"{system:<16}"
        for clubs_apart, width in ((False, 8), (True, 22))[: 1 + ("keep_apart" in SYSTEMS[system].settings)]:
            events = (entries(options.players, options.rounds, seed, clubs_apart) for seed in range(options.events))
            times = [seconds for table in events for seconds in timings(system, table)]
            line += f"{median(times):>{width}.3f}{max(times):>8.3f}"
            slowest = max(slowest, *times)
        print(line, flush=True)
    return int(slowest > TARGET)


if __name__ == "__main__":
    sys.exit(main())

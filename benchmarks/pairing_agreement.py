"""Generated tournaments, each round of which is paired again by FIDE's checker, gacrux.

python -m benchmarks.pairing_agreement --events 5000
"""

import io
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from contextlib import redirect_stdout, suppress
from fractions import Fraction
from pathlib import Path
from random import Random
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker

from crosstable import Colour, Crosstable, Group, Outcome, PairingRules, Scoring
from crosstable.trf import Report, write
from pairing import NoLegalPairing
from pairing.generator import GeneratorConfig, stages

Boards = set[tuple[int, int]]

SCORINGS = (
    Scoring(win=Fraction(3), draw=Fraction(1)),
    Scoring(win=Fraction(2), draw=Fraction(1)),
    Scoring(win=Fraction(3), draw=Fraction(2), loss=Fraction(1)),
    Scoring(allocated_bye=Fraction(1, 2)),
)


def recipe_for(seed: int, most_players: int = 150) -> GeneratorConfig:
    """Mostly small fields, where the rules bite hardest."""
    chance = Random(seed)
    least, most = chance.choices([(5, 16), (17, 40), (41, 80), (81, 150)], [55, 36, 8, 1])[0]
    players = min(chance.randint(least, most), most_players)
    kind = chance.choices(["plain", "accelerated", "scoring", "forbidden"], [55, 15, 15, 15])[0]
    groups = (frozenset(chance.sample(range(1, players + 1), chance.randint(2, 2 + players // 6))) for _ in range(3))
    return GeneratorConfig(
        players=players,
        rounds=chance.randint(3, min(11, players - 2)),
        draw_percentage=chance.choice([0, 10, 30, 30, 50, 80]),
        forfeit_rate=chance.choice([0, 6, 15, 40]),
        retired_rate=chance.choice([0, 8, 20]),
        half_bye_rate=chance.choice([0, 3, 10]),
        accelerated=kind == "accelerated",
        scoring=chance.choice(SCORINGS) if kind == "scoring" else Scoring(),
        rules=PairingRules(forbidden=tuple(Group(players=group) for group in groups) if kind == "forbidden" else ()),
    )


def played_out(recipe: GeneratorConfig, seed: int) -> Crosstable:
    """To its end, or to the first round that has no legal pairing."""
    tables: list[Crosstable] = []
    with suppress(NoLegalPairing):
        for table in stages(recipe, seed):
            tables.append(table)
    return tables[-1]


def recorded_boards(table: Crosstable) -> list[Boards]:
    return [
        {
            (player.number, cell.opponent or 0)
            for player in table.players
            if (cell := player.cells[index]).colour is Colour.WHITE or cell.outcome is Outcome.ALLOCATED_BYE
        }
        for index in range(table.rounds_paired)
    ]


def gacrux_boards(table: Crosstable, system: str = "FIDE_DUTCH") -> list[Boards]:
    """Its pairing of each recorded round, from the rounds before. It runs in this process, to save its start-up."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        path.write_bytes(write(Report(table=table, system=system)).encode())
        rounds = _run_gacrux("-i", str(path))
        # It stops at the last round in which a game was played, unless it is asked for a later one.
        for number in range(len(rounds) + 1, table.rounds_paired + 1):
            rounds += _run_gacrux("-i", str(path), "-n", str(number))
    return rounds


def _run_gacrux(*arguments: str) -> list[Boards]:
    checker = pairingchecker()
    command = ["gacrux", *arguments, "-c", "-p", "-d@"]
    with patch.object(sys, "argv", command), redirect_stdout(io.StringIO()), suppress(SystemExit):
        checker.common_main()
    return [set(map(tuple, result["pairs"])) for result in checker.chessfile.result["roundpairing"]]


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the reports that differ")
    options = parser.parse_args()
    count: Counter[str] = Counter()
    for seed in range(options.first_seed, options.first_seed + options.events):
        table = played_out(recipe_for(seed), seed)
        ours = recorded_boards(table)
        theirs = gacrux_boards(table) if ours else []
        count.update(events=1, rounds=len(ours), players=len(table.players), cut_short=int(len(ours) < table.rounds))
        for number, boards in enumerate(ours, 1):
            if [boards] != theirs[number - 1 : number]:
                count["differences"] += 1
                print(f"seed {seed}, round {number} of {table.rounds}, {len(table.players)} players", flush=True)
                if options.keep:
                    (options.keep / f"{seed}.trf").write_bytes(write(Report(table=table)).encode())
        if not count["events"] % 250:
            print(f"{count['events']} events, {count['differences']} differences", flush=True)
    print(
        f"{count['events']} events of {count['players'] / count['events']:.0f} players on average "
        f"({count['cut_short']} ended by a round with no legal pairing), {count['rounds']} rounds: "
        f"{count['differences']} differ. {time.process_time():.0f} s of CPU."
    )
    return bool(count["differences"])


if __name__ == "__main__":
    sys.exit(main())

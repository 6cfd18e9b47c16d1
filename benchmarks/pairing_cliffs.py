"""Looks for rounds that cost far more than is usual for their size, in generated events of awkward kinds.

python -m benchmarks.pairing_cliffs --players 100 1000
"""

import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random
from statistics import median

from crosstable import Group, PairingRules, Scoring
from pairing import NoLegalPairing, pair
from pairing.generator import GeneratorConfig, stages

CLIFF_FACTOR = 10
CLIFF_SECONDS = 0.5


def kinds(players: int, seed: int) -> dict[str, GeneratorConfig]:
    """Every event runs to its last round, which has topscorers."""
    usual = GeneratorConfig(players=players, rounds=9)
    tidy = replace(usual, forfeit_rate=0, retired_rate=0, half_bye_rate=0)
    ranked = list(range(1, players + 1))
    shuffled = Random(seed).sample(ranked, players)

    def clubs(numbers: list[int], *percentages: int) -> GeneratorConfig:
        ends = [players * sum(percentages[:count]) // 100 for count in range(len(percentages) + 1)]
        groups = (Group(players=frozenset(numbers[ends[n] : ends[n + 1]])) for n in range(len(percentages)))
        return replace(usual, rules=PairingRules(keep_apart=tuple(groups)))

    return {
        "usual": usual,
        "no draws": replace(tidy, draw_percentage=0),
        "almost no draws": replace(tidy, draw_percentage=300 / players),
        "nearly all draws": replace(tidy, draw_percentage=97),
        "only draws": replace(tidy, draw_percentage=100),
        "many rounds": replace(usual, rounds=min(30, players // 2)),
        "many byes and forfeits": replace(usual, forfeit_rate=4, retired_rate=4, half_bye_rate=1),
        "accelerated": replace(usual, accelerated=True),
        "3-1-0": replace(usual, scoring=Scoring(win=Fraction(3), draw=Fraction(1))),
        "no colours": replace(usual, rules=PairingRules(colours=False)),
        "20 clubs": clubs(shuffled, *[5] * 20),
        "4 clubs": clubs(shuffled, 25, 25, 25, 25),
        "4 clubs by rating": clubs(ranked, 25, 25, 25, 25),
        "a club of 40%": clubs(shuffled, 40),
        "a club of 60%": clubs(shuffled, 60),
        "2 clubs": clubs(shuffled, 50, 50),
        "2 clubs by rating": clubs(ranked, 50, 50),
    }


def round_times(recipe: GeneratorConfig, seed: int) -> list[float]:
    """CPU seconds for each round, reasons included."""
    times = []
    with suppress(NoLegalPairing):
        for table in stages(recipe, seed):
            if table.rounds_paired < table.rounds:
                start = time.process_time()
                pair(table)
                times.append(time.process_time() - start)
    return times


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="just the kinds with this in their name")
    options = parser.parse_args()
    cliffs = 0
    for players in options.players:
        recipes = kinds(players, options.seed)
        usual = median(round_times(recipes["usual"], options.seed))
        limit = max(CLIFF_FACTOR * usual, CLIFF_SECONDS)
        print(f"{players} players: usually {usual:.3f} s a round, so a cliff is above {limit:.2f} s")
        for name, recipe in recipes.items():
            if options.only in name:
                times = round_times(recipe, options.seed)
                worst = max(times)
                cliffs += worst > limit
                figures = f"median {median(times):.3f} s, worst {worst:.3f} s in round {times.index(worst) + 1}"
                print(f"  {name:<24}{figures}{'  CLIFF' * (worst > limit)}", flush=True)
    return bool(cliffs)


if __name__ == "__main__":
    sys.exit(main())

"""Brackets and candidates (C.04.3, 1.3 and article 3). Players are places in a `Field`, and sets are bit sets."""

from typing import NamedTuple

from pairing.matching.bitsets import first
from pairing.matching.maximum import Pair
from pairing.matching.options import PerfectMatchings


class Bracket(NamedTuple):
    moved_down: int
    residents: int
    next_group: int
    completions: PerfectMatchings  # Every way to pair these and all lower players that keeps C1 to C5.

    @property
    def players(self) -> int:
        return self.moved_down | self.residents

    def holds_the_bye(self, bye: int) -> bool:
        """Whether the bye will go to one of these players. By C5, all who may get it have one score."""
        return self.bye_takers(bye) & self.players != 0

    def bye_takers(self, bye: int) -> int:
        return self.completions.example.edges[first(bye)] if bye else 0


class Candidate(NamedTuple):
    pairs: list[Pair]  # The higher-ranked player first; those of moved-down players, then those of the remainder.
    downfloaters: int
    completions: PerfectMatchings  # For the downfloaters and all lower players.
    effort: int = 0  # What it took to find, as `PerfectMatchings` counts it.

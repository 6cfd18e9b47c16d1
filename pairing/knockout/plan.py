"""The shape of a bracket, which follows from the number of players and the options alone."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from crosstable.i18n import gettext_noop
from crosstable.options import Options, option

SINGLE, DOUBLE, CONSOLATION = "single", "double", "consolation"


@dataclass(frozen=True, kw_only=True)
class KnockoutOptions(Options):
    elimination: str = option(
        SINGLE,
        gettext_noop("Whoever loses"),
        gettext_noop("It is fixed once round 1 is paired."),
        choices={
            SINGLE: gettext_noop("Is out (single elimination)"),
            DOUBLE: gettext_noop("Is out at the second loss"),
            CONSOLATION: gettext_noop("Plays on for consolation"),
        },
        fixed=True,
    )
    third_place: bool = option(
        False,
        gettext_noop("Play for third place"),
        gettext_noop("Between the losers of the semi-finals. Double elimination settles third place by itself."),
    )
    second_final: bool = option(
        True,
        gettext_noop("Deciding second final"),
        gettext_noop("In double elimination, if the unbeaten finalist loses the first."),
    )


class BracketPart(StrEnum):
    """The parts of a bracket, in the order in which they are shown."""

    MAIN = "main"
    THIRD = "third"
    CONSOLATION = "consolation"
    WINNERS = "winners"
    FINAL = "final"  # Of a double elimination.
    SECOND_FINAL = "second_final"
    LOSERS = "losers"


class SeatSource(NamedTuple):
    """Who takes a seat: that seed, or the winner or loser of that match."""

    kind: Literal["seed", "winner", "loser"]
    number: int


class PlannedMatch(NamedTuple):
    number: int
    part: BracketPart
    tier: int  # Its column among those of its part, from 1, as if there were no byes.
    sources: tuple[SeatSource, SeatSource]
    round: int  # Unless a double forfeit brings it forward.


class BracketPlan(NamedTuple):
    fixtures: tuple[PlannedMatch, ...]  # In order of play. A bye is not one.
    ends: dict[SeatSource, int]  # For those who go no further, the top that they are in: 4 for both semi-final losers.
    depth: int  # The tiers of the main or winners' bracket.


Feeder = SeatSource | None  # None where a bye leaves nobody.


def seed_order(depth: int) -> list[int]:
    """The seeds from the top of the sheet down: 1 and 2 can meet only in the final, 1 to 4 only in the semi-finals."""
    order = [1]
    for _tier in range(depth):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


class _Builder:
    def __init__(self) -> None:
        self.fixtures: list[PlannedMatch] = []
        self.ends: dict[SeatSource, int] = {}

    def play(self, part: BracketPart, tier: int, top: Feeder, bottom: Feeder) -> tuple[Feeder, Feeder]:
        """Add a match, unless it is a bye, and return its winner and its loser."""
        if top is None or bottom is None:
            return top or bottom, None
        ready = max(min(tier - 1, 1) if kind == "seed" else self.fixtures[n - 1].round for kind, n in (top, bottom))
        number = len(self.fixtures) + 1
        self.fixtures.append(PlannedMatch(number, part, tier, (top, bottom), ready + 1))
        return SeatSource("winner", number), SeatSource("loser", number)

    def halve(self, part: BracketPart, tier: int, slots: list[Feeder]) -> tuple[list[Feeder], list[Feeder]]:
        played = [self.play(part, tier, *slots[index : index + 2]) for index in range(0, len(slots), 2)]
        return [winner for winner, _loser in played], [loser for _winner, loser in played]

    def end(self, place: int, *slots: Feeder) -> None:
        self.ends.update((slot, place) for slot in slots if slot)

    def lower_bracket(self, part: BracketPart, drops: list[list[Feeder]]) -> Feeder:
        """Takes in the losers of the first tiers, one tier after another, and returns its winner."""
        slots, *later = drops
        last_place, tier, crossings = 2 * len(slots), 0, {0}

        def play(entrants: list[Feeder]) -> list[Feeder]:
            nonlocal last_place, tier
            tier += 1
            winners, losers = self.halve(part, tier, entrants)
            last_place -= len(losers)
            self.end(last_place + 1, *losers)
            return winners

        for dropping in later:
            slots = play(slots)
            crossings = {earlier >> 1 for earlier in crossings}
            crossing = _furthest(len(slots), crossings)
            crossings.add(crossing)
            slots = play([each for index, slot in enumerate(slots) for each in (dropping[index ^ crossing], slot)])
        while len(slots) > 1:
            slots = play(slots)
        self.end(last_place, slots[0])
        return slots[0]

    def numbered(self, depth: int) -> BracketPlan:
        in_order = sorted(self.fixtures, key=lambda fixture: fixture.round)
        numbers = {fixture.number: number for number, fixture in enumerate(in_order, 1)}

        def moved(source: SeatSource) -> SeatSource:
            return source if source.kind == "seed" else source._replace(number=numbers[source.number])

        taken = {source for fixture in in_order for source in fixture.sources}
        fixtures = (
            each._replace(number=numbers[each.number], sources=(moved(each.sources[0]), moved(each.sources[1])))
            for each in in_order
        )
        ends = {moved(source): place for source, place in self.ends.items() if source not in taken}
        places = sorted(ends.values())  # As in a full bracket, so byes leave gaps in them.
        return BracketPlan(
            tuple(fixtures), {source: bisect_right(places, place) for source, place in ends.items()}, depth
        )


def _furthest(matches: int, earlier: set[int]) -> int:
    """The loser of match i drops to line i xor this, as far as can be from all whom they may have beaten."""
    return max(range(matches), key=lambda mask: (min((mask ^ other).bit_length() for other in earlier), mask))


@lru_cache(maxsize=64)
def plan(players: int, options: KnockoutOptions) -> BracketPlan:
    depth, build = max(players - 1, 0).bit_length(), _Builder()
    double = options.elimination == DOUBLE
    slots: list[Feeder] = [SeatSource("seed", seed) if seed <= players else None for seed in seed_order(depth)]
    drops = []
    for tier in range(1, depth + 1):
        slots, losers = build.halve(BracketPart.WINNERS if double else BracketPart.MAIN, tier, slots)
        build.end(len(slots) + 1, *losers)
        drops.append(losers)
    build.end(1, slots[0])
    if double and drops:
        first, second = build.play(BracketPart.FINAL, 1, slots[0], build.lower_bracket(BracketPart.LOSERS, drops))
        if options.second_final:
            first, second = build.play(BracketPart.SECOND_FINAL, 1, first, second)
        build.end(1, first)
        build.end(2, second)
    elif depth > 1:
        # After byes the second tier's losers join too, so that a seed who loses their first match also plays on.
        consoled = min(1 if players == 2**depth else 2, depth - 1) if options.elimination == CONSOLATION else 0
        if consoled:
            build.lower_bracket(BracketPart.CONSOLATION, drops[:consoled])
        if options.third_place and consoled < depth - 1:
            third, fourth = build.play(BracketPart.THIRD, 1, *drops[-2])
            build.end(3, third)
            build.end(4, fourth)
    return build.numbered(depth)

"""The brackets (C.04.4.2, articles 3 and 4). Places run from the worst index to the best."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from pairing.field import Field
from pairing.floating import Level, in_turn, leaving
from pairing.matching.bitsets import last
from pairing.matching.maximum import Pair
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge


class Bracket(NamedTuple):
    players: int
    residents: int
    pairs: list[Pair]  # The better index first, in the order of those.
    floaters: int  # Outgoing.


class Brackets:
    def __init__(self, field: Field) -> None:
        self.field = field
        self._due = [due for colour, due in field.sorted_by(lambda r: r.preference.colour).items() if colour]

    def paired(self, completions: PerfectMatchings) -> Iterator[Bracket]:
        """Yield the brackets from the top. `completions` holds every way to pair the rest that keeps C1 to C4."""
        by_score = self.field.sorted_by(lambda r: r.score, completions.example.vertices)
        groups = [by_score[score] for score in sorted(by_score, reverse=True)]
        floaters = 0
        for residents, following in zip_longest(groups, groups[1:], fillvalue=0):
            players = floaters | residents
            best = completions.copy()
            best.minimise(in_turn(self._criteria(players, residents, following), players | following))
            pairs = list(_first_in_order(players, best))
            rest = completions.containing(pairs)
            assert rest  # Only completions were on offer.
            completions, floaters = rest, players & rest.example.vertices
            yield Bracket(players, residents, pairs, floaters)

    def _criteria(self, players: int, residents: int, following: int) -> Iterator[Level]:
        yield from leaving(self.field, players, residents)  # C5 and C6.
        if following:
            yield from leaving(self.field, players | following, following)  # C7.
        yield [Charge(1, due & players, due & players) for due in self._due]  # C8.


def _first_in_order(players: int, options: PerfectMatchings) -> Iterator[Pair]:
    """4.3: from the best index down, each takes the worst index that is still possible, and floats only if none is."""
    while players:
        player = last(players)
        players ^= 1 << player
        if options.prefer(player, players):
            opponent = options.take_first(player, players)
            players ^= 1 << opponent
            yield player, opponent

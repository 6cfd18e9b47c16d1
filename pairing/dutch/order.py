"""Among equally good candidates, the one generated first (C.04.3, 3.8 and article 4).

Nothing is enumerated. A set of pairs first appears in the handbook's sequence when S1 holds the higher-ranked
player of each pair, so each of the sequence's sorting rules is a preference that narrows the options.
"""

from collections.abc import Callable, Iterable
from itertools import islice

from pairing.dutch.bracket import Bracket
from pairing.matching.bitsets import after, bitset, members
from pairing.matching.maximum import Pair
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge, Costs

_ROUGH_UNITS = (256, 64, 16, 4)


def first_generated(bracket: Bracket, scoregroups: list[int], options: PerfectMatchings) -> list[Pair]:
    """The pairs of the first candidate. They are taken out of `options`."""
    s1 = _first_set_of_moved_down(bracket, scoregroups, options) if bracket.moved_down else []
    pairs = _first_transposition(s1, bracket.residents, options)
    remainder = bracket.residents & options.example.vertices
    s1 = _first_exchange(remainder, options)
    s2 = remainder & ~bitset(s1)
    # No option uses these pairs any more, and searches are much shorter without them.
    options.forbid(remainder ^ s2, ~s2)
    options.forbid(s2, s2)
    return pairs + _first_transposition(s1, s2, options)


def _first_set_of_moved_down(bracket: Bracket, scoregroups: list[int], options: PerfectMatchings) -> list[int]:
    """4.4. The others are in Limbo."""
    s1: list[int] = []
    for scoregroup in scoregroups:
        # C7 has fixed how many of each score are paired.
        players = members(scoregroup & bracket.moved_down)
        places = sum(bracket.residents >> options.example.mate[player] & 1 for player in players)
        if places < len(players):
            players = _first_who_can(players, places, options, lambda _player: bracket.residents)
        s1 += players
    return s1


def _first_who_can(
    players: Iterable[int], count: int, options: PerfectMatchings, partners: Callable[[int], int]
) -> list[int]:
    return list(islice((player for player in players if options.prefer(player, partners(player))), count))


def _first_transposition(s1: list[int], s2: int, options: PerfectMatchings) -> list[Pair]:
    """4.2."""
    return [(player, options.take_first(player, s2)) for player in s1]


def _first_exchange(remainder: int, options: PerfectMatchings) -> list[int]:
    """4.3. Returns S1 after the exchange."""
    players = members(remainder)
    size = len(options.example.pairs(remainder))
    s1, s2 = players[:size], players[size:]
    lower_half = bitset(s2)
    if not size or len(players) == 2:
        return s1

    # Rule 1, the fewest exchanged: each player moved up to S1 makes a pair within the original S2.
    options.minimise(Costs([Charge(1, lower_half, lower_half)]))
    exchanged = len(options.example.pairs(lower_half))
    if not exchanged:
        return s1

    # Rule 2, the smallest difference between the sums exchanged, which is the smallest sum of the new S1.
    tolls = {player: number - size for number, player in enumerate(players)}
    options.minimise(Costs([], tolls, rough=[unit for unit in _ROUGH_UNITS if unit < exchanged]))

    # Rule 3, the highest numbers moved from S1 to S2; rule 4, the lowest moved from S2 to S1.
    moved_down = _first_who_can(reversed(s1), exchanged, options, lambda player: ~(remainder & after(player)))
    moved_up = _first_who_can(s2, exchanged, options, lambda player: remainder & after(player))
    return members(bitset(s1) ^ bitset(moved_down + moved_up))

"""The costs of edges and the prices (dual values) of vertices, both kept for whole classes of vertices at once.

An edge's slack is its cost less the prices of its ends. No slack is ever negative; an edge with none is tight.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from operator import or_
from types import MappingProxyType
from typing import NamedTuple

from pairing.matching.bitsets import before, bitset, members
from pairing.matching.maximum import Edges


class Charge(NamedTuple):
    """Every pair of one vertex from `these` and one from `those` costs `amount`, which is not negative."""

    amount: int
    these: int
    those: int

    def applies(self, a: int, b: int) -> bool:
        return bool((self.these >> a & self.those >> b | self.these >> b & self.those >> a) & 1)


VerticesByCost = dict[int, int]  # The vertices that can be reached at each cost.
Band = tuple[int, int, bool]  # A cost, the vertices reached at that cost, and whether their own toll comes on top.

# Vertices with the same costs and the same price: as a set and as a list, their bands, and the price.
Class = tuple[int, list[int], list[Band], int]


class Costs(NamedTuple):
    """`tolls` are a cost that charges cannot express briefly: a pair of two vertices that both have a toll also costs
    the toll of the one with the smaller number.

    `reluctant` changes no cost. It is a hint, for use without tolls, that these vertices will mostly end up with their
    dearest partners; starting from there saves climbing through all the cheaper ones. No edge may join two of them.

    `rough` changes no cost either. It lists units, each a multiple of the next, to which the tolls are first rounded.
    Prices that have far to climb then do it in a few long steps instead of one for each toll on the way.
    """

    charges: Sequence[Charge]
    tolls: Mapping[int, int] = MappingProxyType({})
    reluctant: int = 0
    rough: Sequence[int] = ()


class Prices:
    """Amounts are doubled inside, which keeps half of any slack between outer vertices whole."""

    def __init__(self, edges: Edges, vertices: int, costs: Costs) -> None:
        self._edges, self._vertices = edges, vertices
        self._tolls = {vertex: 2 * toll for vertex, toll in costs.tolls.items()}
        self._tolled = bitset(costs.tolls)
        self._rows = rows = _rows(vertices, costs.charges)
        self._set([_plain(part, row, max(row)) for alike, row in rows if (part := alike & costs.reluctant)])
        classes, reluctant = self._classes, _Ladder(self._priced, costs.reluctant)
        for alike, row in rows:
            if plain := alike & ~(self._tolled | costs.reluctant):
                room = (cost - reluctant.highest(ends) for cost, ends in row.items() if ends & reluctant.vertices)
                classes.append(_plain(plain, row, min([0, *room])))
            for vertex in members(alike & self._tolled):
                classes.append((1 << vertex, [vertex], self._tolled_bands(vertex, row), min(self._tolls[vertex], 0)))
        self._set(classes)

    def refine(self, tolls: Mapping[int, int]) -> None:
        """Change to tolls that are no lower, for the same vertices. Prices are made even again, as at the start."""
        self._tolls = {vertex: 2 * toll for vertex, toll in tolls.items()}
        rows = {vertex: row for alike, row in self._rows for vertex in members(alike & self._tolled)}
        classes = []
        for alike, listed, bands, price in self._classes:
            row = rows.get(listed[0])  # A vertex with a toll is a class of its own.
            classes.append((alike, listed, self._tolled_bands(listed[0], row) if row else bands, price - price % 2))
        self._set(classes)

    def shift(self, rising: int, falling: int, step: int) -> None:
        moves = ((rising, step), (falling, -step), (~(rising | falling) & self._vertices, 0))
        self._set(
            [
                (part, listed if part == vertices else members(part), bands, price + change)
                for vertices, listed, bands, price in self._classes
                for moved, change in moves
                if (part := vertices & moved)
            ]
        )

    def tight_edges(self) -> Edges:
        edges, priced, net, tight = self._edges, self._priced, self._net, {}
        for _vertices, listed, bands, price in self._classes:
            partners = 0
            for cost, ends, theirs in bands:
                if matching := (net if theirs else priced).get(cost - price):
                    partners |= ends & matching
            for vertex in listed:
                tight[vertex] = edges[vertex] & partners
        return tight

    def largest_step(self, outer: int, inner: int, blossoms: Iterable[int]) -> int | None:
        """How far `outer` can rise, and `inner` fall, before an edge outside the blossoms becomes tight."""
        not_inner = self._vertices & ~inner
        ladders = [[(_Ladder(by, outer), 2), (_Ladder(by, not_inner ^ outer), 1)] for by in (self._priced, self._net)]
        beyond: dict[int, int] = {}
        for blossom in blossoms:
            if blossom & outer:
                beyond |= dict.fromkeys(members(blossom), not_inner ^ blossom)
        edges, best = self._edges, None
        for vertices, listed, bands, price in self._classes:
            if not (rising := vertices & outer):
                continue
            reach = 0
            for vertex in listed if rising == vertices else members(rising):
                reach |= edges[vertex] & beyond.get(vertex, not_inner)
            for cost, ends, theirs in bands:
                if ends := ends & reach:
                    for ladder, speed in ladders[theirs]:
                        if ends & ladder.vertices:
                            step = (cost - price - ladder.highest(ends)) // speed
                            if best is None or step < best:
                                best = step
            if best == 1:
                break
        return best

    def _tolled_bands(self, vertex: int, row: VerticesByCost) -> list[Band]:
        bands, earlier = [], before(vertex)
        for cost, ends in row.items():
            ends &= self._edges[vertex]
            tolled = ends & self._tolled
            bands += [(cost, ends ^ tolled, False), (cost, tolled & earlier, True)]
            bands.append((cost + self._tolls[vertex], tolled & ~earlier, False))
        return [band for band in bands if band[1]]

    def _set(self, classes: list[Class]) -> None:
        self._classes = classes
        self._priced: VerticesByCost = defaultdict(int)  # The vertices by price.
        self._net: VerticesByCost = defaultdict(int)  # Those with a toll, by price less toll.
        for vertices, listed, _bands, price in classes:
            self._priced[price] |= vertices
            if listed[0] in self._tolls:
                self._net[price - self._tolls[listed[0]]] |= vertices


def _plain(vertices: int, row: VerticesByCost, price: int) -> Class:
    return vertices, members(vertices), [(cost, ends, False) for cost, ends in row.items()], price


class _Ladder:
    """Finds the highest price within any set of vertices."""

    def __init__(self, by_price: VerticesByCost, among: int) -> None:
        self._prices = sorted((price for price, vertices in by_price.items() if vertices & among), reverse=True)
        self._so_far = list(accumulate((by_price[price] & among for price in self._prices), or_))
        self.vertices = self._so_far[-1] if self._so_far else 0

    def highest(self, vertices: int) -> int:
        if self._so_far[0] & vertices:
            return self._prices[0]
        return self._prices[bisect_left(self._so_far, 1, key=vertices.__and__)]


def _rows(vertices: int, charges: Iterable[Charge]) -> list[tuple[int, VerticesByCost]]:
    """Split the vertices into classes that the charges cannot tell apart."""
    classes = [(vertices, {0: vertices})]
    for amount, these, those in charges:
        these, those = these & vertices, those & vertices
        if not (amount and these and those):
            continue
        sides = ((these & those, these | those), (these & ~those, those), (those & ~these, these))
        for side, partners in sides:
            if not side:
                continue
            for index, (alike, row) in enumerate(classes[:]):
                if charged := alike & side:
                    classes[index] = (charged, _charged(row, partners, 2 * amount))
                    if charged != alike:
                        classes.append((alike ^ charged, row))
    return classes


def _charged(row: VerticesByCost, partners: int, amount: int) -> VerticesByCost:
    result: VerticesByCost = {}
    for cost, ends in row.items():
        if dearer := ends & partners:
            result[cost + amount] = result.get(cost + amount, 0) | dearer
        if dearer != ends:
            result[cost] = result.get(cost, 0) | ends ^ dearer
    return result

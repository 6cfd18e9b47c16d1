"""A set of perfect matchings that is narrowed one preference at a time, without ever being listed."""

from collections.abc import Iterable, Sequence

from pairing.matching.bitsets import before, first, members
from pairing.matching.cheapest import cheapest
from pairing.matching.maximum import Barrier, Edges, Matching, Pair
from pairing.matching.prices import Charge, Costs


class PerfectMatchings:
    """The perfect matchings that use only `example.edges` and leave each of the odd sets by exactly one pair.

    One of them is always at hand as `example`, once `complete` or `minimise` has succeeded.
    """

    def __init__(self, edges: Edges, vertices: int) -> None:
        self.example = Matching(edges, vertices)
        self.effort = 0  # Vertices visited in minimising: a measure of time that is the same on every machine.
        self._odd_sets: list[int] = []

    def copy(self) -> "PerfectMatchings":
        twin = PerfectMatchings({}, 0)
        twin.example, twin._odd_sets = self.example.copy(), self._odd_sets
        return twin

    def complete(self) -> bool:
        """Find an example; false if there is none."""
        self.example.maximise()
        if self.example.single:
            return False
        return self._leaves_once(self._odd_sets) or self.minimise(Costs([]))

    def containing(self, pairs: Sequence[Pair]) -> "PerfectMatchings | None":
        """The ways to match everyone else once these pairs are made, if there are any."""
        rest = self.copy()
        edges, gone = rest.example.edges, 0
        for a, b in pairs:
            if not edges[a] >> b & 1:
                return None
            gone |= 1 << a | 1 << b
            if rest._odd_sets:
                rest._close_odd_sets(a, b)
        rest.example.remove(gone)
        return rest if rest.complete() else None

    def minimise(self, costs: Costs) -> bool:
        """Keep only the cheapest options; false if there were none at all."""
        vertices, odd_sets = self.example.vertices, self._odd_sets
        if odd_sets:
            spread = sum(charge.amount for charge in costs.charges) + 2 * max(map(abs, costs.tolls.values()), default=0)
            leaving = [Charge(spread * vertices.bit_count() + 1, odd_set, ~odd_set) for odd_set in odd_sets]
            costs = Costs([*costs.charges, *leaving], costs.tolls, rough=costs.rough)
        optimum = cheapest(self.example.edges, vertices, costs)
        if optimum is None:
            return False
        self.example = optimum.example
        size = vertices.bit_count()
        self.effort += size * optimum.steps
        self._odd_sets = [odd_set for odd_set in optimum.odd_sets if odd_set.bit_count() < size - 1]
        return self._leaves_once(odd_sets)

    def prefer(self, vertex: int, partners: int) -> bool:
        """If any option gives `vertex` one of these partners, keep only those that do."""
        if not (partners >> self.example.mate[vertex] & 1 or self._steer(vertex, partners)):
            return False
        self.forbid(1 << vertex, ~partners)
        return True

    def take_first(self, vertex: int, partners: int) -> int:
        """Settle `vertex` with the first of `partners` that any option gives it, and take the two out."""
        self._steer(vertex, partners, lowest=True)
        example = self.example
        partner = example.mate.pop(vertex)
        del example.mate[partner]
        example.vertices ^= 1 << vertex | 1 << partner
        if self._odd_sets:
            self._close_odd_sets(vertex, partner)
        return partner

    def forbid(self, these: int, those: int) -> None:
        """Drop the edges between two sets. If the example used one, it needs `complete` again."""
        example = self.example
        edges, mate = example.edges, example.mate
        these, those, touched = these & example.vertices, those & example.vertices, 0
        spared = ~those
        for vertex in members(these):
            if lost := edges[vertex] & those:
                touched |= lost
                edges[vertex] &= spared
                if vertex in mate and lost >> mate[vertex] & 1:
                    example.part(vertex)
        spared = ~these
        for vertex in members(touched):
            edges[vertex] &= spared

    def _steer(self, vertex: int, partners: int, *, lowest: bool = False) -> bool:
        """Change to an example that gives `vertex` one of `partners`, if there is one."""
        example = self.example
        while choice := example.edges[vertex] & partners & example.vertices:
            partner = first(choice)
            if example.mate[vertex] == partner:
                return True
            old_pairs = [(vertex, example.mate[vertex]), (partner, example.mate[partner])]
            old_mates = example.mate.copy() if self._odd_sets else example.mate
            path = self._reroute(vertex, partner)
            if path is None:
                for a, b in old_pairs:
                    example.join(a, b)
                # From both ends: the obstacle may be either's, and then it holds for all who are like them.
                self._drop_useless_edges(vertex)
                self._drop_useless_edges(partner)
            elif not self._odd_sets or self._crossings(path) == self._crossings(
                {_pair(v, old_mates) for p in path for v in p}
            ):
                return True
            else:
                example.mate = old_mates
                return self._steer_by_cost(vertex, choice, lowest)
        return False

    def _reroute(self, a: int, b: int) -> list[Pair] | None:
        """Match `a` with `b` and rematch their old partners. Returns the new pairs."""
        example = self.example
        mate = example.mate
        left, right = mate[a], mate[b]
        mate[a], mate[b] = b, a
        if example.edges[left] >> right & 1:
            mate[left], mate[right] = right, left
            return [(a, b), (left, right)]
        del mate[left], mate[right]
        example.single = 1 << left | 1 << right
        path = example.augment(left, example.vertices ^ (1 << a | 1 << b))
        return None if isinstance(path, Barrier) else [(a, b), *path]

    def _drop_useless_edges(self, vertex: int) -> None:
        """Without `vertex` there is a barrier, all of whose inner side is needed by the outer side."""
        example = self.example
        partner = example.mate[vertex]
        example.part(vertex)
        barrier = example.augment(partner, example.vertices ^ 1 << vertex)
        assert isinstance(barrier, Barrier)  # An odd number of vertices.
        example.join(vertex, partner)
        self.forbid(barrier.inner | 1 << vertex, ~barrier.outer)

    def _steer_by_cost(self, vertex: int, choice: int, lowest: bool) -> bool:
        """The slow way, for when an alternating path would break an odd set."""
        width = 1 if lowest else choice.bit_count()
        while choice:
            wanted = choice & before(members(choice)[:width][-1] + 1)
            self.minimise(Costs([Charge(1, 1 << vertex, ~wanted)]))
            if wanted >> self.example.mate[vertex] & 1:
                return width == 1 or not lowest or self._steer(vertex, wanted, lowest=True)
            self.forbid(1 << vertex, wanted)
            choice &= self.example.edges[vertex]
            width *= 2
        return False

    def _crossings(self, pairs: Iterable[Pair]) -> int:
        return sum((odd_set >> a ^ odd_set >> b) & 1 for a, b in pairs for odd_set in self._odd_sets)

    def _leaves_once(self, odd_sets: list[int]) -> bool:
        mate, vertices = self.example.mate, self.example.vertices
        return all(sum(not inside >> mate[v] & 1 for v in members(inside & vertices)) == 1 for inside in odd_sets)

    def _close_odd_sets(self, a: int, b: int) -> None:
        """No other pair may leave a set that this one leaves."""
        crossed = [odd_set for odd_set in self._odd_sets if (odd_set >> a ^ odd_set >> b) & 1]
        for odd_set in crossed:
            self.forbid(odd_set, ~odd_set)
        if crossed:
            self._odd_sets = [odd_set for odd_set in self._odd_sets if odd_set not in crossed]


def _pair(vertex: int, mate: dict[int, int]) -> Pair:
    return min(vertex, mate[vertex]), max(vertex, mate[vertex])

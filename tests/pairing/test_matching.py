"""The matching methods against a list of every matching, and against networkx."""

from itertools import combinations
from random import Random

import networkx
import pytest

from pairing.matching.bitsets import bitset, first, last, members, span
from pairing.matching.layers import disjoint_paths
from pairing.matching.maximum import Matching
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge, Costs


def random_graph(chance, size):
    density = chance.choice([2.5 / size, 4 / size, 0.5, 0.9])
    links = [link for link in combinations(range(size), 2) if chance.random() < density]
    return links, {v: bitset(a + b - v for a, b in links if v in (a, b)) for v in range(size)}


def random_costs(chance, size):
    def some():
        return bitset(chance.sample(range(size), chance.randint(1, size)))

    groups = [some() for _ in range(chance.randint(0, 4))]
    charges = [
        Charge(chance.choice([1, 2, 7, 10**30]), group, chance.choice([group, ~group, some()])) for group in groups
    ]
    tolls = {v: v - size // 2 for v in members(some())} if chance.random() < 0.3 else {}
    return Costs(charges, tolls, rough=chance.choice([(), (2,), (8, 2)]) if tolls else ())


def cost(costs, pairs):
    charged = sum(charge.amount for charge in costs.charges for pair in pairs if charge.applies(*pair))
    return charged + sum(costs.tolls[a] for a, b in pairs if a in costs.tolls and b in costs.tolls)


def perfect_matchings(edges, vertices):
    if not vertices:
        return [()]
    a = first(vertices)
    partners = members(edges[a] & vertices)
    return [((a, b), *rest) for b in partners for rest in perfect_matchings(edges, vertices ^ bitset([a, b]))]


def test_bit_sets_list_their_members_whether_few_or_many():
    for numbers in ([0], [3, 9998], list(range(5, 400, 3))):
        bits = bitset(numbers)
        assert (members(bits), first(bits), last(bits)) == (numbers, numbers[0], numbers[-1])


@pytest.mark.parametrize("whole_sets_from", [0, 40])
def test_a_maximum_matching_is_as_large_as_networkxs_and_its_barrier_proves_it(monkeypatch, whole_sets_from):
    monkeypatch.setattr("pairing.matching.maximum._MANY", whole_sets_from)
    for seed in range(200):
        chance = Random(seed)
        size = chance.randint(5, 40)
        links, edges = random_graph(chance, size)
        matching = Matching(edges, span(0, size))
        barrier = matching.maximise()
        pairs = matching.pairs(-1)
        assert set(pairs) <= set(links)
        assert len(pairs) == len(networkx.max_weight_matching(networkx.Graph(links)))
        parts = len(barrier.blossoms) + (barrier.outer & ~sum(barrier.blossoms.values())).bit_count()
        assert parts - barrier.inner.bit_count() == size - 2 * len(pairs)


def test_paths_found_in_bulk_alternate_and_share_no_vertex():
    lengths = set()
    for seed in range(100):
        chance = Random(seed)
        links, edges = random_graph(chance, 40)
        matching = Matching(edges, span(0, 40))
        for a, b in chance.sample(links, min(len(links), 40)):
            if a not in matching.mate and b not in matching.mate:
                matching.join(a, b)
        paths = disjoint_paths(edges, matching.mate, matching.single, matching.vertices)
        assert sum(map(len, paths)) == len({vertex for path in paths for vertex in path})
        for path in paths:
            assert [matching.mate.get(vertex) for vertex in path[1::2]] == [*path[2::2], None]
            assert path[0] not in matching.mate
            assert all(edges[a] >> b & 1 for a, b in zip(path[::2], path[1::2], strict=True))
            lengths.add(len(path))
    assert {2, 4, 6} <= lengths


def test_the_cheapest_matching_costs_the_same_as_networkxs():
    for seed in range(150):
        chance = Random(seed)
        size = 2 * chance.randint(5, 15)
        links, edges = random_graph(chance, size)
        costs = random_costs(chance, size)
        graph = networkx.Graph((a, b, {"weight": 10**40 - cost(costs, [(a, b)])}) for a, b in links)
        expected = [tuple(sorted(pair)) for pair in networkx.max_weight_matching(graph)]
        options = PerfectMatchings(edges, span(0, size))
        assert options.minimise(costs) == (2 * len(expected) == size)
        if 2 * len(expected) == size:
            assert cost(costs, options.example.pairs(-1)) == cost(costs, expected), f"seed {seed}"


def test_options_narrow_exactly_as_a_list_of_all_matchings_would():
    for seed in range(1200):
        narrow(seed)


def narrow(seed):
    chance = Random(seed)
    size = 2 * chance.randint(2, 5)
    _links, edges = random_graph(chance, size)
    listed = perfect_matchings(edges, span(0, size))
    options = PerfectMatchings(edges, span(0, size))
    assert options.complete() == bool(listed)
    if not listed:
        return
    for _narrowing in range(2):
        costs = random_costs(chance, size)
        least = min(cost(costs, pairs) for pairs in listed)
        listed = [pairs for pairs in listed if cost(costs, pairs) == least]
        options.minimise(costs)

    def partner(pairs, vertex):
        return next(sum(pair) - vertex for pair in pairs if vertex in pair)

    vertex, wanted = chance.randrange(size), chance.getrandbits(size)
    preferred = [pairs for pairs in listed if wanted >> partner(pairs, vertex) & 1]
    assert options.prefer(vertex, wanted) == bool(preferred), f"seed {seed}"
    listed = preferred or listed
    for link in combinations(range(size), 2):
        assert bool(options.containing([link])) == any(link in pairs for pairs in listed), f"seed {seed}"
    for a, b in min(listed):
        assert options.take_first(a, -1) == b, f"seed {seed}"

"""Brackets too large for the literal oracle: the shortcuts against the exact path, and both against networkx."""

from itertools import combinations
from unittest.mock import patch

import networkx

from crosstable import Group, PairingRules
from pairing.dutch.completion import keeping_wishes, with_bye_on_lowest_score
from pairing.dutch.criteria import Criteria, Traits, total
from pairing.dutch.search import Search, pair_brackets
from pairing.field import Field
from pairing.generator import GeneratorConfig, generate
from pairing.history import History
from pairing.matching.bitsets import members
from pairing.matching.prices import Prices
from tests.pairing.events import wild_event, with_rules


def brackets(table):
    history = History(table)
    field = Field(history, history.present(), table.rules)
    if legal := field.complete_pairings():
        traits = Traits(field)
        completions = with_bye_on_lowest_score(field, keeping_wishes(field, legal))
        for bracket, candidate in pair_brackets(traits, completions):
            yield traits, bracket, candidate


def test_a_shortcut_that_answers_gives_the_pairs_of_the_exact_path():
    answers = declined = 0
    for seed in range(120):
        for traits, bracket, candidate in brackets(wild_event(seed, 12, 70)):
            exact = Search(traits, bracket).with_everyone().pairs
            assert candidate.pairs == exact, f"seed {seed}"
            for shortcut in (Search.alone, Search.with_next_group) if bracket.next_group else ():
                quick = shortcut(Search(traits, bracket))
                assert quick is None or quick.pairs == exact, f"seed {seed}"
                answers, declined = answers + bool(quick), declined + (not quick)
    assert answers > 1000
    assert declined > 100


def test_rounding_the_sums_first_changes_no_pairing_that_needs_many_exchanges(monkeypatch):
    apart = tuple(Group(players=frozenset(range(start, start + 100))) for start in range(1, 401, 100))
    recipe = GeneratorConfig(players=400, rounds=7, rules=PairingRules(keep_apart=apart))
    monkeypatch.setattr("pairing.dutch.order._ROUGH_UNITS", ())
    plainly = generate(recipe, 1)
    monkeypatch.setattr("pairing.dutch.order._ROUGH_UNITS", (4, 2))
    with patch.object(Prices, "refine", autospec=True, side_effect=Prices.refine) as refine:
        assert generate(recipe, 1) == plainly
    assert refine.called


def test_brackets_are_paired_as_by_networkx_with_the_order_of_candidates_in_its_weights():
    for seed in range(40):
        agrees_with_networkx(seed)


def agrees_with_networkx(seed):
    table = wild_event(seed, 12, 26)
    for traits, bracket, candidate in brackets(with_rules(table, forbidden=table.rules.keep_apart, keep_apart=())):
        only_the_bye = candidate.downfloaters.bit_count() == 1 and bracket.holds_the_bye(traits.field.bye)
        charges = Criteria(traits, bracket, floats_only_the_bye=only_the_bye).combined()
        assert candidate.pairs == by_networkx(bracket, charges), f"seed {seed}"


def by_networkx(bracket, charges):
    edges, everyone = bracket.completions.example.edges, members(bracket.completions.example.vertices)
    moved_down, residents = members(bracket.moved_down), members(bracket.residents)
    top = everyone[-1] + 2

    def best(players, keys, firsts, seconds):
        """The keys of a pair within the bracket are added up like digits, below the criteria."""
        graph, digit = networkx.Graph(), top ** (top + 2)
        for a, b in combinations(players, 2):
            if edges[a] >> b & 1:
                weight = total(charges, [(a, b)])
                for key in keys(a, b) if a in firsts and b in seconds else [0] * 5:
                    weight = weight * digit + key
                graph.add_edge(a, b, weight=-weight)
        found = sorted(tuple(sorted(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True))
        return [(a, b) for a, b in found if a in firsts and b in seconds]

    pairs = best(everyone, lambda a, b: (0, 0, 0, -(2 ** (top - a)), b * top ** (top - a)), moved_down, residents)
    left = [player for player in everyone if not any(player in pair for pair in pairs)]
    remainder = [player for player in residents if player in left]
    size = len(best(left, lambda a, b: [0] * 5, remainder, remainder))

    def exchange_then_transposition(a, b):
        number = remainder.index(a)
        moved_up = number >= size
        return moved_up, number, 0 if moved_up else 2**number, -(2 ** (top - a)) * moved_up, b * top ** (top - a)

    return pairs + best(left, exchange_then_transposition, remainder, remainder)

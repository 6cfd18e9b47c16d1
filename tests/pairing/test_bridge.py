"""Bridge Swiss teams: the scale, the pairings and the tie-breaks."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from crosstable import Outcome, PairingRules
from crosstable.victory_points import as_victory_points, victory_points
from pairing import describe, pair
from pairing.bridge import BridgeOptions, in_victory_points
from pairing.generator import GeneratorConfig, stages
from tests.pairing.events import boards, event, pairs, story
from tests.tiebreaks import events as charts


@pytest.mark.parametrize(
    ("length", "values", "blitz"),
    [
        (6, "10.50 12.33 14.25 17.12 19.06", 37),
        (7, "10.47 12.18 13.99 16.77 18.69", 40),
        (8, "10.44 12.05 13.78 16.46 18.37", 43),
        (12, "10.36 11.70 13.18 15.58 17.40", 52),
        (16, "10.31 11.48 12.80 15.00 16.73", 60),
    ],
)
def test_the_continuous_scale(length, values, blitz):
    assert " ".join(as_victory_points(victory_points(margin, length)) for margin in (1, 5, 10, 20, 30)) == values
    assert victory_points(blitz - 1, length) < victory_points(blitz, length) == victory_points(999, length) == 20


def test_no_imp_is_worth_more_than_the_one_before_and_a_match_shares_twenty():
    assert victory_points(14, 16) == Fraction("13.75")  # Rounding alone gives 13.74.
    for length in (1, 5, 9, 24, 128):
        steps = [b - a for a, b in pairwise(victory_points(margin, length) for margin in range(180))]
        assert steps == sorted(steps, reverse=True)
        assert {victory_points(m, length) + victory_points(-m, length) for m in range(180)} == {20}


def test_round_one_is_by_lot_or_by_halves():
    draws = {tuple(boards(pair(event(8, seed=seed), "bridge"))) for seed in (1, 1, 2, 3)}
    assert len(draws) == 3
    seeded = pair(event(7, options=BridgeOptions(bridge_start="seeded")), "bridge")
    assert (boards(seeded), seeded.bye) == ([(1, 4), (2, 5), (3, 6)], 7)


def test_neighbours_on_victory_points_meet_unless_they_have_met():
    table = charts.event("W2:11-10", "L1:10-11", "W4:50-10", "L3:10-50", "W6:20-10", "L5:10-20", rounds=3)
    pairing = pair(table, "bridge")
    assert boards(pairing) == [(3, 5), (1, 6), (2, 4)]
    assert story(table, pairing.boards[1].reasons) == (
        "Player 1 has 10.47 victory points and Player 6 6.01. "
        "Player 1 would have met Player 2, but they played in round 1."
    )


def test_byes_and_forfeits_earn_twelve_and_imps_break_ties():
    table = in_victory_points(charts.event("W2:30-20 +3", "L1:20-30 U", "U -1"))
    assert [table.score(team) for team in table.players] == [Fraction("25.99"), Fraction("18.01"), 12]
    assert [charts.value(table, code) for code in ("OTHER_IMPS", "OTHER_IMPQ")] == [10, 1.5]
    assert [line.text for line in charts.working(table, "OTHER_VP").lines] == ["13.99", "12.00"]


@pytest.mark.parametrize("seed", range(10))
def test_nobody_meets_twice_or_has_a_second_bye(seed):
    recipe = GeneratorConfig(
        players=9 + seed, rounds=5, forfeit_rate=0, retired_rate=0, rules=PairingRules(colours=False)
    )
    *before, last = stages(replace(recipe, half_bye_rate=0), seed, "bridge")
    pairings = [pair(table, "bridge") for table in before]
    met = [match for pairing in pairings for match in pairs(pairing)]
    assert len(met) == len(set(met)) == 5 * (recipe.players // 2)
    assert all(sum(cell.outcome is Outcome.ALLOCATED_BYE for cell in team.cells) < 2 for team in last.players)
    assert all(describe(why, "ab") for pairing in pairings for board in pairing.boards for why in board.reasons)

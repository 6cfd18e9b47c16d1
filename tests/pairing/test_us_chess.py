"""The US Chess Swiss. Its rules leave room for judgement, so these are its examples and its invariants."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import networkx
import pytest

from crosstable import Cell, Colour, Outcome, VirtualPoints
from crosstable.outcomes import PLAYED
from pairing import SYSTEMS, NoLegalPairing, Strength, checklist, pair
from pairing.generator import GeneratorConfig, stages
from pairing.repair import repair
from pairing.uschess.rules import USChessOptions
from tests.pairing.events import boards, event, group, pairs, story, wild_event, with_player, with_rules

CELLS = {
    "W": Cell(Outcome.DRAW, 99, Colour.WHITE),
    "B": Cell(Outcome.DRAW, 99, Colour.BLACK),
    "-": Cell(Outcome.ZERO_BYE),
    "H": Cell(Outcome.HALF_BYE),
    "U": Cell(Outcome.ALLOCATED_BYE),
    "+": Cell(Outcome.FORFEIT_WIN, 99, Colour.WHITE),
}


def field(*players, **rules):
    """Each reads "2100 WB 1.5": a rating or 0, the rounds so far against outsiders, and the score if it is not 1."""
    table = event(len(players), **rules)
    for number, player in enumerate(players, 1):
        rating, rounds, score, *_ = (*player.split(), "1")
        cells = [CELLS[code]._replace(points=Fraction(0)) for code in rounds]
        cells[0] = cells[0]._replace(points=Fraction(score))
        table = with_player(table, number, rating=int(rating) or None, cells=tuple(cells))
    return replace(table, rounds_paired=len(cells))


def rated(table, *ratings):
    for number, rating in enumerate(ratings, 1):
        table = with_player(table, number, rating=rating)
    return table


def us(table, **choices):
    return pair(table, "uschess", **choices)


def told(table, board=0):
    return story(table, us(table).boards[board].reasons)


def test_round_one_is_upper_half_against_lower_by_rating_with_colours_alternating():
    table = rated(event(7, initial_colour=Colour.BLACK), 1500, 2000, None, 1900, 1800, 1700, 1600)
    assert (boards(us(table)), us(table).bye) == ([(6, 2), (4, 7), (3, 5)], 1)
    assert "Cy is unrated" in story(table, us(table).bye_reasons)


def test_a_60_point_interchange_beats_a_155_point_transposition():
    table = field("2280 B", "2060 W", "2000 B", "1845 W")
    assert boards(us(table)) == [(1, 2), (3, 4)]
    for board in (0, 1):
        assert "Ben and Cy changed places: this 60-point interchange is within the limit of 200" in told(table, board)


def test_the_closest_unmet_pair_play_although_one_takes_a_third_white():
    table = field("2000 BW-W 3", "1500 BWBW 0", "1900 BBWW 2", "1400 WBWB 0")
    assert boards(us(table))[0] == (3, 1)
    assert "Cy has White a third time running" in told(table)
    assert (1, 3) not in pairs(pair(table, "dutch"))


def test_a_transposition_counts_the_smaller_of_its_two_differences():
    table = field("2100 WB", "2070 BW", "1900 WB", "1600 BW")
    assert boards(us(table)) == [(1, 4), (3, 2)]
    assert "this 30-point transposition is within the limit of 80" in told(table)


def test_a_transposition_within_80_beats_a_smaller_interchange():
    assert pairs(us(field("2200 WB", "1901 BW", "1900 WB", "1820 BW"))) == {(1, 4), (2, 3)}
    assert pairs(us(field("2200 WB", "1901 BW", "1900 WB", "1819 BW"))) == {(1, 2), (3, 4)}


@pytest.mark.parametrize(
    ("white", "black", "gap", "switched"),
    [("WB", "BW", 80, True), ("WB", "BW", 81, False), ("B", "W", 200, True), ("B", "W", 201, False)],
)
def test_the_limits_are_80_to_alternate_and_200_to_equalise(white, black, gap, switched):
    table = field(f"2600 {white}", f"2200 {black}", f"1800 {white}", f"{1800 - gap} {black}")
    assert pairs(us(table)) == ({(1, 4), (2, 3)} if switched else {(1, 3), (2, 4)})
    assert pairs(us(with_rules(table, options=USChessOptions(rating_limits=False)))) != {(1, 3), (2, 4)}


def test_no_limit_holds_for_an_unrated_player_or_against_a_third_colour():
    table = field("2600 WB", "2200 BW", "1800 WB", "0 BW")
    assert pairs(us(table)) == {(1, 4), (2, 3)}
    assert "with an unrated player has no rating limit" in told(table)
    table = field("2600 WBB", "2200 WBW", "1700 WBB", "1400 WBW")
    assert pairs(us(table)) == {(1, 4), (2, 3)}
    assert "a third time running" in told(table)
    assert "no rating limit applies to this 300-point transposition" in told(table)


def test_no_switch_is_made_that_leaves_as_many_conflicts():
    assert pairs(us(field("2000 WB", "1990 WB", "1980 WB", "1970 BW"))) == {(1, 3), (2, 4)}


def test_the_whole_group_is_looked_at_before_the_top_board_takes_its_smallest_switch():
    upper, lower = ["2900 BW", "2700 WB", "2500 BW", "2300 WB"], ["1870 BW", "1800 WB", "1790 BW", "1720 WB"]
    assert pairs(us(field(*upper, *lower))) == {(1, 6), (2, 5), (3, 8), (4, 7)}


@pytest.mark.parametrize(
    ("higher", "lower", "white"),
    [
        ("WBWB", "BWWB", 1),
        ("BWWB", "WBWB", 2),
        ("WB-", "BWB", 2),
        ("BWB-", "BBWB", 2),
        ("WB-", "W-B", 2),
        ("B", "B", 1),
    ],
)
def test_of_two_who_are_due_white_the_first_test_that_separates_them_decides(higher, lower, white):
    assert us(field(f"2000 {higher}", f"1900 {lower}")).boards[0].white == white


def test_equalising_comes_before_alternating_in_the_due_colour():
    [row] = checklist(field("2000 BBBWW"), "uschess")
    assert (row.preference, row.strength, row.floats) == (Colour.WHITE, Strength.STRONG, ())


def test_a_repeat_is_avoided_by_the_smallest_switch_and_a_forfeit_is_no_meeting():
    table = rated(event(6, "1=4 2H 3H 5H 6H", colours=False), 2400, 2100, 2000, 1700, 1450, 1000)
    assert pairs(us(table)) == {(1, 5), (2, 4), (3, 6)}
    assert "they played in round 1" in told(table)
    assert "250-point transposition" in told(table)
    assert pairs(us(rated(event(2, "1+2"), 2000, 1900))) == {(1, 2)}


def test_the_lowest_rated_rated_player_drops_to_the_highest_of_the_next_group():
    table = field("2000 W 2", "1800 - 2", "0 B 2", "1900 W", "1700 B", "1600 W")
    assert pairs(us(table)) == {(1, 3), (2, 4), (5, 6)}
    assert "as the unrated stay in their group" in told(table, 1)


def test_another_player_drops_if_the_rest_of_the_group_have_met():
    table = rated(event(6, "1=2 3H 4Z 5Z 6Z", colours=False), 2000, 1900, 1800, 1700, 1600, 1500)
    assert pairs(us(table)) == {(1, 3), (2, 4), (5, 6)}


def test_one_player_drops_two_groups_rather_than_two_players_one():
    table = field("2000 - 3", "1900 - 2", "1800 - 2", "1700 -", forbidden=(group(1, 2), group(1, 3)))
    assert pairs(us(table)) == {(1, 4), (2, 3)}


def test_colour_may_change_the_odd_player_and_the_opponent_together():
    table = field("2400 WB 2", "2000 WB 2", "1950 BW 2", "1800 WB", "1790 BW", "1400 BW")
    assert boards(us(table)) == [(1, 3), (2, 5), (4, 6)]
    assert all(f"this {size}-point" in told(table, 1) for size in (50, 10))


def test_the_bye_passes_over_earlier_byes_forfeit_wins_half_point_byes_and_the_unrated():
    table = field("2000 WB 2", "1900 WB 2", "1800 WB", "1500 WH", "1400 +W", "1300 UW", "0 BW")
    assert us(table).bye == 3
    table = with_player(table, 3, booked=((5, Cell(Outcome.HALF_BYE)),))
    assert us(table).bye == 7
    assert us(with_player(table, 7, cells=table.by_number[6].cells)).bye == 4


@pytest.mark.parametrize(
    ("score", "setting", "meet"),
    [("2", "plus_two", True), ("1.5", "plus_two", False), ("2", "never", False), ("1.5", "plus_one", True)],
)
def test_team_mates_leave_their_group_only_below_plus_two(score, setting, meet):
    players = (f"2000 WB {score}", f"1900 BW {score}", "1800 WB", "1700 BW")
    table = field(*players, keep_apart=(group(1, 2),), options=USChessOptions(team_mates=setting))
    assert ((1, 2) in pairs(us(table))) is meet
    assert ("28N1" in told(table)) is meet


def test_team_mates_are_parted_within_a_group_at_any_score_and_any_rating():
    table = field("2600 WB 2", "2200 BW 2", "1700 BW 2", "1400 WB 2", keep_apart=(group(1, 3),))
    assert (1, 3) not in pairs(us(table))
    assert "they are kept apart" in told(table)


def test_the_directors_choices_and_virtual_points_are_kept():
    ahead = VirtualPoints(players=frozenset({1, 2, 3, 4}), points=Fraction(1))
    made = us(rated(event(9, virtual_points=(ahead,)), *range(2000, 1100, -100)), fixed=[(9, 5)], bye=6)
    assert (pairs(made), made.bye) == ({(1, 3), (2, 4), (5, 9), (7, 8)}, 6)


def test_an_impasse_cites_its_own_rules_and_blames_no_colours():
    with pytest.raises(NoLegalPairing, match=r"may not meet again \(US Chess 27A1\)") as refused:
        us(event(4, "1=3 2=4", "1=4 2=3", "1=2 3=4"))
    assert [remedy.kind for remedy in refused.value.remedies] == ["rematch"]


def test_a_repair_may_give_a_third_colour_and_cites_its_own_rules():
    table = field("2000 BW-W 3", "1900 BBWW 2")
    [board] = repair(table, [], [1, 2], system=SYSTEMS["uschess"]).boards
    assert (board.white, "US Chess 29E4" in story(table, board.reasons)) == (2, True)
    with pytest.raises(NoLegalPairing):
        repair(table, [], [1, 2])


def allowed_pairs(table):
    """0 stands for the bye."""
    this_round, rules = table.rounds_paired + 1, table.rules
    present = [p for p in table.players if this_round not in dict(p.booked)]
    graph = networkx.complete_graph([p.number for p in present])
    for player in present:
        graph.remove_edges_from((player.number, c.opponent) for c in player.cells if c.outcome in PLAYED)
        unplayed = [c for c in player.cells if c.outcome not in PLAYED]
        won = any(c.outcome is Outcome.ALLOCATED_BYE or table.points(c) >= table.scoring.win for c in unplayed)
        if len(present) % 2:
            graph.add_node(0)
            graph.add_edges_from([] if won else [(player.number, 0)])
    graph.remove_edges_from((a, b) for each in rules.forbidden for a in each.players for b in each.players)
    return graph


def check_invariants(table, seen):
    graph = allowed_pairs(table)
    try:
        made = us(table)
    except NoLegalPairing as impasse:
        assert 2 * len(networkx.max_weight_matching(graph)) < len(graph)
        assert impasse.remedies
        seen["refused"] += 1
        return
    assert networkx.is_perfect_matching(graph, {*boards(made), *([(made.bye, 0)] if made.bye else [])})
    assert boards(made) == boards(us(table, explain=False))
    score = {row.number: row.score for row in checklist(table, "uschess")}
    story(table, made.bye_reasons)
    for board in made.boards:
        assert "FIDE" not in story(table, board.reasons)
        for reason in board.reasons:
            seen[reason.code] += 1
            if reason.code.startswith(("uschess_transposition", "uschess_interchange")):
                a, b = (table.by_number[number] for number in reason.players)
                assert score[a.number] == score[b.number]
                if a.rating and b.rating:
                    assert abs(a.rating - b.rating) == reason.facts["size"] <= reason.facts.get("limit", 9999)
    check_departures(table, made, score)


def check_departures(table, made, score):
    """A group that nobody joins or leaves is paired by halves, except on boards that tell of a switch."""
    for level in set(score.values()):
        there = [board for board in made.boards if level in (score[board.white], score[board.black])]
        players = [number for board in there for number in (board.white, board.black)]
        if all(score[number] == level for number in players):
            players.sort(key=lambda number: (-(table.by_number[number].rating or 0), number))
            natural = [{*each} for each in zip(players, players[len(there) :], strict=False)]
            for board in there:
                text = story(table, board.reasons)
                assert ({board.white, board.black} in natural) != ("changed places" in text or "single switch" in text)


def wild_rated(seed):
    chance, table = Random(seed), with_rules(wild_event(seed, most=16), rematch_after=None)
    table = with_rules(table, options=USChessOptions(team_mates=chance.choice(["plus_two", "always", "never"])))
    return rated(table, *(chance.choice([None, *range(1200, 1800, 70)]) for _player in table.players))


def test_any_round_is_paired_whenever_it_can_be_and_every_departure_is_told():
    seen = Counter()
    for seed in range(250):
        check_invariants(wild_rated(seed), seen)
    for seed in range(2):
        for table in list(stages(GeneratorConfig(players=41, rounds=6, lowest_rating=1900), seed, "uschess"))[:-1]:
            check_invariants(table, seen)
    assert all(seen[key] > 5 for key in ("refused", "uschess_transposition", "uschess_interchange", "uschess_met"))

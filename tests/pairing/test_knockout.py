"""Brackets played out on crosstables alone."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import pairing
from crosstable import Cell, Colour, Crosstable, Outcome, PairingRules, Player, Refusal
from crosstable.table import ABSENT
from pairing.knockout import KnockoutBracket, KnockoutOptions
from pairing.knockout.plan import BracketPart

WIN, DRAW, NEITHER = (Outcome.WIN, Outcome.LOSS), (Outcome.DRAW,) * 2, (Outcome.FORFEIT_LOSS,) * 2
KINDS = [
    {},
    {"third_place": True},
    {"elimination": "double"},
    {"elimination": "double", "second_final": False},
    {"elimination": "consolation"},
    {"elimination": "consolation", "third_place": True},
]


def field(size, **options):
    players = tuple(Player(number=number, name=f"Seed {number}") for number in range(1, size + 1))
    return Crosstable(players=players, rounds=99, rules=PairingRules(options=KnockoutOptions(**options)))


def favourite(white, black):
    return WIN if white < black else WIN[::-1]


def play_round(table, decide=favourite):
    made = pairing.pair(table, "knockout")
    cells = dict.fromkeys(made.byes, Cell(Outcome.ALLOCATED_BYE))
    for board in made.boards:
        assert cells.keys().isdisjoint((board.white, board.black)), "someone sits twice"
        assert all(pairing.describe(reason, []) for reason in board.reasons)
        first, second = decide(board.white, board.black)
        cells[board.white] = Cell(first, board.black, Colour.WHITE)
        cells[board.black] = Cell(second, board.white, Colour.BLACK)
    players = tuple(replace(p, cells=(*p.cells, cells.get(p.number, ABSENT))) for p in table.players)
    return replace(table, players=players, rounds_paired=table.rounds_paired + 1)


def play_out(table, decide=favourite):
    while not KnockoutBracket(table).finished:
        table = play_round(table, decide)
    return table


def matches(table):
    return [tuple(sorted((board.white, board.black))) for board in pairing.pair(table, "knockout").boards]


def counts(table, *outcomes):
    return {player.number: sum(cell.outcome in outcomes for cell in player.cells) for player in table.players}


def test_a_top_eight_is_one_eight_four_five_two_seven_three_six_and_is_not_reseeded():
    assert matches(field(8)) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    upset = play_round(field(8), lambda *two: favourite(*two)[:: -1 if 8 in two else 1])
    assert matches(upset) == [(4, 8), (2, 3)]


def test_a_top_four_is_one_four_and_two_three():
    assert matches(field(4)) == [(1, 4), (2, 3)]


def test_the_byes_go_to_the_top_seeds():
    assert (pairing.pair(field(5), "knockout").byes, matches(field(5))) == ((1, 2, 3), [(4, 5)])


@pytest.mark.parametrize(
    ("size", "options", "tops"),
    [
        (8, {}, [1, 2, 4, 4, 8, 8, 8, 8]),
        (6, {"third_place": True}, [1, 2, 3, 4, 6, 6]),
        (8, {"elimination": "double"}, [1, 2, 3, 4, 6, 6, 8, 8]),
        (8, {"elimination": "consolation"}, [1, 2, 4, 4, 5, 6, 8, 8]),
    ],
)
def test_when_the_favourites_win_the_places_follow_the_seeds(size, options, tops):
    assert KnockoutBracket(play_out(field(size, **options))).reached == dict(enumerate(tops, 1))


@pytest.mark.parametrize(("second_final", "rounds", "winner"), [(True, 5, 1), (False, 4, 2)])
def test_a_second_final_is_played_only_if_the_unbeaten_finalist_loses(second_final, rounds, winner):
    table = field(4, elimination="double", second_final=second_final)
    assert play_out(table).rounds_paired == 4
    table = play_round(play_round(play_round(table)))
    table = play_out(play_round(table, lambda *two: favourite(*two)[::-1]))
    assert (table.rounds_paired, KnockoutBracket(table).reached[winner]) == (rounds, 1)


def test_a_draw_holds_the_bracket_up_until_one_side_advances():
    table = play_round(field(3), lambda *_two: DRAW)
    with pytest.raises(Refusal, match="Seed 2 and Seed 3 are level in round 1"):
        matches(table)
    third = table.players[2]
    third = replace(third, cells=(third.cells[0]._replace(advances=True),))
    assert matches(replace(table, players=(*table.players[:2], third))) == [(1, 3)]


def test_a_double_forfeit_lets_the_next_opponent_through():
    table = play_round(field(4), lambda *two: NEITHER if 4 in two else favourite(*two))
    assert KnockoutBracket(table).finished and KnockoutBracket(table).reached[2] == 1


def test_a_fixed_board_may_choose_the_colours_but_not_the_opponents():
    assert pairing.pair(field(2), "knockout", fixed=[(2, 1)]).boards[0].white == 2
    with pytest.raises(Refusal, match="The bracket says who plays whom"):
        pairing.pair(field(4), "knockout", fixed=[(1, 2)])


@pytest.mark.parametrize("size", [8, 16, 32])
def test_nobody_who_drops_from_round_two_meets_the_player_they_have_just_beaten(size):
    chance = random.Random(size)
    table = field(size, elimination="double")
    for _round in range(3):
        table = play_round(table, lambda *_two: WIN[:: chance.choice((1, -1))])
    met = [[cell.opponent for cell in player.cells if cell.opponent] for player in table.players]
    assert all(len(set(opponents)) == len(opponents) for opponents in met)


@pytest.mark.parametrize("options", KINDS, ids=str)
def test_any_bracket_keeps_its_promises_whoever_wins(options):
    kind = options.get("elimination", "single")
    for size in [*range(2, 21), 33]:
        chance = random.Random(size)
        table, sure_of = field(size, **options), {}
        while not (bracket := KnockoutBracket(table)).finished:
            assert all(top <= sure_of.get(player, size) for player, top in bracket.reached.items())
            sure_of = bracket.reached
            table = play_round(table, lambda *_two: WIN[:: chance.choice((1, -1))])  # noqa: B023
        tops = Counter(bracket.reached.values())
        assert tops[1] == tops[2] == 1
        assert all(top == sum(count for other, count in tops.items() if other <= top) for top in tops)

        losses, games = counts(table, Outcome.LOSS), counts(table, *WIN)
        finalists = sorted(losses, key=bracket.reached.get)[:2]
        if options == {}:
            assert sum(losses.values()) == size - 1 and table.rounds_paired == (size - 1).bit_length()
        if kind == "double":
            assert {count for player, count in losses.items() if player not in finalists} <= {2}
            assert losses[finalists[0]] <= 1 and (losses[finalists[1]] == 2 or options.get("second_final") is False)
        else:
            assert [losses[player] for player in finalists] == [0, 1]
        if kind == "consolation" and size > 3:
            assert all(games[player] >= 2 for player in games if player not in finalists)
        if options.get("third_place") and size > 3:
            assert tops[3] == tops[4] == 1


@pytest.mark.parametrize("options", KINDS, ids=str)
def test_any_bracket_comes_to_an_end_however_many_stay_away(options):
    for size in range(2, 18):
        chance = random.Random(size)
        table = play_out(field(size, **options), lambda *_two: chance.choice((WIN, WIN[::-1], NEITHER)))  # noqa: B023
        bracket = KnockoutBracket(table)
        assert bracket.rounds == table.rounds_paired
        assert list(bracket.reached.values()).count(1) <= 1
        played = [match for match in bracket.matches if match.cells]
        assert 2 * len(played) == sum(counts(table, *WIN, Outcome.FORFEIT_LOSS).values())


def test_two_who_meet_again_and_again_alternate_colours():
    table = field(2, elimination="double")
    table = play_out(table, lambda *_two: WIN)
    assert [match.fixture.part for match in KnockoutBracket(table).matches if match.cells][
        -1
    ] is BracketPart.SECOND_FINAL
    assert [cell.colour for cell in table.players[0].cells] == [Colour.WHITE, Colour.BLACK, Colour.WHITE]

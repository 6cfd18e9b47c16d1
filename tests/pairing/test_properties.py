"""What holds in every event."""

import json
from collections import Counter
from dataclasses import asdict, replace
from itertools import groupby
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.pairing_agreement import played_out
from crosstable import Colour, Outcome
from crosstable.outcomes import PLAYED
from pairing import NoLegalPairing, Reason, pair
from pairing.generator import GeneratorConfig
from tests.pairing.events import boards, wild_event

seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
seeds = st.integers(0, 10**6)
recipes = st.builds(
    GeneratorConfig,
    players=st.integers(2, 45),
    rounds=st.integers(1, 10),
    draw_percentage=st.integers(0, 100),
    forfeit_rate=st.integers(0, 10),
    half_bye_rate=st.integers(0, 5),
    accelerated=st.booleans(),
)


def answer(table, **options):
    try:
        return pair(table, **options)
    except NoLegalPairing:
        return None


@seeded
@given(recipes, seeds)
def test_a_whole_event_keeps_the_basic_rules(recipe, seed):
    table = played_out(recipe, seed)
    for player in table.players:
        games = [cell for cell in player.cells if cell.outcome in PLAYED]
        assert len({cell.opponent for cell in games}) == len(games)

        earlier = set()
        for cell in player.cells:
            if cell.outcome is Outcome.ALLOCATED_BYE:
                assert not earlier & {Outcome.ALLOCATED_BYE, Outcome.FORFEIT_WIN}
            earlier.add(cell.outcome)

        # The last round may bend the colour limits for topscorers.
        colours = [cell.colour for cell in player.cells[: table.rounds - 1] if cell.outcome in PLAYED]
        assert abs(colours.count(Colour.WHITE) - colours.count(Colour.BLACK)) <= 2
        assert all(len(list(run)) <= 2 for _colour, run in groupby(colours))


@seeded
@given(seeds)
def test_everyone_present_has_exactly_one_place(seed):
    table = wild_event(seed, 20, 90)
    if pairing := answer(table):
        places = Counter(number for board in boards(pairing) for number in board) + Counter([pairing.bye])
        del places[None]
        assert places == Counter(player.number for player in table.players if not player.booked)


@seeded
@given(seeds)
def test_neither_the_order_of_the_input_nor_asking_for_reasons_changes_the_answer(seed):
    table = wild_event(seed, 8, 50)
    shuffled = replace(table, players=tuple(Random(seed).sample(table.players, len(table.players))))
    pairing = answer(table)
    assert answer(shuffled) == pairing
    if pairing:
        silent = tuple(replace(board, reasons=()) for board in pairing.boards)
        assert pair(table, explain=False) == replace(pairing, boards=silent, bye_reasons=())


@seeded
@given(seeds)
def test_gaps_in_the_numbers_change_nothing(seed):
    table = wild_event(seed, 8, 30)
    table = replace(table, rules=replace(table.rules, virtual_points=(), forbidden=(), keep_apart=()))

    def spread(player):
        cells = tuple(cell._replace(opponent=cell.opponent and 4 * cell.opponent) for cell in player.cells)
        return replace(player, number=4 * player.number, cells=cells)

    if pairing := answer(table):
        gapped = pair(replace(table, players=tuple(map(spread, table.players))))
        assert boards(gapped) == [(4 * white, 4 * black) for white, black in boards(pairing)]


@seeded
@given(seeds)
def test_reasons_survive_being_stored_as_json(seed):
    pairing = answer(wild_event(seed, 8, 30))
    for reason in (reason for board in (pairing.boards if pairing else ()) for reason in board.reasons):
        stored = json.loads(json.dumps(asdict(reason)))
        assert Reason(stored["code"], tuple(stored["players"]), stored["facts"]) == reason

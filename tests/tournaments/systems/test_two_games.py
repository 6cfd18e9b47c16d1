"""Two games a round with colours reversed: paired once, scored as the sum, and exported as two rounds."""

from fractions import Fraction
from itertools import product

import pytest

from crosstable import Outcome, Refusal, trf
from tests.events import Day
from tests.matches import play
from tests.state import stored
from tests.tournaments.exchange.reports.test_national import US, dbf_tables
from tests.tournaments.exchange.stories import exported, imported
from tests.tournaments.repairs.test_repairs import mend
from tournaments.actions import repairs, sections
from tournaments.actions.by_hand import swap_colours
from tournaments.people.entrant import Entrant
from tournaments.rules.results import RESULTS, of_two_games, parse_result_code


@pytest.fixture
def day(make):
    """Ann beats Cy 1½–½, Ben wins his game against Dan and forfeits the other, and Eva has the bye."""
    names = ["Ann", "Ben", "Cy", "Dan", "Eva"]
    players = [Entrant(name, 2000 - 100 * n, national_id=f"1000000{n}") for n, name in enumerate(names)]
    day = make(players, kind="uschess", result_format="two_games", time_control="G/5;d0")
    assert day.pair() == [("Ann", "Cy"), ("Ben", "Dan")]
    day.result("Ann", "1-0,h-h")
    day.result("Ben", "1-0,0f-1f")
    return day


def test_the_games_add_up_and_every_bye_counts_twice(day):
    assert day.scores() == {"Ann": 1.5, "Ben": 1, "Cy": 0.5, "Dan": 1, "Eva": 2}
    day.say("Cy", 2, "half")
    day.pair()
    assert day.scores()["Cy"] == 1.5


def test_each_game_has_the_sections_own_points(day):
    day.set(scoring={"win": "3", "draw": "1"})
    assert day.scores() == {"Ann": 4, "Ben": 3, "Cy": 1, "Dan": 3, "Eva": 6}


def test_a_pairing_is_open_until_both_games_are_in(make, client):
    day = make(2, result_format="two_games")
    day.pair()
    day.result("Ann", "1-0,open")
    assert (len(day.snapshot.in_play), day.scores()["Ann"]) == (1, 0)
    assert "First game: lost" in client.get(day.url("public_player", day.entry("Ben").id)).text
    before = stored()
    day.result("Ann", "1-0,1-0")
    assert (day.snapshot.in_play, day.scores()["Ann"]) == ([], 2)
    day.undo()
    assert stored() == before


@pytest.mark.parametrize(("code", "why"), [("1-0", "Enter both games"), ("open,1-0", "first game before the second")])
def test_one_result_is_not_enough(day, code, why):
    with pytest.raises(Refusal, match=why):
        day.result("Ann", code)


def test_every_two_results_have_a_code_and_a_mirror_image():
    for one, two in product([result for result in RESULTS.values() if result.final], repeat=2):
        both = of_two_games(one, two)
        assert parse_result_code(both.code) == both == both.mirrored.mirrored
        assert (both.mirrored.first, both.mirrored.second) == (both.second, both.first)


def test_swapping_colours_keeps_who_won(day):
    before = day.scores()
    swap_colours(day.section, day.by, 1, day.board("Ann").id)
    assert (day.boards()[0], day.scores()) == (("Cy", "Ann"), before)


def test_a_repair_that_gives_the_bye_gives_two_points(make):
    day = make(4, result_format="two_games")
    day.pair()
    mend(day, gone=["Dan"])
    assert day.scores()["Ben"] == 2


def test_a_report_file_has_a_round_for_each_game(day):
    table = trf.read(exported(day)).table
    assert (table.rounds_paired, table.rounds) == (2, 2 * day.snapshot.planned_rounds)
    ann, ben, *_others, eva = ([cell[:3] for cell in player.cells] for player in table.players)
    assert ann == [(Outcome.WIN, 3, "white"), (Outcome.DRAW, 3, "black")]
    assert ben == [(Outcome.WIN, 4, "white"), (Outcome.FORFEIT_LOSS, 4, "black")]
    assert eva == [(Outcome.ALLOCATED_BYE, None, None)] * 2


def test_us_chess_and_pgn_get_each_game_too(day, tmp_path):
    day.set_event(report_details=US)
    _event, [section], players = dbf_tables(day, tmp_path)
    assert section["S_TOT_RNDS"] == "2"
    assert [(row["D_RND01"], row["D_RND02"]) for row in players] == [
        *(("W3W", "D3B"), ("W4W", "F0"), ("L1B", "D1W"), ("L2B", "X0"), ("B0", "B0"))
    ]
    pgn = exported(day, "pgn").decode()
    assert (pgn.count('[White "Ann"]'), pgn.count('[Black "Ann"]')) == (1, 1)


@pytest.mark.parametrize("system", ["dutch", "uschess", "burstein"])
def test_any_event_is_paired_once_a_round_and_ranks_the_same_from_its_report(make, club, system):
    day = make(9, system=system, result_format="two_games", planned_rounds=4)
    play(day, 4, seed=len(system))
    met = [frozenset(board) for number in range(1, 5) for board in day.boards(number)]
    assert len(set(met)) == len(met) == 16
    assert sum(day.scores().values()) == Fraction(2 * 16 + 2 * 4)
    again, _warnings = imported(club, exported(day))
    assert (again.snapshot.published, again.scores(), again.places()) == (8, day.scores(), day.places())


def test_match_swiss_has_no_rounds_of_two_games(day):
    with pytest.raises(Refusal, match="no rounds of two games"):
        day.set(system="match")


def test_a_level_round_is_carried_as_one_point_and_unlike_sections_are_not_merged(day):
    other = Day(sections.add_section(day.event, day.by, "Rapid", like=day.section), day.by)
    other.add("Yan")
    other.add("Zed")
    other.pair()
    sections.move_entry(day.entry("Ben"), day.by, other.section)
    assert other.scores()["Ben"] == 1
    other.set(result_format="")
    with pytest.raises(Refusal, match="different forms"):
        sections.merge_sections(day.section, day.by, other.section)


@pytest.mark.parametrize("kind", ["swiss", "round_robin"])
def test_whoever_leaves_after_the_first_game_keeps_it(make, kind):
    day = make(4, kind=kind, result_format="two_games")
    day.pair()
    day.result("Ann", "1-0,open")
    if kind == "swiss":
        with pytest.raises(Refusal, match="has a result"):
            mend(day, gone=["Ann"])
        repairs.forfeit(day.section, day.by, 1, day.ids("Ann"), True)
    else:
        with pytest.raises(Refusal, match="Play has begun"):
            day.add("Zed")
        day.withdraw("Ann")
    assert day.board("Ann", 1).result.code == "1-0,0f-1f"

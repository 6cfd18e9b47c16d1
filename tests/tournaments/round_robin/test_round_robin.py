from itertools import combinations

import pytest

from crosstable import Refusal
from tests.state import stored
from tests.tournaments.exchange.stories import exported, imported
from tournaments.actions import rounds
from tournaments.actions.players.entries import remove_entry
from tournaments.actions.round_robin import replace_entry, split_into_groups
from tournaments.addresses import url_of
from tournaments.domain.checks import check_round
from tournaments.people.entrant import Entrant
from tournaments.snapshot import load_snapshots
from tournaments.tables import round_robin as tables


def games(day):
    return sorted(tuple(sorted(board)) for number in day.snapshot.rounds for board in day.boards(number))


def test_five_players_switch_to_a_round_robin_and_all_meet_with_a_free_round_each(make, signed_in):
    day = make(5)
    assert "Make it a round robin" in signed_in.get(day.url("players")).text
    signed_in.post(day.url("make_round_robin"))
    assert (day.snapshot.planned_rounds, day.section.tiebreaks[1]) == (5, "DE")
    day.play(5)
    assert games(day) == list(combinations(["Ann", "Ben", "Cy", "Dan", "Eva"], 2))
    assert list(day.scores().values()) == [4, 3, 2, 1, 0]
    assert not any(check_round(day.snapshot, number) for number in range(1, 6))
    assert "Final standings" in signed_in.get(day.url("public_standings")).text


def test_a_double_round_robin_has_no_rematch_warnings(make):
    day = make(4, kind="round_robin", planned_rounds=6)
    day.play(6)
    assert len({board for number in range(1, 7) for board in day.boards(number)}) == 12
    assert not day.event.changes.filter(details__has_key="warnings").exists()


def codes(day, round_number):
    return [board.result.code for board in day.snapshot.boards[round_number]]


def schedule(day):
    snapshot = day.snapshot
    return {
        number: list(zip((b.number for b in snapshot.boards[number]), day.boards(number), strict=True))
        for number in snapshot.rounds
    }


def test_the_whole_schedule_is_published_at_once_and_one_undo_takes_it_back(make):
    day = make(6, kind="round_robin")
    day.draft()
    before = stored()
    day.publish()
    assert (day.snapshot.published, day.snapshot.current) == (5, 1)
    assert day.boards(4) == [("Finn", "Eva"), ("Ann", "Dan"), ("Ben", "Cy")]
    day.undo()
    assert stored() == before


@pytest.mark.parametrize(("swap", "fourth"), [(True, ("Cy", "Finn")), (False, ("Finn", "Eva"))])
def test_a_double_round_robin_comes_with_or_without_fides_swap(make, swap, fourth):
    day = make(6, kind="round_robin", options={"cycles": 2, "swap": swap})
    day.pair()
    assert (day.snapshot.published, day.boards(4)[0], day.boards(6)[0]) == (10, fourth, ("Finn", "Ann"))


def test_a_second_cycle_can_be_added_after_the_first(make):
    day = make(4, kind="round_robin")
    day.play(3)
    day.set(options={"cycles": 2})
    assert (day.snapshot.current, day.snapshot.published, day.boards(4)[0]) == (4, 6, ("Dan", "Ann"))
    with pytest.raises(Refusal, match="6 rounds have been paired"):
        day.set(options={"cycles": 1})


def test_after_round_one_of_five_every_page_opens_on_round_two(make, signed_in):
    day = make(6, kind="round_robin")
    day.play()
    assert "Round 2 of 5" in signed_in.get(day.url("desk")).text
    assert "Round 2 of 5" in signed_in.get(day.url("public_section")).text
    assert "<h2>Round 2</h2>" in signed_in.get(day.url("public_pairings")).text
    assert "Round 2 of 5" in signed_in.get("/manage/").text


def test_a_game_played_out_of_turn_counts_at_once_and_can_be_cleared(make):
    day = make(6, kind="round_robin")
    day.pair()
    day.wins("Eva", 4)
    assert (day.places()[0], day.snapshot.current) == ((1, "Eva"), 1)
    day.result("Eva", "open", 4)
    assert codes(day, 4) == ["open"] * 3
    day.undo()
    assert day.scores()["Eva"] == 1


def test_round_fours_boards_are_those_printed_before_the_start(make):
    day = make(6, kind="round_robin")
    printed = [[cell.text for cell in row.cells] for row in tables.schedule(day.snapshot).rows]
    day.play(3)
    assert [[cell.text for cell in row.cells] for row in tables.schedule(day.snapshot).rows][9:] == printed[9:]


def test_a_replacement_has_all_five_games_and_the_player_replaced_has_none(make, signed_in):
    day = make(6, kind="round_robin")
    day.pair()
    day.wins("Ann")
    expected, before = str(schedule(day)).replace("Ben", "Ida"), stored()
    signed_in.post(url_of("replace_player", day.event, day.entry("Ben").id), {"name": "Ida", "rating": "2700"})
    assert str(schedule(day)) == expected
    assert "Ben" not in day.scores()
    assert "Ida took the place of Ben." in signed_in.get(day.url("history")).text
    day.undo()
    assert stored() == before
    with pytest.raises(Refusal, match="Ann has played"):
        replace_entry(day.entry("Ann"), day.by, Entrant("Jo"))


def test_until_a_game_is_played_the_schedule_follows_the_list(make):
    day = make(4, kind="round_robin")
    day.pair()
    day.add("Zed")
    assert games(day) == list(combinations(["Ann", "Ben", "Cy", "Dan", "Zed"], 2))
    remove_entry(day.entry("Ben"), day.by)
    assert (games(day), day.snapshot.planned_rounds) == (list(combinations(["Ann", "Cy", "Dan", "Zed"], 2)), 3)


def test_a_corrected_rating_and_a_late_entrant_in_the_free_position_leave_the_schedule_alone(make):
    day = make(5, kind="round_robin")
    day.play()
    day.edit("Eva", rating=2700)
    day.add("Zed", 2800)
    assert set(day.boards()) == {("Zed", "Dan"), ("Eva", "Cy"), ("Ann", "Ben")}
    assert (day.board("Zed", 1).result.code, len(games(day))) == ("postponed", 15)


def test_a_full_schedule_refuses_a_late_entrant(make):
    day = make(4, kind="round_robin")
    day.play()
    with pytest.raises(Refusal, match="no room for Zed"):
        day.add("Zed")


def test_the_absent_play_another_day_and_the_withdrawn_forfeit_and_lose_their_place(make):
    day = make(7, kind="round_robin")
    day.withdraw("Gus")
    day.say("Cy", 2, "zero")
    day.play()
    day.withdraw("Ann")
    assert codes(day, 2) == ["open", "postponed", "0f-1f"]
    assert "Ann" not in [name for _place, name in day.places()]
    assert day.snapshot.standings().row(2).values[0] == 1, "Ben's forfeit win over Ann counts for nothing"


def test_whoever_returns_gets_back_the_games_forfeited_by_leaving_but_no_others(make):
    day = make(4, kind="round_robin")
    day.pair()
    day.result("Ann", "0f-1f")
    day.withdraw("Ann", "Ben")
    assert day.board("Ann", 2).result.code == "0f-0f"
    day.withdraw("Ann", withdrawn=False)
    assert [day.board("Ann", number).result.code for number in (1, 2, 3)] == ["0f-1f", "1f-0f", "open"]


@pytest.mark.parametrize(
    ("players", "size", "sizes"), [(8, 4, [4, 4]), (11, 4, [4, 7]), (13, 4, [4, 4, 5]), (17, 6, [6, 6, 5])]
)
def test_a_list_is_split_into_groups_by_seeding(make, players, size, sizes):
    day = make(players, kind="round_robin")
    order = [entry.name for entry in day.snapshot.entries]
    split_into_groups(day.section, day.by, size)
    groups = load_snapshots(day.event)
    assert [len(snapshot.entries) for snapshot in groups] == sizes
    assert [entry.name for snapshot in groups for entry in snapshot.entries] == order
    assert {snapshot.planned_rounds for snapshot in groups} == {3 if size == 4 else 5}


def test_quads_keep_their_own_boards_in_every_round(make):
    day = make(9, kind="round_robin")
    split_into_groups(day.section, day.by)
    wanted = [(section, 1) for section in day.event.sections.all()]
    rounds.pair_rounds(day.event, day.by, wanted)
    rounds.publish_rounds(day.event, day.by, wanted)
    quad, swiss = load_snapshots(day.event)
    assert [[board.number for board in boards] for boards in quad.boards.values()] == [[1, 2]] * 3
    assert [[board.number for board in boards] for boards in swiss.boards.values()] == [[3, 4]]


def test_someone_who_leaves_late_keeps_their_place_in_the_early_standings(make):
    day = make(6, kind="round_robin")
    day.play(4)
    day.withdraw("Ann")
    assert len(day.snapshot.standings(1).rows) == len(day.snapshot.standings().rows) == 6


def test_a_double_round_robin_without_the_swap_says_so_in_its_report_and_comes_back_as_one(make, club):
    day = make(4, kind="round_robin", options={"cycles": 2, "swap": False})
    day.play()
    assert b"192 BERGER_DOUBLEROUNDROBIN" in exported(day)
    back, warnings = imported(club, exported(day))
    assert (back.section.options, warnings) == (day.section.options, [])


def test_a_racket_group_keeps_its_game_difference_as_a_round_robin(make):
    day = make(4, kind="racket")
    order = day.section.tiebreaks
    day.set(system="berger")
    assert day.section.tiebreaks == order

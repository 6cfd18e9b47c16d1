import pytest

from crosstable import Refusal
from tournaments.actions import by_hand, repairs, settings
from tournaments.actions.repairs import FieldChange
from tournaments.actions.results import report_result
from tournaments.domain.checks import check_round
from tournaments.rules.results import OPEN, RESULTS
from tournaments.snapshot import BYE


def mend(day, come=(), gone=()):
    upset = FieldChange(day.ids(*come), dict.fromkeys(day.ids(*gone), "withdraw"))
    number = len(day.snapshot.rounds)
    return repairs.apply_repair(
        day.section, day.by, number, upset, repairs.propose(day.snapshot, number, upset).signature
    )


def new_pairs(day, before):
    return {frozenset(board) for board in day.boards() if board not in before}


def test_a_latecomer_gets_the_player_with_the_bye_in_a_new_revision(make):
    day = make(9)
    before = day.pair()
    assert not check_round(day.snapshot, 1)
    day.add("Zed")
    mend(day, come=["Zed"])
    assert day.boards()[:4] == before
    assert new_pairs(day, before) == {frozenset({"Zed", "Ida"})}
    round_ = day.snapshot.rounds[1]
    assert round_.revision == 2
    assert {change["entry"] for change in round_.notice} == set(day.ids("Zed", "Ida"))


def test_two_latecomers_play_each_other(make):
    day = make(8)
    before = day.pair()
    day.add("Yan")
    day.add("Zed")
    mend(day, come=["Yan", "Zed"])
    assert new_pairs(day, before) == {frozenset({"Yan", "Zed"})}
    assert day.board("Zed").number == 5


def test_two_stranded_players_play_each_other_on_a_board_that_one_of_them_had(make):
    day = make(8)
    before = day.pair()
    mend(day, gone=["Eva", "Finn"])
    assert new_pairs(day, before) == {frozenset({"Ann", "Ben"})}
    assert day.board("Ann").number in (1, 2)
    assert day.entry("Eva").withdrawn


def test_a_latecomer_takes_the_house_players_seat_and_brings_them_in_when_needed(make):
    day = make(8)
    day.edit("Hal", house=True)
    before = day.pair()
    day.add("Yan")
    mend(day, come=["Yan"])
    assert new_pairs(day, before) == {frozenset({"Yan", "Gus"})}
    day.add("Zed")
    mend(day, come=["Zed"])
    assert day.board("Zed").opposite(day.entry("Zed").id).entry == day.entry("Hal").id


def test_one_board_is_broken_when_the_two_may_not_meet_and_never_one_with_a_result(make):
    day = make(9)
    before = day.pair()
    day.add("Zed")
    settings.add_rule(day.section, day.by, "forbidden", day.ids("Zed", "Ida"))
    for name in ("Ann", "Cy", "Dan"):
        day.wins(name)
    mend(day, come=["Zed"])
    assert [board for board in before if board not in day.boards()] == [("Finn", "Ben")]
    assert not check_round(day.snapshot, 1)


def test_when_only_finished_boards_could_help_it_says_so(make):
    day = make(5)
    day.play()
    day.add("Zed")
    settings.add_rule(day.section, day.by, "forbidden", day.ids("Zed", "Eva"))
    with pytest.raises(Refusal, match="without moving a board that has a result"):
        mend(day, come=["Zed"])


def test_a_proposal_that_is_out_of_date_is_not_applied(make):
    day = make(9)
    day.pair()
    day.add("Zed")
    upset = FieldChange(day.ids("Zed"))
    shown = repairs.propose(day.snapshot, 1, upset).signature
    by_hand.give_bye(day.section, day.by, 1, day.entry("Ann").id)
    with pytest.raises(Refusal, match="has changed"):
        repairs.apply_repair(day.section, day.by, 1, upset, shown)


def test_pairing_afresh_keeps_the_boards_with_a_result(make):
    day = make(9)
    day.pair()
    day.wins("Cy")
    day.add("Zed", 2600)
    repairs.pair_afresh(day.section, day.by, 1, FieldChange(day.ids("Zed")))
    assert (day.board("Cy").number, day.board("Cy").result.code) == (3, "1-0")
    assert not day.out()


def test_no_shows_are_forfeited_and_withdrawn_together(make):
    day = make(8)
    day.pair()
    repairs.forfeit(day.section, day.by, 1, day.ids("Ann", "Eva", "Ben"), withdraw=True)
    assert [day.board(name).result.code for name in ("Ann", "Ben", "Cy")] == ["0f-0f", "1f-0f", "open"]
    assert sorted(entry.name for entry in day.snapshot.entries if entry.withdrawn) == ["Ann", "Ben", "Eva"]


def test_swapping_colours_keeps_the_winner(make):
    day = make(4)
    day.play()
    scores = day.scores()
    by_hand.swap_colours(day.section, day.by, 1, day.board("Ann").id)
    assert (day.boards()[0], day.board("Ann").result.code, day.scores()) == (("Cy", "Ann"), "0-1", scores)


def test_swapping_with_the_bye_player_moves_the_bye(make):
    day = make(5)
    day.draft()
    by_hand.swap_players(day.section, day.by, 1, *day.ids("Ann", "Eva"))
    assert (day.boards()[0], day.out()) == (("Eva", "Cy"), {"Ann": BYE})


def test_a_board_with_a_result_is_not_broken_by_accident(make):
    day = make(4)
    day.play()
    with pytest.raises(Refusal, match="Board 1 has a result"):
        by_hand.swap_players(day.section, day.by, 1, *day.ids("Ann", "Ben"))


def test_the_games_really_played_replace_the_boards_even_in_an_earlier_round(make):
    day = make(8)
    day.play(2)
    later = day.boards(2)
    games = [(*day.ids("Ann", "Finn"), RESULTS["0-1"]), (*day.ids("Eva", "Ben"), RESULTS["h-h"])]
    by_hand.make_boards(day.section, day.by, 1, games)
    assert day.boards(1) == [("Ann", "Finn"), ("Eva", "Ben"), ("Cy", "Gus"), ("Hal", "Dan")]
    assert day.boards(2) == later
    assert day.snapshot.scores(1)[day.entry("Finn").id] == 1


def test_fixed_boards_stay_while_the_engine_pairs_the_rest(make):
    day = make(8)
    day.draft()
    by_hand.make_boards(day.section, day.by, 1, [(*day.ids("Hal", "Ann"), OPEN)])
    assert [finding.code for finding in check_round(day.snapshot, 1)] == ["left out"]
    by_hand.pair_the_rest(day.section, day.by, 1, keep=[day.board("Ann").id])
    assert ("Hal", "Ann") in day.boards()
    assert [board.number for board in day.snapshot.boards[1]] == [1, 2, 3, 4]


def test_a_draft_is_checked_and_what_was_found_is_recorded_on_publishing(make):
    day = make(8, planned_rounds=5)
    day.play()
    day.draft()
    by_hand.make_boards(day.section, day.by, 2, [(*day.ids("Ann", "Ben"), OPEN)])
    by_hand.pair_the_rest(day.section, day.by, 2, keep=[day.board("Ann").id])
    day.publish()
    day.finish()
    settings.add_rule(day.section, day.by, "keep_apart", day.ids("Ann", "Eva"))
    day.edit("Hal", fixed_board=1)
    day.edit("Ann", fixed_board=1)
    day.draft()
    by_hand.make_boards(day.section, day.by, 3, [(*day.ids("Ann", "Eva"), OPEN)])
    found = {finding.code for finding in check_round(day.snapshot, 3)}
    assert found >= {"rematch", "third white", "keep apart", "fixed board", "left out"}
    assert {warning[0] for warning in day.publish().details["warnings"]} == found


def test_a_draft_is_flagged_when_a_late_result_would_change_it(make):
    day = make(8)
    day.pair()
    day.result("Ann", "postponed")
    day.finish()
    day.draft()
    assert not check_round(day.snapshot, 2)
    day.result("Ann", "0-1", 1)
    assert [finding.code for finding in check_round(day.snapshot, 2)] == ["outdated"]
    by_hand.pair_the_rest(day.section, day.by, 2)
    assert not check_round(day.snapshot, 2)


def test_reported_and_postponed_games_survive_every_change_to_their_round(make):
    day = make(9)
    day.set_event(reporting="confirm")
    day.pair()
    report_result(day.event, day.by, day.board("Ann").id, RESULTS["1-0"])
    day.result("Ben", "postponed")
    by_hand.swap_colours(day.section, day.by, 1, day.board("Ann").id)
    day.add("Zed", 2600)
    repairs.pair_afresh(day.section, day.by, 1, FieldChange(day.ids("Zed")))
    assert day.boards()[:2] == [("Eva", "Ann"), ("Finn", "Ben")]
    assert (day.board("Ann").reports, day.board("Ben").status) == (["0-1"], "postponed")


def test_entering_a_game_never_takes_away_a_third_players_result(make):
    day = make(8)
    day.play()
    with pytest.raises(Refusal, match="Eva would be left with no game"):
        by_hand.make_boards(day.section, day.by, 1, [(*day.ids("Ann", "Ben"), RESULTS["1-0"])])


def test_a_lone_latecomer_gets_no_bye_but_waits_for_the_next(make):
    day = make(8)
    day.pair()
    day.add("Yan", missed="half_bye")
    mend(day, come=["Yan"])
    assert (day.out(), day.snapshot.rounds[1].revision) == ({"Yan": ("half_bye", "late")}, 1)
    day.add("Zed")
    mend(day, come=["Zed"])
    assert set(day.boards()[4]) == {"Yan", "Zed"}


def test_a_no_show_loses_the_bye(make):
    day = make(7)
    day.pair()
    repairs.forfeit(day.section, day.by, 1, day.ids("Gus"), withdraw=False)
    assert day.scores()["Gus"] == 0

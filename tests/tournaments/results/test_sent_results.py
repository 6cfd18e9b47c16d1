"""A result that is sent reaches its own board, or is answered with a question that names it."""

import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from crosstable import Refusal
from tests.teams import TeamDay
from tournaments.actions import by_hand, play_offs, results, rounds
from tournaments.models import Club
from tournaments.rules.result_formats import ResultFormat
from tournaments.rules.results import RESULTS
from tournaments.snapshot.teams import board_key


def send(client, game, result, seen="open", **more):
    return client.post(reverse("send_result"), {"game": game, "result": result, "seen": seen, **more})


def words(response):
    return " ".join(unescape(strip_tags(response.text)).split())


def undo(client, change):
    return client.post(reverse("undo", args=[change.id]), follow=True)


@pytest.fixture
def day(make):
    day = make(8)
    assert day.pair()[0] == ("Ann", "Eva")
    return day


@pytest.fixture
def other_desk(director):
    """Another browser, signed in to the same account."""
    client = Client()
    client.force_login(director)
    return client


def test_a_result_follows_its_game_to_another_board_and_through_swapped_colours(day, signed_in):
    typed_for = day.board("Ann").id
    by_hand.move_board(day.section, day.by, 1, typed_for, 3)
    by_hand.swap_colours(day.section, day.by, 1, day.board("Ann").id)
    saved = send(signed_in, typed_for, "1-0")
    assert saved["Saved-Result"] == f"{day.board('Ann').id} 0-1"
    assert (day.board("Ann").number, day.scores()["Ann"], len(day.snapshot.in_play)) == (3, 1, 3)
    assert send(signed_in, typed_for, "0-1", seen="1-0").status_code == 200
    assert day.scores()["Eva"] == 1


def test_a_result_follows_its_game_through_an_undone_swap_and_a_team_board_its_match(make, signed_in):
    day = TeamDay.of(make)
    day.pair()
    by_hand.swap_colours(day.section, day.by, 1, day.board("Aspen").id)
    typed_for = board_key(day.board("Aspen").id, 2)
    day.undo()
    send(signed_in, typed_for, "0-1")
    assert [board.result.code for board in day.match("Aspen")] == ["open", "1-0", "open", "open"]


def test_a_result_for_two_who_no_longer_meet_names_them(day, signed_in):
    typed_for = day.board("Ann").id
    by_hand.swap_players(day.section, day.by, 1, *day.ids("Ann", "Ben"))
    refused = send(signed_in, typed_for, "1-0")
    assert refused.status_code == 409 and len(day.snapshot.in_play) == 4
    assert "Board 1, Ann – Eva: This game has been paired anew" in words(refused) and "Typed: 1–0" in words(refused)


def test_a_result_from_before_its_round_was_unpaired_is_asked_about(day, signed_in):
    typed_for = day.board("Ann").id
    rounds.unpair_from(day.section, day.by, 1)
    day.pair()
    asked = send(signed_in, typed_for, "1-0")
    assert "these two meet again" in words(asked) and f'data-question="{day.board("Ann").id}"' in asked.text
    assert len(day.snapshot.in_play) == 4


def test_another_clubs_game_is_unknown_whether_it_stands_or_has_moved(day, colleague):
    rival, game = colleague("owner", of=Club.objects.create(name="Harbour", slug="harbour")), day.board("Ann").id
    answers = [send(rival, game, "1-0"), send(rival, "\0", "1-0")]
    by_hand.move_board(day.section, day.by, 1, game, 3)
    for answer in [*answers, send(rival, game, "1-0")]:
        assert "none of your events" in answer.text and "Ann" not in answer.text
    assert len(day.snapshot.in_play) == 4


def test_a_result_whose_answer_was_lost_does_not_come_back_after_it_was_cleared(day, signed_in):
    game = day.board("Ann").id
    send(signed_in, game, "1-0", id="a" * 32)
    day.result("Ann", "open")
    assert send(signed_in, game, "1-0", id="a" * 32).status_code == 200
    assert day.board("Ann").result.code == "open"


def test_asking_about_a_result_saves_nothing_and_ends_once_the_board_holds_it(day, signed_in):
    game = day.board("Ann").id
    assert "Leave it open Save 1–0" in words(send(signed_in, game, "1-0", ask="1"))
    day.result("Ann", "h-h")
    assert "Keep ½–½ Change to 1–0" in words(send(signed_in, game, "1-0", ask="1"))
    day.result("Ann", "1-0")
    assert send(signed_in, game, "1-0", ask="1").status_code == 200


def test_a_correction_for_the_rating_report_answers_its_question(day, signed_in):
    day.finish()
    day.pair()
    board = day.board("Ann", 1)
    assert "Later rounds were paired" in words(send(signed_in, board.id, "0-1", seen="1-0"))
    results.correct_for_rating(day.event, day.by, board.id, board.result.mirrored, board.result)
    assert send(signed_in, board.id, "0-1", seen="1-0", ask="1").status_code == 200


def test_the_desk_is_told_which_scores_a_best_of_can_have():
    scores = ResultFormat("best_of_3", draws=False).possible_scores
    assert {score for score in scores if score.count("-") == 1} == {"2-0", "2-1", "1-0", "0-1", "1-2", "0-2"}
    assert {"0-0-1", "1-1", "1-1-1"} <= set(ResultFormat("best_of_3").possible_scores) - set(scores)


@pytest.mark.parametrize(("keys", "result"), [("1=10", "postponed"), ("1=10", "open"), ("1=", "open"), ("1=", "0f-1f")])
def test_a_key_on_a_team_match_asks_before_it_discards_the_boards(make, signed_in, keys, result):
    day = TeamDay.of(make)
    day.pair()
    day.keys("Aspen", keys)
    match = day.board("Aspen")
    for stale in ({}, {"discards": len(keys) - 1}):
        asked = send(signed_in, match.id, result, seen=match.result.code, **stale)
        assert f"discard the results of {len(keys)} boards" in words(asked)
    assert day.score("Aspen") == match.result.label
    send(signed_in, match.id, result, seen=match.result.code, discards=len(keys))
    assert day.board("Aspen").result.code == result and not any(board.stored for board in day.match("Aspen"))


def test_postponing_a_team_match_in_play_keeps_its_boards_and_asks_nothing(make, signed_in):
    day = TeamDay.of(make)
    day.pair()
    day.keys("Aspen", "1=")
    assert send(signed_in, day.board("Aspen").id, "postponed").status_code == 200
    assert day.score("Aspen") == "1½–½…"


def test_an_empty_team_board_can_only_be_lost_by_forfeit(make, signed_in):
    day = TeamDay.of(make)
    day.pair()
    day.field("Aspen", 1, "Ann", "Ben", "Cy", None)
    key = board_key(day.board("Aspen").id, 4)
    for result in ("1-0", "h-h", "1f-0f", "0-h"):
        assert "Nobody plays on this board for Aspen" in words(send(signed_in, key, result))
    send(signed_in, key, "0-1")
    assert day.match("Aspen")[3].result.code == "0f-1f"


def test_a_board_that_was_played_cannot_be_emptied_afterwards(make):
    day = TeamDay.of(make)
    day.pair()
    day.keys("Aspen", "1-")
    with pytest.raises(Refusal, match="Board 1 has a result that needs a player"):
        day.field("Aspen", 1, None, "Ben", "Cy", "Dan")
    day.field("Aspen", 1, "Ann", None, "Cy", "Dan")
    assert day.line_up("Aspen") == ["Ann", None, "Cy", "Dan"]


def test_teams_without_rosters_play_their_boards(make):
    day = TeamDay.of(make, players=0)
    day.pair()
    day.keys("Aspen", "1=00")
    assert day.score("Aspen") == "1½–2½"


def test_undo_on_the_desk_is_that_desks_own_last_change(day, signed_in, other_desk):
    send(signed_in, day.board("Ann").id, "1-0")
    own = day.event.revision
    send(other_desk, day.board("Ben").id, "h-h")
    for address in (day.url("desk"), day.url("live", round=1, revision=own)):
        assert re.findall(r"changes/(\d+)/undo", signed_in.get(address).text) == [str(own)]
    assert re.findall(r"changes/(\d+)/undo", other_desk.get(day.url("desk")).text) == [str(day.event.revision)]


@pytest.mark.parametrize("how", ["corrected", "cleared", "undone"])
def test_a_desk_is_told_when_another_changes_its_result(day, signed_in, other_desk, how):
    game = day.board("Ann").id
    send(signed_in, game, "1-0")
    entered = day.event.changes.latest("id")
    send(other_desk, day.board("Ben").id, "h-h")
    send(other_desk, day.board("Ben").id, "1-0", seen="h-h")
    if how == "undone":
        undo(other_desk, entered)
    else:
        send(other_desk, game, {"corrected": "0-1", "cleared": "open"}[how], seen="1-0")
    for address in (day.url("desk"), day.url("live", round=1, revision=entered.id)):
        [notice] = re.findall(r"changed a result that you entered\. (.*?) Close", words(signed_in.get(address)))
        assert "board 1" in notice and how in notice.lower()
        assert "that you entered" not in other_desk.get(address).text


def test_a_desk_is_told_when_its_result_goes_with_its_game(day, signed_in, other_desk):
    send(signed_in, day.board("Ann").id, "1-0")
    send(other_desk, day.board("Ben").id, "1-0")
    by_hand.make_boards(day.section, day.by, 1, [(*day.ids("Ann", "Eva"), RESULTS["h-h"])])
    assert "that you entered. Paired Ann and Eva by hand" in words(signed_in.get(day.url("desk")))
    assert "that you entered" not in words(other_desk.get(day.url("desk")))
    rounds.unpair_from(day.section, day.by, 1)
    assert "that you entered. Unpaired round 1." in words(other_desk.get(day.url("desk")))


def test_a_desk_is_told_when_a_knockout_correction_discards_its_result(make, signed_in):
    day = make(4, kind="knockout")
    day.play()
    day.pair()
    send(signed_in, day.board("Ann").id, "1-0")
    entered = day.event.revision
    day.result("Ann", "0-1", 1)
    for address in (day.url("desk"), day.url("live", round=2, revision=entered)):
        assert "that you entered. Round 1, board 1: corrected" in words(signed_in.get(address))


def offered_corrections(client, page):
    [dialog] = re.findall(r'href="([^"]+)" data-dialog data-open-now', page.text)
    return re.findall(r'/correct\?result=([^"]+)', client.get(dialog).text)


def test_undo_of_a_result_that_later_rounds_were_paired_from_offers_its_correction(day, signed_in):
    entered = day.result("Ann", "1-0")
    day.finish()
    by_hand.move_board(day.section, day.by, 1, day.board("Ann").id, 9)
    day.pair()
    page = undo(signed_in, entered)
    assert "Undo that first" not in page.text and "Round 1 of" in page.text
    assert offered_corrections(signed_in, page)[:2] == ["h-h", "0-1"]


def test_a_correction_is_undone_at_once_only_if_no_round_was_published_from_it(day, signed_in):
    day.finish()
    before_round_2 = day.result("Ann", "h-h")
    day.pair()
    assert "1-0" in offered_corrections(signed_in, undo(signed_in, before_round_2))
    assert day.board("Ann", 1).result.code == "h-h"
    undo(signed_in, day.result("Ann", "0-1", 1))
    assert day.board("Ann", 1).result.code == "h-h"


def test_a_helper_cannot_change_an_old_result_by_undoing_their_correction(day, colleague):
    helper = colleague("helper")
    day.finish()
    send(helper, day.board("Ann").id, "h-h", seen="1-0")
    corrected = day.event.changes.latest("id")
    day.pair()
    assert "a director has to correct it" in words(undo(helper, corrected))
    assert day.board("Ann", 1).result.code == "h-h"


def test_undo_of_a_result_that_a_play_off_was_cut_from_offers_its_correction(day, signed_in):
    day.set(planned_rounds=1)
    entered = day.result("Ann", "1-0")
    day.finish()
    play_offs.start_play_off(day.section, day.by, 4)
    assert "0-1" in offered_corrections(signed_in, undo(signed_in, entered))
    assert day.snapshot.finished


def test_undo_of_an_old_team_board_offers_its_correction_too(make, signed_in):
    day = TeamDay.of(make)
    day.pair()
    entered = day.keys("Aspen", "1")
    day.finish()
    day.pair()
    assert "0-1" in offered_corrections(signed_in, undo(signed_in, entered))
    assert day.score("Aspen", 1) == "3–1"


def test_undo_of_a_knockout_correction_after_the_next_match_was_played_offers_the_correction(make, signed_in):
    day = make(4, kind="knockout")
    day.play()
    day.pair()
    corrected = day.result("Ann", "0-1", 1)
    day.finish()
    assert "1-0" in offered_corrections(signed_in, undo(signed_in, corrected))

"""A typed result reaches its own board, or the director is told."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, accessibility_faults, overflows
from tests.teams import TeamDay
from tournaments.actions import by_hand, events


def codes(day, round_number=1):
    return [board.result.code for board in day.snapshot.boards[round_number]]


def questions(hands):
    return hands.page.locator("#questions > *")


def offline(hands):
    hands.page.on("dialog", lambda dialog: dialog.accept())
    hands.intercept("**/result")


def online(hands):
    hands.page.unroute("**/result")


def queue_as_released(hands, day, game, result, hours_ago):
    """Key and value are those that the first release wrote."""
    at = int((time.time() - hours_ago * 3600) * 1000)
    item = json.dumps({"game": game, "result": result, "seen": "open", "at": at})
    hands.page.evaluate(
        "([key, item]) => localStorage.setItem(key, item)", [f"result {day.url('result')} {game} {at}", item]
    )


@pytest.fixture
def day(make):
    day = make(8)
    day.pair()
    return day


def test_the_selection_stays_on_a_board_whose_score_is_refused(make, at):
    day = make(8, result_format="best_of_3", colours=False)
    day.pair()
    hands = at(day.url("desk"))
    hands.press("2", "2")
    hands.sees("Table 1, Ann – Eva: A best of 3 cannot end 2–2.")
    hands.press("2", "1")
    hands.shows(1, "1-0:2-1")
    expect(questions(hands)).to_have_count(0)

    offline(hands)  # So the desk cannot wait for the server's word.
    hands.press("3", "0", "2", "0")
    online(hands)
    hands.shows(2, "1-0:2-0")
    assert codes(day) == ["1-0:2-1", "1-0:2-0", "open", "open"]
    expect(hands.page.locator("#unsaved")).to_be_hidden()


def test_the_selection_returns_to_a_board_that_only_the_server_could_refuse(make, at):
    day = make(8, result_format="best_of_3", draws=True)
    day.pair()
    hands = at(day.url("desk"))
    hands.intercept("**/live*", lambda route: route.fulfill(status=204))
    day.set(draws=False)
    hands.press("1", "1")
    hands.sees("cannot end level")
    hands.press("2", "1")
    hands.shows(1, "1-0:2-1")


def test_any_page_counts_and_sends_the_results_that_wait(day, at):
    hands = at(day.url("desk"))
    offline(hands)
    hands.press("1", "0")
    hands.page.goto("/manage/")
    hands.sees("Results not saved yet: 2")
    online(hands)
    expect(hands.page.locator("#unsaved")).to_be_hidden()
    assert codes(day) == ["1-0", "0-1", "open", "open"]


def test_results_wait_for_a_new_sign_in_and_two_tabs_save_them_once(day, at):
    hands = at(day.url("desk"))
    offline(hands)
    hands.press("1", "ArrowUp", "0", "ArrowDown", "=")
    hands.page.goto("/manage/")
    hands.page.context.clear_cookies()
    hands.page.reload()
    hands.sees("Results not saved yet: 3")
    other_tab = hands.page.context.new_page()
    other_tab.goto("/manage/")
    hands.write("Dana")
    hands.write("correct horse battery", "Password")
    hands.submit("Sign in")
    online(hands)
    other_tab.reload()
    expect(hands.page.locator("#unsaved b")).to_have_text("0")
    saved = day.event.changes.filter(kind="result").order_by("id")
    assert [change.details["result"] for change in saved] == ["1-0", "0-1", "h-h"]


def test_questions_never_cover_the_selected_board(make, at):
    day = make(40)
    day.pair()
    hands = at(day.url("desk"))
    for board in day.snapshot.boards[1][-3:]:
        queue_as_released(hands, day, board.id, "0-1", 30)
    hands.page.reload()
    expect(questions(hands)).to_have_count(3)
    hands.press(*["ArrowDown"] * 8)
    row, panel = hands.board(9).bounding_box(), hands.page.locator("#outbox").bounding_box()
    assert 0 < row["y"] < panel["y"] - row["height"]


def test_results_queued_by_the_first_release_are_sent_and_old_ones_asked_about(day, at):
    hands = at("/manage/", viewport=PHONE)
    for board, hours_ago in zip(day.snapshot.boards[1], (1, 30, 24 * 400), strict=False):
        queue_as_released(hands, day, board.id, "0-1", hours_ago)
    for _time in range(2):
        hands.page.reload()
        expect(questions(hands)).to_have_count(2)
    hands.sees("Results not saved yet: 2")
    assert codes(day) == ["0-1", "open", "open", "open"]
    assert not overflows(hands.page) and not accessibility_faults(hands.page)
    hands.click("Save 0–1", questions(hands).filter(has_text="Board 2"))
    hands.click("Leave it open", questions(hands).filter(has_text="Board 3"))
    expect(hands.page.locator("#unsaved b")).to_have_text("0")
    assert codes(day) == ["0-1", "0-1", "open", "open"]


def test_a_result_for_a_removed_event_is_kept_until_the_event_is_back(day, at):
    hands = at(day.url("desk"))
    offline(hands)
    hands.press("1")
    hands.page.goto("/manage/")
    removed = events.remove_event(day.event, day.by)
    online(hands)
    hands.sees("Ann – Eva: This game is in none of your events")
    day.undo(removed)
    hands.page.reload()
    hands.click("Save 1–0")
    expect(hands.page.locator("#unsaved b")).to_have_text("0")
    assert codes(day)[0] == "1-0"


def test_a_queued_result_and_the_selection_follow_their_games(day, at):
    hands = at(day.url("desk"))
    offline(hands)
    hands.press("1")
    by_hand.swap_colours(day.section, day.by, 1, day.board("Ann").id)
    by_hand.move_board(day.section, day.by, 1, day.board("Ben").id, 9)
    expect(hands.board(9)).to_be_focused()
    expect(hands.board(1)).to_contain_text("Not saved yet")
    hands.press("=")
    expect(hands.board(3)).to_be_focused()
    online(hands)
    hands.shows(1, "0-1")
    hands.shows(9, "h-h")

    by_hand.break_board(day.section, day.by, 1, day.board("Cy").id)
    hands.sees("The game that was selected has been paired anew")


def test_two_queued_corrections_are_both_asked_about(day, at):
    day.finish()
    day.pair()
    hands = at(day.url("desk", round=1))
    offline(hands)
    hands.click("½–½", hands.board(1))
    hands.click("½–½", hands.board(2))
    hands.sees("Results not saved yet: 2")
    online(hands)
    for left in (2, 1):
        expect(questions(hands)).to_have_count(left)
        hands.click("Change to ½–½…")
        hands.submit("Correct it")
    expect(hands.page.locator("#unsaved b")).to_have_text("0")
    assert codes(day)[:2] == ["h-h", "h-h"]


def test_an_unanswered_question_outlasts_a_reload_and_keeps_up_with_its_board(day, at):
    hands = at(day.url("desk"))
    day.result("Ann", "1-0")
    hands.shows(1, "1-0")
    hands.press("0")
    hands.sees("Keep 1–0")
    hands.page.reload()
    hands.sees("Keep 1–0")
    day.result("Ann", "h-h")
    hands.click("Keep ½–½")
    hands.page.reload()
    expect(hands.page.locator("#unsaved b")).to_have_text("0")
    assert codes(day)[0] == "h-h"


def test_undo_takes_back_this_desks_result_and_the_other_desk_is_told_of_a_change(day, at):
    first, second = at(day.url("desk")), at(day.url("desk"))
    first.press("1")
    first.shows(1, "1-0")
    undo = first.page.locator("#last-change button").element_handle()
    second.click("½–½", second.board(2))
    first.shows(2, "h-h")
    with first.page.expect_navigation():
        undo.click()
    assert codes(day)[:2] == ["open", "h-h"]

    first.click("1–0", first.board(2))
    for _time in range(2):
        second.sees("changed a result that you entered. Round 1, board 2: corrected Finn – Ben from ½–½ to 1–0.")
        second.page.reload()
    second.click("Close")
    second.page.reload()
    expect(second.page.locator("#overruled > *")).to_have_count(0)


def test_undo_of_an_old_result_leads_to_its_correction(day, at):
    day.finish()
    day.pair()
    hands = at(day.url("history"))
    hands.submit("Undo", hands.page.locator("li", has_text="Ann 1–0 Eva"))
    hands.sees("Choose the right one")
    hands.click("0–1")
    hands.sees("1–0 → 0–1")
    hands.submit("Correct it")
    assert codes(day)[0] == "0-1" and day.snapshot.published == 2


def test_a_team_match_asks_before_losing_its_boards_and_an_empty_board_holds_the_selection(make, at):
    day = TeamDay.of(make)
    day.pair()
    day.field("Aspen", 1, None, "Ben", "Cy", "Dan")
    hands = at(day.url("desk"))
    hands.press("1")
    hands.sees("Match 1.1, Aspen – Cedar: Nobody plays on this board for Aspen")
    hands.press("0", "1", "1", "1")
    match = hands.page.locator("tr[data-whole]").first
    expect(match).to_contain_text("3–1")
    match.locator(".board").click()
    hands.press("p")
    hands.sees("That would discard the results of 4 boards.")
    assert day.score("Aspen") == "3–1"
    hands.click("Postpone it")
    expect(match.locator(".score")).to_have_attribute("data-result", "postponed")

"""Two people at once, and a network that comes and goes."""

from playwright.sync_api import expect

from tests.events import Day
from tournaments.actions import by_hand, rounds, sections


def test_each_sees_the_others_results_and_a_different_one_is_a_choice(make, at):
    day = make(8)
    day.pair()
    first, second = at(day.url("desk")), at(day.url("desk"))
    first.press("1")
    second.shows(1, "1-0")
    expect(second.board(1)).to_be_focused()
    second.press("0")
    second.sees("Dana has entered 1–0")
    assert day.board("Ann").result.code == "1-0"
    second.click("Change to 0–1")
    first.shows(1, "0-1")


def test_slips_go_in_by_board_number_in_any_order_across_sections(make, at):
    top = make(24)
    sections.split_by_rating(top.section, top.by, [2181])
    lower = Day(top.event.sections.last(), top.by)
    top.pair()
    lower.pair()
    hands = at(top.url("desk"))
    hands.press("b")
    with hands.at_most(keys=10):
        hands.press("1", "0", "w", "1", "b", "1", "2", "=", "3", "+")
    hands.shows(3, "1f-0f")
    entered = {
        board.number: board.result.code
        for day in (top, lower)
        for board in day.snapshot.boards[1]
        if board.result.final
    }
    assert entered == {10: "1-0", 1: "0-1", 12: "h-h", 3: "1f-0f"}


def test_slips_reach_a_section_that_was_paired_while_the_desk_was_open(make, at):
    top = make(12)
    sections.split_by_rating(top.section, top.by, [1900])
    lower = Day(top.event.sections.last(), top.by)
    top.pair()
    hands = at(top.url("desk"))
    lower.pair()
    board = lower.snapshot.boards[1][0]
    expect(hands.page.locator("#elsewhere")).to_contain_text(board.id)
    with hands.page.expect_response("**/result"):
        hands.press("b", *str(board.number), "w")
    assert lower.snapshot.boards[1][0].result.code == "1-0"


def test_a_slip_typed_twice_or_a_key_too_many_asks_but_a_picked_board_is_corrected(make, at):
    day = make(4)
    day.pair()
    hands = at(day.url("desk"))
    hands.press("1", "1", "0")
    hands.click("Keep 1–0")
    hands.press("b", "1", "b", "Escape")
    hands.click("Keep 1–0")
    assert [board.result.code for board in day.snapshot.boards[1]] == ["1-0", "1-0"]
    hands.board(1).focus()
    hands.press("ArrowDown", "=")
    hands.shows(2, "h-h")


def test_a_tick_made_without_a_connection_is_saved_later(make, at):
    hands = at(make(4).url("check_in"))
    hands.intercept("**/tick")
    hands.page.locator(".tick-box").first.click()
    hands.sees("No connection")
    hands.page.unroute("**/tick")
    hands.sees("1 of 4 here")


def test_a_result_entered_without_a_connection_waits_at_its_board_and_is_saved_later(make, at):
    day = make(8)
    day.pair()
    hands = at(day.url("desk"))
    hands.intercept("**/result")
    hands.press("1", "0")
    expect(hands.board(2)).to_contain_text("Not saved yet")
    hands.shows(1, "open")
    hands.page.on("dialog", lambda dialog: dialog.accept())
    hands.page.reload()
    expect(hands.board(1)).to_contain_text("Not saved yet")
    hands.page.unroute("**/result")
    hands.shows(2, "0-1")
    expect(hands.page.get_by_text("Not saved yet").filter(visible=True)).to_have_count(0)
    assert [board.result.code for board in day.snapshot.boards[1]] == ["1-0", "0-1", "open", "open"]


def test_a_stale_page_puts_no_result_on_a_board_that_was_paired_anew(make, at):
    day = make(8)
    day.pair()
    hands = at(day.url("desk"))
    hands.intercept("**/live*", lambda route: route.fulfill(status=204))
    by_hand.swap_players(day.section, day.by, 1, *day.ids("Ann", "Ben"))
    hands.press("1")
    hands.sees("Board 1, Ann – Eva: This game has been paired anew")
    assert day.board("Ann").result.code == day.board("Eva").result.code == "open"
    hands.page.unroute("**/live*")
    expect(hands.board(1).locator(".first")).to_contain_text("Ben")


def test_a_double_click_on_pair_makes_one_draft(make, at):
    day = make(8)
    hands = at(day.url("players"))
    hands.page.get_by_role("button", name="Pair round 1").dblclick()
    hands.sees("Round 1 is a draft")
    assert (len(day.snapshot.rounds), day.snapshot.published) == (1, 0)
    rounds.unpair_from(day.section, day.by, 1)
    hands.sees("No round has been paired yet")


def test_two_desks_check_in_by_tap_and_by_a_few_letters(make, at):
    day = make(["Ann", "Émile", "Emma", "Zoe"])
    first, second = at(day.url("check_in")), at(day.url("check_in"))
    with first.at_most(fields=1, keys=1):
        first.write("emi")
        first.press("Enter")
    second.page.locator(".tick-box", has_text="Ann").click()
    for hands in (first, second):
        hands.sees("2 of 4 here")
    second.page.reload()
    expect(second.page.locator('.tick-box[aria-pressed="true"]')).to_contain_text(["Ann", "Émile"])

"""The everyday tasks, each within its number of clicks, fields and keys."""

from fractions import Fraction

from playwright.sync_api import expect


def test_six_results_take_six_keys_and_the_next_round_three_clicks(make, at):
    day = make(12)
    day.pair()
    hands = at(day.url("desk"))
    with hands.at_most(keys=6):
        hands.press("1", "=", "0", "+", "-", "x")
        hands.sees("All results are in")
    assert [board.result.code for board in day.snapshot.boards[1]] == ["1-0", "h-h", "0-1", "1f-0f", "0f-1f", "0f-0f"]

    for name in ("Jo", "Eva", "Finn", "Lou", "Dan", "Kim"):
        day.say(name, 2, "present")
    with hands.at_most(clicks=3), hands.page.context.expect_event("request", lambda request: ".pdf" in request.url):
        hands.submit("Pair round 2")
        hands.submit("Publish round 2")
        hands.click("Print the pairings")
    assert day.snapshot.published == 2


def test_a_late_entry_with_a_half_point_bye_takes_three_clicks_and_a_name(make, at):
    day = make(12)
    day.pair()
    hands = at(day.url("desk"))
    with hands.at_most(clicks=3, fields=1):
        hands.click("Latecomer")
        hands.write("Zed")
        hands.click("A half-point bye each")
        hands.submit("Start in round 2")
    assert day.scores()["Zed"] == Fraction(1, 2)


def test_a_withdrawal_takes_two_clicks(make, at):
    day = make(12)
    day.play()
    hands = at(day.url("desk"))
    with hands.at_most(clicks=2):
        hands.click("Withdraw")
        hands.submit("Ben")
    assert day.entry("Ben").withdrawn


def test_an_old_result_is_corrected_in_four_clicks_with_its_effects_shown_and_can_be_undone(make, at):
    day = make(12)
    day.play(2)
    day.pair()
    hands = at(day.url("desk"))
    with hands.at_most(clicks=4):
        hands.submit("1", hands.page.get_by_role("navigation", name="Rounds"))
        hands.click("0–1", hands.board(1))
        expect(hands.page.locator("dialog tr", has_text="Ann")).to_contain_text("2 → 1")
        hands.sees("Round 3 would have been paired otherwise")
        assert day.scores()["Ann"] == 2
        hands.submit("Correct it")
    assert day.scores()["Ann"] == 1
    hands.submit("Undo")
    assert day.scores()["Ann"] == 2


def test_the_public_standings_need_no_step_at_all(make, visitor):
    day = make(12)
    day.play()
    phone = visitor()
    phone.goto(day.url("public_standings"))
    expect(phone.locator("main tbody tr").first).to_contain_text("Ann")


def test_players_are_typed_one_after_another_without_the_mouse(make, at):
    day = make(0)
    hands = at(day.url("players"))
    hands.write("Ann", "Name")
    with hands.at_most(fields=3, keys=4):
        with hands.page.expect_navigation():
            hands.press("Enter")
        hands.write("Ben")
        hands.press("Tab")
        hands.write("abc")
        with hands.page.expect_navigation():
            hands.press("Enter")
        expect(hands.page.get_by_label("Name", exact=True)).to_have_value("Ben")
        hands.page.keyboard.press("Control+a")
        hands.write("1500")
        with hands.page.expect_navigation():
            hands.press("Enter")
    assert [(entry.name, entry.rating) for entry in day.snapshot.entries] == [("Ben", 1500), ("Ann", None)]

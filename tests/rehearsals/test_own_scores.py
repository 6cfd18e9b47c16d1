"""A Keizer season and a Go tournament, each from the new event to the final standings."""

import re

from playwright.sync_api import expect

from tests.browser import accessibility_faults


def create(at, name, kind, players, rounds):
    hands = at("/manage/")
    hands.submit("New event")
    hands.write(name)
    hands.choose_kind(kind)
    hands.write(players, "Players")
    hands.submit("Create the event")
    hands.submit("Settings")
    hands.write(rounds, "Number of rounds")
    hands.submit("Save")
    return hands


def play(hands, number, keys, *, then):
    hands.submit(f"Pair round {number}")
    hands.submit(f"Publish round {number}")
    hands.press(*keys)
    hands.sees(then)


def test_a_keizer_season_with_an_absence(at):
    hands = create(at, "Winter Ladder", "Keizer season", "Ann 2000\nBen 1900\nCy 1800\nDan 1700\nEva 1600", "2")
    page = hands.page
    for number, present, keys in ((1, "Ann Ben Cy Dan", "1="), (2, "Ann Ben Cy Dan Eva", "10")):
        hands.submit("Check-in")
        for count, name in enumerate(present.split(), 1):
            page.locator(".tick-box", has_text=name).click()
            hands.sees(f"{count} of 5 here")
        play(hands, number, keys, then="0 checked in for round 2" if number == 1 else "All 2 rounds have been played")
    hands.submit("Final standings")
    expect(page.locator("main tbody tr")).to_contain_text(["Cy", "Ben", "Dan", "Ann", "Eva"])
    page.locator("main tbody tr", has_text="Eva").get_by_role("link").nth(1).click()
    expect(page.locator("[data-opened]")).to_contain_text("Absent: ⅓ × own value 2")


def test_a_go_tournament_with_a_changed_handicap_and_its_results_file(at):
    players = "Ann Abel 3d Lyon\nBen Roy 2 dan Paris\nCy Cole 8k Lyon\nDan Dee 12 kyu Nice"
    hands = create(at, "Elm Go Open", "Go tournament", players, "2")
    page = hands.page
    hands.submit("Rounds")
    hands.submit("Pair round 1")
    expect(hands.board(2)).to_contain_text(
        re.compile(r"Cy Cole\s+8k\s+22.*18\s+Dan Dee\s+12k\s+3 stones", re.S), use_inner_text=True
    )
    hands.click("More: 2")
    assert not accessibility_faults(page)
    hands.click("4")
    expect(hands.board(2)).to_contain_text("4 stones")
    hands.submit("Publish round 1")
    hands.press("=", "0")
    hands.sees("All results are in")
    play(hands, 2, "10", then="All 2 rounds have been played")
    hands.submit("Final standings")
    expect(page.locator("main tbody tr")).to_contain_text(["Ben Roy", "Ann Abel", "Cy Cole", "Dan Dee"])
    hands.click("Export")
    hands.submit("EGF results file…")
    report = page.request.get(page.get_by_role("link", name="Download as it is").get_attribute("href")).text()
    assert re.search(r"^4 Dee Dan +12k XX Nice 20 +3\+/b4 2\+/b9$", report, re.M), report

"""A seven-team event, from the paste to the final standings."""

from playwright.sync_api import expect

from tests.browser import accessibility_faults, overflows
from tests.teams import TeamDay, teams
from tournaments.actions.journal import Author
from tournaments.addresses import url_of
from tournaments.models import Section

LIST = "\n\n".join("\n".join([team.name, *(f"{each.name} {each.rating}" for each in team.roster)]) for team in teams(7))


def test_seven_teams_play_to_the_end(at, visitor, club, director):
    hands = at(url_of("new_event", club))
    page = hands.page
    hands.write("Schools Cup")
    hands.choose_kind("Team tournament")
    hands.write(LIST, "Players")
    hands.submit("Create the event")
    hands.sees("Entered 7 teams and 35 players.")
    day = TeamDay(Section.objects.get(), Author(director))
    day.set(planned_rounds=3, initial_colour="white")

    def play(number, keys, asked=""):
        hands.submit(f"Pair round {number}")
        if asked:
            hands.sees(asked)
            hands.submit("Pair")
        hands.submit(f"Publish round {number}")
        hands.press(*keys)

    play(1, "")
    assert day.boards() == [("Aspen", "Damson"), ("Elder", "Birch"), ("Cedar", "Fir")]
    hands.click("Line-up Aspen")
    hands.submit("Without Ben Aspen")
    hands.click("Line-up Damson")
    hands.choose("Board 1", "5. Eva")
    hands.submit("Save the line-up")
    hands.sees("Damson: the player on board 2 is above the one on board 1 in the roster.")

    with hands.at_most(keys=12):  # A key a board.
        hands.press(*"11=+", *"0=00", *"1010")
    expect(page.locator("[data-whole] .score")).to_have_text(["3½–½", "½–3½", "2–2"])
    assert not accessibility_faults(page)

    play(2, "1111" + "0000")
    page.locator("[data-whole] .board").last.click()
    hands.press("+")  # The other team has not come.
    expect(page.locator("[data-whole] .score")).to_have_text(["4–0", "0–4", "4F–0F"])

    play(3, "1=1=" + "====" + "0=0", asked="Did not come for round 2")
    expect(page.locator("[data-whole] .score")).to_have_text(["3–1", "2–2", "½–2½…"])
    hands.press("1")
    expect(page.locator("[data-whole] .score").last).to_have_text("1½–2½")
    assert day.snapshot.finished
    assert sum(day.scores().values()) == 9 * 2 + 2  # Nine matches and two byes.
    assert day.entry("Damson").withdrawn

    phone = visitor()
    phone.goto(day.url("public_section"))
    expect(phone.get_by_role("heading", name="Final standings")).to_be_visible()
    expect(phone.locator("tbody .name a")).to_have_text([name for _rank, name in day.places()])
    phone.goto(day.url("public_pairings", round=1))
    expect(phone.locator(".match-card").first).to_contain_text("Eva Damson")
    assert not overflows(phone)
    assert not accessibility_faults(phone)

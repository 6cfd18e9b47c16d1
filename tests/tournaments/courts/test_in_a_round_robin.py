"""A free court goes to a match of the next round, and everyone who must know of it sees it."""

import pytest
from playwright.sync_api import expect

from tests.teams import TeamDay
from tests.tournaments.public.reading import event_url, rows, text
from tournaments.addresses import url_of


@pytest.fixture
def day(make):
    """Cy and Dan are still on court 1 for round 1, and Finn – Dan must wait. Ann – Ben, of round 2, has court 2."""
    day = make(6, kind="round_robin")
    day.set_event(courts=2)
    day.pair()
    day.wins("Ann")
    day.wins("Ben")
    assert (day.snapshot.current, day.board("Cy").court, day.board("Ann", 2).court) == (1, 1, 2)
    return day


def test_the_hall_screen_lists_each_players_next_match(day, client):
    listed = {row[0]: row[1:] for row in rows(client.get(event_url(day, "hall", show="names")))}
    assert listed["Ann"] == ["2", "2", "White", "Ben"]
    assert listed["Dan"] == ["1", "1", "Black", "Cy"]
    assert listed["Finn"] == ["Next", "2", "White", "Dan"]


@pytest.mark.parametrize("show", ["", "names"])
def test_the_public_pairings_name_it_under_the_round_in_play(day, client, show):
    assert "Also being played: Board 2: Ann – Ben (round 2)." in text(client.get(day.url("public_pairings", show=show)))


def test_a_phone_shows_the_court_or_the_place_in_line_and_not_the_last_result(day, client):
    for name, place in {"Ann": "round 2 Board 2 · White against Ben", "Finn": "round 2 Next in line"}.items():
        assert place in text(client.get(day.url("public_player", day.entry(name).id)))


def test_the_desk_of_another_round_leads_to_it(day, signed_in):
    assert f'?round=2#game-{day.board("Ann", 2).id}"' in signed_in.get(day.url("desk", round=3)).text


def test_it_appears_on_the_open_desk_and_takes_its_result_there(transactional_db, make, desk):
    day = make(6, kind="round_robin")
    day.set_event(courts=2)
    day.pair()
    day.wins("Ann")
    page = desk()
    page.goto(day.url("desk"))
    page.locator(f"#game-{day.board('Ben').id}").get_by_role("button", name="1–0").click()
    called = page.locator(f"#game-{day.board('Ann', 2).id}")
    expect(called).to_contain_text("Board 2", timeout=15_000)
    called.get_by_role("button", name="0–1").click()
    expect(called.get_by_role("button", name="0–1")).to_have_attribute("aria-pressed", "true")
    assert day.board("Ann", 2).result.code == "0-1"


def test_a_team_match_that_is_called_ahead_links_to_the_line_ups_of_its_own_round(make, signed_in):
    day = TeamDay.of(make, 6, kind="team_league")
    day.set_event(courts=2)
    day.pair()
    for board in day.snapshot.boards[1][:2]:
        day.keys(day.snapshot.by_id[board.first.entry].name, "1111", 1)
    [called] = [board for board in day.snapshot.boards[2] if board.court]
    assert url_of("line_up", day.event, called.first.entry, 2) in signed_in.get(day.url("desk")).text

"""A free court goes to a match of the next round, and everyone who must know of it sees it."""

import pytest

from tests.tournaments.views.public.reading import event_url, rows, text


@pytest.fixture
def day(make):
    """Cy and Dan are still on court 1 for round 1, and Finn – Dan must wait. Ann – Ben, of round 2, has court 2."""
    day = make(6, kind="round_robin")
    day.set_event(courts=2)
    day.pair()
    day.wins("Ann")
    day.wins("Ben")
    assert (day.now.current, day.board("Cy").court, day.board("Ann", 2).court) == (1, 1, 2)
    return day


def test_the_hall_screen_lists_each_players_next_match(day, client):
    listed = {row[0]: row[1:] for row in rows(client.get(event_url(day, "hall", show="names")))}
    assert listed["Ann"] == ["2", "2", "White", "Ben"]
    assert listed["Dan"] == ["1", "1", "Black", "Cy"]
    assert listed["Finn"] == ["Next", "2", "White", "Dan"]


@pytest.mark.parametrize("show", ["", "names"])
def test_the_public_pairings_name_it_under_the_round_in_play(day, client, show):
    assert "Also being played: Board 2: Ann – Ben (round 2)." in text(client.get(day.url("public_pairings", show=show)))


def test_the_card_of_courts_leads_to_it(day, signed_in):
    assert f'?round=2#game-{day.board("Ann", 2).id}"' in signed_in.get(day.url("desk")).text

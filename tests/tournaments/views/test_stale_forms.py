"""A form that is refused as stale shows what the other person put there."""

from html import unescape

import pytest

from tests.teams import TeamDay
from tests.tournaments.settings.test_settings import Fields
from tournaments.addresses import url_of


def both_save(client, address, theirs, mine):
    """Two people open the same page. Returns the page that the second one gets."""
    one, other = (Fields(client.get(address).text).values for _each in range(2))
    assert client.post(address, one | theirs).status_code == 302
    return client.post(address, other | mine).text


@pytest.mark.parametrize(
    ("group", "theirs", "mine", "shown"),
    [
        ("rounds", {"time_control": "5+3"}, {"time_control": "15+10"}, "5+3"),
        ("points", {"win": "2½"}, {"win": "3"}, "2.5"),
        ("event", {"visibility": "unlisted"}, {"visibility": "private"}, "Unlisted: open to anyone with the link"),
        ("event", {"venue": "<b>Annex"}, {"venue": "Hall"}, "<b>Annex"),
    ],
)
def test_the_field_says_what_it_holds_now_and_keeps_what_was_typed(make, signed_in, group, theirs, mine, shown):
    address = make(8).url("settings", group=group)
    refused = both_save(signed_in, address, theirs, mine)
    assert f"Dana has set this to “{shown}”." in unescape(refused) and "<b>Annex" not in refused
    assert refused.count("has set this to") == 1
    assert signed_in.post(address, Fields(refused).values).status_code == 302
    assert mine.items() <= Fields(signed_in.get(address).text).values.items()


def test_after_the_refusal_the_first_value_can_be_put_back(make, signed_in):
    day = make(8)
    address = url_of("player", day.event, day.entry("Ann").id)
    refused = both_save(signed_in, address, {"rating": "2300"}, {"rating": "2250"})
    assert "Dana has set this to “2300”." in refused
    signed_in.post(address, Fields(refused).values | {"rating": "2200"})
    assert day.entry("Ann").rating == 2200


def test_a_line_up_shows_each_board_that_the_other_person_changed(make, signed_in):
    day = TeamDay.of(make)
    day.pair()
    day.field("Aspen", 1, "Ann", "Ben", "Cy", "Dan")
    address = url_of("line_up", day.event, day.entry("Aspen").id, 1)
    refused = both_save(signed_in, address, {"board_4": day.player("Eva Aspen").id}, {"board_1": ""})
    assert "Dana has set this to “5. Eva Aspen”." in refused


def test_two_first_line_ups_do_not_overwrite_each_other(make, signed_in):
    day = TeamDay.of(make)
    day.pair()
    address = url_of("line_up", day.event, day.entry("Aspen").id, 1)
    refused = both_save(signed_in, address, {"board_4": ""}, {"board_4": day.player("Eva Aspen").id})
    assert "Dana has set this to “Nobody”." in refused


def test_the_tie_breaks_show_the_other_persons_list(make, signed_in):
    theirs, mine = ({"code": ["PTS", code], "do": "save"} for code in ("SB", "WIN"))
    assert "The saved list is now PTS, SB." in both_save(signed_in, make(8).url("tiebreaks"), theirs, mine)

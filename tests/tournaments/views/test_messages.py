"""A refusal names its real cause, and the rule of the system that is being played."""

import pytest

from crosstable import Refusal
from tests.tournaments.public.reading import text


def test_too_few_to_pair_names_those_with_a_bye(make):
    day = make(3)
    day.say("Ben", 1, "half")
    day.say("Cy", 1, "zero")
    with pytest.raises(Refusal, match=r"Take back a bye or an absence first: Ben and Cy\."):
        day.draft()
    day.withdraw("Ben", "Cy")
    with pytest.raises(Refusal, match="the others have withdrawn"):
        day.draft()


def impasse(day, client):
    for number in (1, 2):
        for name in ("Ann", "Ben"):
            day.say(name, number, "present")
    day.play()
    return text(client.get(day.url("unpairable")))


def test_keizers_impasse_gives_the_events_own_rematch_rule(make, signed_in):
    page = impasse(make(2, kind="keizer"), signed_in)
    assert "may meet again only after 4 rounds apart" in page
    assert "FIDE" not in page and "may not meet again" not in page


def test_the_dutch_systems_impasse_cites_fide(make, signed_in):
    page = impasse(make(2, planned_rounds=2), signed_in)
    assert "may not meet again (C1)" in page and "departs from FIDE" in page


@pytest.mark.parametrize(
    "line", ["Ann - Ben 1/2", "1 - 2 1/2", "1-2 ½", "Ann - Ben 0.5", "Ann - Ben =", "1 - 2 1/2-1/2"]
)
def test_games_really_played_takes_a_draw_as_it_is_written_on_a_slip(make, signed_in, line):
    day = make(2)
    day.pair()
    signed_in.post(day.url("games_played", 1), {"games": line})
    assert day.board("Ann").result.code == "h-h"

"""An event's pages speak its game's language."""

import re

import pytest

from tests import matches
from tests.tournaments.access.sight import seen
from tournaments.addresses import url_of

ROUTES = ("players", "check_in", "desk", "standings", "tiebreaks", "prizes", "sign_ups", "add_players", "withdraw")


@pytest.mark.parametrize(
    ("kind", "foreign"),
    [
        ("cards", r"\bboards?\b|\bwithdr\w+|\bWhite\b|\bBlack\b"),
        ("racket", r"\bboards?\b|\bWhite\b|\bBlack\b"),
        ("esports", r"\bboards?\b|\b(?:a|[Nn]o|of|the same|Add the|Most|House) players?\b|\bPlayers?\b"),
    ],
)
def test_no_chess_words_on_the_pages_of_another_game(make, signed_in, kind, foreign):
    day = make(7, kind=kind)
    matches.play(day)
    day.withdraw("Gus")
    day.pair()
    addresses = [
        *(day.url(route) for route in (*ROUTES, "public_pairings", "public_standings", "public_crosstable")),
        *(day.url("settings", group=group) for group in ("rounds", "points", "hall")),
        *(day.url(route, 2) for route in ("make_board", "choose_bye", "swap", "checklist")),
        url_of("repeat_event", day.event),
    ]
    assert {address: found for address in addresses if (found := re.findall(foreign, seen(signed_in, address)))} == {}

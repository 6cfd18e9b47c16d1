"""With fewer courts than matches, the others wait in line."""

import contextlib
from random import Random

import pytest

from crosstable import Refusal
from tests.events import Day
from tests.matches import any_result
from tests.state import stored
from tournaments.actions import sections
from tournaments.actions.courts import call_to
from tournaments.actions.results import enter_result
from tournaments.domain.courts import queued_matches
from tournaments.history import describe_changes
from tournaments.rules.results import OPEN, POSTPONED


@pytest.fixture
def day(make):
    """Ann, Ben, Cy and Dan are in matches 1 to 4, and there are two courts."""
    day = make(8, kind="racket", options={"within_score": "seed"})
    day.set_event(courts=2)
    day.pair()
    return day


def courts(day):
    return {match.names[0]: match.court for match in queued_matches(day.event)}


def test_a_result_calls_the_next_match_and_its_undo_takes_the_call_back(day):
    assert courts(day) == {"Ann": 1, "Ben": 2, "Cy": None, "Dan": None}
    before = stored()
    day.result("Ben", "1-0:2-0")
    assert courts(day) == {"Ann": 1, "Cy": 2, "Dan": None}
    day.undo()
    assert stored() == before


def test_a_cleared_result_takes_its_court_back_and_a_postponed_match_gives_it_up(day):
    day.result("Ben", "1-0:2-0")
    day.result("Ben", "open")
    assert courts(day) == {"Ann": 1, "Ben": 2, "Cy": None, "Dan": None}
    day.result("Ann", "postponed")
    assert courts(day) == {"Ben": 2, "Cy": 1, "Dan": None}


def test_courts_can_be_added_and_taken_away_during_a_round(day):
    day.set_event(courts=3)
    assert courts(day) == {"Ann": 1, "Ben": 2, "Cy": 3, "Dan": None}
    day.set_event(courts=1)
    assert courts(day) == {"Ann": 1, "Ben": None, "Cy": None, "Dan": None}
    day.set_event(courts=None)
    assert not any(courts(day).values())


def test_a_helper_calls_a_match_out_of_turn_and_can_undo_it(day, colleague):
    helper = colleague("helper")
    helper.post(day.url("call", 1, day.board("Dan").id), {"court": 1})
    assert courts(day) == {"Ann": None, "Ben": 2, "Cy": None, "Dan": 1}
    change = day.event.changes.latest("id")
    assert describe_changes([change])[0].sentence == "Round 1, match 4: called Dan – Eva to number 1."
    helper.post(f"/manage/changes/{change.id}/undo")
    assert courts(day) == {"Ann": 1, "Ben": 2, "Cy": None, "Dan": None}


def test_only_an_open_match_is_called_and_only_to_a_court_that_exists(day):
    with pytest.raises(Refusal, match="from 1 to 2"):
        call_to(day.event, day.by, day.board("Dan").id, 3)
    day.result("Ann", "1-0:2-0")
    with pytest.raises(Refusal, match="still to be played"):
        call_to(day.event, day.by, day.board("Ann").id, 1)


def test_sections_share_the_courts_and_a_doubles_player_is_never_on_two(day):
    doubles = Day(sections.add_section(day.event, day.by, "Doubles", like=day.section), day.by)
    for name in ("Ann / Uma", "Vic / Wes", "Xan & Yan", "Zed / Zoe"):
        doubles.add(name)
    doubles.pair()
    day.set_event(courts=6)
    assert [name for name, court in courts(day).items() if not court] == ["Ann / Uma"]
    with pytest.raises(Refusal, match="Ann – Hal, which is being played"):
        call_to(day.event, day.by, doubles.board("Ann / Uma").id, 6)
    day.result("Ann", "1-0:2-1")
    assert courts(day)["Ann / Uma"] == 1


def test_a_phone_shows_the_court_or_the_place_in_line(day, client):
    for name, place in {"Hal": "Court 1", "Cy": "Next in line", "Dan": "Number 2 in line"}.items():
        assert place in client.get(day.url("public_player", day.entry(name).id)).text


def test_whatever_happens_no_court_has_two_matches_and_none_is_idle(make):
    day, chance = make(14, kind="racket"), Random(1)
    day.set_event(courts=3)
    day.pair()
    for _step in range(60):
        snapshot = day.snapshot
        board, roll = chance.choice(snapshot.boards[1]), chance.random()
        with contextlib.suppress(Refusal):
            if roll < 0.5:
                result = chance.choice([any_result(snapshot.format, chance), OPEN, OPEN, POSTPONED])
                enter_result(snapshot.event, day.by, board.id, result, board.result)
            elif roll < 0.65:
                call_to(snapshot.event, day.by, board.id, chance.randint(1, 4))
            elif roll < 0.75:
                day.set_event(courts=chance.randint(1, 4))
            else:
                recent = day.event.changes.filter(kind__in=["result", "match called"]).order_by("-id")[:4]
                for change in chance.sample(list(recent), min(len(recent), 1)):
                    day.undo(change)
        called, most = list(courts(day).values()), day.event.courts
        taken = set(filter(None, called))
        assert len(taken) == len(called) - called.count(None) == min(most, len(called))
        assert taken <= set(range(1, most + 1))

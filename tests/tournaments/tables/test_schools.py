"""Scores of schools in an individual event."""

import random
from fractions import Fraction

import pytest

from benchmarks.tiebreaks_events import swiss
from tiebreaks import rank
from tiebreaks.schools import school_scores
from tournaments.history import describe_changes
from tournaments.people.entrant import Entrant
from tournaments.tables.schools import school_standings

SCHOOLS = {"Ann": "Elm", "Ben": "Oak", "Cy": "oak", "Dan": "Elm", "Eva": "Oak", "Finn": "Elm", "Gus": "Ash", "Hal": ""}


@pytest.fixture
def day(make):
    """After one round, which Ann, Ben, Cy and Dan have won."""
    children = [Entrant(name, 1000 - 10 * n, club=school) for n, (name, school) in enumerate(SCHOOLS.items())]
    day = make(children, kind="school", keep_apart="", school_best=2)
    day.play()
    return day


def lines(table):
    return [[cell.text.replace("\xa0", " ") for cell in row.cells[:4]] for row in table.rows]


def test_the_best_players_count_and_a_tie_is_explained(day):
    table = school_standings(day.snapshot, public=False)
    assert lines(table) == [["1", "Elm", "Ann 1, Dan 1", "2"], ["1", "Oak", "Ben 1, Cy 1", "2"]]
    assert table.notes == ("The best 2 scores of each count. Not placed, with fewer than 2 players: Ash.",)
    day.set(tiebreaks=["PTS", "TPN"])
    assert school_standings(day.snapshot, public=False).notes[-1] == "Elm is ahead of Oak on its best player's place."
    day.set(tiebreaks=["PTS", "BWG"])
    day.result("Dan", "1-0")
    day.result("Cy", "0-1")
    day.set(school_best=1)
    assert (
        school_standings(day.snapshot, public=False)
        .notes[-1]
        .startswith("Oak is ahead of Elm on Wins with Black, 1 to 0")
    )


def test_a_masked_child_counts_but_is_not_tied_to_a_school_in_public(day, client, signed_in):
    day.edit("Dan", masked=True)
    day.edit("Gus", masked=True)
    assert lines(school_standings(day.snapshot, public=False))[0] == ["1", "Elm", "Ann 1, Dan 1", "2"]
    assert lines(school_standings(day.snapshot, public=True))[0] == ["1", "Elm", "Ann 1, Finn 0"]
    client.logout()
    addresses = [day.url("public_file", "school-standings", ending) for ending in ("csv", "json", "txt")]
    for address in (day.url("public_standings", show="schools"), *addresses):
        text = client.get(address).text
        assert "Best named players" in text or "not named count too" in text
        assert not any(secret in text for secret in ("Dan", "Player 4", "Ash", day.entry("Dan").id))


def test_one_setting_turns_it_on_and_undo_turns_it_off(make, signed_in):
    day = make([Entrant(name, team=team) for name, team in zip("ABCD", ["<b>Rooks", "Owls"] * 2, strict=True)])
    day.play()
    assert "show=schools" not in signed_in.get(day.url("standings")).text
    form = {"school_scores": "team", "school_best": 4, "school_least": 2}
    assert signed_in.post(day.url("settings", group="schools"), form | {"school_best": 0}).status_code == 422
    signed_in.post(day.url("settings", group="schools"), form)
    assert "Rank schools or clubs too" in describe_changes([day.event.changes.latest("id")])[0].sentence
    page = signed_in.get(day.url("standings", show="schools")).text
    assert "&lt;b&gt;Rooks" in page
    assert day.url("sheet", "school-standings", "pdf") in page
    day.undo()
    assert "Rooks" not in signed_in.get(day.url("standings", show="schools")).text


@pytest.mark.parametrize("seed", range(10))
def test_no_player_left_out_has_more_than_one_who_counted_and_the_schools_are_in_order(seed):
    table, chance = swiss(seed, 24, 4), random.Random(seed)
    scores = {player.number: table.score(player) for player in table.players}
    schools = {number: chance.choice("ABCDEFG") for number in scores}
    rows = school_scores(rank(table, ["PTS", "DE", "BH"]), scores, schools, best=3, least=2)
    assert sorted(number for row in rows for number in row.counted + row.others) == sorted(scores)
    for row in rows:
        own = sorted((scores[number] for number in scores if schools[number] == row.name), reverse=True)
        assert (row.score, row.rank is None) == (sum(own[:3], Fraction(0)), len(own) < 2)
    merits = [(row.score, row.tiebreaks) for row in rows if row.rank]
    assert merits == sorted(merits, reverse=True)

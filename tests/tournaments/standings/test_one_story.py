"""The desk, the lists of events and the public pages agree on points, places and whether play is over."""

from fractions import Fraction

import pytest
from django.urls import reverse

from tests.events import Day
from tests.teams import TeamDay
from tests.tournaments.public.reading import rows, text
from tournaments.actions import repairs, sections
from tournaments.actions.players import entries
from tournaments.addresses import url_of
from tournaments.tables.teams import results_by_board


def test_annulled_games_count_on_no_page(make, signed_in):
    day = make(6, kind="round_robin")
    day.play(2)
    day.withdraw("Finn")  # Ann has beaten Finn and Ben.
    assert day.scores()["Ann"] == 1
    assert "Points 1 " in text(signed_in.get(day.url("public_player", day.entry("Ann").id)))
    own_page = text(signed_in.get(url_of("player", day.event, day.entry("Ann").id)))
    assert "Points: 1 Round 1 White against Finn Won Does not count Round 2 White against Ben Won Round 3" in own_page
    lines = signed_in.get(day.url("desk", round=3)).context["lines"]
    beside = {side.name: side.points for line in lines for side in (line.first, line.second)}
    assert (beside["Ann"], beside["Finn"]) == ("1", "")
    day.withdraw("Finn", withdrawn=False)
    assert day.scores()["Ann"] == 2


def test_the_boards_of_an_annulled_match_count_for_no_player(make):
    day = TeamDay.of(make, count=6, kind="team_league")
    day.play(2)
    day.withdraw("Fir")
    table = results_by_board(day.snapshot, public=True)
    games = {record["player"].text: record["games"].value for record in table.records()}
    assert games["Ann Aspen"] == 1
    assert "Ann Fir" not in games
    assert "Fir withdrew with under half" in table.notes[-1]


@pytest.mark.parametrize("kind", ["swiss", "keizer", "go", "knockout", "round_robin", "cards"])
def test_someone_who_withdrew_before_playing_takes_no_place(make, kind):
    day = make(5, kind=kind)
    day.set_event(weekly=False)
    day.withdraw("Ann")
    assert "Ann" in [name for _place, name in day.places()]  # The starting list.
    day.pair()
    assert sorted(name for _place, name in day.places()) == ["Ben", "Cy", "Dan", "Eva"]


def test_a_no_show_who_is_withdrawn_takes_no_place_but_someone_who_played_keeps_theirs(make):
    day = make(6)
    day.pair()
    repairs.forfeit(day.section, day.by, 1, day.ids("Ann"), True)
    day.finish()
    day.withdraw("Dan", "Finn")  # One won by forfeit, and the other lost a game.
    assert sorted(name for _place, name in day.places()) == ["Ben", "Cy", "Dan", "Eva", "Finn"]


def test_a_players_list_of_games_adds_up_with_a_penalty_and_keeps_its_reason_private(make, client):
    day = make(4)
    day.play(2)
    entries.adjust_points(day.entry("Ann"), day.by, 2, Fraction(-1, 2), "Phone rang")
    entries.adjust_points(day.entry("Ann"), day.by, 3, Fraction(1), "Not yet")
    page = client.get(day.url("public_player", day.entry("Ann").id))
    assert [row[-1] for row in rows(page)] == ["1", "1", "−½"]
    assert rows(page)[-1][:2] == ["2", "Penalty"]
    assert "Points 1½" in text(page)
    assert "Phone rang" not in page.text


def test_a_teams_list_of_matches_has_the_game_points_of_the_one_in_play(make, client):
    day = TeamDay.of(make, team_rules={"primary": "GP"})
    day.pair()
    day.keys("Aspen", "1=")
    page = client.get(day.url("public_player", day.entry("Aspen").id))
    assert "Points 1½" in text(page)
    assert rows(page)[0][-1] == "1½"


def listed_as(client, day):
    """Under Events, and on the club's public page."""
    return text(client.get(reverse("events"))), text(client.get(url_of("public_club", day.event.club)))


def test_an_event_is_as_far_as_its_slowest_section(make, signed_in):
    top = make(4, planned_rounds=1)
    top.set_event(visibility="public")
    lower = Day(sections.add_section(top.event, top.by, "Minor", like=top.section), top.by)
    sections.add_section(top.event, top.by, "Empty", like=top.section)
    for name in ("Uma", "Vic", "Wes", "Xan"):
        lower.add(name)
    lower.set(planned_rounds=2)
    top.play()
    assert all("Minor has not started" in page for page in listed_as(signed_in, top))
    lower.pair()
    assert all("Round 1 of 2" in page for page in listed_as(signed_in, top))
    lower.finish()
    lower.play()
    events, club = listed_as(signed_in, top)
    assert "Finished" in events
    assert "Past" in club


def test_nothing_is_finished_while_a_game_is_postponed(make, signed_in, colleague):
    day = make(4, planned_rounds=1)
    day.set_event(visibility="public")
    day.pair()
    day.result("Ann", "postponed")
    day.finish()
    standings = text(signed_in.get(day.url("public_standings")))
    for page in (*listed_as(signed_in, day), standings, text(colleague("helper").get(day.url("desk")))):
        assert "1 game postponed" in page
        assert "Finished" not in page
    day.result("Ann", "1-0")
    assert "Finished" in text(signed_in.get(day.url("public_standings")))


def test_the_clubs_page_names_the_round_that_a_round_robin_has_reached(make, signed_in):
    day = make(6, kind="round_robin")
    day.set_event(visibility="public")
    day.play()
    assert all("Round 2 of 5" in page for page in listed_as(signed_in, day))


def test_a_director_is_told_before_a_withdrawal_that_it_would_annul_games(make, signed_in):
    day = make(6, kind="round_robin")
    day.play(2)
    day.wins("Ann")  # Her third of five games, against Cy.
    dialog = text(signed_in.get(day.url("withdraw")))
    assert "Ben Under half played" in dialog
    assert "Ann Under half played" not in dialog
    assert "so far stay" not in dialog
    pages = {name: text(signed_in.get(url_of("player", day.event, day.entry(name).id))) for name in ("Ann", "Ben")}
    assert [name for name, page in pages.items() if "count for nobody" in page] == ["Ben"]


def test_the_dialogs_for_a_no_show_and_a_move_warn_of_annulled_games_too(make, signed_in):
    day = make(6, kind="round_robin")
    sections.add_section(day.event, day.by, "Reserves")
    day.play(2)
    day.wins("Ann")
    no_show = text(signed_in.get(day.url("no_show", 3)))
    assert "Ben *" in no_show and "count for nobody" in no_show
    ann, ben = (text(signed_in.get(url_of("move_player", day.event, entry))) for entry in day.ids("Ann", "Ben"))
    assert "so far stay" in ann and "count for nobody" in ben

"""Figures and sentences from which something private could be worked out."""

import pytest

from tests.tournaments.club.stories import Life
from tests.tournaments.prizes.funds import offer, winners
from tests.tournaments.public.reading import cells, link, rows, text
from tests.tournaments.tables.reading import row_of, texts
from tournaments.actions import settings
from tournaments.domain.round_texts import reason_sentences
from tournaments.models import Club
from tournaments.people.entrant import Entrant
from tournaments.tables.knockout import bracket
from tournaments.tables.pairings import pairings_by_name
from tournaments.tables.schools import school_standings
from tournaments.tables.standings import standings_table

HIDDEN = Entrant("Quilla Secret", 1437, masked=True)


def why(client, day, name, **query):
    return text(client.get(day.url("public_why", *day.ids(name), **query)).text.partition('class="remarks"')[2])


def test_an_opponents_average_performance_and_rating_change_are_withheld_and_the_order_is_kept(make, client):
    day = make([Entrant("Ann", 1900), Entrant("Ben", 1800), HIDDEN, Entrant("Dan", 1200)], tiebreaks=["PTS", "ARO"])
    day.play()
    assert texts(standings_table(day.snapshot, public=True), "rank", "name", "ARO") == [
        ("1", "Ann", "…"),
        ("2", "Ben", "1200"),
        ("3", "Player 3", "1900"),
        ("4", "Dan", "1800"),
    ]
    assert row_of(standings_table(day.snapshot, public=False), "Ann")["ARO"].text == "1437"
    assert "Ahead of Ben on tie-breaks" in text(client.get(day.url("public_player", *day.ids("Ann"))))
    assert rows(client.get(day.url("public_standings", show="ratings")))[0][-3:] == ["…", "…", ""]
    for of in (1, "performance", "rating"):
        page = text(client.get(day.url("public_working", *day.ids("Ann"), of=of)))
        assert "Not public" in page
        assert "1437" not in page and "2237" not in page


def test_a_hidden_go_players_score_would_tell_their_grade(make):
    day = make([Entrant(name, grade=f"{n}k", masked=n == 4) for n, name in enumerate("ABCD", 1)], kind="go")
    day.play()
    table = standings_table(day.snapshot, public=True)
    opponent = day.snapshot.names[day.board("D").opposite(*day.ids("D")).entry]
    assert row_of(table, "Player 4")["OTHER_MMS"].text == row_of(table, opponent)["OTHER_SOS"].text == "…"
    assert row_of(pairings_by_name(day.snapshot, public=True), "Player 4")["points"].text == ""


def test_the_others_seeds_and_numbers_leave_no_gap_for_a_hidden_player(make):
    day = make([Entrant("Ann", 1900), HIDDEN, Entrant("Cy", 1400), Entrant("Dan", 1200)], kind="knockout")
    day.pair()
    table = bracket(day.snapshot, public=True)
    assert not [side.seed for box in table.boxes for side in box.sides if side.seed]
    day.set(tiebreaks=["PTS", "TPN"])
    assert set(texts(standings_table(day.snapshot, public=True), "TPN")) == {"…"}


def test_us_chess_tells_neither_a_hidden_childs_schoolmate_nor_a_rating_gap(make, client):
    ratings = {"Ann": 1500, "Ben": 1480, "Dan": 1400}
    field = [Entrant(name, rating, "Elm" if name == "Ann" else name) for name, rating in ratings.items()]
    day = make([*field, Entrant("Quilla", 1437, "Elm")], kind="uschess", keep_apart="club")
    day.pair()
    assert "kept apart" in why(client, day, "Ann") and "-point" in why(client, day, "Ann")
    day.edit("Quilla", masked=True)
    for name in (*ratings, "Quilla"):
        assert not [word for word in ("apart", "-point", "A rule", "rating") if word in why(client, day, name)]


@pytest.mark.parametrize("kind", ["swiss", "uschess", "keizer", "go", "esports"])
@pytest.mark.parametrize("players", [2, 4])
def test_a_personal_wish_to_keep_two_apart_is_not_published(make, client, kind, players):
    day = make(players, kind=kind)
    day.set_event(weekly=False)
    day.draft()
    pair = day.boards()[0]
    day.undo()
    settings.add_rule(day.section, day.by, "keep_apart", day.ids(*pair))
    day.pair()
    told = (reason_sentences(game.reasons, day.snapshot.names) for game in day.section.games.all())
    assert "apart" in str(list(told))
    for entry in day.snapshot.entries:
        assert "apart" not in why(client, day, entry.name)
    if players == 2:
        assert "A rule" not in why(client, day, "Ann")


def test_a_school_table_keeps_its_order_without_sums_or_a_school_that_only_a_hidden_child_makes_up(make):
    schools = {"Ann": "Oak", "Ben": "Oak", "Cy": "Elm", "Dan": "Elm", "Eva": "Ash", "Finn": "Ash"}
    field = [Entrant(name, 1500 - n, school, masked=name == "Ben") for n, (name, school) in enumerate(schools.items())]
    day = make(field, school_scores="club")
    day.play()
    assert texts(school_standings(day.snapshot, public=False), "name") == ["Oak", "Elm", "Ash"]
    table = school_standings(day.snapshot, public=True)
    assert texts(table, "name") == ["Name withheld", "Elm", "Ash"]
    assert [column.key for column in table.columns] == ["rank", "name", "counted"]
    assert "Oak" not in repr(table)


def test_the_second_prize_of_a_category_does_not_leave_the_first_to_a_hidden_player(make):
    field = [Entrant("Ann", 2000), HIDDEN, Entrant("Cy", 1300), Entrant("Dan", 1200)]
    day = make(field, planned_rounds=1, tiebreaks=["PTS", "TPN"])
    offer(day, "100\nUnder 1500: 50, 20", split="tiebreak")
    day.play()
    assert winners(day, "prize")["Cy"] == "2nd Under 1500"
    assert winners(day, "prize", public=True) == {"Ann": "1st place", "Player 2": "A prize", "Cy": "Under 1500"}


def test_a_game_against_a_hidden_member_does_not_move_a_public_club_rating(club, director, client):
    life = Life(club, director)
    life.game(("Ann", 1500), ("Ben", 1500))
    life.game(("Ann", 1500), HIDDEN)
    Club.objects.update(public_members=True)
    assert life.ratings()["Ann"] > 1520
    page = client.get(life.url("public_ratings"))
    assert rows(page)[0][1:3] == ["Ann", "1520?"]
    assert "withheld do not count" in text(page)


def test_a_rating_change_says_which_k_it_is_for_and_the_reader_can_pick_another(make, client):
    day = make(4)
    day.edit("Ann", birth=str(day.event.start.year - 12))
    day.play()
    assert "Expected rating change for K = 20+7.2" in text(client.get(day.url("public_player", *day.ids("Ann"))))
    page = client.get(day.url("public_standings", show="ratings"))
    assert rows(page)[0][-2:] == ["+7.2", "20"]
    assert "k=40" in page.text
    page = client.get(day.url("public_standings", show="ratings", k=40))
    assert rows(page)[0][-2:] == ["+14.4", "40"]
    assert "for K = 40 +14.4" in text(client.get(link(cells(page)[0][-2])))


@pytest.mark.parametrize("rule", ["keep_apart", "forbidden"])
def test_the_mention_of_a_rule_does_not_stand_beside_the_opponent_whom_it_ruled_out(make, client, rule):
    day = make(6, kind="uschess")
    settings.add_rule(day.section, day.by, rule, day.ids("Ann", "Dan"))
    assert ("Ann", "Eva") in day.pair()
    words = why(client, day, "Ann")
    assert "A rule that the director set" in words and "Ann has White" in words
    assert "Dan" not in words
    assert "Ann" not in why(client, day, "Dan")

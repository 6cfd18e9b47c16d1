"""Making an event and entering its players, also by those in a hurry."""

import re

import pytest
from django.urls import reverse

from tournaments.actions.club.clubs import setup_token
from tournaments.actions.sections import split_by_rating
from tournaments.addresses import url_of
from tournaments.models import Account, Club, Entry, Event

ONCE = "a" * 32


def create(client, club, text, **more):
    return client.post(url_of("new_event", club), {"name": "Blitz", "kind": "swiss", "text": text, **more}, follow=True)


def test_the_first_account_needs_the_printed_token_and_works_once(client, db):
    data = {"club": "Elm Street", "username": "Dana Reyes", "password": "correct horse battery"}
    assert client.post(reverse("set_up"), data).status_code == 403
    link = reverse("set_up", query={"token": setup_token()})
    assert "too short" in client.post(link, data | {"password": "elm"}).text
    assert client.post(link, data).status_code == 302
    client.logout()
    client.post(link, data | {"username": "Intruder"})
    assert [account.username for account in Account.objects.all()] == ["Dana Reyes"]
    assert Club.objects.get().slug == "elm-street"
    assert client.post(reverse("sign_in"), {"username": "dana reyes", "password": data["password"]}).status_code == 302


def test_a_paste_gives_names_ratings_and_clubs(signed_in, club):
    create(signed_in, club, "Ada Okafor 2104 Elm Street\r\nÉmile Moreau 2051\r\nSam Ward\r\n")
    entered = list(Entry.objects.order_by("arrival").values_list("name", "rating", "club"))
    assert entered == [("Ada Okafor", 2104, "Elm Street"), ("Émile Moreau", 2051, ""), ("Sam Ward", None, "")]


@pytest.mark.parametrize("text", ["Ann 1500\nBen 1400", "Ann 1500\nAnn 1500\nPlayers for Thursday:"])
def test_the_same_form_sent_twice_makes_one_event(signed_in, club, text):
    first, second = (create(signed_in, club, text, once=ONCE) for _time in range(2))
    assert Event.objects.count() == 1
    assert first.redirect_chain[-1] == second.redirect_chain[-1]


def test_a_player_sent_twice_is_entered_once_and_a_namesake_is_asked_about(make, signed_in):
    day = make(2)
    for _time in range(2):
        assert signed_in.post(day.url("players"), {"name": "Zed", "once": ONCE}).status_code == 302
    assert "Zed is already entered in Open" in signed_in.post(day.url("players"), {"name": "zed"}).text
    assert len(day.snapshot.entries) == 3
    signed_in.post(day.url("players"), {"name": "Zed", "namesake": "on"})
    assert len(day.snapshot.entries) == 4


@pytest.mark.parametrize(("text", "advice"), [("", "No players yet"), ("Ann", "One more player is needed")])
def test_an_event_with_too_few_players_says_what_to_do(signed_in, club, text, advice):
    page = create(signed_in, club, text).text
    assert advice in page
    assert "Pair round 1" not in page


def test_a_small_field_is_told_that_a_round_robin_suits_it(signed_in, club):
    assert "round robin" in create(signed_in, club, "Ann\nBen\nCy\nDan").text


@pytest.mark.parametrize(("rating", "complaint"), [("abc", "abc"), ("10450", "3500")])
def test_a_bad_rating_is_named_with_its_line_and_nothing_typed_is_lost(signed_in, club, rating, complaint):
    text = f"Ann Lee, 1500\nBen Roy, {rating}\nCy Fox, 1300"
    response = create(signed_in, club, text)
    [error] = response.context["form"].errors["text"]
    assert error.startswith("Line 2, Ben Roy") and complaint in error
    assert text in response.text and 'value="Blitz"' in response.text
    assert not Event.objects.exists()


def test_a_word_where_a_rating_is_due_is_asked_about(signed_in, club):
    assert "“abc” was read as part of the name" in create(signed_in, club, "Ann Lee 1500\nBen Roy abc").text
    assert not Entry.objects.exists()


def test_an_empty_paste_is_refused_in_words(make, signed_in):
    assert "at least one name" in signed_in.post(make(2).url("add_players"), {"text": " \n"}).text


def test_a_paste_that_repeats_people_goes_to_the_preview(make, signed_in):
    day = make(2)
    response = signed_in.post(day.url("add_players"), {"text": "Ann 1234\nZed 1000"})
    assert (response.status_code, response["Location"]) == (307, day.url("import_list"))
    assert len(day.snapshot.entries) == 2


def test_a_rating_correction_first_shows_what_it_would_change(make, signed_in):
    day = make(8)
    day.pair()
    address = url_of("player", day.event, day.entry("Hal").id)
    data = {
        "name": "Hal",
        "initial-name": "Hal",
        "rating": "2600",
        "initial-rating": "1850",
        "paid": "0",
        "initial-paid": "0",
    }
    assert "Round 1 would have been paired otherwise" in signed_in.post(address, data).text
    assert day.entry("Hal").rating == 1850
    signed_in.post(address, data | {"confirmed": ""})
    assert day.entry("Hal").rating == 2600


def test_a_new_event_shows_the_common_kinds_and_those_that_the_club_has_used(signed_in, club, make):
    def unfolded():
        return signed_in.get(url_of("new_event", club)).text.split("<details")[0]

    assert "Round robin" in unfolded()
    assert not any(word in unfolded() for word in ("Team", "season", "Go tournament"))
    make(0, kind="go")
    assert "Go tournament" in unfolded()


def test_a_move_is_offered_only_where_another_section_would_cure_the_warning(make, signed_in):
    day = make(8)
    split_by_rating(day.section, day.by, [1000])
    day.set(rating_under=day.entry("Ann").rating, max_byes=0)
    day.say("Ben", 1, "half")
    page = signed_in.get(day.url("players")).text
    assert page.count('class="warning-line"') == 2
    assert re.findall(r'(\w+)/move"', page) == day.ids("Ann")

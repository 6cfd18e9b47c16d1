"""A browser may send a form again long after it was filled in."""

from tests.tournaments.sign_ups.visitors import Phone, open_event
from tournaments.models import SignUp

PAGE = "k" * 32


def test_it_is_stored_once_although_the_form_no_longer_offers_byes(make):
    day = open_event(make, 6, planned_rounds=3)
    first = Phone.signing_up(day, "Zed", once=PAGE, byes=[2])
    day.play(2)
    assert Phone.signing_up(day, "Zed", once=PAGE, byes=[2]).link == first.link
    assert SignUp.objects.get().byes == [2]


def test_going_back_to_tick_a_bye_changes_the_one_sign_up(make):
    day = open_event(make, 6)
    first = Phone.signing_up(day, "Zed", once=PAGE)
    assert Phone.signing_up(day, "Zed", once=PAGE, byes=[3]).link == first.link
    assert SignUp.objects.get().byes == [3]


def test_a_stranger_who_types_the_same_details_neither_gets_the_link_nor_learns_of_it(make):
    day = open_event(make, 6)
    first = Phone.signing_up(day, "Zed", once=PAGE, email="zed@example.org")
    stranger = Phone.signing_up(day, "Zed", once="s" * 32, email="zed@example.org")
    assert stranger.link != first.link
    assert stranger.reads().replace(stranger.link, "") == first.reads().replace(first.link, "")

"""The date, the rounds and the time control of a new event."""

from datetime import date

from django.utils import timezone

from tournaments.addresses import url_of
from tournaments.models import Event, Section

TWO_SECTIONS = "Name,Rating,Section\nAnn Lee,1900,Open\nBen Cole,1200,Juniors"


def create(client, club, **typed):
    return client.post(url_of("new_event", club), {"name": "Friday", "kind": "swiss"} | typed)


def test_it_offers_today_and_the_time_control_of_the_last_event_of_its_kind(signed_in, club, make):
    assert "Without a time control, the games count as standard." in signed_in.get(url_of("new_event", club)).text
    make(4, time_control="90+30")
    make(4, time_control="3+2 blitz")
    make(4, kind="weekly", time_control="75+15")
    page = signed_in.get(url_of("new_event", club)).text
    assert f'value="{timezone.localdate()}"' in page
    assert 'value="3+2 blitz"' in page
    assert "Read as 3 minutes each, plus 2 seconds a move. It counts as blitz." in page


def test_what_is_typed_holds_for_every_section(signed_in, club):
    create(signed_in, club, text=TWO_SECTIONS, start="2027-03-06", planned_rounds="4", time_control="Rapid 15+10")
    assert Event.objects.get().start == date(2027, 3, 6)
    assert list(Section.objects.values_list("planned_rounds", "time_control")) == [(4, "Rapid 15+10")] * 2


def test_the_rounds_are_suggested_for_the_paste_and_the_kind(signed_in, club):
    def suggested(kind):
        text = "\n".join(f"Player {letter}" for letter in "ABCDEFGHIJK")
        return signed_in.post(url_of("suggested_rounds", club), {"kind": kind, "text": text}).text

    assert 'data-rounds="5">' in suggested("swiss")
    assert 'data-rounds="12">' in suggested("weekly")
    assert 'data-rounds="11" data-fixed' in suggested("round_robin")


def test_a_time_control_that_is_not_understood_is_asked_about(signed_in, club):
    asked = create(signed_in, club, time_control="hourglass")
    assert "Is this standard, rapid or blitz?" in asked.text
    assert 'name="pace" value="blitz"' in asked.text
    assert not Event.objects.exists()
    create(signed_in, club, time_control="hourglass", pace="blitz")
    assert Section.objects.get().time_control == "hourglass (blitz)"


def test_another_game_is_not_asked_about_its_clock(signed_in, club):
    create(signed_in, club, kind="go", time_control="45 min, 3 x 30 s byo-yomi")
    assert Section.objects.get().time_control == "45 min, 3 x 30 s byo-yomi"


def test_the_reading_is_shown_while_it_is_typed(signed_in, club):
    answer = signed_in.get(url_of("read_time_control", club, time_control="40/90, SD/30;d5"))
    assert "Read as 40 moves in 90 minutes + 30 minutes each, with a delay of 5 seconds." in answer.text

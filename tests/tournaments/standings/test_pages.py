from datetime import timedelta

from django.utils import timezone

from tests.tournaments.public.reading import cells, event_url, link, rows, text


def test_the_directors_pages_need_signing_in(make, client):
    day = make(4)
    for address in (day.url("standings"), day.url("share"), day.url("working", *day.ids("Ann"))):
        assert "sign-in" in client.get(address).url


def test_the_director_sees_real_names_in_the_table_and_the_working(make, signed_in):
    day = make(4)
    day.edit("Cy", masked=True)
    day.play(1)
    page = signed_in.get(day.url("standings"))
    assert "Cy" in [row[1] for row in rows(page)]
    assert rows(signed_in.get(link(cells(page)[0][3]))) == [["1", "Cy", "1"]]
    assert rows(signed_in.get(day.url("standings", show="crosstable")))[0][3] == "3w1"


def test_the_next_step_is_the_rounds_until_the_event_is_over(make, signed_in):
    day = make(4, planned_rounds=2)

    def next_step():
        [_before, button] = signed_in.get(day.url("standings")).text.partition("<aside")[2].split(" primary")
        return link(button)

    day.play(1)
    assert next_step() == day.url("desk")
    day.play(1)
    assert next_step() == day.url("sheet", "standings", "pdf", round=2)


def test_only_tied_players_can_be_ordered_by_hand(make, signed_in):
    day = make(4)
    day.play(2)
    html = signed_in.get(day.url("standings")).text
    offered = [entry.name for entry in day.snapshot.entries if day.url("order_by_hand", entry=entry.id) in html]
    assert offered == ["Ben", "Cy"]


def test_the_tab_polls_without_using_up_messages(make, signed_in):
    day = make(4)
    old = day.event.revision
    assert signed_in.get(day.url("standings", since=old)).status_code == 204
    signed_in.post(day.url("share"), {"announcement": "Quiet, please"})
    assert signed_in.get(day.url("standings", since=old)).status_code == 200
    assert "Undo" in text(signed_in.get(day.url("standings")))


def test_sharing_offers_the_link_the_code_and_the_snippet(make, signed_in, settings):
    day = make(4, name='A "quoted" Open')
    assert "Phones cannot reach this computer" in text(signed_in.get(day.url("share")))
    settings.PUBLIC_URL = "https://chess.example"
    page = signed_in.get(day.url("share"))
    assert f'value="https://chess.example{day.url("public_section")}"' in page.text
    assert '<img src="data:image/png' in page.text
    assert f'<iframe src="https://chess.example{day.url("public_embed")}" title="A &quot;quoted&quot; Open"' in text(
        page
    )
    day.set_event(visibility="private")
    assert "iframe" not in signed_in.get(day.url("share")).text


def test_a_countdown_runs_on_when_the_announcement_changes_until_it_is_stopped(make, signed_in):
    day = make(4)
    signed_in.post(day.url("share"), {"minutes": "50"})
    end = day.event.countdown_to
    assert timedelta(minutes=49) < end - timezone.now() <= timedelta(minutes=50)
    signed_in.post(day.url("share"), {"announcement": "Lunch at one"})
    hall = signed_in.get(event_url(day, "hall"))
    assert f'data-countdown="{int(end.timestamp())}"' in hall.text
    assert "Lunch at one" in text(hall)
    signed_in.post(day.url("share"), {"stop": "on"})
    assert (day.event.countdown_to, day.event.announcement) == (None, "Lunch at one")
    day.undo()
    assert day.event.countdown_to == end


def test_a_bad_countdown_keeps_what_was_typed(make, signed_in):
    day = make(4)
    reply = signed_in.post(day.url("share"), {"announcement": "Lunch at one", "minutes": "soon"})
    assert (reply.status_code, day.event.announcement) == (422, "")
    assert 'value="Lunch at one"' in reply.text

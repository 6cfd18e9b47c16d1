import re

import pytest

from tests.tournaments.public.reading import all_pages, event_pages, event_url, rows, text
from tournaments.access.report_links import report_path
from tournaments.actions import by_hand, events, settings, side_games
from tournaments.addresses import url_of
from tournaments.people.entrant import Entrant

HIDDEN = Entrant("Aardvark, Quilla", 2077, club="Secret School", title="WFM")


def test_a_draft_changes_nothing_on_any_public_page(make, client):
    day = make(8)
    day.play(1)
    addresses = [*all_pages(day), day.url("public_pairings", round=2), day.url("public_why", *day.ids("Ann"), round=2)]

    def everything():
        return [re.sub(r'data-since="[^"]+"', "", client.get(address).text) for address in addresses]

    before = everything()
    day.draft()
    assert everything() == before
    assert client.get(report_path(day.board("Ann").id)).status_code == 404


def test_a_private_event_exists_only_for_its_staff(make, client, director):
    day = make(4)
    day.pair()
    addresses = [*event_pages(day), report_path(day.board("Ann").id)]
    day.set_event(visibility="private")
    client.force_login(director)
    for address in addresses:
        page = client.get(address)
        assert page.status_code == 200
        assert "private" in page["Cache-Control"]
        assert page["X-Frame-Options"] == "DENY"
    client.logout()
    assert {client.get(address).status_code for address in addresses} == {404}
    assert client.get(day.url("public_standings", since=day.event.revision)).status_code == 404


def test_a_removed_event_is_gone(make, signed_in):
    day = make(4)
    day.pair()
    addresses = [*event_pages(day), report_path(day.board("Ann").id)]
    events.remove_event(day.event, day.by)
    assert {signed_in.get(address).status_code for address in addresses} == {404}


def test_an_unlisted_event_opens_by_its_link_alone(make, client):
    day = make(4)
    day.set_event(visibility="unlisted")
    assert client.get(day.url("public_section"))["X-Robots-Tag"] == "noindex"
    assert "Winter Open" not in client.get(url_of("public_club", day.event.club)).text


def test_a_masked_player_and_private_details_are_on_no_page(make, client):
    day = make(["Ann", HIDDEN, "Cy", "Dan", "Eva", "Finn"], tiebreaks=["PTS", "RTNG", "ARO", "TPR", "TPN"])
    day.set_event(reporting="confirm")
    day.edit(HIDDEN.name, masked=True)
    day.edit("Ann", birth="2013-05-17", email="ann@example.org", phone="555 0199", note="Owes for tea")
    day.play(2)
    day.pair()
    by_hand.swap_colours(day.section, day.by, 3, day.board(HIDDEN.name).id)
    side_games.add_side_game(day.section, day.by, 3, *day.ids("Ann", HIDDEN.name))
    addresses = {report_path(day.board(HIDDEN.name).id), *all_pages(day)}
    for entry in day.snapshot.entries:
        addresses |= {*event_pages(day, entry.name), *(day.url("public_why", entry.id, round=n) for n in (1, 2, 3))}
        addresses |= {day.url("public_working", entry.id, of=column) for column in range(5)}
    for address in addresses:
        page = client.get(address)
        html = re.sub(r'[0-9a-f]{32}|data-since="[^"]+"|/report/[^"]+', "", page.text)
        assert page.status_code == 200
        assert not re.search("Aardvark|Quilla|Secret|WFM|2013|example.org|555 0199|for tea", html), address
        # The average of one opponent is that opponent's rating, but here everyone has met two.
        assert "2077" not in html, address
    assert [row[0] for row in rows(client.get(day.url("public_pairings", show="names")))][-1:] == ["Player 2"]


@pytest.mark.parametrize("query", ["aard", "quilla", "secret"])
def test_no_search_finds_a_masked_player(make, client, query):
    day = make(["Ann", HIDDEN])
    assert "No player" not in text(client.get(event_url(day, "public_find", q=query)))
    day.edit(HIDDEN.name, masked=True)
    page = client.get(event_url(day, "public_find", q=query))
    assert "No player" in text(page)
    assert day.entry(HIDDEN.name).id not in page.text


def test_the_public_rating_change_does_not_tell_who_is_a_junior(make, signed_in):
    day = make(4)
    day.edit("Ann", birth=str(day.event.start.year - 12))
    day.play(1)
    [ann] = day.ids("Ann")
    assert "K = 20 times" in text(signed_in.get(day.url("public_working", ann, of="rating")))
    assert "K = 40 times" in text(signed_in.get(day.url("public_working", ann, of="rating", k=40)))
    assert "K = 40 times" in text(signed_in.get(day.url("working", ann, of="rating")))


def test_who_may_not_meet_is_not_told_in_public(make, client):
    day = make(4)
    settings.add_rule(day.section, day.by, "forbidden", day.ids("Ann", "Cy"))
    day.pair()
    words = text(client.get(day.url("public_why", *day.ids("Ann"))))
    assert "A rule that the director set" in words
    assert "Cy" not in words


def test_what_people_type_stays_text(make, client):
    nasty = "<img src=x>\"'%(x)s ENTRY"
    day = make(["Ann", Entrant(nasty, 2150, club=nasty), "Cy", "Dan"], name=nasty, time_control=nasty)
    day.set_event(announcement=nasty, venue=nasty, arbiters=nasty, board_names={"1": nasty})
    day.play(2)
    for address in [*all_pages(day), *event_pages(day, nasty), event_url(day, "public_find", q=nasty)]:
        assert "<img src=x>" not in client.get(address).text, address
    assert nasty in [row[1] for row in rows(client.get(day.url("public_standings")))]


def test_no_kept_page_or_file_outlives_a_mask_set_in_another_event_or_an_undo(make, client):
    day, other = (make(["Ann", HIDDEN], name=name) for name in ("Spring Open", "Summer Open"))
    day.pair()
    addresses = [day.url("public_pairings"), event_url(day, "hall"), day.url("public_file", "standings", "csv")]

    def named():
        return {HIDDEN.name in client.get(address).text for address in addresses}

    assert named() == {True}
    masking = other.edit(HIDDEN.name, masked=True)
    assert named() == {False}
    other.undo(masking)
    assert named() == {True}

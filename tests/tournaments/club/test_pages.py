import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.browser import PHONE, accessibility_faults, overflows
from tests.tournaments.club.stories import ago
from tests.tournaments.public.reading import rows, text
from tests.tournaments.sheets.paper import Pdf, need_pango
from tournaments.actions.club import clubs, members
from tournaments.actions.club.roster_import import import_members
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.models import LadderStep, Season
from tournaments.people.entrant import Entrant

SEASON, LADDER = "grand-prix", "the-ladder"


@pytest.fixture
def day(life):
    day = life.event([Entrant("Ann", 2200, email="ann@example.org"), "Ben", "Cy", '<b id="x">%(x)s'])
    day.play(2)
    life.season(day, best=1, attendance_points="1", rating_classes=[2150])
    life.challenge(life.ladder("Ann", "Ben", '<b id="x">%(x)s', idle_days=30), "Ben", "Ann")
    clubs.edit_club(life.club, life.by, {"public_members": True})
    return day


def shared_pages(life, prefix=""):
    ann = life.member("Ann").id
    return [
        life.url(prefix + "ratings"),
        *(life.url(prefix + "member", ann, show=show) for show in (None, "events", "opponents")),
        life.url(prefix + "season", SEASON),
        life.url(prefix + "season", SEASON, show="sections", category="under-2150"),
        life.url(prefix + "season_working", SEASON, ann),
        life.url(prefix + "ladder", LADDER),
    ]


def files(life, prefix=""):
    named = (("ratings_file",), ("season_file", SEASON), ("ladder_file", LADDER))
    return [life.url(prefix + route, *rest, "csv") for route, *rest in named]


def directors_pages(life):
    plain = ("members", "import_members", "seasons", "club_history")
    return [*map(life.url, plain), life.url("season_settings", SEASON)]


def dialogs(life, day):
    ann = life.member("Ann").id
    return [
        *map(life.url, ("add_member", "rating_settings", "new_ladder")),
        *(life.url(f"{verb}_member", ann) for verb in ("edit", "merge", "erase")),
        *(life.url(route, LADDER) for route in ("join_ladder", "move_on_ladder", "ladder_game")),
        life.url("correct_ladder_game", LADDER, LadderStep.objects.get(kind="game").id),
        url_of("repeat_event", day.event),
        day.url("add_members"),
        day.url("use_club_ratings"),
    ]


def test_directors_see_every_page_with_names_as_text_and_nobody_else_does(life, day, signed_in, colleague):
    helper, stranger = colleague("helper"), colleague("owner", of=clubs.club_at("other", "Other"))
    visitor = Client()
    private = [life.url("members_file"), life.url("member_data", life.member("Ann").id)]
    pages = [*shared_pages(life), *directors_pages(life), *dialogs(life, day)]
    for address in (*pages, *files(life), *private):
        response = signed_in.get(address)
        statuses = [response.status_code, *(each.get(address).status_code for each in (helper, stranger, visitor))]
        assert statuses == [200, 403, 404, 302], address
        assert address not in pages or '<b id="x">' not in response.text, address


def test_the_public_sees_no_private_detail_and_nothing_of_a_masked_member(life, day):
    visitor, ben = Client(), life.member("Ben")
    assert "Ben" in visitor.get(life.url("public_season", SEASON)).text
    members.edit_member(ben, life.by, {"masked": True})
    against = life.url("public_member", life.member("Ann").id, against=ben.id)
    for address in (*shared_pages(life, "public_"), *files(life, "public_"), against):
        response = visitor.get(address)
        assert response.status_code == 200, address
        assert not re.search(rf"\bBen\b|{ben.id}|example\.org|/manage/", response.text), address
    games = text(visitor.get(life.url("public_member", life.member("Ann").id)))
    assert games.count("Against ") == 1 and "Name withheld" in games, "only Cy's rating"
    members.edit_member(life.member("Cy"), life.by, {"masked": True})
    category = text(visitor.get(life.url("public_season", SEASON, category="under-2150")))
    assert "Name withheld" not in category and "are in no category" in category
    for address in (life.url("public_member", ben.id), life.url("public_season_working", SEASON, ben.id)):
        assert visitor.get(address).status_code == 404


def test_members_pages_are_public_only_if_the_club_chooses_and_only_from_public_events(life, day):
    visitor = Client()
    life.game("Ann", "Secret Sam").set_event(visibility="unlisted")
    assert visitor.get(life.url("public_member", life.member("Secret Sam").id)).status_code == 404
    assert not any("Secret Sam" in visitor.get(address).text for address in shared_pages(life, "public_"))
    assert "Club ratings" in visitor.get(life.url("public_club")).text
    clubs.edit_club(life.club, life.by, {"public_members": False})
    assert [visitor.get(address).status_code for address in shared_pages(life, "public_")] == [404] * 4 + [200] * 4
    assert "~members" not in visitor.get(life.url("public_season", SEASON)).text


def test_a_season_is_on_the_clubs_page_until_it_is_made_private_and_its_page_polls(life, day, signed_in):
    visitor, address = Client(), life.url("public_season", SEASON)
    assert "Grand Prix" in visitor.get(life.url("public_club")).text
    since = {"since": re.search('data-since="(.*?)"', visitor.get(address).text)[1]}
    assert visitor.get(address, since).status_code == 204
    form = {"name": "Grand Prix", "method": "score", "section": day.section_id}
    signed_in.post(life.url("season_settings", SEASON), form)
    assert visitor.get(address, since).status_code == 404
    assert "Grand Prix" not in visitor.get(life.url("public_club")).text


def test_a_members_page_has_the_arithmetic_the_events_and_the_score_against_each(life, day, signed_in):
    games, events, opponents = (signed_in.get(address) for address in shared_pages(life)[1:4])
    assert "2200 → 2214 Against 2100: 40 × (1 − 0.64) = +14.4" in text(games)
    assert "Attendance 100% 2 of 2 rounds" in text(games) and "<polyline" in games.text
    assert [row[:2] for row in rows(events)] == [["The Ladder", "0 / 1"], ["Week 1", "2 / 2"]]
    assert rows(opponents) == [["Ben", "+1 =0 −1", "1 / 2"], ["Cy", "+1 =0 −0", "1 / 1"]]


def test_the_season_prints_with_its_working(life, day, client):
    need_pango()
    sheet = Pdf(client.get(life.url("public_season_file", SEASON, "pdf", show="sections")))
    assert sheet.line_with("Ann") == "1 Ann 3 2 1" and "Each attendance adds 1." in sheet.text


def test_the_exported_roster_imports_unchanged_and_a_bad_file_is_refused(life, signed_in):
    details = {"sex": "w", "birth": "1990-02-03", "phone": "+44 20 5555", "email": "a@b.org", "federation": "ENG"}
    import_members(life.club, life.by, [Entrant("Okafor, Ada", expires=ago(0), **details), Entrant("Émile Roy")])
    address = life.url("import_members")
    exported = signed_in.get(life.url("members_file")).content
    assert (
        "0 new, 0 updated, 2 unchanged" in signed_in.post(address, {"file": SimpleUploadedFile("m.csv", exported)}).text
    )
    assert signed_in.post(address, {"file": SimpleUploadedFile("m.pdf", b"%PDF-1.4 \0")}).status_code == 422
    preview = signed_in.post(address, {"text": "Name;Rating\nTom Fox;1500\nBad Row;99999"})
    assert "1 new, 0 updated, 0 unchanged, 1 left out" in preview.text and life.club.members.count() == 2
    held = re.search('name="held" value="(.*?)"', preview.text)[1]
    assert "Added Tom Fox to the members." in signed_in.post(address, {"held": held, "accept": ""}, follow=True).text


def test_a_namesake_must_be_confirmed(life, signed_in):
    address = life.url("add_member")
    statuses = [
        signed_in.post(address, {"name": "Ann Lee", **more}).status_code for more in ({}, {}, {"namesake": "on"})
    ]
    assert (statuses, life.club.members.count()) == ([302, 422, 302], 2)


def test_a_season_with_a_mistake_is_not_made(life, signed_in):
    section = life.event(2).section_id
    mistakes = {
        "Give the points for first place": {"method": "place"},
        "Begin with first place": {"place_points": "5 8"},
        "whole number": {"rating_classes": "abc"},
        "The weight of Week 1": {f"weight_{section}": "-1"},
    }
    for said, wrong in mistakes.items():
        response = signed_in.post(life.url("new_season"), {"name": "S", "method": "score", "section": section} | wrong)
        assert response.status_code == 422 and said in response.text
    assert not Season.objects.exists()


def test_a_ladder_is_run_from_its_pages(life, signed_in):
    life.event(3)
    ann, ben, cy = (life.member(name).id for name in ("Ann", "Ben", "Cy"))

    def post(route, *rest, **form):
        page = signed_in.post(life.url(route, *rest), {"day": ago(0), **form}, follow=True)
        return " ".join(row[1] for row in rows(page))

    post("new_ladder", name="The Ladder", reach=2, club_rated="off", slide=1)
    assert post("join_ladder", LADDER, member=[ann, ben, cy]) == "Ann Ben Cy"
    assert post("ladder_game", LADDER, white=cy, black=ann, result="1-0") == "Cy Ann Ben"
    assert post("correct_ladder_game", LADDER, LadderStep.objects.get(kind="game").id, result="none") == "Ann Ben Cy"
    assert post("move_on_ladder", LADDER, player=ann) == "Ben Cy"
    signed_in.post(life.url("remove_ladder", LADDER))
    assert signed_in.get(life.url("ladder", LADDER)).url == life.url("seasons")


def test_merging_and_erasing_from_the_pages(life, signed_in):
    life.game("Ann", "Ben")
    life.game("Anne", "Cy")
    ann, anne = life.member("Ann").id, life.member("Anne").id
    assert "Merged Anne into Ann." in signed_in.post(life.url("merge_member", ann), {"other": anne}, follow=True).text
    assert signed_in.get(life.url("member", anne)).url == life.url("member", ann)
    assert signed_in.post(life.url("erase_member", ann)).status_code == 422
    page = signed_in.post(life.url("erase_member", ann), {"sure": "on"}, follow=True)
    assert [row[0] for row in rows(page)] == ["Ben", "Cy"] and "Undo" not in page.text
    assert "Ann" not in signed_in.get(life.url("club_history")).text


def test_a_first_event_offers_nothing_of_the_club_and_the_second_does(life, signed_in):
    first = life.event(4)
    assert not re.search("Choose members|club ratings", signed_in.get(first.url("players")).text)
    first.play()
    second = life.event(["Ann", "Eva"])
    assert len(re.findall("Choose members|Use club ratings", signed_in.get(second.url("players")).text)) == 2
    signed_in.post(second.url("add_members"), {"member": [life.member("Ben").id, life.member("Ann").id]})
    signed_in.post(second.url("use_club_ratings"))
    assert [(entry.name, entry.rating) for entry in second.snapshot.entries] == [
        ("Ann", 2214),
        ("Ben", 2164),
        ("Eva", 2150),
    ]


@pytest.mark.long
def test_no_page_asks_more_of_the_database_as_the_club_grows(life, day, signed_in):
    def counts():
        for address in (*shared_pages(life), *directors_pages(life)):
            signed_in.get(address)
            with CaptureQueriesContext(connection) as queries:
                signed_in.get(address)
            yield len(queries)

    small = list(counts())
    life.event(8).play()
    ledger.forget()
    assert list(counts()) == small


def test_every_page_fits_a_phone_and_passes_the_accessibility_checks(life, day, desk):
    page = desk(PHONE)
    public = shared_pages(life, "public_")
    for address in (public[1], life.url("ladder", LADDER), directors_pages(life)[-1]):
        page.goto(address)
        assert (overflows(page), accessibility_faults(page)) == (False, []), address


def test_a_long_roster_comes_in_pages_that_keep_the_search(life, signed_in):
    import_members(life.club, life.by, [Entrant("Ann"), *(Entrant(f"Player {n:03}") for n in range(101))])
    first = signed_in.get(life.url("members", q="play"))
    assert "1 to 100 of 101" in first.text and 'href="?q=play&amp;page=2"' in first.text
    assert [row[0] for row in rows(signed_in.get(life.url("members", q="play", page=2)))] == ["Player 100"]


def test_a_newcomer_on_a_public_ladder_has_a_page_and_a_private_pace_has_no_public_list(life, client):
    clubs.edit_club(life.club, life.by, {"public_members": True})
    life.game("Ann", "Ben").set_event(visibility="private")
    life.game("Cy", "Dan", time_control="5+3")
    assert [row[1] for row in rows(client.get(life.url("public_ratings")))] == ["Cy", "Dan"]
    life.ladder("Ann")
    assert "No games yet" in client.get(life.url("public_member", life.member("Ann").id)).text

"""Every way into the club asks the same matcher."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from tests.events import Day
from tests.tournaments.exchange.stories import exported
from tests.tournaments.public.reading import text
from tests.tournaments.sign_ups.visitors import Phone, approve, open_event
from tournaments.actions import events, teams
from tournaments.actions.club.clubs import club_at
from tournaments.addresses import url_of
from tournaments.models import Entry, Member, Section
from tournaments.people.doubts import open_doubts
from tournaments.people.entrant import Entrant
from tournaments.people.known import people


def paste(client, life, pasted, name="Pasted", kind="swiss", **more):
    reply = client.post(life.url("new_event"), {"name": name, "kind": kind, "text": pasted, **more}, follow=True)
    return Day(Section.objects.get(event__name=name), life.by), reply


def names(life):
    return [member.name for member in people(life.club_id)]


def elsewhere(life, *entrants):
    """A played event of another club."""
    day = Day(events.create_event(club_at("other", "Other"), life.by, "Away", "swiss", entrants), life.by)
    day.play()
    return day


def by_paste(client, life, name):
    return paste(client, life, f"{name}\nBen Roy")[0]


def by_upload(client, life, name):
    day = life.event([])
    upload = SimpleUploadedFile("list.csv", f'Name,Club\n"{name}",Elm\nBen Roy,Elm\n'.encode())
    client.post(day.url("import_list"), {"file": upload, "accept": "1"})
    return day


def by_typing(client, life, name):
    day = life.event(["Ben Roy"])
    client.post(day.url("players"), {"name": name})
    return day


def by_sign_up(client, life, name):
    day = open_event(life.event, ["Ben Roy"])
    Phone.signing_up(day, name)
    approve(client, day, sign_up=[day.event.sign_ups.get().id])
    return day


def by_team(client, life, name):
    return life.event(
        [Entrant("Elm", roster=(Entrant(name),)), Entrant("Oak", roster=(Entrant("Ben Roy"),))], kind="teams"
    )


def by_file(format_):
    def route(client, life, name):
        data = exported(elsewhere(life, Entrant(name), Entrant("Ben Roy")), format_)
        client.post(life.url("import_event"), {"file": SimpleUploadedFile("away", data)})
        return Day(Section.objects.get(event__club=life.club_id, event__name="Away"), life.by)

    return route


ROUTES = [by_paste, by_upload, by_typing, by_sign_up, by_team, by_file("trf"), by_file("archive")]
IDS = ["paste", "upload", "typing", "sign-up", "team", "trf", "archive"]


@pytest.mark.parametrize("route", ROUTES, ids=IDS)
def test_a_hidden_member_written_surname_first_is_that_member_and_stays_hidden(life, signed_in, client, route):
    life.event([Entrant("Dora Fifth", masked=True)])
    day = route(signed_in, life, "Fifth, Dora")
    assert names(life) == ["Ben Roy", "Dora Fifth"] and not open_doubts(life.club_id)
    assert "Fifth" in signed_in.get(day.url("players")).text
    assert "Fifth" not in client.get(day.url("public_standings")).text


@pytest.mark.parametrize("route", ROUTES, ids=IDS)
def test_a_doubt_is_someone_new_and_hidden_like_the_candidate(life, signed_in, client, route):
    life.event([Entrant("Dora Fifth", masked=True)])
    day = route(signed_in, life, "Fifth Dora")
    [doubt] = open_doubts(life.club_id)
    assert (doubt.member.name, doubt.candidates) == ("Fifth Dora", [life.member("Dora Fifth")])
    assert "Say who is who" in signed_in.get(day.url("players")).text
    if not day.snapshot.published:
        day.pair()
    assert "Fifth" not in client.get(day.url("public_standings")).text


def test_the_command_line_warns_of_a_doubt(life, tmp_path):
    life.event([Entrant("John Smith", 1900)])
    (tmp_path / "away.trf").write_bytes(exported(elsewhere(life, Entrant("Smith, John", 900), Entrant("Ben Roy"))))
    errors = io.StringIO()
    call_command("import_event", str(tmp_path / "away.trf"), club=life.club.slug, stdout=io.StringIO(), stderr=errors)
    assert "Smith, John may be John Smith" in errors.getvalue()
    assert names(life) == ["Ben Roy", "John Smith", "Smith, John"]


def test_two_namesakes_pasted_into_two_events_are_two_members(life, signed_in):
    pasted = "John Smith 1900 Harbour\nJohn Smith 1200 Elm Street"
    first = life.event([])
    signed_in.post(first.url("import_list"), {"text": pasted, "accept": "1"})
    second = life.event([])
    signed_in.post(second.url("import_list"), {"text": "\n".join(pasted.splitlines()[::-1]), "accept": "1"})
    careers = [sorted(member.entries.values_list("rating", flat=True)) for member in people(life.club_id)]
    assert sorted(careers) == [[1200, 1200], [1900, 1900]] and not open_doubts(life.club_id)


def test_a_child_is_not_joined_to_the_adult_of_his_name(life):
    life.event([Entrant("John Smith", 1900)])
    adult = life.member("John Smith")
    child = life.event([Entrant("John Smith", 900, birth="2012")]).entry("John Smith").member
    adult.refresh_from_db()
    assert child != adult and (adult.birth, child.birth) == ("", "2012")


def test_names_that_differ_in_their_vowel_marks_keep_their_own_phone_numbers(life):
    life.event([Entrant("सुनील जोशी", phone="111")])
    life.event([Entrant("सोनाली जोशी", phone="222")])
    assert sorted(member.phone for member in people(life.club_id)) == ["111", "222"]


def test_a_list_in_sections_is_matched_as_a_whole(life):
    life.event([Entrant("Sam Ward", club="Elm")])
    listed = [Entrant("Sam Ward", section="A"), Entrant("Sam Ward", club="Elm", section="B")]
    events.create_event(life.club, life.by, "Two", "swiss", listed)
    assert {e.section.name: e.member.entries.count() for e in Entry.objects.filter(section__event__name="Two")} == {
        "A": 1,
        "B": 2,
    }


def test_a_list_replaces_an_email_only_after_showing_it(life, signed_in):
    life.event([Entrant("Ada Okafor", email="old@example.org")])
    pasted = "Name,Email,Phone\nAda Okafor,new@example.org,555 0199"
    day, preview = paste(signed_in, life, pasted)
    assert "old@example.org → new@example.org" in text(preview)
    assert life.member("Ada Okafor").email == "old@example.org"
    signed_in.post(day.url("import_list"), {"text": pasted, "accept": "1"})
    assert life.member("Ada Okafor").email == "new@example.org"
    assert "new@example.org → third@example.org" in text(
        signed_in.post(life.url("import_members"), {"text": "Name,Email\nAda Okafor,third@example.org"})
    )


def test_where_there_is_no_preview_a_list_only_fills_gaps_in_the_contacts(life):
    life.event([Entrant("Ada Okafor", email="old@example.org")])
    life.event([Entrant("Elm", roster=(Entrant("Ada Okafor", email="new@example.org", phone="555"),))], kind="teams")
    assert (life.member("Ada Okafor").email, life.member("Ada Okafor").phone) == ("old@example.org", "555")


def test_someone_typed_in_twice_is_pointed_out_however_it_is_spelt(life, signed_in):
    day = life.event([Entrant("Jörg Müller")])
    assert "Jörg Müller is already entered" in signed_in.post(day.url("players"), {"name": "Mueller, Joerg"}).text
    signed_in.post(day.url("players"), {"name": "Mueller, Joerg", "namesake": "on"})
    assert len(day.snapshot.entries) == 2 and not open_doubts(life.club_id)


def test_a_team_is_not_given_a_player_whom_it_has_in_another_spelling(life):
    day = life.event([Entrant("Elm", roster=(Entrant("Dora Fifth"),))], kind="teams")
    teams.add_players(day.entry("Elm"), life.by, [Entrant("Fifth, Dora"), Entrant("Ben Roy")])
    assert names(life) == ["Ben Roy", "Dora Fifth"]


def test_newcomers_are_members_except_at_school_by_sign_up_or_where_the_event_says_so(life, signed_in):
    life.event(["Ann Old"])
    paste(signed_in, life, "Ann Old\nBen Club", "Club night")
    paste(signed_in, life, "Ann Old\nCy Cole", "Open", newcomers_are_guests="on")
    paste(signed_in, life, "Ann Old\nDi School", "Schools", kind="school")
    by_sign_up(signed_in, life, "Ed Form")
    guests = people(life.club_id).filter(status=Member.Status.GUEST)
    assert [guest.name for guest in guests] == ["Cy Cole", "Di School", "Ed Form"]


def test_a_title_moves_a_name_in_the_lists_but_never_a_stored_pairing_number(life, signed_in):
    day = life.event([Entrant("Dr. Weiß"), Entrant("Eva Berg"), Entrant("Zeller"), Entrant("Adler")])
    Entry.objects.filter(name="Dr. Weiß").update(sort_key="dr weiss")  # As the first release stored it.
    day.play()
    order = ["Adler", "Dr. Weiß", "Eva Berg", "Zeller"]
    assert [entry.name for entry in day.snapshot.entries] == order
    assert [entry.name for entry in day.snapshot.alphabetical] == ["Adler", "Eva Berg", "Dr. Weiß", "Zeller"]
    day.edit("Dr. Weiß", name="Dr. Weiß", club="Elm")
    signed_in.post(day.url("import_list"), {"text": "Name,Club\nDr. Weiß,Oak", "accept": "1"})
    assert [entry.name for entry in day.snapshot.entries] == order
    roster = signed_in.get(url_of("members", life.club)).text.partition('id="roster"')[2]
    assert re.findall("(Eva Berg|Dr. Weiß)</a>", roster) == ["Eva Berg", "Dr. Weiß"]


def test_a_corrected_name_moves_a_pairing_number_only_before_the_first_round(life, signed_in):
    day = life.event([Entrant("Dr. Weiß"), Entrant("Eva Berg"), Entrant("Ann Zeller"), Entrant("Cole")])
    day.edit("Ann Zeller", name="Zeller, Ann")
    assert [entry.name for entry in day.snapshot.entries] == ["Cole", "Eva Berg", "Dr. Weiß", "Zeller, Ann"]
    Entry.objects.filter(name="Dr. Weiß").update(sort_key="dr weiss")  # As the first release stored it.
    day.play()
    day.edit("Dr. Weiß", name="Dr. Weiss")
    signed_in.post(day.url("import_list"), {"text": "Name,Club\nAnn Zeller,Oak", "accept": "1"})
    assert [entry.name for entry in day.snapshot.entries] == ["Cole", "Dr. Weiss", "Eva Berg", "Ann Zeller"]

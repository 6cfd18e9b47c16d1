"""Namesakes in the club's lists, the roster's file, and members, guests and former members."""

import pytest

from tests.tournaments.erasure.traces import archive
from tests.tournaments.public.reading import text
from tournaments.actions.club import members
from tournaments.actions.erasure import erasing
from tournaments.actions.exchange.archive import Choice, import_archive
from tournaments.addresses import url_of
from tournaments.models import Member
from tournaments.people.descriptions import namesake_marks
from tournaments.people.entrant import Entrant
from tournaments.people.known import people

HARBOUR, ELM = "Harbour · 1900 · born 1999 · last in Week 1", "Elm Street · 1200 · last in Week 1"


@pytest.fixture
def smiths(life):
    return life.game(Entrant("John Smith", 1900, "Harbour", birth="1999"), Entrant("Smith, John", 1200, "Elm Street"))


def import_again(client, life, change):
    exported = client.get(life.url("members_file")).content.decode("utf-8-sig")
    return client.post(life.url("import_members"), {"text": change(exported), "accept": "1"}, follow=True)


def test_namesakes_are_told_apart_wherever_one_is_chosen(life, signed_in, smiths):
    coming, ladder = life.event([]), life.ladder("John Smith")
    members.add_member(life.club, life.by, {"name": "Ann"})
    pages = [
        life.url("members"),
        life.url("member_status"),
        life.url("merge_member", life.member("Ann").id),
        coming.url("add_members"),
    ]
    for address in pages:
        assert all(mark in text(signed_in.get(address)) for mark in (HARBOUR, ELM)), address
    assert ELM in text(signed_in.get(life.url("join_ladder", ladder.slug)))
    suggested = signed_in.get(life.url("suggest_players", section=coming.section_id, q="smi")).json()["players"]
    assert [each["about"] for each in suggested] == [f"Member · {HARBOUR}", f"Member · {ELM}"]


def test_namesakes_are_told_apart_in_the_clubs_tables_without_their_age(life, signed_in, smiths):
    ladder, season = life.ladder("John Smith", "Smith, John"), life.season(smiths)
    for address in (
        life.url("ratings"),
        life.url("ladder", ladder.slug),
        life.url("season", season.slug),
        life.url("ladder_game", ladder.slug),
    ):
        page = text(signed_in.get(address))
        assert "John Smith (Harbour)" in page and "Smith, John (Elm Street)" in page and "1999" not in page, address


def test_namesakes_of_whom_nothing_is_known_are_numbered(life):
    life.event([Entrant("Sam Ward"), Entrant("Sam Ward"), Entrant("Ann")])
    assert sorted(namesake_marks(people(life.club_id), brief=True).values()) == ["#1", "#2"]


def test_the_rosters_file_comes_back_to_the_right_namesake_and_corrects_a_spelling(life, signed_in):
    day = life.event([Entrant("Sam Ward"), Entrant("Sam Ward"), Entrant("Ann Lea")])
    second = people(life.club_id).filter(name="Sam Ward")[1]

    def edit(csv):
        head, *rows = csv.replace("Ann Lea", "Anne Lee").splitlines()
        rows = [row.replace("Sam Ward,", "Sam Ward,m") if second.id in row else row for row in rows]
        return "\n".join([head, *rows[::-1]])

    assert "0 added and 2 updated" in import_again(signed_in, life, edit).text
    assert people(life.club_id).get(sex="m") == second and day.entry("Anne Lee").member.name == "Anne Lee"


def test_a_row_copied_with_its_key_for_someone_new_is_someone_new(life, signed_in):
    life.event([Entrant("Ann Lee")])
    import_again(signed_in, life, lambda csv: csv + csv.splitlines()[1].replace("Ann Lee", "Ben Roy"))
    assert [(each.name, each.entries.count()) for each in people(life.club_id)] == [("Ann Lee", 1), ("Ben Roy", 0)]


def test_an_old_file_does_not_bring_an_erased_member_back(life, signed_in):
    life.event([Entrant("Zoe Quill"), Entrant("Ann Lee")])
    old = signed_in.get(life.url("members_file")).content.decode("utf-8-sig")
    erasing.erase_member(life.member("Zoe Quill"), life.by)
    assert "has been erased since" in signed_in.post(life.url("import_members"), {"text": old}).text
    import_again(signed_in, life, lambda _new: old)
    assert [each.name for each in people(life.club_id)] == ["Ann Lee"]


@pytest.fixture
def guest(life):
    life.game("Ann Lee", "Ben Roy")
    open_ = life.game("Ann Lee", ("Gus Stranger", 2400), "0-1")
    members.set_status(life.club, life.by, [life.member("Gus Stranger").id], Member.Status.GUEST)
    return open_


def test_lists_show_members_unless_asked(life, signed_in, guest):
    coming, ladder = life.event([]), life.ladder("Ann Lee")
    asked = {
        life.url("members"): "?status=guest",
        life.url("ratings"): "?everyone=1",
        coming.url("add_members"): "?everyone=1",
        life.url("join_ladder", ladder.slug): "?everyone=1",
    }
    for address, query in asked.items():
        page = signed_in.get(address).text
        assert "Ben Roy" in page and "Gus" not in page and query[1:] in page, address
        assert "Gus Stranger" in signed_in.get(address + query).text, address
    assert "Gus Stranger" in signed_in.get(life.url("members", q="gus")).text


def test_those_who_played_in_only_one_event_are_changed_together_and_it_can_be_undone(life, signed_in):
    life.game("Ann Lee", "Ben Roy")
    open_ = life.event(["Ann Lee", "Gus One", "Hal Two"])
    ticked = signed_in.get(life.url("member_status", only=open_.event.id)).context["ticked"]
    reply = signed_in.post(life.url("member_status"), {"member": list(ticked), "status": "guest"}, follow=True)
    assert "Made 2 people guests." in reply.text
    assert [each.name for each in people(life.club_id).filter(status="guest")] == ["Gus One", "Hal Two"]
    life.undo()
    assert not people(life.club_id).filter(status="guest")


def test_a_former_member_leaves_the_ladders_and_keeps_their_games(life, guest):
    ladder, ben = life.ladder("Ann Lee", "Ben Roy"), life.member("Ben Roy")
    members.set_status(life.club, life.by, [ben.id], Member.Status.FORMER)
    assert (life.order(ladder), life.ledger.game_counts[ben.id]) == ("Ann Lee", 1)


def test_the_rosters_file_carries_the_status(life, signed_in, guest):
    import_again(signed_in, life, lambda csv: csv.replace(",member,", ",Former,", 1))
    assert [each.status for each in people(life.club_id)] == ["former", "member", "guest"]
    signed_in.post(life.url("import_members"), {"text": "Gus Stranger", "accept": "1"})
    assert life.member("Gus Stranger").status == "member", "whoever is on the club's own list is a member"


def test_a_copy_of_an_event_is_no_other_event_for_those_who_played_only_there(life, signed_in):
    life.game("Ann Lee", "Bo Ek")
    day = life.game("Ann Lee", "Cy Cole")
    import_archive(life.club, archive(day), Choice.COPY)
    page = signed_in.get(life.url("member_status", only=day.event.id))
    assert page.context["ticked"] == {life.member("Cy Cole").id}


def test_the_preview_of_a_long_roster_shows_what_changes_and_nothing_else_changes(life, signed_in):
    life.event([*(Entrant(f"Player {number}") for number in range(210)), "GM Fan", "Yan Yu", "Zora Zed"])
    exported = signed_in.get(life.url("members_file")).content.decode("utf-8-sig")
    edited = exported.replace("Zora Zed", "Max Other").replace("Yan Yu,,", "Yan Yu,w,")
    shown = text(signed_in.post(life.url("import_members"), {"text": edited}))
    assert "0 new, 2 updated, 211 unchanged" in shown
    assert "Zora Zed → Max Other This renames a member" in shown and "Yan Yu Sex: w" in shown


def test_namesakes_in_one_team_carry_their_places_unless_that_would_name_a_hidden_one(life, signed_in, client):
    elm = Entrant("Elm", roster=(Entrant("Cy Po"), Entrant("Cy Po")))
    oak = Entrant("Oak", roster=(Entrant("Al Ek", masked=True), Entrant("Al Ek")))
    day = life.event([elm, oak], kind="teams")
    day.pair()
    desk = text(signed_in.get(day.url("desk"), follow=True))
    assert all(name in desk for name in ("Cy Po (#1)", "Cy Po (#2)", "Al Ek (#1)", "Al Ek (#2)"))
    assert "Without Cy Po (#2)" in text(signed_in.get(url_of("line_up", day.event, day.entry("Elm").id, 1)))
    client.logout()
    public = text(client.get(day.url("public_section"), follow=True))
    assert "Cy Po (#2)" in public and "Al Ek" in public and "Al Ek (" not in public


def test_the_history_says_which_namesake_is_meant(signed_in, smiths):
    smiths.withdraw("Smith, John")
    page = text(signed_in.get(smiths.url("history")))
    assert "Withdrew John Smith (Open, Elm Street, 1200)" in page

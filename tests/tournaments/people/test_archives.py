"""An event that travels between two sites on which the same people were entered separately."""

import json

import pytest

from tests.events import Day
from tests.tournaments.club.stories import Life
from tournaments.actions.club import members
from tournaments.actions.club.clubs import club_at
from tournaments.actions.erasure import erasing
from tournaments.actions.exchange.archive import Choice, import_archive
from tournaments.actions.people.doubts import answer_doubts
from tournaments.actions.people.splitting import split
from tournaments.actions.players.entries import remove_entry
from tournaments.exchange.archive import archive_of, read_archive, write_archive
from tournaments.people.doubts import open_doubts
from tournaments.people.entrant import NEW, Entrant
from tournaments.people.known import people


@pytest.fixture
def host(director):
    return Life(club_at("host", "Host"), director)


def carry(day, to, choice=None):
    event = import_archive(to.club, read_archive(write_archive(archive_of(day.event))), choice).event
    return Day(event.sections.get(), to.by)


def names(life):
    return [member.name for member in people(life.club_id)]


def test_a_member_of_both_sites_is_one_member_and_later_edits_reach_them(life, host):
    host.game(Entrant("Okafor, Ada", phone="555"), "Cy")
    day = life.game(Entrant("Ada Okafor", birth="1999"), "Ben")
    there = carry(day, host)
    day.edit("Ada Okafor", email="ada@example.org")
    carry(day, host, Choice.UPDATE)
    ada = host.member("Okafor, Ada")
    assert names(host) == ["Ben", "Cy", "Okafor, Ada"] and there.entry("Ada Okafor").member == ada
    assert (ada.phone, ada.birth, ada.email, host.ledger.game_counts[ada.id]) == ("555", "1999", "ada@example.org", 2)
    assert names(life) == ["Ada Okafor", "Ben"] and carry(there, life).entry("Ada Okafor").member == life.member(
        "Ada Okafor"
    )


def test_a_merge_and_an_answer_hold_when_the_archive_comes_again(life, host):
    host.event([Entrant("Li Wang", masked=True), Entrant("Bo Chen", masked=True)])
    day = life.game("Wang Li", "Chen Bo")
    carry(day, host)
    answer_doubts(
        host.club, host.by, {host.member("Wang Li").id: host.member("Li Wang").id, host.member("Chen Bo").id: NEW}
    )
    carry(day, host, Choice.UPDATE)
    assert names(host) == ["Bo Chen", "Chen Bo", "Li Wang"] and not open_doubts(host.club_id)
    assert not host.member("Chen Bo").masked


def test_an_old_archive_that_has_two_merged_members_in_one_section_keeps_them_two(life):
    day = life.event(["Ann Lee", "Anne Lee"])
    old = archive_of(day.event)
    remove_entry(day.entry("Anne Lee"), life.by)
    members.merge_members(life.member("Ann Lee"), life.member("Anne Lee"), life.by)
    import_archive(life.club, old, Choice.REPLACE)
    assert len({entry.member_id for entry in day.snapshot.entries}) == 2


def test_an_entry_that_was_split_off_travels_and_travels_on(life, host):
    host.event([Entrant("John Smith", birth="1980")])
    day = life.game(Entrant("John Smith", birth="1980"), "Ben")
    there = carry(day, host)
    split(day.event, life.member("John Smith"), life.by)
    carry(day, host, Choice.UPDATE)
    assert names(host).count("John Smith") == 2 and there.entry("John Smith").member.birth == ""
    assert read_archive(write_archive(archive_of(there.event)))


def test_an_erasure_reaches_the_member_whom_the_archives_was_joined_to(life, host):
    earlier = host.game(Entrant("Quill, Zoe", email="zq@example.org"), "Cy")
    day = life.game("Zoe Quill", "Ben")
    carry(day, host)
    erasing.erase_member(life.member("Zoe Quill"), life.by)
    carry(day, host, Choice.UPDATE)
    assert names(host) == ["Ben", "Cy"] and "Quill" not in write_archive(archive_of(earlier.event)).decode()


def test_the_members_of_an_archive_of_format_1_are_listed_without_their_titles(life, host):
    stored = json.loads(write_archive(archive_of(life.event([Entrant("Dr. Weiß"), Entrant("Eva Berg")]).event)))
    for row in (*stored["tables"]["member"], *stored["tables"]["entry"]):
        row["sort_key"] = row["sort_key"].replace("weiss", "dr weiss")
    event = import_archive(host.club, read_archive(json.dumps(stored | {"version": 1}).encode())).event
    assert [member.name for member in people(host.club_id)] == ["Eva Berg", "Dr. Weiß"]
    assert [entry.name for entry in Day(event.sections.get(), host.by).snapshot.entries] == ["Dr. Weiß", "Eva Berg"]

"""An erasure travels in an archive, and no archive undoes one."""

import json

import pytest

from tests.tournaments.erasure.traces import ZOE, archive, elsewhere, enter_and_undo, left, open_event, sign_up, zoe
from tests.tournaments.public.reading import text
from tournaments.actions import sign_ups
from tournaments.actions.club import members
from tournaments.actions.erasure.erasing import erase_member
from tournaments.actions.exchange.archive import AlreadyHere, Choice, import_archive
from tournaments.actions.people import splitting
from tournaments.domain.sign_ups.places import pending
from tournaments.exchange.archive import read_archive, write_archive
from tournaments.exchange.archive.upgrades import ADDED
from tournaments.history import describe_changes
from tournaments.models import Member, SignUp
from tournaments.people.entrant import Entrant
from tournaments.server import erased_ids


@pytest.fixture
def day(life):
    """Zoe has played in it, has been entered and taken back, and has a sign-up waiting."""
    day = open_event(life, ["Ann"])
    enter_and_undo(day, zoe("Quill, Zoe"))
    day.add("Zoe Quill", 1500)
    day.edit("Zoe Quill", note="Wheelchair", club="Riverside", **ZOE)
    day.play()
    sign_up(day, "Quill, Zoe", **ZOE)
    return day


def erased_archive(life, day):
    erase_member(life.member("Zoe Quill"), life.by)
    return archive(day)


def as_format_1(source):
    document = json.loads(write_archive(source)) | {"version": 1}
    for table, rows in document["tables"].items():
        for row in rows:
            for column in ("erased", *ADDED[2].get(table, ())):
                row.pop(column, None)
    return read_archive(json.dumps(document).encode())


@pytest.mark.parametrize("choice", list(Choice))
def test_an_archive_brings_an_erasure_to_everything_that_the_other_site_has(life, day, choice):
    brought = elsewhere(lambda: erased_archive(life, day))
    life.game("Zoe Quill", "Ben")
    ladder = life.ladder("Zoe Quill", "Ben")
    sign_up(open_event(life), "Zoe Quill", note="Only this site has it")
    import_archive(life.club, archive(day), Choice.COPY)
    if choice is Choice.REPLACE:
        day.add("Late Lou")
    assert str(import_archive(life.club, brought, choice).erased) == "2 members and 1 sign-up"
    assert (left(), life.order(ladder), SignUp.objects.count()) == ([], "Ben", 0)
    assert "Former member" not in [member.name for member in life.ledger.roster]
    assert (
        describe_changes([life.club.changes.latest("id")])[0].sentence == "Erased details as an imported archive asked."
    )


def test_an_archive_whose_only_news_is_an_erasure_says_so_and_offers_the_update(life, day, signed_in, tmp_path):
    brought = elsewhere(lambda: erased_archive(life, day))
    with pytest.raises(AlreadyHere, match="brings the erasure of 2 members and 1 sign-up"):
        import_archive(life.club, brought)
    file = tmp_path / "event.json"
    file.write_bytes(write_archive(brought))

    def send(**more):
        with file.open("rb") as opened:
            return text(signed_in.post(life.url("import_event"), {"file": opened, **more}))

    asked = send()
    assert "erases them here too" in asked and "Update the event" in asked and left()
    assert "Erased here too" in send(choice="update") and not left()


@pytest.mark.parametrize("written", [lambda source: source, as_format_1], ids=["format 2", "format 1"])
def test_a_site_that_never_knew_them_does_not_get_a_member_called_former_member(life, written):
    def run():
        day = open_event(life, [zoe(), "Ann"])
        sign_up(day, "Zoe Quill")
        return erased_archive(life, day)

    event = import_archive(life.club, written(elsewhere(run))).event
    assert ([member.name for member in life.ledger.roster], pending(event)) == (["Ann"], [])


def test_an_erasure_reaches_the_member_into_whom_the_archives_was_merged(life):
    def run():
        day = life.event([zoe("Quill, Zoe"), "Ann"])
        before = archive(day)
        erase_member(life.member("Quill, Zoe"), life.by)
        return before, archive(day)

    before, after = elsewhere(run)
    life.event([zoe()])
    import_archive(life.club, before)
    assert Member.ever.get(name="Quill, Zoe").merged_into == life.member("Zoe Quill")
    import_archive(life.club, after, Choice.UPDATE)
    assert left() == []


@pytest.mark.parametrize("choice", list(Choice))
def test_an_older_archive_brings_nothing_back(life, day, choice):
    older = archive(day)
    erase_member(life.member("Zoe Quill"), life.by)
    restored = import_archive(life.club, older, choice)
    assert (left(), pending(restored.event), any(restored.erased)) == ([], [], False)


def test_what_the_other_site_has_added_since_is_erased_as_it_arrives(life, day):
    def run():
        day.edit("Zoe Quill", note="Wheelchair, still")
        sign_up(day, "Dr. Zoe Quill", email=ZOE["email"])
        return archive(day)

    newer = elsewhere(run)
    erase_member(life.member("Zoe Quill"), life.by)
    import_archive(life.club, newer, Choice.UPDATE)
    assert left() == []


def test_someone_who_has_come_back_is_not_erased_again_by_an_old_archive(life, day):
    older = archive(day)
    erase_member(life.member("Zoe Quill"), life.by)
    again = sign_up(open_event(life), "Zoe Quill", **ZOE)
    import_archive(life.club, older, Choice.COPY)
    assert list(SignUp.objects.all()) == [again]


def test_declined_sign_ups_that_were_erased_go_from_copies_and_stay_gone(life, django_capture_on_commit_callbacks):
    day = open_event(life)
    row = sign_up(day, "Zoe Quill", **ZOE)
    older = archive(day)
    import_archive(life.club, older, Choice.COPY)
    sign_ups.close(day.event, day.by, [row.id], SignUp.Status.DECLINED)
    with django_capture_on_commit_callbacks(execute=True):
        sign_ups.erase_closed(day.event, day.by)
    assert (left(), erased_ids.read()) == ([], set(SignUp.ever.values_list("id", flat=True)))
    for choice in (Choice.COPY, Choice.REPLACE):
        import_archive(life.club, older, choice)
    assert left() == []


def join_to_another_row(life):
    """What the other site does when it knows her already, under an id of its own."""
    hers = life.member("Zoe Quill")
    members.add_member(life.club, life.by, {"name": "Quill, Zoe"})
    members.merge_members(life.member("Quill, Zoe"), hers, life.by)


def test_an_erasure_comes_from_a_site_that_knows_them_by_another_id(life):
    life.event([zoe()])
    day = life.event([zoe(), "Ann"])

    def run():
        join_to_another_row(life)
        erase_member(life.member("Quill, Zoe"), life.by)
        return archive(day)

    import_archive(life.club, elsewhere(run), Choice.UPDATE)
    assert left() == []


@pytest.mark.parametrize("choice", [Choice.UPDATE, Choice.COPY])
def test_a_site_that_knows_them_by_another_id_does_not_bring_them_back(life, day, choice):
    theirs = elsewhere(lambda: join_to_another_row(life) or archive(day))
    erase_member(life.member("Zoe Quill"), life.by)
    import_archive(life.club, theirs, choice)
    assert left() == []


def test_an_entry_that_the_other_site_found_to_be_a_namesakes_is_not_erased(life):
    life.event([zoe()])
    day = life.event([Entrant("Zoe Quill", 1500), "Ann"])
    theirs = elsewhere(lambda: splitting.split(day.event, life.member("Zoe Quill"), life.by) and archive(day))
    erase_member(life.member("Zoe Quill"), life.by)
    import_archive(life.club, theirs, Choice.UPDATE)
    assert (left(), day.entry("Zoe Quill").member.erased) == (["zoe", "quill"], False)

"""The file of erased ids outlives a restore."""

import pytest

from benchmarks.real.installation import Installation
from tests.tournaments.erasure.traces import ZOE, archive, elsewhere, left, open_event, sign_up, zoe
from tournaments.actions.club import members
from tournaments.actions.erasure.erasing import erase_after_restore, erase_member
from tournaments.actions.exchange.archive import import_archive
from tournaments.history import describe_changes
from tournaments.management.base import prepare_database
from tournaments.models import Member
from tournaments.server import erased_ids


@pytest.fixture
def erase(life, django_capture_on_commit_callbacks):
    def run(name="Zoe Quill"):
        with django_capture_on_commit_callbacks(execute=True):
            erase_member(life.member(name), life.by)

    return run


def test_a_database_from_before_an_erasure_is_erased_again_at_the_next_start(life, erase, tmp_path, capsys):
    life.game(zoe(), "Ann")
    ladder, row = life.ladder("Zoe Quill", "Ann"), sign_up(open_event(life), "Quill, Zoe", **ZOE)
    elsewhere(erase)
    assert set((tmp_path / "erased-ids").read_text().split()) == {life.member("Zoe Quill").id, row.id}
    prepare_database()
    assert "erased again: 1 member and 1 sign-up." in capsys.readouterr().err
    assert (left(), life.order(ladder)) == ([], "Ann")
    assert "Erased again" in describe_changes([life.club.changes.latest("id")])[0].sentence
    prepare_database()
    assert capsys.readouterr().err == ""


def test_a_merge_that_only_the_backup_has_does_not_widen_the_erasure(life, erase):
    life.event([zoe()])
    life.event(["Ann"])
    merge = members.merge_members(life.member("Ann"), life.member("Zoe Quill"), life.by)
    elsewhere(lambda: (life.undo(merge), erase()))
    erase_after_restore()
    assert list(Member.ever.filter(erased=False)) == [life.member("Ann")]


def test_an_archive_does_not_bring_back_someone_whom_the_restored_database_never_knew(life, erase):
    def run():
        day = open_event(life, [zoe(), "Ann"])
        sign_up(day, "Quill, Zoe", **ZOE)
        older = archive(day)
        erase()
        return older

    import_archive(life.club, elsewhere(run))
    assert (left(), [member.name for member in life.ledger.roster]) == ([], ["Ann"])


def test_a_start_adds_the_erasures_that_the_file_lacks_even_after_a_torn_line(life, tmp_path):
    life.event([zoe()])
    member = life.member("Zoe Quill")
    erase_member(member, life.by)
    (tmp_path / "erased-ids").write_bytes(b"0123abc\xff")
    assert (any(erase_after_restore()), erased_ids.read()) == (False, {member.id})


ERASE = """
from tournaments.actions.erasure.erasing import erase_member
from tournaments.actions.journal import Author
from tournaments.models import Member
member = Member.objects.order_by("name").last()
erase_member(member, Author())
print(member.name)
"""


@pytest.mark.long
def test_restoring_a_laptops_backup_erases_them_again_and_says_so(tmp_path):
    laptop = Installation(tmp_path / "data")
    laptop.seed(players=4, played=1)
    backup = laptop.run("backup", tmp_path).stdout.strip()
    name = laptop.run("shell", "--no-imports", "--command", ERASE).stdout.strip()
    restored = laptop.run("restore", backup)
    assert name and restored.returncode == 0 and "erased again: 1 member." in restored.stderr
    assert not [path for path in laptop.folder.glob("roundkeeper.sqlite3*") if name.encode() in path.read_bytes()]

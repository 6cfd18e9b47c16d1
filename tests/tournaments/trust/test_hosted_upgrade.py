"""A hosted site's dumps: the one before an upgrade, and the daily one that the manual gives."""

import os
import subprocess

import pytest

from benchmarks.real import postgres
from benchmarks.real.installation import CHECKOUT, Installation

MIGRATIONS = "SELECT name FROM django_migrations WHERE app = 'tournaments' ORDER BY name"


def test_an_upgrade_starts_only_once_a_dump_holds_the_old_database(cluster, tmp_path):
    site = Installation(tmp_path / "web", cluster.new_database(), PATH=str(tmp_path))
    assert site.run("migrate", "tournaments", "0001").returncode == 0
    refused = site.run("host", "--port", 0)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "pg_dump is not installed" in refused.stderr and "--no-backup" in refused.stderr
    assert site.query(MIGRATIONS) == [("0001_initial",)] and not list((site.folder / "backups").iterdir())

    site.environment["PATH"] = str(postgres.programs())
    with site.serving("--workers", 1):
        assert len(site.query(MIGRATIONS)) > 1
    [dump] = (site.folder / "backups").iterdir()
    assert dump.name == "upgrade-from-0001_initial.dump"
    back = Installation(tmp_path / "back", cluster.new_database(), PATH=str(tmp_path))
    subprocess.run([postgres.programs() / "pg_restore", "-d", back.database_url, "-1", dump], check=True)
    assert back.query(MIGRATIONS) == [("0001_initial",)]
    assert back.run("migrate", "--no-backup").returncode == 0
    assert back.query(MIGRATIONS) == site.query(MIGRATIONS)


@pytest.mark.skipif(os.name == "nt", reason="the manual's commands are for a POSIX shell")
@pytest.mark.parametrize(("status", "kept"), [(1, "yesterday"), (0, "today")])
def test_the_manuals_dump_replaces_yesterdays_only_when_it_succeeds(tmp_path, status, kept):
    manual = (CHECKOUT / "docs" / "server" / "hosting.md").read_text("utf-8")
    commands = manual.split("## Backups")[1].split("```")[1].removeprefix("sh")
    files = [tmp_path / "roundkeeper.dump", tmp_path / "secret-key"]
    for file in files:
        file.write_text("yesterday")
    subprocess.run(["sh", "-c", f"docker() {{ printf today; return {status}; }}; {commands}"], cwd=tmp_path)
    assert [file.read_text() for file in files] == [kept, kept]

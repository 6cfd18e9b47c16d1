"""What clubs stored with a release opens whole. The files here are frozen: never edit them or make them again."""

import csv
import gzip
import io
import json
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.real.installation import Installation
from tournaments.actions.exchange.events import import_file
from tournaments.actions.journal import Author
from tournaments.addresses import url_of
from tournaments.exchange.archive.layout import COLUMNS

HERE = Path(__file__).parent


def unpacked(name):
    return gzip.decompress((HERE / name).read_bytes())


def assert_as_then(rows, then, where):
    """A later release may add columns."""
    assert [{key: row[key] for key in old} for row, old in zip(rows, then, strict=True)] == then, where


def test_an_archive_of_format_1_opens_with_its_standings_and_its_history(club, signed_in):
    then = json.loads(unpacked("archive-1.expected.json.gz"))
    event, _warnings = import_file(club, Author(name="Dana"), unpacked("archive-1.json.gz"), "archive-1.json")
    sections = {section.slug: section for section in event.sections.all()}
    assert sections.keys() == then["standings"].keys()
    for slug, section in sections.items():
        rows = signed_in.get(url_of("sheet", section, "standings", "json")).json()["rows"]
        assert_as_then(rows, then["standings"][slug], slug)
        for page in ("desk", "players", "history"):
            assert signed_in.get(url_of(page, section)).status_code == 200
    counts = {model.__name__: model._base_manager.count() for model in COLUMNS}
    assert all(counts[table] >= count > 0 for table, count in then["rows"].items())


def test_the_demo_clubs_database_of_the_first_release_is_served_with_the_same_tables(tmp_path):
    (tmp_path / "roundkeeper.sqlite3").write_bytes(unpacked("demo-1.sqlite3.gz"))
    fetch = build_opener(ProxyHandler({})).open
    with Installation(tmp_path).serving() as server:
        for path, then in json.loads(unpacked("demo-1.expected.json.gz")).items():
            with fetch(f"http://127.0.0.1:{server.port}{path}") as reply:
                text = reply.read().decode("utf-8-sig")
            rows = json.loads(text)["rows"] if path.endswith(".json") else list(csv.DictReader(io.StringIO(text)))
            assert_as_then(rows, then, path)

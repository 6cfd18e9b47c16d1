"""The first release stored every list of FIDE's as the combined one. The upgrade names those of one rating."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.real.installation import Installation

# The file's name, the kind under which it was stored, and its kind after the upgrade.
LISTS = [
    ("standard_rating_list.zip", "fide", "fide_standard"),
    ("RAPID_RATING_LIST_xml.zip", "fide", "fide_rapid"),
    ("blitz_rating_list (1).zip", "fide", "fide_blitz"),
    ("blitz_nov26frl.txt", "fide", "fide_blitz"),
    ("players_list_foa.zip", "fide", "fide"),
    ("players_list for the blitz night.zip", "fide", "fide"),
    ("rapid_rating_list.csv", "national", "national"),
]
STORE = """INSERT INTO tournaments_ratinglist (id, club_id, filename, kind, state, players, percent, message, at)
    SELECT ?, min(id), ?, ?, 'ready', 1, 100, '', '2026-11-01 12:00:00' FROM tournaments_club"""


def test_the_upgrade_tells_fides_single_lists_by_their_file_names(tmp_path):
    file = tmp_path / "roundkeeper.sqlite3"
    file.write_bytes(gzip.decompress(Path(__file__).with_name("demo-1.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as database, database:
        database.executemany(STORE, [(number, name, kind) for number, (name, kind, _after) in enumerate(LISTS)])

    assert Installation(tmp_path).run("migrate").returncode == 0

    with closing(sqlite3.connect(file)) as database:
        kinds = dict(database.execute("SELECT filename, kind FROM tournaments_ratinglist"))
    assert kinds == {name: after for name, _kind, after in LISTS}

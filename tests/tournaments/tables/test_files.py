import csv
import io
import json
from fractions import Fraction

from python_calamine import CalamineWorkbook

from tournaments.actions.players.entries import adjust_points
from tournaments.actions.sections import add_section
from tournaments.addresses import url_of
from tournaments.tables import files
from tournaments.tables.crosstable import crosstable_table
from tournaments.tables.standings import standings_table
from tournaments.tables.workbook import event_workbook

FORMULAS = ["=1+1", "+Ben", "-Cy", '@Dan, "D"']


def read(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def test_text_that_starts_like_a_formula_stays_text_and_numbers_stay_numbers(make):
    day = make(FORMULAS, tiebreaks=["PTS"])
    day.play()
    adjust_points(day.entry(FORMULAS[3]), day.by, 1, Fraction(-1, 2), "Late")
    table = standings_table(day.snapshot, public=True)
    for content, delimiter in ((files.as_csv(table), ","), (files.as_text(table), "\t")):
        heading, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter)
        assert heading == ["Rank", "Name", "Rating", "Points"]
        assert [row[1] for row in rows] == [f"'{name}" for name in FORMULAS]
        assert [row[3] for row in rows] == ["1", "1", "0", "-0.5"]
    rows = read(event_workbook(day.event))["Standings"][1:5]
    assert [(row[1], row[3]) for row in rows] == list(zip(FORMULAS, [1, 1, 0, -0.5], strict=True))


def test_json_takes_a_crosstables_rounds_apart(make):
    day = make(2)
    day.pair()
    day.result("Ann", "h-h")
    whole = json.loads(files.as_json(crosstable_table(day.snapshot, public=True), event="Winter Open", section="Open"))
    game = {"text": "2w½", "opponent": 2, "colour": "white", "outcome": "draw", "points": 0.5, "total": 0.5}
    assert whole["rows"][0] == {"number": 1, "name": "Ann", "rating": 2200, "round_1": game, "points": 0.5, "rank": 1}


def test_the_workbook_has_every_published_round_and_a_lawful_tab_name_for_any_section(make, signed_in):
    day = make(6)
    day.play(2)
    day.draft()
    for name in ("Juniors [under 12]: group / one", "Juniors [under 12]: group / two"):
        add_section(day.event, day.by, name)
    tabs = read(signed_in.get(url_of("workbook", day.event)).content)
    assert list(tabs) == [
        *(f"Open {table}" for table in ("Standings", "Crosstable", "Pairings", "Entries")),
        "Juniors under 12 group Entries",
        "Juniors under 12 grou Entries 2",
    ]
    assert [row[0] for row in tabs["Open Pairings"][1:8]] == [1, 1, 1, 2, 2, 2, ""]

"""US Chess and the English Chess Federation."""

import io
import zipfile
from datetime import date

import pytest
from dbfread import DBF

from crosstable import Refusal
from tests.tournaments.exchange.stories import eventful, exported, side_game
from tournaments.actions.exchange.players import import_list
from tournaments.addresses import url_of
from tournaments.exchange.exports import FORMATS
from tournaments.exchange.lists import read_list
from tournaments.exchange.reports.common import surname_first
from tournaments.exchange.reports.ecf import rating_code
from tournaments.people.entrant import Entrant

US = {"us_affiliate": "A1234567", "us_chief": "12345678", "city": "Elmstead", "us_state": "VT", "us_zip": "05401"}
ECF = {
    **{"ecf_code": "ELM26", "ecf_officer": "Pat Lee", "ecf_officer_address": "pat@example.org"},
    **{"ecf_treasurer": "Sam Roy", "ecf_treasurer_address": "#1 Elm Road"},
}


def five(make, details, time_control, ids):
    """Round 1: Zoë beats Cy, Dan loses to Ben by forfeit, Eva has the bye. Round 2: Eva is away, the others draw."""
    names = ["Zoë van der Berg", "Boyd, Ben", "Cy Cole", "Dan Drew", "Eva Eng"]
    players = [Entrant(name, 2000 - 100 * n, national_id=ids[n]) for n, name in enumerate(names)]
    day = make(players, planned_rounds=2, time_control=time_control)
    day.set_event(start=date(2026, 3, 7), report_details=details)
    day.pair()
    day.result("Cy Cole", "1-0")
    day.result("Dan Drew", "0f-1f")
    day.say("Eva Eng", 2, "half")
    for white, _black in day.pair():
        day.result(white, "h-h")
    return day


def problems(day, format_):
    return [problem.text for problem in FORMATS[format_].problems(day.snapshot)]


def dbf_tables(day, folder):
    zipfile.ZipFile(io.BytesIO(exported(day, "uschess"))).extractall(folder)
    return [list(DBF(folder / f"T{letter}EXPORT.DBF", encoding="ascii")) for letter in "HSD"]


def test_the_us_chess_files_read_back_with_another_library(make, tmp_path):
    day = five(make, US, "G/60;d5", [f"1000000{n}" for n in range(5)])
    [event], [section], players = dbf_tables(day, tmp_path)
    assert [event[f"H_{name}"] for name in ("FORMAT", "NAME", "BEG_DATE", "AFF_ID", "TOT_SECT")] == [
        *("2C", "Winter Open", "20260307", "A1234567", "1")
    ]
    assert [section[f"S_{name}"] for name in ("R_SYSTEM", "TIMECTL", "TOT_RNDS", "LST_PAIR")] == [
        "D",
        "G/60;d5",
        "2",
        "5",
    ]
    assert [(row["D_NAME"], row["D_MEM_ID"], row["D_RND01"], row["D_RND02"]) for row in players] == [
        ("VAN DER BERG, ZOE", "10000000", "W3W", "D2B"),
        ("BOYD, BEN", "10000001", "X0", "D1W"),
        ("COLE, CY", "10000002", "L1B", "D4W"),
        ("DREW, DAN", "10000003", "F0", "D3B"),
        ("ENG, EVA", "10000004", "B0", "H0"),
    ]
    assert problems(day, "uschess") == []


def test_side_games_are_a_further_us_chess_section_padded_to_the_longest(make, tmp_path):
    _event, sections, players = dbf_tables(eventful(make), tmp_path)
    assert [(row["S_SEC_NAME"], row["S_R_SYSTEM"]) for row in sections] == [("Open", "R"), ("Side games Open", "R")]
    beside = [(row["D_NAME"], row["D_RND01"], row["D_RND02"]) for row in players if row["D_SEC_NUM"] == "2"]
    assert beside == [("IDA", "W2W", "U0"), ("OLUND, ZOE", "L1B", "U0")]


def test_what_us_chess_would_reject_is_listed(make):
    day = five(make, US | {"us_zip": ""}, "quite fast", ["10000000", "10000000", "123", "", "10000004"])
    day.result("Cy Cole", "h-0", 2)
    day.edit("Eva Eng", expires=date(2026, 2, 28))
    assert problems(day, "uschess") == [
        "The ZIP code is missing.",
        "The time control of Open is missing or was not understood. Write it like 90+30 or G/60;d5.",
        "Cy Cole – Dan Drew in round 2 needs a win or a draw as its result for rating.",
        "The national ID of Cy Cole is not a US Chess ID, which has eight digits.",
        "Dan Drew has no US Chess ID. It goes under National ID.",
        "The membership of Eva Eng ran out before the event ended.",
        "Boyd, Ben has the same ID as Zoë van der Berg.",
    ]


def test_the_ecf_file_has_the_played_games_and_their_players(make):
    day = five(make, ECF, "15+10", ["123456A", "100000", "", "100002A", "100003C"])
    day.edit("Cy Cole", club="Elm #2", birth="2011-05-02", sex="m")
    day.edit("Dan Drew", birth="2012-06-03")  # The ECF knows him by his code, so this is not sent.
    side_game(day, day.entry("Eva Eng"), day.entry("Cy Cole"), "0-1")
    assert exported(day, "ecf").decode().split("\r\n") == [
        *("#EVENT DETAILS", "#EVENT CODE=ELM26", "#SUBMISSION INDEX=1", "#EVENT NAME=Winter Open"),
        *("#EVENT DATE=07/03/2026", "#FINAL RESULT DATE=07/03/2026", "#RESULTS OFFICER=Pat Lee"),
        *("#RESULTS OFFICER ADDRESS=pat@example.org", "#TREASURER=Sam Roy", "#TREASURER ADDRESS=1 Elm Road"),
        *("#MINUTES FOR GAME=15", "#SECONDS PER MOVE=10", "#PLAYER LIST"),
        "#PIN=1#ECF CODE=123456A#NAME=van der Berg, Zoe",
        "#PIN=2#ECF CODE=100000H#NAME=Boyd, Ben",
        "#PIN=3#NAME=Cole, Cy#GENDER=M#DATE OF BIRTH=02/05/2011#CLUB NAME=Elm 2",
        "#PIN=4#ECF CODE=100002A#NAME=Drew, Dan",
        "#PIN=5#ECF CODE=100003C#NAME=Eng, Eva",
        *("#SECTION RESULTS=Open", "#WHITE ON=Unknown"),
        "#PIN1=1#SCORE=10#PIN2=3#ROUND=1#GAME DATE=07/03/2026#COLOUR=WHITE",
        "#PIN1=2#SCORE=55#PIN2=1#ROUND=2#GAME DATE=07/03/2026#COLOUR=WHITE",
        "#PIN1=3#SCORE=55#PIN2=4#ROUND=2#GAME DATE=07/03/2026#COLOUR=WHITE",
        *("#OTHER RESULTS=Side games", "#WHITE ON=Unknown"),
        "#PIN1=5#SCORE=01#PIN2=3#GAME DATE=07/03/2026#COLOUR=WHITE",
        *("#FINISH", ""),
    ]
    assert problems(day, "ecf") == []


def test_the_ecf_needs_a_sound_code_or_enough_to_know_a_newcomer(make):
    day = five(make, ECF, "40/90, SD/30", ["123456B", "100000", "", "100002A", ""])
    assert problems(day, "ecf") == [
        "The national ID of Zoë van der Berg is not an ECF code: six digits and their check letter.",
        "Cy Cole needs an ECF code under National ID or, if new, a club and a date of birth.",
    ]
    assert (
        "#MOVES FIRST SESSION=40\r\n#MINUTES FIRST SESSION=90\r\n#MINUTES REST OF GAME=30"
        in exported(day, "ecf").decode()
    )
    assert (rating_code("123456"), rating_code("123456a"), rating_code("12345")) == ("123456A", "123456A", "")


@pytest.mark.parametrize("format_", ["uschess", "ecf", "pgn", "trf-side-games"])
def test_with_nothing_to_report_the_answer_is_a_sentence(make, format_):
    with pytest.raises(Refusal, match=r"[Nn]o "):
        exported(make(4), format_)


def test_a_name_is_turned_round_only_where_it_has_no_comma():
    names = ["Mary Ann Lee", "Lee, Mary", "Cher", "John Roy Jr."]
    assert list(map(surname_first, names)) == ["Lee, Mary Ann", "Lee, Mary", "Cher", "Roy Jr., John"]


def test_no_us_chess_field_is_wider_than_dbase_allows(make, tmp_path):
    dbf_tables(five(make, US, "G/60;d5", [""] * 5), tmp_path)
    assert max(field.length for field in DBF(tmp_path / "THEXPORT.DBF").fields) == 254


@pytest.mark.parametrize(
    ("settings", "opens_on"), [({"kind": "uschess"}, "uschess"), ({"system": "uschess"}, "uschess"), ({}, "trf")]
)
def test_the_report_opens_on_the_federation_by_whose_rules_the_event_is_played(make, signed_in, settings, opens_on):
    assert signed_in.get(make(4, **settings).url("rating_reports")).context["format"] == opens_on


def test_a_lists_state_column_reaches_the_us_chess_file(make, signed_in, tmp_path):
    day = make(0, kind="uschess")
    reading = read_list("Name,Rating,State\nAnn Lee,1900,vt\nBen Roy,1800,New York\nCy Fox,1700,Bavaria\n")
    assert reading.clean
    import_list(day.section, day.by, reading, {})
    day.play()
    assert [player["D_STATE"] for player in dbf_tables(day, tmp_path)[2]] == ["VT", "NY", ""]
    assert 'name="state" value="VT"' in signed_in.get(url_of("player", day.event, day.entry("Ann Lee").id)).text
    chess = make(2)
    assert 'name="state"' not in signed_in.get(url_of("player", chess.event, chess.entry("Ben").id)).text

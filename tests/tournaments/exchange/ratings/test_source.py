import io
import random

import openpyxl
import pytest

from crosstable import Refusal, TooLarge
from tests.reference import CASES, needs_cases
from tests.tournaments.exchange.ratings.samples import FRONT, PEOPLE, line, text, xml, zipped
from tournaments.exchange.ratings import source
from tournaments.exchange.ratings.listed import ListedPlayer
from tournaments.exchange.ratings.source import RatingListFile

ADA = ListedPlayer("99000001", "", "Okafor, Ada", "NGR", "w", "WFM", 2104, 2050, None, "2001")
ADA_XML = {
    **{"fideid": 99000001, "name": "Okafor, Ada", "country": "NGR", "sex": "F", "title": "", "w_title": "WFM"},
    **{"rating": 2104, "rapid_rating": 2050, "blitz_rating": 0, "birthday": 2001, "flag": "w"},
}


@pytest.fixture
def read(tmp_path):
    def read_(content):
        (tmp_path / "list").write_bytes(content)
        read_.source = RatingListFile(tmp_path / "list", "list")
        return list(read_.source)

    return read_


def test_text_and_xml_give_the_same_player_packed_or_not(read):
    resaved = [PEOPLE.decode().encode(encoding) for encoding in ("utf-8-sig", "utf-16")]
    for content in (PEOPLE, zipped(PEOPLE), xml(ADA_XML), zipped(xml(ADA_XML), "list.xml"), *resaved):
        assert read(content)[0] == ADA


@pytest.mark.parametrize("other", ["LSI,FI,SI,SLI,NA", "IA,IO,FST,LSI,FI,SI,SLI", "IA,IO,FST,LSI,FI,SI,SLI,NA,DI"])
def test_titles_that_push_the_columns_right_leave_the_ratings_right(read, other):
    lines = [
        line(1, "Ann", 1736, 0, 1587, other=other),
        line(2, "Ben", 0, 1610, other=other),
        line(3, "Cy", title="WH"),
    ]
    for content in (text(*lines), text(*map(str.rstrip, lines))):
        found = [(each.standard, each.rapid, each.blitz, each.birth, each.title) for each in read(content)]
        assert found == [(1736, None, 1587, "1990", ""), (None, 1610, None, "1990", ""), (None, None, None, "1990", "")]


def test_a_name_padded_by_bytes_or_in_a_windows_code_page_is_read(read):
    by_bytes = line(1, "Müller, Jörg", 1736)[:70] + line(1, "", 1736)[72:]
    for content in (text(by_bytes), text(line(1, "Müller, Jörg", 1736)).decode().encode("cp1252")):
        assert [(each.name, each.federation, each.standard) for each in read(content)] == [
            ("Müller, Jörg", "ENG", 1736)
        ]


def test_a_list_of_one_rating_is_read_by_its_own_heading(read):
    content = f"{FRONT}NOV26 Gms K  B-day Flag\n{line(7, 'Ann')[:113]}1736  4   20 2011  wi\n"
    assert read(content.encode()) == [
        ListedPlayer("7", "", "Ann", "ENG", "m", "", 1736, None, None, "2011", inactive=1)
    ]


def test_lines_that_are_not_understood_are_counted_and_named(read):
    assert len(read(text(line(1, "Ann", 1736), line(2, "Ben", 9999), "rubbish", "", line(3, "Cy")))) == 2
    assert str(read.source.skipped).endswith("left out, starting with numbers 3 and 4.")


def test_xml_is_streamed_across_chunks(read):
    assert len(read(xml(*(ADA_XML | {"fideid": number} for number in range(1, 2001))))) == 2000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'<!DOCTYPE a [<!ENTITY x "y">]><playerslist>&x;</playerslist>', "XML entities"),
        (b"<html><body>Download</body></html>", "web page"),
        (b"<games/>", "not a FIDE rating list"),
        (xml(ADA_XML)[:-20], "cut short or damaged at line 2"),
        (b"<playerslist><player>" + b"<a/>" * 200_000, "not a FIDE rating list"),
        (zipped(PEOPLE)[:-30], "zip file is damaged"),
        (PEOPLE + b"9" * 5000, "far too long"),
        (b"%PDF-1.7", "PDF"),
        (b"Ann\nBen\n", "needs a row of headings"),
        (b"ID,Rating,Club\n1,1500,Elm\n2,1600,Oak\n", "at least Name and Rating"),
        (b"x" + PEOPLE, "heading is not that of"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_is_named(read, content, message):
    with pytest.raises(Refusal, match=message):
        read(content)


def test_the_limits_are_kept(read, monkeypatch):
    monkeypatch.setattr(source, "MAX_PLAYERS", 5)
    with pytest.raises(TooLarge, match="at most 5 players"):
        read(PEOPLE)
    monkeypatch.setattr(source, "MAX_GIGABYTES", 0)
    with pytest.raises(TooLarge, match="Unpacked"):
        read(zipped(PEOPLE))


def national_rows(count):
    return [
        ("ID", "Name", "Rating", "Club"),
        *((100000 + n, f"Roy, Ann {n}", 1000 + n % 999, "Elm") for n in range(count)),
    ]


def test_a_national_list_is_read_in_parts_under_one_heading(read):
    rows = national_rows(5200)
    rows[4000] = (1, "Bad, Rating", "abc", "Elm")
    players = read(("Ratings of March\n" + "\n".join(";".join(map(str, row)) for row in rows)).encode())
    assert (len(players), read.source.kind, read.source.skipped.first) == (5199, "national", [4002])
    assert players[-1] == ListedPlayer("", "105199", "Roy, Ann 5199", "", "", "", 1204, None, None, "", "Elm")


@pytest.mark.parametrize("count", [3, 10_600])
@pytest.mark.long
def test_a_national_workbook_may_be_longer_than_a_player_list(read, count):
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in national_rows(count):
        sheet.append(row)
    book.save(content)
    assert [player.national_id for player in read(content.getvalue())] == [str(100000 + n) for n in range(count)]


@needs_cases
def test_the_reference_list_loses_nobody(read):
    players = read((CASES / "lists" / "fide-list-layout.txt").read_bytes())
    assert (len(players), read.source.skipped.count) == (60, 0)
    assert players[0] == ListedPlayer("99000100", "", "", "ENG", "m", "", 1736, 1587, None, "")


@pytest.mark.parametrize("sample", [PEOPLE, zipped(PEOPLE), xml(ADA_XML, ADA_XML)], ids=["text", "zip", "xml"])
def test_a_seeded_fuzz_ends_only_in_players_or_a_refusal(read, sample):
    chance, outcomes = random.Random(3), set()
    for _trial in range(200):
        content = bytearray(sample)
        for _edit in range(chance.randint(1, 3)):
            start = chance.randrange(len(content))
            content[start : start + chance.choice([0, 1, 1, 1, 9])] = chance.randbytes(chance.choice([0, 1, 1, 1, 4]))
        try:
            outcomes.add(all(0 < (player.standard or 1) <= 3500 for player in read(bytes(content))))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}

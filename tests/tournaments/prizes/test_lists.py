import random
from datetime import date

import pytest

from crosstable import Refusal
from tournaments.domain.prizes.categories import read_eligibility
from tournaments.domain.prizes.lists import read_fund, write_fund
from tournaments.models import Entry, Member

START = date(2026, 3, 7)


def player(rating=None, grade="", **member):
    return Entry(rating=rating, grade=grade, member=Member(**member))


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [
        ("Under 1800", [player(1799), player(100)], [player(1800), player()]),
        ("U1200 or unrated", [player(1199), player()], [player(1200)]),
        ("Class B", [player(1600), player(1799)], [player(1599), player(1800)]),
        ("1600–1799", [player(1600), player(1799)], [player(1599), player(1800)]),
        ("Unrated", [player()], [player(900)]),
        (
            "Girls under 12",
            [player(sex="w", birth="2014-01-01")],
            [player(sex="w", birth="2013"), player(birth="2014")],
        ),
        ("Seniors 50+", [player(birth="1976-12-31")], [player(birth="1977"), player()]),
        ("Best woman", [player(sex="w")], [player(sex="m"), player()]),
        ("Grades K-3", [player(grade="K"), player(grade="3rd")], [player(grade="4"), player()]),
        ("Smith Cup (under 18)", [player(birth="2008")], [player(birth="2007")]),
        ("Best game (by hand)", [], [player(2000)]),
        ("Schools", [], [player(2000)]),
    ],
)
def test_a_lists_name_says_who_can_win_it(name, inside, outside):
    who = read_eligibility(name)
    assert [who.admits(each, START) for each in [*inside, *outside]] == [True] * len(inside) + [False] * len(outside)


def test_a_fund_is_read_as_a_flyer_has_it_and_written_back():
    lists, currency = read_fund("$600, $400 / 2x$62.50 + 3 trophies\n\n  Under 1800:  250 and a medal")
    assert [(each.cents, each.trophies) for each in lists] == [((60000, 40000, 6250, 6250), 3), ((25000,), 1)]
    assert write_fund(lists, currency) == "$600, $400, $62.50, $62.50, 3 trophies\nUnder 1800: $250, trophy"


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("€100,50", "€100.50"),
        ("100,50 €, 60,5 €", "€100.50, €60.50"),
        ("€200\nWomen: 2x12,50", "€200\nWomen: €12.50, €12.50"),
        ("200; 100,50", "200, 100.50"),
        ("€1.500,50 / €1.000", "€1500.50, €1000"),
        ("$1,500, $700", "$1500, $700"),
        ("100,50", "100, 50"),
        ("$100,50", "$100, $50"),
        ("€100,€50", "€100, €50"),
        ("€100,50,25", "€100, €50, €25"),
        ("€600,400", "€600, €400"),
        ("1st: 600", "600"),
        (
            "1st: $600 + trophy\n2nd place: $400\nThird prize: $200\n4th-5th: $50 each",
            "$600, $400, $200, $50, $50, trophy",
        ),
        ("1st €600, 2nd €100,50", "€600, €100.50"),
        ("1: 600\n2.: 400", "600, 400"),
        ("600, 400\n3rd: 200", "600, 400, 200"),
        ("1st U1800: 250\n1st: 600\nU1800 2nd: 130", "U1800: 250, 130\n600"),
        ("Smith Cup (50+): 1st: 20, 2nd: 10", "Smith Cup (50+): 20, 10"),
        ("1st-3rd: trophy", "3 trophies"),
        ("1st grade: trophy\nFirst Cup (50+): 20", "1st grade: trophy\nFirst Cup (50+): 20"),
    ],
)
def test_amounts_and_places_are_read_as_they_are_meant(typed, understood):
    assert write_fund(*read_fund(typed)) == understood


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2nd: 400", "in order from the 1st"),
        ("1st: 600\n1st: 400", "Line 2: Give the places in order"),
        ("1st: 400\n2nd: 600", "largest prize first"),
        ("1st: 600, 400", "one amount"),
        ("3rd-2nd: 5", "not a place"),
        ("100\nJuniors: 50", "Line 2: It is not clear who can win “Juniors”"),
        ("Schools under 12: 50", "not clear who can win"),
        ("1,500, 700", "largest prize first"),
        ("1,000", "not an amount"),
        ("-50", "not an amount"),
        ("Under 1800 250", "Put a colon"),
        ("1800-1600: 50", "Nobody can be within"),
        ("$100\nWomen: €50", "one currency"),
        ("U1800: 50\nUnder 1800: 20", "same players"),
        ("Women:", "no prize"),
        ("999x5", "at most"),
        ("9999 trophies", "at most"),
        ("2000000", "goes from"),
    ],
)
def test_what_cannot_be_understood_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_fund(text)


def test_any_text_is_refused_or_comes_back_the_same():
    words = (
        "100|62.50|0|2x|3 trophies|medal|,|, |:|: |\n| |-|+|(|)|$|u|1800|12|girls|grade |k|by hand|class a|²|٣|schools"
        "|€|1st|2nd|,50"
    )
    chance, read = random.Random(1), 0
    for _ in range(4000):
        text = "".join(chance.choices(words.split("|"), k=chance.randint(1, 7)))
        try:
            lists, currency = read_fund(text)
        except Refusal:
            continue
        assert read_fund(write_fund(lists, currency))[0] == lists, text
        read += bool(lists)
    assert read > 100

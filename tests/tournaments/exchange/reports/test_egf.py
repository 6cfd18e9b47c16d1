import re
from datetime import date

import pytest

from crosstable import Refusal
from tests.events import Day
from tests.tournaments.exchange.stories import exported, side_game
from tests.tournaments.exchange.test_commands import run
from tests.tournaments.public.reading import text
from tournaments.actions import by_hand, play_offs
from tournaments.actions.exchange.details import save_report_details
from tournaments.exchange.reports import egf
from tournaments.people.entrant import Entrant

DETAILS = {"city": "Lyon", "egf_country": "FR", "egf_class": "A", "egf_komi": "6.5", "egf_minutes": "75"}


def lines(day):
    return [" ".join(line.split()) for line in exported(day, "egf").decode("ascii").splitlines()]


def problems(day):
    return [problem.text for problem in egf.problems(day.snapshot)]


def test_the_formats_own_example(make):
    players = [
        Entrant("Ann Abel", grade="2d", club="69Ly"),
        Entrant("Le Roy, Ben", grade="1d", club="75Pa"),
        Entrant("Cy Cole", grade="1 dan", club="Berlin", federation="GER"),
    ]
    day = make(players, kind="go", name="Elm Open", planned_rounds=2, options={"bar": "2d", "most_stones": 0})
    day.set_event(start=date(2026, 3, 7), end=date(2026, 3, 8))
    save_report_details(day.event, day.by, DETAILS)
    for number, away, white in ((1, "Cy Cole", True), (2, "Le Roy, Ben", False)):
        day.say(away, number, "half")
        if (day.pair()[0][0] == "Ann Abel") != white:
            by_hand.swap_colours(day.section, day.by, number, day.board("Ann Abel").id)
        day.wins("Ann Abel")
    assert problems(day) == []
    assert lines(day)[:7] == [
        *("; CL[A]", "; EV[Elm Open]", "; PC[FR,Lyon]", "; DT[2026-03-07,2026-03-08]"),
        *("; HA[h9]", "; KM[6.5]", "; TM[75]"),
    ]
    assert lines(day)[7:] == [
        "1 Abel Ann 2d FR 69Ly 33 3+/w 2+/b",
        "2 Cole Cy 1d DE Berl 30 0= 1-/w",
        "3 Le_Roy Ben 1d FR 75Pa 30 1-/b 0=",
    ]


def test_handicaps_pins_byes_and_awkward_names(make):
    players = [
        Entrant("Moreau; Jr, Émile", grade="8k", national_id="12345678"),
        Entrant("Finn Fox", grade="12k", club="St. Ives"),
        Entrant("Gus Gray", grade="13k"),
    ]
    day = make(players, kind="go", name="Open [x]\N{EM DASH}", planned_rounds=2, options={"bar": "1d"})
    day.play()
    assert "; HA[h1]" in lines(day)
    assert lines(day)[-2:] == ["1 Moreau_Jr Emile 8k XX xxxx 23 2+/w3 |12345678", "2 Fox Finn 12k XX St.I 18 1-/b3"]
    assert all(line.count("]") == 1 for line in lines(day)[:-2])
    day.play()
    assert {tuple(line.split()[-2:]) for line in lines(day)[-2:]} == {("1-/b3", "0+"), ("0+", "1-/b4")}


def test_every_game_reads_the_same_from_both_sides(make):
    day = make([Entrant(f"Given Family{n}", grade=f"{1 + 2 * n}k") for n in range(11)], kind="go", planned_rounds=4)
    day.say("Given Family3", 2, "zero")
    day.play(3, seed=5)
    day.pair()
    day.result("Given Family0", "1f-0f")
    day.finish(1)
    rows = [line.split() for line in lines(day) if line[0] != ";"]
    assert [(row[0], len(row)) for row in rows] == [(str(place), 7 + 4) for place in range(1, 12)]
    games = [(row[0], index, cell) for row in rows for index, cell in enumerate(row[7:], 7) if cell[0] != "0"]
    assert len(games) == 2 * (4 * 5 - 1)
    for place, index, cell in games:
        opponent, rest = re.fullmatch(r"(\d+)([-+=]/[wb]\d)", cell).groups()
        assert rows[int(opponent) - 1][index] == place + rest.translate(str.maketrans("+-wb", "-+bw"))


def test_the_report_page_lists_what_the_database_would_miss(make, signed_in):
    players = [Entrant("Ann Abel", grade="2d", national_id="123"), Entrant("Ben"), Entrant("李 昌鎬", grade="9p")]
    day = make([*players, Entrant("Dan Dee", grade="1k", federation="FID")], kind="go", planned_rounds=1)
    day.play()
    signed_in.post(day.url("rating_reports", **{"for": "egf"}), DETAILS | {"egf_minutes": "60"})
    assert set(problems(day)) == {
        "Class A needs an adjusted time of at least 75 minutes.",
        "The national ID of Ann Abel is not an EGF PIN, which has eight digits.",
        "Ben needs a grade, such as 3k or 1d.",
        "Ben needs a family name and a given name.",
        "The name of 李 昌鎬 must be in Latin letters.",
        "No two-letter country is known for the federation of Dan Dee.",
    }
    page = text(signed_in.get(day.url("rating_reports")))
    assert "6 things to mend" in page
    assert "PGN" not in page
    assert "winter-open-egf.txt" in signed_in.get(day.url("export", "egf"))["Content-Disposition"]


@pytest.mark.parametrize(("kind", "why"), [("swiss", "not a McMahon tournament"), ("go", "No game has been played")])
def test_there_is_no_file_for_chess_or_before_a_game(make, kind, why):
    with pytest.raises(Refusal, match=why):
        exported(make(4, kind=kind), "egf")


@pytest.fixture
def four(make):
    day = make([Entrant(f"Given Family{n}", grade="1d") for n in range(4)], kind="go", planned_rounds=2)
    day.play(2)
    return day


def test_a_play_off_is_a_further_round_of_its_sections_file(four, signed_in):
    final = Day(play_offs.start_play_off(four.section, four.by, 2).section, four.by)
    [(white, _black)] = final.pair()
    assert any("has no result" in problem for problem in problems(four))
    final.wins(white)
    rows = [line.split() for line in lines(four) if line[0] != ";"]
    assert [row[-1] for row in rows] == ["2+/w", "1-/b", "0-", "0-"]
    assert {len(row) for row in rows} == {7 + 3}
    assert f"{rows[0][2]} {rows[0][1]}" == white
    assert "; EV[Winter Open]" in lines(four)
    assert lines(final) == lines(four)
    assert signed_in.get(final.url("rating_reports")).context["format"] == "egf"


def test_a_side_game_is_a_further_round_too(four):
    first, last = (four.entry(name) for _place, name in four.places()[::3])
    side_game(four, last, first)
    assert [line.split()[-1] for line in lines(four)[-4:]] == ["4-/b", "0-", "0-", "1+/w"]


def test_the_command_warns_of_what_the_database_would_miss(four, tmp_path):
    _out, warnings = run("export_event", four.url("public_section"), "--format", "egf", "--output", tmp_path / "go.txt")
    assert "Warning: The komi is missing." in warnings

from datetime import date
from fractions import Fraction

import pytest

from crosstable import Adjustment, Cell, Colour, Group, Outcome, Scoring
from crosstable.rules import baku
from crosstable.trf import read, write
from tests.crosstable.trf.samples import line, three_players, trf

HALF = Fraction(1, 2)


def scores(report):
    return [report.table.score(player) for player in report.table.players]


def test_a_plain_report_gives_its_games_and_no_warning():
    report = read(three_players("142 5", points=("1.5", "1.0", "1.5")))
    ann = report.table.players[0]
    assert ann.cells == (Cell(Outcome.WIN, 2, Colour.WHITE), Cell(Outcome.DRAW, 3, Colour.BLACK))
    assert (report.name, report.table.rounds, report.table.rounds_paired, report.warnings) == ("Club Open", 5, 2, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_make_no_difference(encoding, end):
    text = trf(line(1, "Müller, Jörg", "2 w 1"), line(2, "Weiß, René", "1 b 0"))
    assert read(text.replace("\n", end).encode(encoding)).table == read(text).table


def test_a_named_encoding_overrides_the_guess():
    data = trf(line(1, "Čech")).encode("cp1250")
    assert read(data, encoding="cp1250").table.players[0].name == "Čech"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Müller, Jörg", "Müller, Jörg".ljust(31)),
        ("Müller, Jörg", "Mu\u0308ller, Jo\u0308rg".ljust(35)),
        ("Wolfeschlegelsteinhausen, Hubert Blaine", "Wolfeschlegelsteinhausen, Hubert Blaine"),
    ],
    ids=["padded by bytes", "decomposed accents", "too long"],
)
def test_a_name_that_shifts_the_later_columns_is_still_read(name, written):
    shifted = line(1, "x" * 33, "2 w 1", rating="1901", points="1.0").replace("x" * 33, written)
    player = read(trf(shifted, line(2, "Ben", "1 b 0"))).table.players[0]
    assert (player.name, player.rating, player.cells[0].opponent) == (name, 1901, 2)


def test_an_indented_line_is_not_lost():
    assert len(read(trf(line(1, "Ann"), "  " + line(2, "Ben"))).table.players) == 2


def test_byes_after_the_last_paired_round_are_bookings():
    text = three_players(line(4, "Di", "", "", "0000 - H"), "240 F   5    1", "XXZ 2")
    table = read(text).table
    assert [player.booked for player in table.players] == [
        ((5, Cell(Outcome.FULL_BYE)),),
        ((3, Cell(Outcome.ZERO_BYE)),),
        (),
        ((3, Cell(Outcome.HALF_BYE)),),
    ]
    assert table.players[3].cells == (Cell(Outcome.ZERO_BYE),) * 2


@pytest.mark.parametrize("result", [" ", "?"])
def test_a_paired_game_without_a_result_is_pending(result):
    table = read(trf(line(1, "Ann", f"2 w {result}"), line(2, "Ben", f"1 b {result}"))).table
    assert table.players[0].cells == (Cell(Outcome.PENDING, 2, Colour.WHITE),)


@pytest.mark.parametrize(
    ("cell", "outcome"),
    [("0000 - +", Outcome.ALLOCATED_BYE), ("0000 - =", Outcome.HALF_BYE), ("0000 - -", Outcome.ZERO_BYE)],
)
def test_older_ways_of_writing_a_bye(cell, outcome):
    assert read(three_players(line(4, "Di", cell))).table.players[3].cells[0] == Cell(outcome)


def test_a_full_point_bye_in_an_odd_field_is_kept_but_doubted():
    report = read(trf(line(1, "Ann", "2 w 1"), line(2, "Ben", "1 b 0"), line(3, "Eva", "0000 - F")))
    assert report.table.players[2].cells == (Cell(Outcome.FULL_BYE),)
    [warning] = report.warnings
    assert "Eva" in warning and "round 1" in warning and "allocated bye" in warning


@pytest.mark.parametrize(
    "declared", ["162  W 3.0    D 1.0    P 2.0", "XXS W=3 D=1 PAB=2", "BBW  3.0\nBBD  1.0\nBBU  2.0"]
)
def test_every_way_of_declaring_the_scoring(declared):
    assert read(three_players(declared)).table.scoring == Scoring(win=3, draw=1, allocated_bye=2)


def test_undeclared_scoring_is_worked_out_from_the_totals():
    report = read(three_players(points=("4.0", "3.0", "4.0")))
    assert scores(report) == [4, 3, 4]
    assert "3 for a win" in report.warnings[0]


def test_points_that_no_cell_shows_become_byes_in_unmarked_rounds():
    report = read(three_players(line(4, "Di", "-", "0000 - Z", points="0.5"), points=("1.5", "1.0", "1.5")))
    assert [cell.outcome for cell in report.table.players[3].cells] == [Outcome.HALF_BYE, Outcome.ZERO_BYE]
    assert "Di" in report.warnings[0]


def test_a_total_that_nothing_explains_gives_way_to_the_results():
    report = read(three_players(points=("7.0", "1.0", "1.5")))
    assert scores(report)[0] == Fraction(3, 2)
    assert "The total is 7" in report.warnings[0]


@pytest.mark.parametrize("penalty", ["299          -0.5    2    1", "299        -0.5   2    1", "299   -0.5 2 1"])
def test_a_penalty_in_any_spacing(penalty):
    assert read(three_players(penalty)).table.players[0].adjustments == (Adjustment(2, -HALF),)


def test_abnormal_points_change_one_cell_or_the_scoring():
    table = read(three_players("299 D        0.25    2    3", "299 H         0.0")).table
    assert (table.players[2].cells[1].points, table.scoring.half_bye) == (Fraction(1, 4), 0)


@pytest.mark.parametrize(
    "declared",
    [
        "192 FIDE_DUTCH_2026_BAKU",
        "250       1.0   1   2    1    2\n250       0.5   3   3    1    2",
        "XXA    1  1.0  1.0  0.5\nXXA    2  1.0  1.0  0.5",
    ],
)
def test_every_way_of_declaring_acceleration(declared):
    assert read(three_players("142 5", declared)).table.rules.virtual_points == baku([1, 2], 5, Fraction(1))


def test_forbidden_pairs_keep_their_rounds():
    rules = read(three_players("260   3   4    2    3", "XXP 1 3")).table.rules
    assert rules.forbidden == (Group(players={2, 3}, first_round=3, last_round=4), Group(players={1, 3}))


def test_the_initial_colour_is_inferred_from_the_first_paired_player():
    text = trf(line(1, "Ann", "0000 - Z"), line(2, "Ben", "3 b 1"), line(3, "Cy", "2 w 0"))
    assert read(text).table.rules.initial_colour is Colour.BLACK
    assert read(text + "152 W").table.rules.initial_colour is Colour.WHITE


def test_only_the_type_makes_a_round_robin():
    assert not read(three_players()).table.round_robin
    assert read(three_players("092 Individual: Round Robin")).table.round_robin
    assert read(three_players("192 BERGER_ROUNDROBIN")).table.round_robin


@pytest.mark.parametrize("record", ["202 BH/C1, SB", "212 PTS,BH/C1,SB"])
def test_the_tie_break_order_includes_points(record):
    assert read(three_players(record)).tiebreaks == ("PTS", "BH/C1", "SB")


@pytest.mark.parametrize("text", ["2020/05/29", "29. 05. 2020", "May 29, 2020", "20.05.29", "05/29/2020"])
def test_dates_are_read_leniently(text):
    assert read(three_players(f"042 {text}")).start == date(2020, 5, 29)


@pytest.mark.parametrize(
    ("header", "written", "days"),
    [
        ((), "26/09/01  26/09/41  26/09/15", (1, None, 15)),
        (("042 2026/09/01", "052 2026/09/15"), "26/09/01  26/09/41  26/09/15", (1, None, 15)),
        (("042 2026/09/01",), "01.09.26  08.09.26  15.09.26", (1, 8, 15)),
        (("042 2026/09/01", "052 2026/09/08"), "01.09.26  08.09.26  15.09.26", (1, 8, 15)),
        (("042 2026/09/01", "052 2026/09/08"), "09/01/26  09/02/26  09/08/26", (1, 2, 8)),
        (("042 2026/09/01", "052 2026/09/08"), "26.01.09  26.02.09  26.08.09", (1, 2, 8)),
    ],
)
def test_round_dates_keep_their_day_and_year_despite_damage_and_through_an_export(header, written, days):
    report = read(three_players(*header, "132".ljust(91) + written))
    assert report.round_dates == tuple(day and date(2026, 9, day) for day in days)
    assert read(write(report)).round_dates == report.round_dates


def test_an_unreadable_date_is_only_a_warning():
    report = read(three_players("042 soon"))
    assert report.start is None and "soon" in report.warnings[0]


def test_old_titles_and_partial_birth_dates():
    player = read(trf(line(1, "Ann", title="wf", birth="1987/00/00"))).table.players[0]
    assert (player.title, player.birth) == ("WFM", "1987")


def test_one_stray_team_does_not_make_a_team_event():
    rooks, pawns = f"013 {'Rooks':32}   1    2", f"013 {'Pawns':32}   3"
    assert not read(three_players(rooks)).team_event
    assert read(three_players(rooks, pawns)).team_event


def test_rank_order_follows_the_lines():
    assert read(trf("XXC rank", line(2, "Ben"), line(1, "Ann"))).pairing_order == (2, 1)

"""A bridge evening."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from crosstable import Refusal
from tournaments.tables.crosstable import crosstable_table
from tournaments.tables.pairings import pairings_table

TEAMS = ["Aces", "Kings", "Queens", "Jacks", "Tens"]


@pytest.fixture
def day(make):
    """Aces meet Queens and Kings meet Jacks, while Tens have the bye."""
    day = make(TEAMS, kind="bridge", planned_rounds=3, options={"bridge_start": "seeded"})
    day.pair()
    return day


def texts(table, key):
    return [cell.text.replace("\xa0", " ") for cell in table.column(key)]


def test_imps_typed_at_the_desk_become_victory_points_and_the_next_round_follows_them(transactional_db, day, desk):
    page = desk()
    page.goto(day.url("desk"))
    for table, imps, won in ((1, (20, 30), "6.01–13.99"), (2, (45, 5), "20.00–0.00")):
        row = page.locator(f'tr[data-board="{table}"]')
        row.get_by_role("button", name="Enter score").click()
        expect(page.locator("dialog[open] h2")).to_have_text("IMPs")
        page.keyboard.type("{}-{}\n".format(*imps))
        expect(row).to_contain_text(won)
    page.get_by_role("button", name="Pair round 2").click()
    expect(page.locator('tr[data-board="1"]')).to_contain_text("Queens")
    assert day.boards(2) == [("Kings", "Queens"), ("Tens", "Aces")]
    page.goto(day.url("public_standings"))
    expect(page.locator("tbody td.points")).to_have_text(["20.00", "13.99", "12.00", "6.01", "0.00"])


def test_the_tables_have_victory_points_and_follow_a_correction_or_another_length_of_match(day):
    day.result("Aces", "1-0:30-20")
    day.result("Kings", "0f-1f")
    assert texts(pairings_table(day.snapshot, public=True), "victory_points") == ["13.99–6.01", "", ""]
    chart = crosstable_table(day.snapshot, public=True)
    assert texts(chart, "round_1") == ["4: 13.99", "5: 12.00F", "bye 12", "1: 6.01", "2: 0.00F"]
    assert texts(chart, "figure") == ["13.99", "12.00", "12.00", "6.01", "0.00"]
    day.set(options={"bridge_start": "seeded", "bridge_boards": 16})
    assert day.scores()["Aces"] == Fraction("12.80")
    day.result("Aces", "h-h:30-30")
    assert day.scores()["Aces"] == 10
    day.undo()
    assert day.scores()["Aces"] == Fraction("12.80")


def test_the_bye_is_set_under_points_and_the_result_is_always_imps(day, signed_in):
    form = {"allocated_bye": "13", "forfeit_win": "12", "forfeit_loss": "0", "missed_rounds": "zero_bye", "win": "1"}
    assert signed_in.post(day.url("settings", group="points"), form).status_code == 302
    assert (day.scores()["Tens"], day.snapshot.scoring.win) == (13, 20)
    with pytest.raises(Refusal, match="scored in IMPs"):
        day.set(result_format="best_of_3")
    with pytest.raises(Refusal, match="Enter the score"):
        day.result("Aces", "1-0")


def test_choosing_the_system_brings_its_scoring_and_leaving_it_takes_that_away(make):
    day = make(4)
    day.set(system="bridge")
    section = day.section
    assert (section.result_format, section.colours, section.tiebreaks[0]) == ("points", False, "OTHER_VP")
    day.set(system="match")
    assert (day.snapshot.scoring.win, day.section.tiebreaks[0]) == (1, "PTS")


def test_a_small_field_is_not_offered_a_round_robin_without_victory_points(make, signed_in):
    assert "Make it a round robin" not in signed_in.get(make(TEAMS, kind="bridge").url("players")).text

"""Smaller troubles, mended from the pages."""

import re

from playwright.sync_api import expect

from tournaments.actions import sections


def opponent(day, name):
    return day.snapshot.by_id[day.board(name).opposite(day.entry(name).id).entry].name


def test_when_those_present_have_all_met_the_rule_is_named_and_a_rematch_offered(make, at):
    day = make(4, planned_rounds=12)
    day.play(3)
    hands = at(day.url("desk"))
    hands.submit("Pair round 4")
    hands.sees("cannot be paired by the rules")
    expect(hands.page.locator("main .notice.attention")).to_contain_text(re.compile(r"Ann.*C1", re.DOTALL))
    hands.submit("Allow a rematch after 2 rounds")
    assert {frozenset(board) for board in day.boards(4)} == {frozenset(board) for board in day.boards(1)}


def test_a_withdrawal_during_a_round_leads_on_to_the_smallest_repair(make, at):
    day = make(9)
    day.pair()
    hands = at(day.url("players"))
    hands.submit("Withdraw Eva")
    hands.sees("The smallest change")
    hands.submit("Apply this change")
    assert opponent(day, "Ann") == "Ida"


def test_tie_breaks_are_reordered_with_a_preview_before_saving(make, at):
    day = make(8)
    day.play(3, seed=4)
    hands = at(day.url("tiebreaks"))
    hands.click("US Chess")
    expect(hands.page.locator("thead abbr")).to_have_count(5)
    hands.click("Move Solkoff up")
    expect(hands.page.locator("#editor li").nth(1)).to_contain_text("Solkoff")
    hands.choose("Add a tie-break", "Koya")
    hands.sees("meant for round robins")
    assert day.section.tiebreaks[1] == "BH/C1"
    hands.submit("Save")
    assert day.section.tiebreaks[1:3] == ["OTHER_SOLKOFF", "OTHER_MODMEDIAN"]


def test_two_schedules_are_merged_from_the_settings(make, at):
    day = make(12)
    sections.split_by_rating(day.section, day.by, [1900])
    hands = at(day.url("settings", group="sections"))
    hands.click("Merge", hands.page.locator(".list > div", has_text="Under 1900"))
    hands.submit("Merge")
    assert len(day.snapshot.entries) == 12

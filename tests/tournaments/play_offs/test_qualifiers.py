"""A play-off stays true to the section that it decides."""

import pytest

from crosstable import Refusal
from tests.state import stored
from tests.tournaments.play_offs.test_play_off import cut, order
from tests.tournaments.public.reading import text
from tournaments.actions import play_offs, rounds
from tournaments.domain.checks import check_round
from tournaments.history import describe_changes


@pytest.fixture
def swiss(make):
    day = make(10, planned_rounds=3, tiebreaks=["PTS", "DE", "BH", "TPN"])
    day.play(3)
    return day


def test_a_qualifier_who_withdraws_from_the_section_forfeits_in_the_play_off(swiss):
    top = cut(swiss, 4)
    top.pair()
    before = stored()
    [told] = describe_changes([swiss.withdraw("Ann")])
    assert top.snapshot.seats[1][top.entry("Ann").id].outcome == "forfeit_loss"
    assert told.warnings == ["Ann is out of the play-off too."]
    swiss.undo()
    assert stored() == before


def test_its_draft_goes_on_without_them_until_they_are_brought_back(swiss):
    top = cut(swiss, 4)
    top.draft()
    swiss.withdraw("Ann")
    assert not top.board("Ann")
    swiss.withdraw("Ann", withdrawn=False)
    assert top.board("Ann")


def test_a_correction_that_changes_who_qualifies_says_so_before_and_after(swiss, signed_in):
    second, third = order(swiss)[1:3]
    cut(swiss, 2).pair()
    warning = f"{third} would now qualify for the play-off"
    assert warning in text(signed_in.get(swiss.url("correct", 3, swiss.board(second).id, result="0-0")))
    [told] = describe_changes([swiss.result(second, "0-0")])
    assert warning in told.warnings[0]
    assert warning in text(signed_in.get(swiss.url("desk")))
    swiss.undo()
    assert not check_round(swiss.snapshot, 3)


def test_a_correction_that_leaves_the_cut_alone_says_nothing(swiss):
    cut(swiss, 2)
    assert not describe_changes([swiss.result(order(swiss)[-1], "0-0")])[0].warnings


def test_the_section_gets_neither_another_round_nor_one_fewer(swiss):
    cut(swiss, 4)
    for attempt in (
        lambda: swiss.set(planned_rounds=4),
        swiss.draft,
        lambda: rounds.unpair_from(swiss.section, swiss.by, 3),
    ):
        with pytest.raises(Refusal, match="Remove the play-off first"):
            attempt()
    assert swiss.set(time_control="5+3")


def test_a_removed_play_off_does_not_come_back_beside_another_round(swiss):
    removed = play_offs.remove_play_off(cut(swiss, 4).section, swiss.by)
    swiss.set(planned_rounds=4)
    swiss.pair()
    with pytest.raises(Refusal):
        swiss.undo(removed)
    assert not swiss.snapshot.play_off


def test_a_result_typed_over_one_of_the_last_round_leads_to_the_preview(swiss, signed_in):
    cut(swiss, 2)
    board = swiss.board("Ann")
    answer = signed_in.post(swiss.url("result"), {"game": board.id, "result": "0-0", "seen": board.result.code})
    assert f"{board.id}/correct" in answer.text and swiss.board("Ann").result == board.result

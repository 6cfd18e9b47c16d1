"""A whole kind of change in one file: its stored name, details, properties and sentence, and its action."""

from typing import TypedDict

from tournaments.actions.changing import change
from tournaments.history.definition import NamedChange, kind


class BoardFixed(TypedDict):
    board: int


@kind("board fixed", helper_may_undo=True)
def board_fixed(change: NamedChange[BoardFixed]) -> str:
    return change.fill("Kept board %(board)s for %(who)s in %(section)s.", board=change.details["board"])


def fix_board(entry, by, board):
    with change(entry.section.event, by, board_fixed) as journal:
        journal.update(entry, fixed_board=board)
        journal.about(entry.id, section=entry.section_id)
        journal.set_details({"board": board})
    return journal.recorded

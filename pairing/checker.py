"""Checks a recorded tournament by pairing each round again from the rounds before it."""

from typing import NamedTuple

from crosstable import Colour, Crosstable, Outcome
from pairing.protocol import StructureKind
from pairing.results import Pairing
from pairing.systems import SYSTEMS, pair

PairedNumbers = tuple[int, int]  # White and Black, or the player with the bye and 0.


class RoundDifference(NamedTuple):
    expected: list[PairedNumbers]
    recorded: list[PairedNumbers]


def lines(pairing: Pairing) -> list[PairedNumbers]:
    boards = [(board.white, board.black) for board in pairing.boards]
    return boards if pairing.bye is None else [*boards, (pairing.bye, 0)]


def check_round(table: Crosstable, round_number: int, system: str = "dutch") -> RoundDifference:
    """The boards that only the system has, and those that only the record has. Both are empty if they agree."""
    round_robin = SYSTEMS[system].structure is StructureKind.ROUND_ROBIN
    recorded, colourless = [], set()
    for player in table.players:
        cell = player.cells[round_number - 1]
        if cell.outcome is Outcome.ALLOCATED_BYE and not round_robin:  # There it is the free round.
            recorded.append((player.number, 0))
        elif cell.opponent is None:
            continue
        elif cell.colour is None or not table.rules.colours:
            colourless.add(player.number)
            if player.number < cell.opponent:
                recorded.append((player.number, cell.opponent))
        elif cell.colour is Colour.WHITE:
            recorded.append((player.number, cell.opponent))
    expected = lines(pair(table.after(round_number - 1), system, explain=False)) if recorded else []
    expected = [(b, a) if 0 < b < a and a in colourless else (a, b) for a, b in expected]
    agreed = set(expected) & set(recorded)
    return RoundDifference(
        [line for line in expected if line not in agreed], [line for line in recorded if line not in agreed]
    )

"""The engine's boards and reasons as they are stored: with entry ids in place of pairing numbers."""

from collections.abc import Iterable
from typing import Any

import pairing
from tournaments.actions.writers.seating import SeatedPair
from tournaments.domain.round_texts import HOUSE_GAME
from tournaments.snapshot import Snapshot


def stored_reasons(snapshot: Snapshot, reasons: Iterable[pairing.Reason]) -> list[Any]:
    return [[reason.code, [snapshot.entry(number).id for number in reason.players], reason.facts] for reason in reasons]


def pair_of(snapshot: Snapshot, board: pairing.Board) -> SeatedPair:
    sides = snapshot.entry(board.white), snapshot.entry(board.black)
    house = [[HOUSE_GAME, [side.id], {}] for side in sides if side.house]
    return SeatedPair(sides[0].id, sides[1].id, reasons=house or stored_reasons(snapshot, board.reasons))

"""Where Burstein departs from the Dutch system player by player: the index, C3, the bye and the colours."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import Any

from crosstable import Cell, Colour, Outcome, PairingRules
from crosstable.outcomes import PLAYED
from pairing.boards import Seating
from pairing.field import Field
from pairing.history import History, PairingRecord, rank
from pairing.matching.bitsets import members
from pairing.results import Reason


def seeding_rounds(history: History) -> int:
    """1.6: the number of rounds that are paired by the Dutch system."""
    return min(history.table.rounds // 2, 4)


def is_seeding(history: History) -> bool:
    return history.round <= seeding_rounds(history)


def indexes(history: History) -> dict[int, tuple[int, int]]:
    """1.7: Buchholz in units of `history.unit`, and Sonneborn-Berger in its square."""
    table, scale = history.table, history.unit.denominator
    worth = {outcome: int(points * scale) for outcome, points in table.scoring.points.items()}
    worth[Outcome.PENDING] = worth[Outcome.DRAW]

    def points(cell: Cell) -> int:
        return worth[cell.outcome] if cell.points is None else int(cell.points * scale)

    seen = {}  # Each score as the player's opponents count it: a closing run of zero-point byes is a run of draws.
    for player in table.players:
        away = takewhile(lambda cell: cell.outcome is Outcome.ZERO_BYE, reversed(player.cells))
        seen[player.number] = history.records[player.number].scores[-1]
        seen[player.number] += sum(worth[Outcome.DRAW] - points(cell) for cell in away)
    found = {}
    for player in table.players:
        own = history.records[player.number].scores[-1]
        against = [seen.get(c.opponent, own) if c.opponent and c.outcome in PLAYED else own for c in player.cells]
        found[player.number] = sum(against), sum(s * points(c) for s, c in zip(against, player.cells, strict=True))
    return found


class BursteinField(Field):
    def __init__(self, history: History, players: Sequence[PairingRecord], rules: PairingRules) -> None:
        super().__init__(history, players, rules)
        self.topscorers = 0  # C3 knows no exception.
        self.weighs_floats = is_seeding(history)

    @staticmethod
    def by_index(history: History) -> Callable[[PairingRecord], tuple[int, int, int]]:
        """1.8: the sort key by index, in which the score plays no part."""
        keys = {number: (-buchholz, -berger, number) for number, (buchholz, berger) in indexes(history).items()}
        return lambda record: keys[record.number]

    @classmethod
    def ranking(cls, history: History) -> Callable[[PairingRecord], tuple[Any, ...]]:
        if is_seeding(history):
            return rank
        by_index = cls.by_index(history)
        return lambda record: (-record.score, by_index(record))

    def index(self, record: PairingRecord) -> tuple[Fraction, ...]:
        if is_seeding(self.history):
            return ()
        buchholz, berger = self._indexes[record.number]
        return buchholz * self.history.unit, berger * self.history.unit**2

    def bye_order(self) -> list[int]:
        """3.1: the lowest score, then the most games played, then the lowest ranking."""
        if is_seeding(self.history):
            return super().bye_order()

        def claim(place: int) -> tuple[int, ...]:
            record = self.players[place]
            return record.score, record.unplayed, *self._indexes[record.number], -record.number

        return sorted(members(self.everyone), key=claim)

    @cached_property
    def _indexes(self) -> dict[int, tuple[int, int]]:
        return indexes(self.history)


class BursteinSeating(Seating):
    """5.2 has the Dutch system's tests under other numbers, and means by “higher” the better index."""

    def _colour(self, higher: PairingRecord, lower: PairingRecord) -> tuple[Colour, Reason]:
        if is_seeding(self._request.history):
            return super()._colour(higher, lower)
        first, second = sorted((higher, lower), key=self._by_index)
        colour, why = super()._colour(first, second)
        return colour if first is higher else colour.opposite, replace(why, code=f"burstein_{why.code}")

    @cached_property
    def _by_index(self) -> Callable[[PairingRecord], tuple[int, int, int]]:
        return BursteinField.by_index(self._request.history)

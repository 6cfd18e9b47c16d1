"""What the rounds so far mean for the next one: scores, opponents, colours, floats and byes (C.04.2; C.04.3, 1.4)."""

from collections import defaultdict
from enum import StrEnum
from fractions import Fraction
from math import lcm

from crosstable import Colour, Crosstable, Outcome, Player
from crosstable.outcomes import PLAYED
from pairing.colours import preference


class Float(StrEnum):
    DOWN = "down"
    UP = "up"


class PairingRecord:
    """One player's history. Scores are whole numbers of `History.unit`, because fractions are slow."""

    def __init__(self, player: Player, worth: dict[Outcome, int], scale: int, colours_count: bool) -> None:
        self.number = player.number
        self.met: dict[int, int] = {}  # The last round in which each opponent was played.
        self.byes: list[int] = []  # The rounds that bar the pairing-allocated bye (C.04.1, rule 4).
        self.unplayed = 0
        self.took_part = False  # In any earlier pairing, even if the game was then forfeited.
        self.scores = [0]  # Before each round, without virtual points.
        colours: list[Colour] = []
        total = 0
        for round_number, cell in enumerate(player.cells, 1):
            outcome, opponent, colour, _rated, own_points = cell[:5]
            points = worth[outcome] if own_points is None else int(own_points * scale)
            total += points
            self.scores.append(total)
            if opponent is not None and outcome in PLAYED:
                self.met[opponent] = round_number
                self.took_part = True
                if colour:
                    colours.append(colour)
                continue
            self.unplayed += 1
            self.took_part |= opponent is not None or outcome is Outcome.ALLOCATED_BYE
            if outcome is Outcome.ALLOCATED_BYE or points >= worth[Outcome.WIN]:
                self.byes.append(round_number)
        for extra in player.adjustments:
            for index in range(max(extra.round, 0), len(self.scores)):
                self.scores[index] += int(extra.points * scale)
        self.colours = tuple(colours) if colours_count else ()
        self.preference = preference(self.colours)
        self.virtual = 0
        self.score = self.scores[-1]  # The pairing score, once `History` has added the virtual points.
        self.floats: tuple[Float | None, ...] = ()  # In the previous round and the one before it.


class History:
    def __init__(self, table: Crosstable) -> None:
        self.table = table
        self.round = table.rounds_paired + 1
        self._scale = scale = _common_denominator(table)
        self.unit = Fraction(1, scale)
        worth = {outcome: int(points * scale) for outcome, points in table.scoring.points.items()}
        worth[Outcome.PENDING] = worth[Outcome.DRAW]  # C.04.2, 3.1.
        self._win = worth[Outcome.WIN]
        self.records = {p.number: PairingRecord(p, worth, scale, table.rules.colours) for p in table.players}
        virtual = self._virtual_points(self.round)
        floats = [self._floats(self.round - back, worth) for back in (1, 2)]
        for number, record in self.records.items():
            record.virtual = virtual.get(number, 0)
            record.score += record.virtual
            record.floats = (floats[0].get(number), floats[1].get(number))

    def present(self) -> list[PairingRecord]:
        """Those to be paired, in order of rank (1.2)."""
        absent = {p.number for p in self.table.players for booked, _cell in p.booked if booked == self.round}
        return sorted((r for r in self.records.values() if r.number not in absent), key=rank)

    def is_topscorer(self, record: PairingRecord) -> bool:
        """1.8: more than half of the possible points, when the last round is paired."""
        return self.round == self.table.rounds and 2 * record.score > (self.round - 1) * self._win

    def _virtual_points(self, round_number: int) -> dict[int, int]:
        virtual: dict[int, int] = defaultdict(int)
        for group in self.table.rules.virtual_points:
            if group.applies(round_number):
                points = int(group.points * self._scale)
                for number in group.players:
                    virtual[number] += points
        return virtual

    def _floats(self, round_number: int, worth: dict[Outcome, int]) -> dict[int, Float]:
        """1.4."""
        if round_number < 1:
            return {}
        virtual = self._virtual_points(round_number)
        scores = {number: r.scores[round_number - 1] + virtual.get(number, 0) for number, r in self.records.items()}
        floats = {}
        for player in self.table.players:
            cell, own = player.cells[round_number - 1], scores[player.number]
            if cell.opponent is not None and cell.outcome in PLAYED:
                if own != (other := scores.get(cell.opponent, own)):
                    floats[player.number] = Float.DOWN if own > other else Float.UP
                continue
            points = worth[cell.outcome] if cell.points is None else cell.points * self._scale
            if cell.outcome is Outcome.ALLOCATED_BYE or points > worth[Outcome.LOSS]:
                floats[player.number] = Float.DOWN
        return floats


def rank(record: PairingRecord) -> tuple[int, int]:
    """1.2: by score, then by pairing number."""
    return -record.score, record.number


def _common_denominator(table: Crosstable) -> int:
    values = [*table.scoring.points.values(), *(group.points for group in table.rules.virtual_points)]
    values += [cell.points for player in table.players for cell in player.cells if cell.points is not None]
    values += [extra.points for player in table.players for extra in player.adjustments]
    return lcm(*{value.denominator for value in values})

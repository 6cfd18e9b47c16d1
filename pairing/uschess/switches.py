"""Transpositions and interchanges (29C and 29E5): two players on one score change places between two boards."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import NamedTuple

from pairing.matching.bitsets import members
from pairing.matching.maximum import Pair
from pairing.results import Reason
from pairing.uschess.rules import USChessField

ALTERNATING, EQUALISING = 80, 200  # The limits, in rating points.
_REACH = 40  # A player changes places with one of so many above or below, or with as many of the unrated.
_AT_ONCE = 30  # Faulty boards whose switches are weighed together.
_KEPT = 5  # The switches that each of them puts forward: so many of the most useful, and of the smallest.


@dataclass(eq=False)
class SwitchableBoard:
    pair: Pair  # The higher-ranked player first.
    natural: Pair | None = None  # What the halves gave, unless the board has an odd player.
    reasons: list[Reason] = field(default_factory=list)


class Switch(NamedTuple):
    a: int
    b: int
    size: int | None  # None with an unrated player.
    interchange: bool

    @property
    def cost(self) -> int:
        """29E5e: a transposition within 80 comes before any interchange, and otherwise the smaller switch."""
        size = ALTERNATING if self.size is None else self.size
        late = self.interchange or size > ALTERNATING
        return (size + late * (ALTERNATING + 1)) * 2**14 + abs(self.a - self.b)

    def within(self, limit: int | None) -> bool:
        return limit is None or self.size is None or self.size <= limit


class ProposedSwitch(NamedTuple):
    gain: int
    switch: Switch


class BoardLayout:
    """The boards of a round while they are being switched."""

    def __init__(self, field: USChessField, boards: Iterable[SwitchableBoard]) -> None:
        self.field = field
        self.board = {player: board for board in boards for player in board.pair}
        self._level: dict[int, tuple[list[int], int, int]] = {}  # Those on a player's score; the player; the unrated.
        for group in field.scoregroups:
            level = [player for player in members(group) if player in self.board]
            rated = sum(bool(field.ratings[player]) for player in level)
            self._level |= {player: (level, index, rated) for index, player in enumerate(level)}

    def opponent(self, player: int) -> int:
        return sum(self.board[player].pair) - player

    def after(self, a: int, b: int) -> tuple[Pair, Pair]:
        """The boards of `a` and of `b`, once the two have changed places."""
        return ordered(b, self.opponent(a)), ordered(a, self.opponent(b))

    def make(self, switch: Switch) -> None:
        ours, theirs = self.board[switch.a], self.board[switch.b]
        ours.pair, theirs.pair = self.after(switch.a, switch.b)
        self.board[switch.a], self.board[switch.b] = theirs, ours

    def near(self, player: int) -> list[int]:
        """Those with whom a player might change places."""
        level, index, rated = self._level[player]
        beyond = max(rated, index + _REACH + 1)
        others = level[max(index - _REACH, 0) : index + _REACH + 1] + level[beyond : beyond + _REACH]
        return [other for other in others if self.board[other] is not self.board[player]]

    def switch(self, a: int, b: int) -> Switch | None:
        """None if it would send an unrated player down in place of a rated one (29D1c)."""
        ours, theirs = self.field.ratings[a], self.field.ratings[b]
        if bool(ours) != bool(theirs) and self._drops(a if ours else b):
            return None
        interchange = (a < self.opponent(a) and not self._drops(a)) != (b < self.opponent(b) and not self._drops(b))
        if self._drops(self.opponent(a)) != self._drops(self.opponent(b)):
            interchange = not interchange  # An odd player's opponent is second on the board, but from the upper half.
        return Switch(a, b, abs(ours - theirs) if ours and theirs else None, interchange)

    def _drops(self, player: int) -> bool:
        players = self.field.players
        return players[player].score > players[self.opponent(player)].score

    def best_switches(self, faulty: Sequence[SwitchableBoard], gain: Callable[[Switch], int]) -> Iterator[Switch]:
        """Switches on separate boards that gain the most at the least cost (29E6a). Make each as it comes."""
        used: set[SwitchableBoard] = set()
        for start in range(0, len(faulty), _AT_ONCE):
            boards = (board for board in faulty[start : start + _AT_ONCE] if board not in used)
            for switch in self._together(
                [proposal for board in boards for proposal in self._proposals(board, gain, used)]
            ):
                used |= {self.board[switch.a], self.board[switch.b]}
                yield switch

    def _proposals(
        self, board: SwitchableBoard, gain: Callable[[Switch], int], used: set[SwitchableBoard]
    ) -> set[ProposedSwitch]:
        switches = (self.switch(a, b) for a in board.pair for b in self.near(a) if self.board[b] not in used)
        best: dict[SwitchableBoard, ProposedSwitch] = {}
        for proposal in sorted((ProposedSwitch(won, s) for s in switches if s and (won := gain(s)) > 0), key=_merit):
            best.setdefault(self.board[proposal.switch.b], proposal)
        return {
            *list(best.values())[:_KEPT],
            *nsmallest(_KEPT, best.values(), key=lambda proposal: proposal.switch.cost),
        }

    def _together(self, proposals: list[ProposedSwitch]) -> list[Switch]:
        edges: dict[Pair, ProposedSwitch] = {}
        for proposal in sorted(proposals, key=_merit):
            edges.setdefault(
                ordered(self.board[proposal.switch.a].pair[0], self.board[proposal.switch.b].pair[0]), proposal
            )
        if len(edges) < 2:
            return [proposal.switch for proposal in edges.values()]
        import networkx

        graph: networkx.Graph[int] = networkx.Graph()
        unit = sum(proposal.switch.cost for proposal in edges.values()) + 1
        for digit, (ends, (gain, switch)) in enumerate(reversed(edges.items())):
            # The last digits leave no two choices equal, so that no version of the library can choose otherwise.
            graph.add_edge(*ends, weight=(gain * unit - switch.cost) << len(edges) | 1 << digit)
        return [edges[ends].switch for ends in sorted(ordered(*pair) for pair in networkx.max_weight_matching(graph))]


def _merit(proposal: ProposedSwitch) -> tuple[int, int, int, int]:
    """The sort key, best first. Of two ways to name the same switch, it prefers to move the lower players."""
    return -proposal.gain, proposal.switch.cost, -proposal.switch.a, -proposal.switch.b


def ordered(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)

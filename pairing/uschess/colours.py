"""Switches for colour, within the 80 and 200 point limits (29E5 and 29E6a)."""

from collections.abc import Sequence
from functools import cache
from heapq import nsmallest
from typing import NamedTuple

from pairing.matching.maximum import Pair
from pairing.uschess.explanation import USChessExplanation
from pairing.uschess.halves import PairPenalties
from pairing.uschess.rules import first_claim
from pairing.uschess.switches import ALTERNATING, EQUALISING, BoardLayout, Switch, SwitchableBoard, ordered

_TRIED = 12  # The nearest boards that are tried on each side of an odd player's.


class ColourProblem(NamedTuple):
    """The harm of denying a player the due colour, the worst kind first. Those of several boards add up."""

    imbalance: int = 0  # By how much the player's colours were uneven already.
    thrice: int = 0
    denied: int = 0

    @property
    def weight(self) -> int:
        return (self.imbalance * 1000 + self.thrice) * 1000 + self.denied


_NONE = ColourProblem()


class ColourSwitcher:
    """Makes the switches for colour. A player is in at most one, so small ones cannot add up past the limits."""

    def __init__(
        self, boards: Sequence[SwitchableBoard], penalties: PairPenalties, explanation: USChessExplanation
    ) -> None:
        self._boards, self._penalties, self._explanation = boards, penalties, explanation
        self._field = field = explanation.field
        self._layout = BoardLayout(field, boards)
        self._due = [field.due(record) for record in field.players]
        self._switched: set[SwitchableBoard] = set()
        self._problem = cache(self._find_problem)

    def improve(self) -> None:
        faulty = [board for board in self._boards if self._problem(board.pair).denied]
        for switch in self._layout.best_switches(faulty, self._gain):
            pairs = self._pairs(switch.a, switch.b)
            self._make([switch], pairs, self._layout.after(switch.a, switch.b))
        for board in self._boards:
            if board.natural is None and board not in self._switched:
                self._across_groups(*board.pair)

    def _gain(self, switch: Switch) -> int:
        before, after = self._pairs(switch.a, switch.b), self._layout.after(switch.a, switch.b)
        return self._gained([switch], before, after)

    def _gained(self, switches: Sequence[Switch], before: Sequence[Pair], after: Sequence[Pair]) -> int:
        """0 if the switches are not allowed."""
        gain = sum(self._problem(pair).weight for pair in before) - sum(self._problem(pair).weight for pair in after)
        if gain <= 0 or sum(map(self._penalties.of, after)) > sum(map(self._penalties.of, before)):
            return 0
        limit = self._limit(before, after)
        return gain if all(switch.within(limit) for switch in switches) else 0

    def _limit(self, before: Sequence[Pair], after: Sequence[Pair]) -> int | None:
        was, now = ([sum(each) for each in zip(*map(self._problem, pairs), strict=True)] for pairs in (before, after))
        if now[1] < was[1] or not self._field.options.rating_limits:
            return None
        return EQUALISING if now[0] < was[0] else ALTERNATING

    def _across_groups(self, odd: int, opponent: int) -> None:
        """A new odd player with a new opponent can mend a board in each group, where neither would alone."""
        layout, proposals = self._layout, []
        for upper in self._nearest_faulty(odd):
            for lower in self._nearest_faulty(opponent):
                if layout.board[upper.b] is not layout.board[lower.b]:
                    before = self._pairs(upper.b, lower.b, odd)
                    after = layout.after(odd, upper.b)[1], layout.after(opponent, lower.b)[1], ordered(upper.b, lower.b)
                    if gain := self._gained([upper, lower], before, after):
                        proposals.append(
                            (-gain, upper.cost + lower.cost, upper.b, lower.b, [upper, lower], before, after)
                        )
        if proposals:
            self._make(*min(proposals)[4:])

    def _nearest_faulty(self, player: int) -> list[Switch]:
        layout = self._layout
        others = (other for other in layout.near(player) if layout.board[other] not in self._switched)
        switches = (layout.switch(player, other) for other in others if self._problem(layout.board[other].pair).denied)
        return nsmallest(_TRIED, filter(None, switches), key=lambda switch: switch.cost)

    def _make(self, switches: Sequence[Switch], before: Sequence[Pair], after: Sequence[Pair]) -> None:
        layout, limit = self._layout, self._limit(before, after)
        boards = {layout.board[player] for pair in before for player in pair}
        worst = max(
            before, key=self._problem if limit else lambda pair: (self._problem(pair).thrice, self._problem(pair))
        )
        self._explanation.note_colours(boards, worst, self._denied(worst), switches, limit)
        for switch in switches:
            layout.make(switch)
        self._switched |= boards

    def _pairs(self, *players: int) -> list[Pair]:
        return [self._layout.board[player].pair for player in players]

    def _denied(self, pair: Pair) -> int:
        higher, lower = (self._field.players[player] for player in pair)
        return pair[first_claim(self._field.history, higher, lower)[0] is higher]

    def _find_problem(self, pair: Pair) -> ColourProblem:
        ours, theirs = self._due[pair[0]], self._due[pair[1]]
        if ours.colour is None or ours.colour is not theirs.colour:
            return _NONE
        wish = ours if ours == theirs else self._due[self._denied(pair)]
        return ColourProblem(abs(wish.difference), wish.streak is ours.colour.opposite, 1)

"""Upper half against lower half, with the smallest switches that keep clear of repeats and team-mates (29C)."""

from collections.abc import Iterator

from pairing.matching.bitsets import members
from pairing.matching.maximum import Edges, Pair
from pairing.uschess.explanation import USChessExplanation
from pairing.uschess.groups import ScoreGroup
from pairing.uschess.rules import USChessField
from pairing.uschess.switches import BoardLayout, Switch, SwitchableBoard, ordered

_BARRED = 1000  # Outweighs the team-mates on two boards.
_PASSES = 4


class PairPenalties:
    """The penalty of a pair, apart from colours: for a pair that is not allowed, and for team-mates."""

    def __init__(self, field: USChessField, legal: Edges) -> None:
        self._legal = legal
        self._teams = [0] * len(field.players)  # For each player, a bit for each group that they are kept apart in.
        for index, team in enumerate(field.groups(field.rules.keep_apart)):
            for player in members(team):
                self._teams[player] |= 1 << index

    def of(self, pair: Pair) -> int:
        a, b = pair
        return (self._teams[a] & self._teams[b]).bit_count() if self._legal[a] >> b & 1 else _BARRED

    def removed(self, layout: BoardLayout, switch: Switch) -> int:
        ours, theirs = layout.after(switch.a, switch.b)
        before = self.of(layout.board[switch.a].pair) + self.of(layout.board[switch.b].pair)
        return before - self.of(ours) - self.of(theirs)


def pair_halves(group: ScoreGroup, penalties: PairPenalties, explanation: USChessExplanation) -> list[SwitchableBoard]:
    players = members(group.remainder)
    natural = list(zip(players[: len(players) // 2], players[len(players) // 2 :], strict=True))
    boards = [SwitchableBoard(pair, pair) for pair in natural]
    example = group.options.example.pairs(group.remainder)
    unavoidable = sum(map(penalties.of, example))

    def is_mended() -> bool:
        faults = [penalties.of(board.pair) for board in boards]
        return _BARRED not in faults and sum(faults) <= unavoidable

    layout = BoardLayout(explanation.field, boards)
    for _pass in range(_PASSES):
        if is_mended():
            break
        faulty = [board for board in boards if penalties.of(board.pair)]
        for switch in layout.best_switches(faulty, lambda switch: penalties.removed(layout, switch)):
            explanation.note_forced(layout, switch)
            layout.make(switch)
    return boards if is_mended() else list(_rearranged(group, natural, explanation))


def _rearranged(group: ScoreGroup, natural: list[Pair], explanation: USChessExplanation) -> Iterator[SwitchableBoard]:
    """When switches get no further: from the top, each takes the nearest to their natural opponent that will do."""
    options, free = group.options.copy(), group.remainder
    due = dict(natural) | {lower: upper for upper, lower in natural}
    for player in members(group.remainder):
        if free >> player & 1:
            free ^= 1 << player
            possible = members(options.example.edges[player] & free)
            nearest = sorted(possible, key=lambda other: (abs(other - due[player]), -other))
            opponent = next(other for other in nearest if options.prefer(player, 1 << other))
            free ^= 1 << options.take_first(player, 1 << opponent)
            reasons = explanation.of_rearranged(player, opponent, due[player])
            yield SwitchableBoard((player, opponent), ordered(player, due[player]), reasons)

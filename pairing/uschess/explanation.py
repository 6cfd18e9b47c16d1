"""The reasons for each board and for the bye: the natural pairing, and every switch from it with its size."""

from collections.abc import Iterable, Iterator, Sequence

from pairing.matching.bitsets import first
from pairing.matching.maximum import Edges, Pair
from pairing.reasons import ReasonBuilder
from pairing.results import Reason
from pairing.uschess.groups import ScoreGroup, dropping_order
from pairing.uschess.rules import USChessField
from pairing.uschess.switches import BoardLayout, Switch, SwitchableBoard

_MOST_PASSED_OVER = 3


class USChessExplanation(ReasonBuilder):
    field: USChessField

    def __init__(self, field: USChessField, legal: Edges) -> None:
        super().__init__(field)
        self._legal = legal
        self._dropped: dict[int, Reason] = {}

    def odd_boards(self, group: ScoreGroup) -> Iterator[SwitchableBoard]:
        """Return the boards of the odd players. Call it for each score group in turn, from the top."""
        free = group.residents
        for player, opponent in group.from_above:
            reasons, score = [self._dropped.pop(player)], self.score(opponent)
            if (rival := first(free)) == opponent:
                reasons.append(self.reason("uschess_highest", player, opponent, score=score))
            else:
                reasons.append(self._obstacle(player, rival) or self.reason("uschess_rest_unpairable", player, rival))
                reasons.append(self.reason("uschess_highest_possible", player, rival, opponent, score=score))
            free ^= 1 << opponent
            yield SwitchableBoard((player, opponent), None, reasons)
        for player in group.dropped:
            self._dropped[player] = self._why_down(player, free, group.residents)
            free ^= 1 << player

    def _why_down(self, player: int, free: int, residents: int) -> Reason:
        order, ratings = dropping_order(self.field, free), self.field.ratings
        if residents == 1 << player or (free == 1 << player and not ratings[player]):
            return self.reason("uschess_alone", player)
        if not ratings[player] and ratings[order[0]]:
            return self.reason("uschess_odd_unrated", player, score=self.score(player))
        if order[0] != player:
            return self.reason("uschess_odd_instead", player, order[0])
        code = "uschess_odd_rated" if ratings[player] and not ratings[order[-1]] else "uschess_odd_player"
        return self.reason(code, player, score=self.score(player))

    def note_forced(self, layout: BoardLayout, switch: Switch) -> None:
        boards = layout.board[switch.a], layout.board[switch.b]
        causes = [cause for board in boards if (cause := self._obstacle(*board.pair))]
        for board in boards:
            board.reasons += [*causes, self._switch(switch, None)]

    def note_colours(
        self, boards: Iterable[SwitchableBoard], worst: Pair, denied: int, switches: Sequence[Switch], limit: int | None
    ) -> None:
        wish = self.field.due(self.field.players[denied])
        assert wish.colour
        facts: dict[str, str | int] = {"colour": wish.colour.value}
        if wish.streak is wish.colour.opposite and (limit is None or not wish.difference):
            code = "uschess_thrice"
        elif wish.difference:
            code, facts["count"] = "uschess_equalise", abs(wish.difference) + 1
        else:
            code = "uschess_alternate"
        for board in boards:
            board.reasons += [self.reason(code, *worst, denied, **facts), *(self._switch(s, limit) for s in switches)]

    def of_rearranged(self, player: int, opponent: int, natural: int) -> list[Reason]:
        if opponent == natural:
            return []
        ours, theirs = self.field.ratings[opponent], self.field.ratings[natural]
        if ours and theirs:
            moved = self.reason("uschess_rearranged", player, opponent, natural, size=abs(ours - theirs))
        else:
            moved = self.reason("uschess_rearranged_unrated", player, opponent, natural)
        return [*filter(None, [self._obstacle(player, natural)]), moved]

    def of_board(self, board: SwitchableBoard) -> Iterator[Reason]:
        yield from self.scores(*board.pair)
        if board.natural == board.pair:
            yield self.reason("uschess_natural")
        else:
            # The first reason often names the natural pair already.
            if board.natural and board.reasons[0].players[:2] != self.reason("", *board.natural).players:
                yield self.reason("uschess_first_in_line", *board.natural)
            yield from board.reasons
        if self.wished_apart(*board.pair):
            gives_way = self.field.may_meet_team_mates(board.pair[1])
            yield self.reason("uschess_plus_two" if gives_way else "wish_broken", *board.pair)
        if round_number := self.last_met(*board.pair):
            yield self.reason("uschess_rematch", *board.pair, round=round_number)

    def of_bye(self, player: int) -> Iterator[Reason]:
        field = self.field
        order = field.bye_order()
        before = order[: order.index(player)]
        level = [p for p in order if p > player and field.players[p].score == field.players[player].score]
        passed = list(dict.fromkeys([*before, *level]))
        yield self.reason("uschess_bye_next" if passed else "uschess_bye", player)
        for other in passed[:_MOST_PASSED_OVER]:
            if not self._legal[other] & field.bye:
                if field.rules.rematch_after is None:
                    yield self.reason("uschess_bye_barred", other, round=field.players[other].byes[-1])
                else:
                    yield self.reason("uschess_bye_goes_round", other)
            elif other in before:
                yield self.reason("uschess_bye_needed", other)
            elif round_number := field.half_bye(other):
                yield self.reason("uschess_bye_half", other, round=round_number)
            else:
                yield self.reason("uschess_bye_unrated", other)

    def _obstacle(self, a: int, b: int) -> Reason | None:
        if self.met_recently(a, b):
            return self.reason("uschess_met", a, b, round=self.last_met(a, b) or 0)
        if not self._legal[a] >> b & 1:
            return self.reason("forbidden_pair", a, b)
        return self.reason("uschess_team_mates", a, b) if self.wished_apart(a, b) else None

    def _switch(self, switch: Switch, limit: int | None) -> Reason:
        code = "uschess_interchange" if switch.interchange else "uschess_transposition"
        players = sorted((switch.a, switch.b))
        if switch.size is None:
            return self.reason(f"{code}_unrated", *players)
        if limit is None:
            return self.reason(f"{code}_unlimited", *players, size=switch.size)
        return self.reason(code, *players, size=switch.size, limit=limit)

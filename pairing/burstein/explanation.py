"""The reasons for each board and for the bye. Places run from the worst index to the best."""

from collections.abc import Iterator

from crosstable.numbers import as_decimal
from pairing.burstein.brackets import Bracket
from pairing.field import Field
from pairing.matching.bitsets import first, members
from pairing.matching.maximum import Pair
from pairing.matching.options import PerfectMatchings
from pairing.reasons import ReasonBuilder
from pairing.results import Reason


class BursteinExplanation(ReasonBuilder):
    """Builds the reasons for a round. Pass it each bracket in turn, from the top."""

    def __init__(self, field: Field, legal: PerfectMatchings) -> None:
        super().__init__(field)
        self._legal = legal
        self._edges = legal.example.edges
        self._floated: dict[int, Reason] = {}

    def of_pairs(self, bracket: Bracket) -> dict[Pair, list[Reason]]:
        reasons, waiting = {}, bracket.players
        for player, opponent in bracket.pairs:
            reasons[player, opponent] = [
                *self.scores(player, opponent),
                *(self._floated.pop(each) for each in (player, opponent) if each in self._floated),
                self._indexes(player, opponent),
                self._why_opponent(bracket, player, opponent, waiting),
                *self._departures(player, opponent),
            ]
            waiting ^= 1 << player | 1 << opponent
        for floater in members(bracket.floaters & bracket.residents):
            self._floated[floater] = self._why_down(bracket, floater)
        return reasons

    def of_bye(self, player: int) -> Iterator[Reason]:
        field = self.field
        order = field.bye_order()
        passed = order[: order.index(player)]
        yield self.reason("burstein_bye", player)
        for other in passed[:3]:
            if not self._edges[other] & field.bye:
                if field.rules.rematch_after is None:
                    yield self.reason("burstein_bye_barred", other, round=field.players[other].byes[-1])
                else:
                    yield self.reason("bye_goes_round", other)
            elif self._legal.containing([(other, len(field.players))]):
                yield self.reason("bye_instead", player, other, criterion="wishes")
            else:
                yield self.reason("burstein_bye_needed", other)

    def _indexes(self, a: int, b: int) -> Reason:
        ours, theirs = ([as_decimal(value) for value in self.field.index(self.field.players[p])] for p in (a, b))
        facts = {"buchholz": ours[0], "berger": ours[1], "other_buchholz": theirs[0], "other_berger": theirs[1]}
        return self.reason("burstein_index", a, b, **facts)

    def _why_opponent(self, bracket: Bracket, player: int, opponent: int, waiting: int) -> Reason:
        rival = first(waiting)
        if rival == opponent:
            return self.reason("burstein_lowest_index", player, opponent)
        colour = self.field.players[player].preference.colour
        alike = colour is not None and colour is self.field.players[rival].preference.colour
        if self.met_recently(player, rival):
            return self.reason("burstein_met", player, rival, round=self.last_met(player, rival) or 0)
        if not self._edges[player] >> rival & 1:
            if any(clash >> player & clash >> rival & 1 for clash in self.field.colour_clashes()):
                return self.reason("burstein_absolute", player, rival, colour=str(colour))
            return self.reason("forbidden_pair", player, rival)
        if self.wished_apart(player, rival):
            return self.reason("kept_apart", player, rival)
        if alike and colour is not self.field.players[opponent].preference.colour:
            return self.reason("burstein_same_due", player, rival, colour=str(colour))
        return self.reason(
            "burstein_rival_floats" if bracket.floaters >> rival & 1 else "burstein_needed", player, rival
        )

    def _why_down(self, bracket: Bracket, player: int) -> Reason:
        if bracket.players == 1 << player:
            return self.reason("burstein_alone", player)
        if not self._edges[player] & bracket.players:
            return self.reason("burstein_no_opponent", player)
        if bracket.floaters == 1 << player:
            return self.reason("burstein_left_over", player)
        return self.reason("burstein_several", player, count=bracket.floaters.bit_count())

    def _departures(self, a: int, b: int) -> Iterator[Reason]:
        if self.wished_apart(a, b):
            yield self.reason("wish_broken", a, b)
        if round_number := self.last_met(a, b):
            yield self.reason("rematch", a, b, round=round_number)

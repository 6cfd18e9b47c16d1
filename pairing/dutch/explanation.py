"""The reasons for each board and for the bye: why these scores, why this player moved down, why this opponent."""

from collections.abc import Iterator
from dataclasses import replace

from pairing.dutch.alternatives import BracketAlternatives, RoundAlternatives
from pairing.dutch.bracket import Bracket, Candidate
from pairing.matching.bitsets import after, bitset, first, last, members, together
from pairing.matching.maximum import Pair
from pairing.reasons import ReasonBuilder
from pairing.results import Reason

_MOST_FLOATS_TOLD = 2


class DutchExplanation(ReasonBuilder):
    """Builds the reasons for a round. Pass it each bracket in turn, from the top."""

    def __init__(self, in_round: RoundAlternatives) -> None:
        super().__init__(in_round.field)
        self.in_round = in_round
        self._above: list[Pair] = []
        self._floated: dict[
            int, list[BracketAlternatives]
        ] = {}  # The brackets that each player still unpaired has left.
        self._with_bye: list[BracketAlternatives] = []  # The brackets that the player with the bye passes through.

    def of_pairs(self, bracket: Bracket, candidate: Candidate, following: Candidate | None) -> list[list[Reason]]:
        in_bracket = BracketAlternatives(self.in_round, bracket, candidate, self._above, following)
        self._above = self._above + candidate.pairs
        if bracket.holds_the_bye(self.field.bye):
            self._with_bye.append(in_bracket)
        for player in members(candidate.downfloaters):
            self._floated[player] = [*self._floated.get(player, ()), in_bracket][:_MOST_FLOATS_TOLD]
        return [
            [*self._why_these_two(higher, lower, why), *self._departures(higher, lower)]
            for (higher, lower), why in zip(candidate.pairs, self._why_opponents(in_bracket), strict=True)
        ]

    def of_bye(self, player: int) -> list[Reason]:
        return list(self._why_bye(player))

    def _why_these_two(self, higher: int, lower: int, why_opponent: Reason) -> list[Reason]:
        """Return as few reasons as will do: round 1 needs no scores, and one sentence gives scores and opponent."""
        scores = self.both_scores(higher, lower)
        why_down = [self._why_down(left, higher) for left in self._floated.pop(higher, ())]
        if (scores.code, why_opponent.code) == ("different_scores", "highest_resident"):
            return [replace(scores, code="down_to_highest"), *why_down]
        if scores.code == "same_score" and self.field.history.round == 1 and len(self.field.scoregroups) == 1:
            return [why_opponent]
        return [scores, *why_down, why_opponent]

    def _why_opponents(self, in_bracket: BracketAlternatives) -> Iterator[Reason]:
        """The first in line is the highest free resident for a moved-down player, else the first free one of S2."""
        bracket, pairs = in_bracket.bracket, in_bracket.chosen.pairs
        heterogeneous = [pair for pair in pairs if bracket.moved_down >> pair[0] & 1]
        remainder = members(bracket.residents & ~bitset(lower for _higher, lower in heterogeneous))
        size = len(pairs) - len(heterogeneous)
        natural, s2 = dict(zip(remainder[:size], remainder[size:], strict=False)), bitset(remainder[size:])
        waiting = bracket.players
        for turn, (player, opponent) in enumerate(pairs):
            if turn < len(heterogeneous):
                rival, code = first(waiting & bracket.residents), "highest_resident"
            elif player in natural:
                rival = first(waiting & s2)
                code = "natural_opponent" if natural[player] == opponent else "next_in_line"
            else:
                rival, code = opponent, "exchange"
            if rival == opponent or code == "natural_opponent":
                yield self.reason(code, player, opponent)
            else:
                yield self._barred(player, rival) or self._passed_over(in_bracket, turn, rival, waiting)
            waiting ^= 1 << player | 1 << opponent

    def _barred(self, player: int, rival: int) -> Reason | None:
        field = self.field
        ours, theirs = field.players[player], field.players[rival]
        if self.in_round.legal.example.edges[player] >> rival & 1:
            kept_apart = (
                self.wished_apart(player, rival) and not self.in_round.wished.example.edges[player] >> rival & 1
            )
            return self.reason("kept_apart", player, rival) if kept_apart else None
        if theirs.number in field.recent_opponents(ours):
            return self.reason("already_met", player, rival, round=ours.met[theirs.number])
        if together(field.colour_clashes(), player, rival):
            return self.reason("same_absolute_colour", player, rival, colour=str(ours.preference.colour))
        return self.reason("forbidden_pair", player, rival)

    def _passed_over(self, in_bracket: BracketAlternatives, turn: int, rival: int, waiting: int) -> Reason:
        player, opponent = in_bracket.chosen.pairs[turn]
        criterion = in_bracket.other_opponent(turn, rival, waiting)
        due, rivals, opponents = (self.field.players[p].preference.colour for p in (player, rival, opponent))
        if criterion == "C12" and due and due is rivals and due is not opponents:
            return self.reason("same_colour_due", player, rival, colour=due.value, criterion=criterion)
        return self.reason("passed_over", player, rival, criterion=criterion)

    def _why_down(self, in_bracket: BracketAlternatives, player: int) -> Reason:
        residents, downfloaters = in_bracket.bracket.residents, in_bracket.chosen.downfloaters
        if not residents >> player & 1:
            return self.reason("floats_again", player, score=self.score(first(residents)))
        if residents == 1 << player:
            return self.reason("alone_on_score", player)
        if not self.in_round.legal.example.edges[player] & residents:
            return self.reason("no_opponent_on_score", player)
        if downfloaters.bit_count() > 1:
            return self.reason("several_left_over", player, count=downfloaters.bit_count())
        if player == (rival := last(residents)):
            return self.reason("odd_one_out", player)
        return self.reason(
            "floats_instead", player, rival, criterion=in_bracket.other_downfloater(rival, to_the_bye=False)
        )

    def _why_bye(self, player: int) -> Iterator[Reason]:
        field = self.field
        below = field.everyone & after(player)
        if not below:
            yield self.reason("bye_lowest", player)
        elif not (eligible := below & field.may_get_bye()):
            yield self.reason("bye_lowest_eligible", player)
            for barred in members(below)[-2:]:
                if field.rules.rematch_after is None:
                    yield self.reason("bye_barred", barred, round=field.players[barred].byes[-1])
                else:
                    yield self.reason("bye_goes_round", barred)
        else:
            yield self.reason("bye_lowest_score", player, score=self.score(player))
            rival = last(eligible)
            if field.players[rival].score == field.players[player].score:
                in_bracket = next(
                    in_bracket for in_bracket in self._with_bye if not in_bracket.chosen.downfloaters >> rival & 1
                )
                criterion = in_bracket.other_downfloater(rival, to_the_bye=True)
            else:
                criterion = self.in_round.obstacle([], self.in_round.leaving(rival, field.everyone))
            yield self.reason("bye_instead", player, rival, criterion=criterion)

    def _departures(self, higher: int, lower: int) -> Iterator[Reason]:
        if self.wished_apart(higher, lower):
            yield self.reason("wish_broken", higher, lower)
        if round_number := self.last_met(higher, lower):
            yield self.reason("rematch", higher, lower, round=round_number)

"""Explains a choice: finds the criterion on which an alternative loses to the candidate that was chosen.

An alternative keeps the pairs settled before it, makes one choice differently, and pairs the rest of the bracket as
well as it then can. The verdict is the first criterion on which it is worse, or "order" if it is just as good.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from crosstable import Colour
from pairing.colours import Strength
from pairing.dutch.bracket import Bracket, Candidate
from pairing.dutch.criteria import Criteria, Traits, total
from pairing.dutch.search import Search
from pairing.matching.bitsets import members
from pairing.matching.maximum import Pair
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge

Restriction = Callable[[PerfectMatchings], PerfectMatchings | None]

# Pairing a bracket afresh for every board would make a large round quadratic, so the effort is rationed.
# Once it is spent, a verdict that no count can prove is "rest": behind, on a criterion not worked out.
_EFFORT_PER_ROUND = 20_000
_EFFORT_PER_PLAYER = 4
_EFFORT_PER_SEARCH = 100
_SMALL_BRACKET = 40


class RoundAlternatives:
    """Tests alternatives against what holds for the whole round, within a budget of effort."""

    def __init__(self, traits: Traits, legal: PerfectMatchings, wished: PerfectMatchings) -> None:
        self.traits, self.field = traits, traits.field
        self.legal, self.wished = legal, wished
        self._effort = _EFFORT_PER_ROUND + _EFFORT_PER_PLAYER * len(self.field.players)

    def can_afford(self, effort: int) -> bool:
        return self._effort >= _EFFORT_PER_SEARCH + effort

    def best(self, bracket: Bracket) -> Candidate:
        candidate = Search(self.traits, bracket, in_order=False).best()
        self._effort -= _EFFORT_PER_SEARCH + 2 * bracket.next_group.bit_count() + candidate.effort
        return candidate

    def obstacle(self, settled: list[Pair], change: Restriction) -> str:
        """Return the criterion for the whole round that a change breaks, given that it breaks one."""
        self._effort -= len(self.field.players)
        for name, options in (("C4", self.legal), ("wishes", self.wished)):
            rest = options.containing(settled)
            if not (rest and change(rest)):
                return name
        return "C5"

    def leaving(self, player: int, barred: int) -> Restriction:
        def change(options: PerfectMatchings) -> PerfectMatchings | None:
            changed = options.copy()
            changed.forbid(1 << player, barred)
            return changed if changed.complete() else None

        return change


class BracketAlternatives:
    """Compares alternatives with the candidate chosen in one bracket.

    `above` are the pairs of the higher brackets, and `following` is the candidate chosen in the next one.
    """

    def __init__(
        self,
        in_round: RoundAlternatives,
        bracket: Bracket,
        chosen: Candidate,
        above: list[Pair],
        following: Candidate | None,
    ) -> None:
        self.in_round, self.bracket, self.chosen, self.above, self.following = (
            in_round,
            bracket,
            chosen,
            above,
            following,
        )
        self.traits, self.field = in_round.traits, in_round.field
        self._still_to_come: dict[str, list[int]] = {}

    def other_opponent(self, turn: int, rival: int, waiting: int) -> str:
        """Return the criterion against pair number `turn` taking `rival`. `waiting` are those not yet paired."""
        pair = (self.chosen.pairs[turn][0], rival)
        swapped = self._verdict_on_swap(turn, rival)
        if swapped == "order" or (swapped and self._cannot_be_mended(swapped, turn, pair, waiting)):
            return swapped
        if waiting.bit_count() > _SMALL_BRACKET and self._cannot_be_mended("C12", turn, pair, waiting):
            return "C12"
        kept = [*self.chosen.pairs[:turn], pair]
        return self._verdict(kept, lambda options: options.containing(kept))

    def other_downfloater(self, rival: int, *, to_the_bye: bool) -> str:
        return self._verdict(
            [], self.in_round.leaving(rival, self.field.everyone if to_the_bye else self.bracket.players)
        )

    def _verdict(self, kept: list[Pair], change: Restriction) -> str:
        bracket = self.bracket
        if not self.in_round.can_afford(2 * self.chosen.effort):  # This bracket again, and perhaps the next for C8.
            return "rest"
        rest = change(bracket.completions)
        if rest is None:
            return self.in_round.obstacle(self.above, change)
        left = rest.example.vertices
        smaller = Bracket(bracket.moved_down & left, bracket.residents & left, bracket.next_group, rest)
        other = self.in_round.best(smaller)
        ours, theirs = self._all_pairs(self.chosen, []), self._all_pairs(other, kept)
        ours, theirs = ours - theirs, theirs - ours
        for name, charges in self._charges.items():
            if name == "C8":
                if self._changes_next_bracket(other):
                    return name
            elif total(charges, ours) != total(charges, theirs):
                return name
        return "order"

    def _verdict_on_swap(self, turn: int, rival: int) -> str | None:
        """The simplest alternative: two boards trade opponents. The best one cannot lose on an earlier criterion."""
        player, opponent = self.chosen.pairs[turn]
        if rival not in self._mates:
            return None
        ours = ((player, opponent), (rival, self._mates[rival]))
        theirs = ((player, rival), (opponent, self._mates[rival]))
        if not all(self.bracket.completions.example.edges[a] >> b & 1 for a, b in theirs):
            return None
        return next((name for name, c in self._pair_charges.items() if total(c, ours) != total(c, theirs)), "order")

    def _cannot_be_mended(self, name: str, turn: int, pair: Pair, waiting: int) -> bool:
        """Whether counting alone shows that every alternative with as many pairs is worse on this criterion."""
        at_least = total(self._charges[name], [pair])
        if name in ("C12", "C13"):
            rest = waiting ^ (1 << pair[0] | 1 << pair[1])
            pairs = len(self.chosen.pairs) - turn - 1
            for colour in Colour:
                due = rest & self.traits.due(colour)
                clashes = pairs - (rest ^ due).bit_count()
                at_least += max(0, clashes - (self._harmless_clashes(colour, due) if name == "C13" else 0))
        if name not in self._still_to_come:
            costs = (total(self._charges[name], [pair]) for pair in reversed(self.chosen.pairs))
            self._still_to_come[name] = list(accumulate(costs))[::-1]
        return at_least > self._still_to_come[name][turn]

    def _harmless_clashes(self, colour: Colour, due: int) -> int:
        """At most so many pairs of these players escape C13: a mild preference in each, or two absolute ones."""
        absolute = due & self.traits.due(colour, Strength.ABSOLUTE)
        may_clash = absolute & (self.field.topscorers if self.field.rules.colour_limits else -1)
        return (due & ~self.traits.due(colour, Strength.STRONG)).bit_count() + may_clash.bit_count()

    def _all_pairs(self, candidate: Candidate, kept: list[Pair]) -> set[Pair]:
        """Downfloaters are paired with the bye's place, which is outside every bracket."""
        outside = len(self.field.players)
        return {*kept, *candidate.pairs, *((player, outside) for player in members(candidate.downfloaters))}

    def _changes_next_bracket(self, other: Candidate) -> bool:
        """C8: whether that bracket's downfloaters would differ in number or in score."""
        if not self.following or other.downfloaters == self.chosen.downfloaters:
            return False
        theirs = self.in_round.best(self.traits.bracket(other.downfloaters, self.bracket.next_group, other.completions))
        scores = [[self.field.players[p].score for p in members(c.downfloaters)] for c in (self.following, theirs)]
        return scores[0] != scores[1]

    @cached_property
    def _mates(self) -> dict[int, int]:
        return {a: b for pair in self.chosen.pairs for a, b in (pair, pair[::-1])}

    @cached_property
    def _charges(self) -> dict[str, list[Charge]]:
        only_the_bye = self.chosen.downfloaters.bit_count() == 1 and self.bracket.holds_the_bye(self.field.bye)
        criteria = Criteria(self.traits, self.bracket, floats_only_the_bye=only_the_bye)
        return {name: [c for c in criterion() if all(c)] for name, criterion in criteria.in_order().items()}

    @cached_property
    def _pair_charges(self) -> dict[str, list[Charge]]:
        """The criteria that can differ between candidates with the same downfloaters."""
        players = self.bracket.players
        return {name: c for name, c in self._charges.items() if any(charge.those & players for charge in c)}

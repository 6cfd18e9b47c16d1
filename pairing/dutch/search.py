"""The best candidate of a bracket (C.04.3, 3.4 to 3.8).

The exact way is to match the bracket together with all lower players. It is quicker to look less far and assume
the best of everyone out of sight. If that assumption proves true, nothing better exists and the answer is the same.
"""

from collections.abc import Callable, Iterator, Sequence

from pairing.dutch.bracket import Bracket, Candidate
from pairing.dutch.criteria import Criteria, Traits
from pairing.dutch.order import first_generated
from pairing.matching.bitsets import members, span
from pairing.matching.maximum import Edges, Matching
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Costs

_A_FEW = 2
_A_PILE = 8


def pair_brackets(traits: Traits, completions: PerfectMatchings) -> Iterator[tuple[Bracket, Candidate]]:
    """1.9.2: from the top scoregroup down."""
    moved_down = 0
    for residents in traits.field.scoregroups:
        bracket = traits.bracket(moved_down, residents, completions)
        candidate = Search(traits, bracket).best()
        yield bracket, candidate
        moved_down, completions = candidate.downfloaters, candidate.completions


class Search:
    """Finds a bracket's best candidate. With `in_order` false, it need not be the first of equally good ones."""

    def __init__(self, traits: Traits, bracket: Bracket, *, in_order: bool = True) -> None:
        self.traits, self.bracket, self.in_order = traits, bracket, in_order
        self.edges = bracket.completions.example.edges
        self.bye = traits.field.bye
        self.bye_from_here = self.bye if bracket.holds_the_bye(self.bye) else 0
        self.bye_from_next = self.bye if bracket.bye_takers(self.bye) & bracket.next_group else 0
        self.lower = bracket.completions.example.vertices & ~(bracket.players | self.bye)
        # Large keep-apart groups can send hundreds down through every bracket.
        self._piled_up = bracket.moved_down.bit_count() > max(bracket.residents.bit_count() // 4, _A_PILE)
        self._effort = 0

    def best(self) -> Candidate:
        bracket = self.bracket
        if not any(self.edges[player] & bracket.players for player in members(bracket.residents)):
            return Candidate([], bracket.players, bracket.completions)
        # A guess is worth trying only if it leaves a good part of the work out, and has a fair chance.
        size, beyond = bracket.players.bit_count(), self.lower & ~bracket.next_group
        if not self._piled_up:
            if 2 * self.lower.bit_count() > size and (candidate := self.alone()):
                return candidate
            if 2 * beyond.bit_count() > size + bracket.next_group.bit_count() and (candidate := self.with_next_group()):
                return candidate
        return self.with_everyone()

    def alone(self) -> Candidate | None:
        """Assume that any downfloaters will do for C4 and C8."""
        players = self.bracket.players | self.bye_from_here
        edges = self._edges_among(players, self.bracket.moved_down)
        leaving = _left_single(edges, players)
        if leaving > self.bracket.next_group.bit_count():
            return None
        options = self._with_exits(edges, players, leaving)
        self._minimise(options, bool(self.bye_from_here) and not leaving, leaving_out=("C6", "C8"))
        return self._if_borne_out(options, self._next_bracket_is_ideal, doubtful=leaving > _A_FEW)

    def with_next_group(self) -> Candidate | None:
        """Assume that any downfloaters of the next bracket will do for C4."""
        here, there = self.bracket.players | self.bye_from_here, self.bracket.next_group | self.bye_from_next
        edges = self._edges_among(here | there, self.bracket.moved_down)
        fewest, most = _left_single(edges, here | there), _left_single(edges, here) + _left_single(edges, there)
        options = self._best_of(self._with_exits(edges, here | there, most, spare=most - fewest))

        def can_be_completed(candidate: Candidate) -> bool:
            next_pairs = options.example.pairs(there | candidate.downfloaters | self.bye_from_here)
            return candidate.completions.containing(next_pairs) is not None

        return self._if_borne_out(options, can_be_completed, doubtful=most > _A_FEW)

    def with_everyone(self) -> Candidate:
        options = self.bracket.completions.copy()
        # No completion needs these pairs: the bracket above would have made them itself, by C6.
        options.forbid(self.bracket.moved_down, self.bracket.moved_down)
        candidate = self._choose(self._best_of(options), in_order=self.in_order)
        assert candidate  # Only completions were on offer.
        return candidate

    def _best_of(self, options: PerfectMatchings) -> PerfectMatchings:
        """Whether C9 holds depends on the number of downfloaters, which C9 cannot change: so try it, then look."""
        players = self.bracket.players
        if self.bye_from_here and _left_single(options.example.edges, players) == 1:
            best = options.copy()
            self._minimise(best, floats_only_the_bye=True)
            if 2 * len(best.example.pairs(players)) + 1 == players.bit_count():
                return best
        self._minimise(options, floats_only_the_bye=False)
        return options

    def _minimise(self, options: PerfectMatchings, floats_only_the_bye: bool, leaving_out: Sequence[str] = ()) -> None:
        criteria = Criteria(self.traits, self.bracket, floats_only_the_bye=floats_only_the_bye)
        reluctant = self.bracket.moved_down if self._piled_up else 0
        options.minimise(Costs(criteria.combined(leaving_out=leaving_out), reluctant=reluctant))
        self._effort += options.effort

    def _if_borne_out(
        self, options: PerfectMatchings, assumption: Callable[[Candidate], bool], *, doubtful: bool
    ) -> Candidate | None:
        """Test a doubtful assumption on any best candidate first, because finding the first in order costs more."""
        for in_order in (False, True) if doubtful and self.in_order else (self.in_order,):
            candidate = self._choose(options, in_order=in_order)
            if not (candidate and assumption(candidate)):
                return None
        return candidate

    def _choose(self, options: PerfectMatchings, *, in_order: bool) -> Candidate | None:
        """None if the choice breaks C4."""
        players, scoregroups = self.bracket.players, self.traits.field.scoregroups
        pairs = first_generated(self.bracket, scoregroups, options) if in_order else options.example.pairs(players)
        rest = self.bracket.completions.containing(pairs)
        return Candidate(pairs, players & rest.example.vertices, rest, self._effort) if rest else None

    def _next_bracket_is_ideal(self, candidate: Candidate) -> bool:
        """No downfloaters could do better on C8 than to be paired at once, leaving at most one resident over."""
        if not candidate.downfloaters:
            return True
        residents = self.bracket.next_group
        players = candidate.downfloaters | residents | self.bye_from_here | self.bye_from_next
        edges = self._edges_among(players, candidate.downfloaters)
        options = self._with_exits(edges, players, players.bit_count() % 2, open_to=residents)
        return options.complete() and candidate.completions.containing(options.example.pairs(players)) is not None

    def _edges_among(self, players: int, moved_down: int) -> Edges:
        """3.3: a moved-down player is paired only with a resident."""
        edges = {player: self.edges[player] & players for player in members(players)}
        for player in members(moved_down):
            edges[player] &= ~moved_down
        return edges

    def _with_exits(
        self, edges: Edges, players: int, count: int, *, spare: int = 0, open_to: int = -1
    ) -> PerfectMatchings:
        """Add dummy vertices for opponents in lower brackets. The `spare` ones may instead pair off with each other."""
        start = len(self.traits.field.players) + 1
        exits, spares = span(start, start + count), span(start, start + spare)
        leavers = players & open_to & ~self.bye
        if count:
            for player in members(leavers):
                edges[player] |= exits
        for stand_in in members(exits):
            edges[stand_in] = leavers | 1 << (start + ((stand_in - start) ^ 1)) & spares
        return PerfectMatchings(edges, players | exits)


def _left_single(edges: Edges, players: int) -> int:
    matching = Matching(edges, players)
    matching.maximise()
    return matching.single.bit_count()

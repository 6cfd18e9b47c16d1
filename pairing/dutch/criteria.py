"""The quality criteria C6 to C21 (C.04.3, 2.4), each as the pairs that count against it.

A candidate is judged together with a pairing of the lower players. So a downfloater is a player of the bracket who
is paired with someone `outside` it, and every criterion is a sum over pairs.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations_with_replacement, pairwise

from crosstable import Colour
from pairing.colours import Colours, Strength, allocate, preference
from pairing.dutch.bracket import Bracket
from pairing.field import Field
from pairing.history import Float
from pairing.matching.bitsets import first
from pairing.matching.maximum import Pair
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge

Charges = Iterator[Charge]


class Traits:
    """The sets of players that the criteria speak of, found once for the round."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self._following = dict(pairwise(field.scoregroups))
        self._floats = field.sorted_by(lambda record: record.floats)
        self.due = cache(self._due)
        self.floated = cache(self._floated)

    def bracket(self, moved_down: int, residents: int, completions: PerfectMatchings) -> Bracket:
        return Bracket(moved_down, residents, self._following.get(residents, 0), completions)

    def _due(self, colour: Colour, at_least: Strength = Strength.MILD) -> int:
        classes = self.field.by_preference.items()
        return sum(players for wish, players in classes if wish.colour is colour and wish.strength >= at_least)

    def _floated(self, direction: Float, rounds_ago: int) -> int:
        return sum(players for floats, players in self._floats.items() if floats[rounds_ago - 1] is direction)


class Criteria:
    def __init__(self, traits: Traits, bracket: Bracket, *, floats_only_the_bye: bool) -> None:
        self.traits, self.field, self.bracket = traits, traits.field, bracket
        self.players = bracket.players
        self.outside = ~bracket.players
        self.floats_only_the_bye = floats_only_the_bye
        self._by_score = list(self.field.sorted_by(lambda record: record.score, bracket.moved_down).values())[::-1]
        # More than can count against one criterion, so that no number of lesser faults outweighs a greater one.
        self._many = (bracket.players | bracket.next_group).bit_count() + 1

    def in_order(self) -> dict[str, Callable[[], Charges]]:
        return {
            "C6": self.downfloaters,
            "C7": self.downfloaters_scores,
            "C8": self.next_bracket,
            "C9": self.unplayed_games_of_bye,
            "C10": partial(self.topscorers_colours, _beyond_two),
            "C11": partial(self.topscorers_colours, _third_in_a_row),
            "C12": self.preferences_denied,
            "C13": self.strong_preferences_denied,
            "C14": partial(self.repeated_downfloats, 1),
            "C15": partial(self.repeated_upfloats, 1),
            "C16": partial(self.repeated_downfloats, 2),
            "C17": partial(self.repeated_upfloats, 2),
            "C18": partial(self.repeated_downfloats_scores, 1),
            "C19": partial(self.repeated_upfloats_scores, 1),
            "C20": partial(self.repeated_downfloats_scores, 2),
            "C21": partial(self.repeated_upfloats_scores, 2),
        }

    def downfloaters(self) -> Charges:
        """C6."""
        yield Charge(1, self.players, self.outside)

    def downfloaters_scores(self) -> Charges:
        """C7. Their number is settled, so only those above the residents' score can differ."""
        return self._highest_score_first(self.bracket.moved_down, self.outside)

    def next_bracket(self) -> Charges:
        """C8: C6 and C7 for the bracket that the downfloaters will join."""
        if self.bracket.next_group:
            both = self.players | self.bracket.next_group
            for level, players in enumerate([self.bracket.residents, *self._by_score]):
                yield Charge(self._many**level, players, ~both)
            yield Charge(self._many ** (len(self._by_score) + 1), both, ~both)

    def unplayed_games_of_bye(self) -> Charges:
        """C9, which holds only where the bracket's single downfloater gets the bye."""
        if self.floats_only_the_bye:
            for unplayed, players in self.field.sorted_by(lambda record: record.unplayed, self.players).items():
                yield Charge(unplayed, players, self.field.bye)

    def topscorers_colours(self, fault: Callable[[Colours, Colour], bool]) -> Charges:
        """C10 and C11. Without colour limits they apply to everyone, so the limits still hold where they can."""
        watched = self.players & (self.field.topscorers if self.field.rules.colour_limits else -1)
        if not watched:
            return
        # Players with the same preference are alike here, so the first of them can speak for all.
        classes = [players & self.players for players in self.field.by_preference.values() if players & self.players]
        for these, those in combinations_with_replacement(classes, 2):
            ours, theirs = (self.field.players[first(side)].colours for side in (these, those))
            colour, _article = allocate(ours, theirs, Colour.WHITE)
            if faults := fault(ours, colour) + fault(theirs, colour.opposite):
                yield Charge(faults, these & watched, those)
                if these != those:
                    yield Charge(faults, these & ~watched, those & watched)

    def preferences_denied(self) -> Charges:
        """C12."""
        for colour in Colour:
            due = self.traits.due(colour) & self.players
            yield Charge(1, due, due)

    def strong_preferences_denied(self) -> Charges:
        """C13."""
        for colour in Colour:
            at_least_strong = self.traits.due(colour, Strength.STRONG) & self.players
            yield Charge(1, at_least_strong & ~self.traits.due(colour, Strength.ABSOLUTE), at_least_strong)

    def repeated_downfloats(self, rounds_ago: int) -> Charges:
        """C14 and C16."""
        yield Charge(1, self.bracket.residents & self.traits.floated(Float.DOWN, rounds_ago), self.outside)

    def repeated_upfloats(self, rounds_ago: int) -> Charges:
        """C15 and C17."""
        yield Charge(1, self.bracket.moved_down, self.bracket.residents & self.traits.floated(Float.UP, rounds_ago))

    def repeated_downfloats_scores(self, rounds_ago: int) -> Charges:
        """C18 and C20."""
        return self._highest_score_first(self.traits.floated(Float.DOWN, rounds_ago), self.outside)

    def repeated_upfloats_scores(self, rounds_ago: int) -> Charges:
        """C19 and C21."""
        upfloaters = self.bracket.residents & self.traits.floated(Float.UP, rounds_ago)
        return self._highest_score_first(self.bracket.moved_down, upfloaters)

    def _highest_score_first(self, counted: int, partners: int) -> Charges:
        """Compares the scores of moved-down players as a descending list."""
        for level, players in enumerate(self._by_score):
            yield Charge(self._many**level, players & counted, partners)

    def combined(self, *, leaving_out: Sequence[str] = ()) -> list[Charge]:
        """All criteria as one cost, in which each outweighs all that follow it."""
        combined: list[Charge] = []
        weight = 1
        for name, criterion in reversed(self.in_order().items()):
            if name not in leaving_out and (charges := [charge for charge in criterion() if all(charge)]):
                combined += [Charge(amount * weight, these, those) for amount, these, those in charges]
                weight *= self._many * sum(charge.amount for charge in charges)
        return combined[::-1]


def total(charges: Iterable[Charge], pairs: Collection[Pair]) -> int:
    return sum(charge.amount for charge in charges for a, b in pairs if charge.applies(a, b))


def _beyond_two(colours: Colours, colour: Colour) -> bool:
    return abs(preference((*colours, colour)).difference) > 2


def _third_in_a_row(colours: Colours, colour: Colour) -> bool:
    return preference(colours).streak is colour

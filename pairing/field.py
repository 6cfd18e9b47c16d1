"""The players to be paired in one round, and who may meet whom: the absolute criteria (C.04.3, 2.1)."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, ClassVar, TypeVar

from crosstable import Group, PairingRules
from pairing.colours import Preference, Strength
from pairing.history import History, PairingRecord, rank
from pairing.matching.bitsets import bitset, members, span
from pairing.matching.maximum import Edges
from pairing.matching.options import PerfectMatchings

Key = TypeVar("Key", bound=Hashable)


class Field:
    """The players to pair. Each is known by their place in the ranking, from 0, and sets of them are bit sets.

    An odd field has one more place, for a stand-in whose opponent gets the bye. `bye` is the set that holds it.

    These are the Dutch system's rules. A system that has others declares a subclass, which the checklist, repairs and
    the account of an impasse then follow.
    """

    articles: ClassVar[dict[str, str]] = {"rematch": "C1", "bye": "C2", "colours": "C3"}
    weighs_floats = True

    def __init__(self, history: History, players: Sequence[PairingRecord], rules: PairingRules) -> None:
        self.history = history
        self.players = players
        self.rules = rules
        self.place = {record.number: place for place, record in enumerate(players)}
        self.everyone = span(0, len(players))
        self.bye = len(players) % 2 << len(players)
        self.topscorers = self.those(history.is_topscorer) if history.round == history.table.rounds else 0
        self.scoregroups = list(self.sorted_by(lambda record: record.score).values())  # From the top.
        self.by_preference = self.sorted_by(self.due)

    @classmethod
    def ranking(cls, history: History) -> Callable[[PairingRecord], tuple[Any, ...]]:
        """The key that sorts players into their places."""
        return rank

    def due(self, record: PairingRecord) -> Preference:
        return record.preference

    def index(self, record: PairingRecord) -> tuple[Fraction, ...]:
        """Buchholz and Sonneborn-Berger, where they rank the players of a scoregroup."""
        return ()

    def bye_order(self) -> list[int]:
        """Return every place, the first in line for the bye first."""
        return members(self.everyone)[::-1]

    def those(self, test: Callable[[PairingRecord], object]) -> int:
        return bitset(place for place, record in enumerate(self.players) if test(record))

    def sorted_by(self, key: Callable[[PairingRecord], Key], among: int | None = None) -> dict[Key, int]:
        """The players with each value of `key`, in the order in which the values turn up."""
        classes: dict[Key, int] = defaultdict(int)
        for place in members(self.everyone if among is None else among):
            classes[key(self.players[place])] |= 1 << place
        return dict(classes)

    def groups(self, groups: Iterable[Group]) -> list[int]:
        """Return the groups that apply to this round, as bit sets."""
        current = (group for group in groups if group.applies(self.history.round))
        return [bitset(self.place[n] for n in group.players if n in self.place) for group in current]

    def recent_opponents(self, record: PairingRecord) -> Iterable[int]:
        """C1: the numbers of those whom a player may not meet again."""
        if self.rules.rematch_after is None:
            return record.met
        since = self.history.round - self.rules.rematch_after
        return [number for number, round_number in record.met.items() if round_number >= since]

    def may_get_bye(self) -> int:
        """C2. Where rematches are allowed the byes go round, to those who have had the fewest."""
        if self.rules.repeat_byes:
            return self.everyone
        fewest = 0 if self.rules.rematch_after is None else min((len(r.byes) for r in self.players), default=0)
        return self.those(lambda record: len(record.byes) == fewest)

    def colour_clashes(self) -> list[int]:
        """C3: the non-topscorers who must have White, and those who must have Black."""
        clashes: dict[object, int] = defaultdict(int)
        for wish, players in self.by_preference.items():
            if wish.strength is Strength.ABSOLUTE and self.rules.colour_limits:
                clashes[wish.colour] |= players & ~self.topscorers
        return list(clashes.values())

    def legal_opponents(self) -> Edges:
        place, everyone = self.place, self.everyone
        edges = {}
        for own, record in enumerate(self.players):
            barred = 1 << own
            for number in self.recent_opponents(record):
                if number in place:
                    barred |= 1 << place[number]
            edges[own] = everyone ^ barred
        for group in (*self.groups(self.rules.forbidden), *self.colour_clashes()):
            others = everyone ^ group
            for own in members(group):
                edges[own] &= others
        if self.bye:
            edges[len(self.players)] = eligible = self.may_get_bye()
            for own in members(eligible):
                edges[own] |= self.bye
        return edges

    def complete_pairings(self) -> PerfectMatchings | None:
        """Every legal pairing of the whole field, or None if there is none."""
        options = PerfectMatchings(self.legal_opponents(), self.everyone | self.bye)
        return options if options.complete() else None

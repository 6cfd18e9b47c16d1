"""US Chess rule 32B: tied players pool the prizes of all their categories, one for each player."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, groupby
from typing import NamedTuple

from tiebreaks.prizes.terms import Pool, Prize, PrizeCategory, PrizesLeft

Eligible = Mapping[int, frozenset[int]]  # The tied players who may win each category.


def eligible_among(players: Sequence[int], categories: Sequence[PrizeCategory], left: PrizesLeft) -> Eligible:
    return {index: own for index in left if (own := frozenset(filter(categories[index].admits, players)))}


class Assignment:
    """Assigns at most one prize to each player, reassigning earlier ones to make room for more."""

    def __init__(self, eligible: Eligible) -> None:
        self.eligible = eligible
        self.holders: dict[int, int] = {}  # The category of each player's prize.

    def make_room(self, category: int, tried: set[int]) -> bool:
        """Find a holder for one more prize of the category. Those who hold one of `tried` are not moved."""
        holders, players = self.holders, self.eligible[category]
        tried.add(category)
        player = next((each for each in players if each not in holders), None)
        if player is None:
            movable = (each for each in players if holders[each] not in tried)
            player = next((each for each in movable if self.make_room(holders[each], tried)), None)
        if player is not None:
            holders[player] = category
        return player is not None


def most_valuable(left: PrizesLeft, eligible: Eligible) -> list[Prize]:
    """The best prizes that could go to one player each (32B3). Of equal ones, the earlier category's (32B4).

    Such sets form a matroid, so it is enough to take the prizes from the largest down, each if room can be made.
    """
    assignment = Assignment(eligible)
    taken, full = [], set()
    for prize in sorted(chain(*(left[index] for index in eligible)), key=lambda prize: (-prize.cents, prize)):
        if prize.category not in full and assignment.make_room(prize.category, set()):
            taken.append(prize)
        else:
            full.add(prize.category)
    return sorted(taken)


def best_open(left: PrizesLeft, eligible: Eligible) -> dict[int, int]:
    """By player, the largest prize left that they may win."""
    best: dict[int, int] = {}
    for index in sorted(eligible.keys() & left.keys(), key=lambda index: left[index][0].cents):
        best |= dict.fromkeys(eligible[index], left[index][0].cents)
    return best


class EvenShares(NamedTuple):
    shares: dict[int, Fraction]
    capped: frozenset[int]
    raised: frozenset[int]


def even_shares(total: int, players: Sequence[int], floors: Mapping[int, int], caps: Mapping[int, int]) -> EvenShares:
    """Everyone gets the same amount, except those whose floor is above it or whose cap is below."""
    limits = {player: (floors.get(player, 0), caps[player]) for player in players}
    counts = Counter(limits.values())

    def cost(amount: int) -> int:
        return sum(min(max(amount, floor), cap) * count for (floor, cap), count in counts.items())

    reached = max(limit for limit in set(chain(*counts)) if cost(limit) <= total)
    rising = sum(count for (floor, cap), count in counts.items() if floor <= reached < cap)
    amount = reached + Fraction(total - cost(reached), rising or 1)
    shares = {(floor, cap): min(max(amount, Fraction(floor)), Fraction(cap)) for floor, cap in counts}
    capped = {own for own, share in shares.items() if share < amount}
    raised = {own for own, share in shares.items() if share > amount}
    return EvenShares(
        {player: shares[own] for player, own in limits.items()},
        frozenset(player for player, own in limits.items() if own in capped),
        frozenset(player for player, own in limits.items() if own in raised),
    )


def _together(players: Sequence[int], left: PrizesLeft, eligible: Eligible) -> Pool:
    """Equal shares, but nobody gets more than they could have won untied: the excess goes to the others."""
    prizes, caps = most_valuable(left, eligible), best_open(left, eligible)
    sharing = [player for player in players if player in caps]
    shares, capped, _raised = even_shares(sum(prize.cents for prize in prizes), sharing, {}, caps)
    return Pool(tuple(prizes), shares, capped=capped)


def _sum(shares: Iterator[Fraction]) -> Fraction:
    """Thousands of players have a few distinct shares, in runs."""
    return sum((share * len(list(run)) for share, run in groupby(shares)), Fraction(0))


def _pools(players: Sequence[int], left: PrizesLeft, eligible: Eligible) -> list[Pool]:
    pools: list[Pool] = []
    while eligible:
        whole = _together(players, left, eligible)
        leavers: dict[frozenset[int], Fraction] = {}
        for class_ in dict.fromkeys(eligible.values()):
            if len(class_) < len(whole.exact):
                closed = {index: own for index, own in eligible.items() if own <= class_}
                alone = sum(prize.cents for prize in most_valuable(left, closed))
                if alone > _sum(share for player, share in whole.exact.items() if player in class_):
                    leavers[class_] = Fraction(alone, len(class_))
        if not leavers:
            return [*pools, whole]
        gone = max(leavers, key=leavers.__getitem__)
        closed = {index: own for index, own in eligible.items() if own <= gone}
        pools += [replace(pool, apart=True) for pool in _pools(players, left, closed)]
        eligible = {index: own - gone for index, own in eligible.items() if index not in closed}
    return pools


def pooled(players: Sequence[int], categories: Sequence[PrizeCategory], left: PrizesLeft) -> list[Pool]:
    """A class that does better by the prizes which are closed to the others takes those, and leaves the pool."""
    return _pools(players, left, eligible_among(players, categories, left))

"""Equal shares and the Hort system: each category's prizes are divided among its own tied players."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from tiebreaks.prizes.terms import Pool, Prize, PrizeCategory, PrizesLeft, TiedGroup


def _paid_tiers(tiers: TiedGroup, prizes: Sequence[Prize], hort: bool, least: int) -> TiedGroup:
    """Those beyond the prize list drop out, from the last, until the smallest share is worth paying."""
    total, count, kept = sum(prize.cents for prize in prizes), sum(map(len, tiers)), len(tiers)
    while count - len(tiers[kept - 1]) >= len(prizes) and total < least * count * (2 if hort else 1):
        kept -= 1
        count -= len(tiers[kept])
    return tiers[:kept]


def _divide(tiers: TiedGroup, left: Sequence[Prize], hort: bool, least: int, apart: bool = False) -> Pool:
    prizes = tuple(left[: sum(map(len, tiers))])
    tiers = _paid_tiers(tiers, prizes, hort, least)
    players = [player for tier in tiers for player in tier]
    equal = Fraction(sum(prize.cents for prize in prizes), len(players))
    if not hort or len(tiers) == 1:
        return Pool(prizes, dict.fromkeys(players, equal), apart=apart)
    own: dict[int, Fraction] = {}
    exact = dict.fromkeys(players, equal / 2)
    for tier in tiers:
        if len(own) >= len(prizes):
            break
        places = Fraction(sum(prize.cents for prize in prizes[len(own) : len(own) + len(tier)]), len(tier))
        own |= dict.fromkeys(tier, places)
        exact |= dict.fromkeys(tier, (places + equal) / 2)
    return Pool(prizes, exact, own, apart=apart)


def by_category(
    group: TiedGroup, categories: Sequence[PrizeCategory], left: PrizesLeft, hort: bool, least: int
) -> list[Pool]:
    """Everyone starts in every category open to them. Whoever has the best offer keeps it and leaves the others.

    A leaver only raises the shares of those who stay, so nobody's chosen offer falls afterwards.
    """
    players = [player for tier in group for player in tier]
    members = {index: set(filter(categories[index].admits, players)) for index in left}

    def pool(index: int, apart: bool = False) -> Pool:
        tiers = [own for tier in group if (own := [player for player in tier if player in members[index]])]
        return _divide(tiers, left[index], hort, least, apart)

    while True:
        choices = Counter(player for own in members.values() for player in own)
        undecided = {player for player, count in choices.items() if count > 1}
        offers = {
            index: {player: share for player, share in pool(index).exact.items() if player in undecided}
            for index, own in members.items()
            if own & undecided
        }
        best = {index: next(iter(shares.values())) for index, shares in offers.items() if shares}  # Shares descend.
        if not best:
            return [pool(index, len(own) < len(players)) for index, own in members.items() if own]
        chosen = max(best, key=best.__getitem__)  # The first of equals.
        takers = {player for player, share in offers[chosen].items() if share == best[chosen]}
        members = {index: own if index == chosen else own - takers for index, own in members.items()}

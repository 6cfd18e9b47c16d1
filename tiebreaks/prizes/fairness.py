"""Nobody gets less than a player on fewer points who was eligible for nothing more.

No share exceeds the largest prize left in its player's lists. So it is enough that no tie passes down a prize that is
worth more than the share of one of its players who could have won it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tiebreaks.prizes.pooling import Assignment, Eligible, best_open, eligible_among, even_shares, most_valuable
from tiebreaks.prizes.terms import Pool, Prize, PrizeCategory, PrizesLeft, TiedGroup, without

_SETTLED = -1  # In place of a category, for a player whose prize is decided.


def _own_prizes(players: Sequence[int], prizes: Sequence[Prize], eligible: Eligible) -> dict[int, int]:
    """From the largest down, each prize goes to the best player who can take it without leaving another one unwon."""
    assignment = Assignment(eligible)
    holders = assignment.holders
    for prize in prizes:
        assignment.make_room(prize.category, set())
    own = {}
    for prize in sorted(prizes, key=lambda prize: (-prize.cents, prize)):
        del holders[next(player for player, category in holders.items() if category == prize.category)]
        for player in players:
            if player in own or player not in eligible[prize.category]:
                continue
            displaced, holders[player] = holders.get(player), _SETTLED
            if displaced is None or assignment.make_room(displaced, {_SETTLED}):
                own[player] = prize.cents
                break
            holders[player] = displaced
    return own


def _by_hort(
    pool: Pool, group: TiedGroup, eligible: Eligible, floors: Mapping[int, int], caps: Mapping[int, int]
) -> Pool:
    """Both halves lie between each player's floor and cap, so their mean does too."""
    prize_of = _own_prizes(list(pool.exact), pool.prizes, eligible)
    own: dict[int, Fraction] = {}
    for tier in group:
        if level := [player for player in tier if player in pool.exact]:
            own |= even_shares(sum(prize_of.get(player, 0) for player in level), level, floors, caps).shares
    if own == pool.exact:
        return pool
    exact = {player: (own[player] + equal) / 2 for player, equal in pool.exact.items()}
    return replace(pool, exact=exact, own=own, equal=pool.exact)


def _joint_pool(
    group: TiedGroup, joined: set[int], categories: Sequence[PrizeCategory], left: PrizesLeft, hort: bool
) -> Pool:
    """The best prizes that these players can win, one each. Everyone gets at least what they pass down."""
    players = [player for tier in group for player in tier if player in joined]
    eligible = eligible_among(players, categories, left)
    prizes = most_valuable(left, eligible)
    caps, floors = best_open(left, eligible), best_open(without(left, prizes), eligible)
    shares, capped, raised = even_shares(sum(prize.cents for prize in prizes), players, floors, caps)
    pool = Pool(tuple(prizes), shares, capped=capped, raised=raised, joined=True)
    return _by_hort(pool, group, eligible, floors, caps) if hort else pool


def _short_changed(
    group: TiedGroup, pools: Sequence[Pool], categories: Sequence[PrizeCategory], left: PrizesLeft
) -> set[int]:
    passed_down = without(left, [prize for pool in pools for prize in pool.prizes])
    players = [player for tier in group for player in tier]
    shares = {player: share for pool in pools for player, share in pool.exact.items()}
    floors = best_open(passed_down, eligible_among(players, categories, passed_down))
    return {player for player, floor in floors.items() if shares.get(player, 0) < floor}


def made_fair(
    group: TiedGroup, pools: list[Pool], categories: Sequence[PrizeCategory], left: PrizesLeft, hort: bool
) -> list[Pool]:
    """The pools in which someone is short-changed become one, across their lists. The others stay as they are.

    Nobody in the joint pool is short-changed, so it grows with each turn, and the loop ends.
    """
    joined: set[int] = set()
    fair = pools
    while short := _short_changed(group, fair, categories, left):
        joined.update(short, *(pool.exact for pool in pools if not short.isdisjoint(pool.exact)))
        pools = [pool for pool in pools if joined.isdisjoint(pool.exact)]
        open_to_them = without(left, [prize for pool in pools for prize in pool.prizes])
        fair = [*pools, _joint_pool(group, joined, categories, open_to_them, hort)]
    return fair

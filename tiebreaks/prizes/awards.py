"""Awards prizes by score group, from the top. A player wins at most one cash prize or share, and one trophy."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tiebreaks.prizes.fairness import made_fair
from tiebreaks.prizes.pooling import pooled
from tiebreaks.prizes.shares import by_category
from tiebreaks.prizes.terms import Pool, Prize, PrizeCategory, PrizesLeft, TiedGroup, without


class Split(StrEnum):
    EQUAL = "equal"
    HORT = "hort"
    US_CHESS = "us_chess"
    TIEBREAK = "tiebreak"  # Only players whom no tie-break separates share.


class Trophy(NamedTuple):
    category: int
    place: int
    player: int
    rivals: tuple[int, ...]  # Who has as good a claim, being level on every tie-break.


def share_out(
    groups: Sequence[TiedGroup], categories: Sequence[PrizeCategory], split: Split, least: int = 0, *, fair: bool = True
) -> list[Pool]:
    """Between equal amounts the earlier category is awarded. A prize that a group does not use passes down.

    `least` is the smallest share worth paying, under equal shares and Hort. Without `fair` a tie may pass down a prize
    that is worth more than its shares, which is how the first release paid out.
    """
    left: PrizesLeft = {
        index: [Prize(index, place, cents) for place, cents in enumerate(category.cents, 1)]
        for index, category in enumerate(categories)
        if category.cents
    }
    if split is Split.TIEBREAK:
        groups, least = [[tier] for group in groups for tier in group], 0
    pools: list[Pool] = []
    for group in groups:
        if not left:
            break
        if split is Split.US_CHESS:
            won = pooled([player for tier in group for player in tier], categories, left)
        else:
            won = by_category(group, categories, left, split is Split.HORT, least)
        if won:
            if fair:
                won = made_fair(group, won, categories, left, split is Split.HORT)
            pools += won
            left = without(left, (prize for pool in won for prize in pool.prizes))
    return pools


def trophies(groups: Sequence[TiedGroup], categories: Sequence[PrizeCategory]) -> list[Trophy]:
    """By tie-break, and a category at a time: whoever has a trophy from an earlier one is passed over."""
    won: dict[int, Trophy] = {}
    for index, category in enumerate(categories):
        place = 0
        for tier in (tier for group in groups for tier in group):
            if place >= category.trophies:
                break
            level = [player for player in tier if player not in won and category.admits(player)]
            for player in level[: category.trophies - place]:
                place += 1
                won[player] = Trophy(index, place, player, tuple(other for other in level if other != player))
    return list(won.values())

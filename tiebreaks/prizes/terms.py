"""What the ways of splitting prizes have in common."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import floor
from typing import NamedTuple

from crosstable import Refusal
from crosstable.i18n import gettext as _
from tiebreaks.standings import Row

Tier = Sequence[int]  # Players whom no tie-break separates.
TiedGroup = Sequence[Tier]  # Players on the same score, best first.


class PrizeCategory(NamedTuple):
    """A list of prizes, from its first place down."""

    cents: Sequence[int] = ()
    players: Container[int] | None = None  # Who may win them. Without it, everyone.
    trophies: int = 0

    def admits(self, player: int) -> bool:
        return self.players is None or player in self.players


class Prize(NamedTuple):
    category: int  # An index into the categories.
    place: int  # From 1.
    cents: int


PrizesLeft = Mapping[int, Sequence[Prize]]  # The prizes still to be won, by category.


def without(left: PrizesLeft, prizes: Iterable[Prize]) -> PrizesLeft:
    gone = set(prizes)
    rest = {index: [prize for prize in own if prize not in gone] for index, own in left.items()}
    return {index: own for index, own in rest.items() if own}


@dataclass(frozen=True)
class Pool:
    """Prizes and the players who divide them. A clear winner is a pool of one."""

    prizes: tuple[Prize, ...]
    exact: dict[int, Fraction]  # In cents, by player, in the order of the standings.
    own: dict[int, Fraction] = field(default_factory=dict)  # Hort: the prize for each player's own place.
    capped: frozenset[int] = frozenset()  # US Chess: held to the most that they could have won untied.
    apart: bool = False  # They left a larger tie, because these prizes pay them more.
    joined: bool = False  # Their lists were pooled, or a player below would have won more than one of them.
    raised: frozenset[int] = frozenset()  # In a joined pool: lifted to the largest prize that they pass down.
    equal: dict[int, Fraction] = field(default_factory=dict)  # Hort in a joined pool: each player's equal share.

    @property
    def total(self) -> int:
        return sum(prize.cents for prize in self.prizes)

    @property
    def paid(self) -> dict[int, int]:
        """Whole cents that add up. Those left over go one each, from the top, to shares that were rounded down."""
        paid = {player: floor(share) for player, share in self.exact.items()}
        short = [player for player, share in self.exact.items() if share != paid[player]]
        for player in short[: self.total - sum(paid.values())]:
            paid[player] += 1
        return paid


def score_groups(rows: Iterable[Row], figures: int = 1) -> list[TiedGroup]:
    """Players are tied for money when their first `figures` values are equal, or they got equally far in a play-off."""
    return [
        [[row.number for row in tier] for _rank, tier in groupby(group, lambda row: row.rank)]
        for _score, group in groupby(rows, lambda row: row.reached or row.values[:figures])
    ]


def parse_amount(text: str) -> int:
    """Return an amount such as 600 or 62.50 in cents."""
    found = re.fullmatch(r"(0|[1-9][0-9]{0,11})(?:\.([0-9]{1,2}))?", text.strip())
    if not found:
        message = _("“%(text)s” is not an amount. Write it like 1500 or 62.50, with commas only between prizes.")
        raise Refusal(message % {"text": text.strip()[:20]})
    return int(found[1]) * 100 + int((found[2] or "").ljust(2, "0"))

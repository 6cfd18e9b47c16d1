"""The club rating: Elo, replayed from the first game.

Ratings are whole hundredths of a point and expected scores come from FIDE's table (B.02, 8.1.2), so there is no
floating point in it and every computer arrives at the same figures.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from crosstable.numbers import as_decimal, as_points
from tiebreaks.rating_tables import expected_score
from tournaments.domain.club.games import FAST, PACES, SLOW, RatedGame, RatingPeriod
from tournaments.models import Club, Member

WIDEST_GAP = 400  # As in B.02, 8.3.1: a win always gains something.


def whole(hundredths: int) -> int:
    return (hundredths + 50) // 100


def signed(hundredths: int) -> str:
    text = as_decimal(Fraction(hundredths, 100)).replace("-", "−")
    return f"+{text}" if hundredths > 0 else text


def pace_name(pace: str) -> str:
    return _("Slow") if pace == SLOW else _("Fast")


class RatingStep(NamedTuple):
    """What one game did to one player's rating. All but `opponent` and `k` are in hundredths."""

    game: RatedGame
    before: int
    opponent: int
    k: int
    score: int
    expected: int

    @property
    def change(self) -> int:
        return self.k * (self.score - self.expected)

    @property
    def after(self) -> int:
        return self.before + self.change

    @property
    def outcome(self) -> str:
        return f"{whole(self.before)} → {whole(self.after)}"

    @property
    def arithmetic(self) -> str:
        figures = {
            "other": self.opponent,
            "k": self.k,
            "score": as_points(Fraction(self.score, 100)),
            "expected": as_decimal(Fraction(self.expected, 100)),
            "change": signed(self.change),
        }
        return _("Against %(other)s: %(k)s × (%(score)s − %(expected)s) = %(change)s") % figures


@dataclass(slots=True)
class MemberRating:
    """One member's rating at one pace."""

    hundredths: int
    provisional: bool
    steps: list[RatingStep] = field(default_factory=list)

    @property
    def rating(self) -> int:
        return whole(self.hundredths)

    @property
    def text(self) -> str:
        return f"{self.rating}?" if self.provisional else str(self.rating)


Ratings = dict[str, dict[str, MemberRating]]  # By pace and member.


def replay(club: Club, members: Mapping[str, Member], periods: Iterable[RatingPeriod]) -> Ratings:
    """Compute every rating from the first game. `periods` are in the order of play."""
    ratings: Ratings = {pace: {} for pace in PACES}

    def begin(pace: str, member: str, entered: int | None) -> MemberRating:
        other = ratings[FAST if pace == SLOW else SLOW].get(member)
        default = other.rating if other else club.newcomer_rating
        start = members[member].start_rating or entered or default
        return ratings[pace].setdefault(member, MemberRating(100 * start, club.provisional_games > 0))

    def move(rated: MemberRating, game: RatedGame, opponent: int, score: int, expected: int) -> None:
        k = club.provisional_k if rated.provisional else club.rating_k
        rated.steps.append(RatingStep(game, rated.hundredths, opponent, k, score, expected))
        rated.hundredths += k * (score - expected)
        rated.provisional = len(rated.steps) < club.provisional_games

    for period in periods:
        pace = period.source.pace
        if not pace:
            continue
        by_member = ratings[pace]
        for game in period.games:
            if game.for_rating:
                first, second = game.members
                one = by_member.get(first) or begin(pace, first, game.ratings[0])
                two = by_member.get(second) or begin(pace, second, game.ratings[1])
                own, other = whole(one.hundredths), whole(two.hundredths)
                expected = expected_score(max(-WIDEST_GAP, min(WIDEST_GAP, own - other)))
                move(one, game, other, game.for_rating[0], expected)
                move(two, game, own, game.for_rating[1], 100 - expected)
    return ratings

"""Compares two persons by their names and facts, regardless of anyone else."""

from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from tournaments.people.names import Likeness, likeness
from tournaments.people.person import IDS, DatedRating, Person

RATING_GAP = 400  # Further apart than this, two ratings speak of two people.
_RATING_NEAR = 100


class Fact(StrEnum):
    ID = auto()
    BIRTH_YEAR = auto()
    BIRTHDAY = auto()
    SEX = auto()
    EMAIL = auto()
    PHONE = auto()
    CLUB = auto()
    TEAM = auto()
    GRADE = auto()
    RATING = auto()  # It agrees if equal, and differs if beyond the gap.
    RATING_NEAR = auto()


# Few people share one of these.
DISTINCTIVE = frozenset({Fact.ID, Fact.BIRTHDAY, Fact.EMAIL, Fact.PHONE})
_CONFIRMING = DISTINCTIVE | {Fact.BIRTH_YEAR, Fact.CLUB, Fact.RATING}
_LIFELONG = frozenset({Fact.ID, Fact.BIRTH_YEAR})
_UNLIKELY_TO_CHANGE = _LIFELONG | {Fact.BIRTHDAY, Fact.SEX, Fact.RATING}


class Verdict(Enum):
    SAME = auto()
    ASK = auto()
    OTHER = auto()


class PersonComparison(NamedTuple):
    name: Likeness
    agreeing: frozenset[Fact]
    differing: frozenset[Fact]

    @property
    def objections(self) -> frozenset[Fact]:
        """The differing facts that an equal name does not outweigh."""
        moved = frozenset({Fact.CLUB, Fact.EMAIL})
        objections = self.differing & _UNLIKELY_TO_CHANGE
        if moved <= self.differing:  # One of these may change, but both at once are an objection.
            objections |= moved
        return objections

    @property
    def settled_by_id(self) -> bool:
        """Whether an ID agrees and the names are compatible. A partial name needs all facts to allow it."""
        compatible = self.name > Likeness.PART or (self.name is Likeness.PART and not self.objections)
        return Fact.ID in self.agreeing and compatible

    @property
    def verdict(self) -> Verdict:
        if Fact.ID in self.agreeing:  # A mistyped ID must not turn one player into another.
            return Verdict.SAME if self.settled_by_id else Verdict.ASK
        if self.name < Likeness.SIMILAR:
            return Verdict.OTHER
        if self.objections:
            return Verdict.ASK if self._may_be_wrong_or_outdated() else Verdict.OTHER
        if self.name is Likeness.SAME or (self.name is Likeness.REORDERED and self.agreeing & _CONFIRMING):
            return Verdict.SAME
        return Verdict.ASK

    def _may_be_wrong_or_outdated(self) -> bool:
        """Return whether the objections could be errors or old data.

        A child's rating leaps and people move, but only a typing error changes an ID or a year of birth.
        """
        if self.name is Likeness.SIMILAR:
            return bool(self.agreeing & DISTINCTIVE) and not self.objections & _LIFELONG
        if self.objections & _LIFELONG:
            return bool(self.agreeing & (DISTINCTIVE | {Fact.RATING}))
        return True


def _days_apart(pair: tuple[DatedRating, DatedRating]) -> tuple[float, int]:
    """Return the sort key of two ratings: nearest in date, then in value. Undated ones come last."""
    ours, theirs = pair
    days = abs((ours.day - theirs.day).days) if ours.day and theirs.day else float("inf")
    return days, abs(ours.value - theirs.value)


def rating_gap(one: Person, other: Person) -> int | None:
    """Return the difference between the two persons' ratings that are nearest in date."""
    pairs = ((ours, theirs) for ours in one.ratings for theirs in other.ratings)
    nearest = min(map(_days_apart, pairs), default=None)
    return None if nearest is None else nearest[1]


def _facts(one: Person, other: Person) -> Iterator[tuple[Fact, bool]]:
    """Yield each fact that both persons have, and whether it agrees."""
    for name in IDS:
        if (ours := getattr(one, name)) and (theirs := getattr(other, name)):
            yield Fact.ID, ours == theirs
    if one.birth and other.birth:
        yield Fact.BIRTH_YEAR, one.birth[:4] == other.birth[:4]
        if one.birth[4:] and other.birth[4:]:
            yield Fact.BIRTHDAY, one.birth == other.birth
    if one.sex and other.sex and one.sex != other.sex:
        yield Fact.SEX, False
    for fact in (Fact.EMAIL, Fact.PHONE, Fact.TEAM, Fact.GRADE):
        if (ours := getattr(one, fact)) and (theirs := getattr(other, fact)):
            yield fact, ours == theirs
    if one.clubs and other.clubs:
        yield Fact.CLUB, not one.clubs.isdisjoint(other.clubs)
    if (gap := rating_gap(one, other)) is not None:
        if gap == 0 or gap > RATING_GAP:
            yield Fact.RATING, gap == 0
        yield Fact.RATING_NEAR, gap <= _RATING_NEAR


def name_likeness(one: Person, other: Person) -> Likeness:
    """Return the likeness of their most alike spellings. A row with no name contradicts none."""
    return max((likeness(ours, theirs) for ours in one.names for theirs in other.names), default=Likeness.PART)


def compare(one: Person, other: Person) -> PersonComparison:
    facts = list(_facts(one, other))
    return PersonComparison(
        name_likeness(one, other),
        agreeing=frozenset(fact for fact, same in facts if same),
        differing=frozenset(fact for fact, same in facts if not same),
    )

"""What is known of someone, in the one shape in which people are compared."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from tournaments.people.names import Name, parse
from tournaments.text.names import fold

IDS = ("fide_id", "national_id")
_PHONE_DIGITS = 8  # The last ones, which are the same with and without the country's code.


class DatedRating(NamedTuple):
    value: int
    day: date | None  # A starting rating has none.


@dataclass(eq=False, slots=True)
class Person:
    """A row of a list, or someone known from many. Every fact may be missing."""

    key: str = ""  # The member's id. A row has one only if it says which member it is.
    names: list[Name] = field(default_factory=list)  # Each under which they were entered.
    fide_id: str = ""
    national_id: str = ""
    birth: str = ""
    sex: str = ""
    email: str = ""
    phone: str = ""
    grade: str = ""
    team: str = ""
    clubs: set[str] = field(default_factory=set)
    ratings: list[DatedRating] = field(default_factory=list)
    masked: bool = False
    is_not: Collection[str] = ()  # The keys of those whom the director has said that they are not.
    in_doubt: bool = False  # The director has yet to say who they are.

    @property
    def facts_known(self) -> set[str]:
        return {name for name in (*IDS, "birth", "sex", "email", "phone") if getattr(self, name)}

    def add_name(self, name: str) -> None:
        parsed = parse(name)
        if parsed.words and parsed not in self.names:
            self.names.append(parsed)

    def add_entry(self, rating: int | None, club: str, day: date | None) -> None:
        if rating:
            self.ratings.append(DatedRating(rating, day))
        if club:
            self.clubs.add(fold(club))


def plain_id(id_: str) -> str:
    """Normalise an ID. Spreadsheets drop leading zeros, and people leave out hyphens."""
    return "".join(filter(str.isalnum, id_)).lstrip("0").casefold()


def person_of(source: object, day: date | None = None, key: str = "") -> Person:
    """Make a `Person` of anything with a `name`: a list's row, an entrant, a sign-up or a member.

    `day` is the date of its rating.
    """

    def text(name: str) -> str:
        return getattr(source, name, "") or ""

    person = Person(
        key=key,
        fide_id=plain_id(text("fide_id")),
        national_id=plain_id(text("national_id")),
        birth=text("birth"),
        sex=text("sex"),
        email=text("email").casefold(),
        phone=plain_phone(text("phone")),
        grade=fold(text("grade")),
        team=fold(text("team")),
        masked=bool(getattr(source, "masked", False)),
        is_not=getattr(source, "is_not", ()),
        in_doubt=bool(getattr(source, "may_be", ())),
    )
    person.add_name(text("name"))
    if hasattr(source, "rating"):  # A member's `club` is not a club's name, and a member has no rating.
        person.add_entry(source.rating, text("club"), day)
    return person


def plain_phone(phone: str) -> str:
    return re.sub(r"\D", "", phone)[-_PHONE_DIGITS:] if phone else ""

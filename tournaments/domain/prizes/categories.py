"""Who may win a list of prizes, read from its name: "Under 1800", "Girls under 12", "Smith Cup (grades 3-5)"."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.domain.checks import age_on_new_year, school_grade
from tournaments.models import Entry

_OLDEST = 99  # A larger number is a rating.
_CLASSES = {"expert": 2000, "class a": 1800, "class b": 1600, "class c": 1400, "class d": 1200, "class e": 1000}
_FILLERS = r"\b(best|top|overall|open|places?|prizes?|players?|rat(ed|ing)|elo|aged?|years?|and|or|the)\b|[,/&]"
_AGE_WORDS = r"\b(juniors?|seniors?|veterans?|youth)\b"


@dataclass(frozen=True)
class PrizeEligibility:
    """Who is eligible for a list of prizes. A player must be known to meet every limit."""

    rating_from: int | None = None
    rating_under: int | None = None
    unrated: bool = False  # With limits on the rating, as well as those within them.
    age_from: int | None = None
    age_under: int | None = None
    grade_from: int | None = None
    grade_to: int | None = None
    sex: str = ""
    by_hand: bool = False  # Nobody wins it from the standings.
    schools: bool = False  # It goes by the standings of schools or clubs, and no player wins it.

    @property
    def stored(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in asdict(self).items()
            if value is not getattr(PrizeEligibility, name) and value != ""
        }

    @property
    def by_rating(self) -> bool:
        return self.rating_from is not None or self.rating_under is not None

    @property
    def by_age(self) -> bool:
        return self.age_from is not None or self.age_under is not None

    @property
    def precedence(self) -> tuple[int, int]:
        """Between equal amounts: places, then rating classes from the highest, then the rest (US Chess 32B4)."""
        if self.by_rating:
            return 1, -(self.rating_under or 10_000)
        if self == PrizeEligibility():
            return 0, 0
        if self.unrated:
            return 2, 0
        return 3, 0

    def unknown(self, entry: Entry) -> bool:
        """Return whether the player's age, sex or grade is needed but was never entered."""
        return bool(
            (self.by_age and not entry.member.birth)
            or (self.sex and not entry.member.sex)
            or (self.grade_from is not None and school_grade(entry.grade) is None)
        )

    def admits(self, entry: Entry, start: date) -> bool:
        """Ages go by the year of birth, as FIDE's do: a senior is one from the year of that birthday."""
        if self.by_hand or self.schools or self.unknown(entry) or self.sex not in ("", entry.member.sex):
            return False
        if self.by_rating or self.unrated:
            rated_within = self.by_rating and _within(entry.rating or 0, self.rating_from, self.rating_under)
            if not (rated_within if entry.rating else self.unrated):
                return False
        age = age_on_new_year(entry.member.birth, start) or 0
        grade_under = None if self.grade_to is None else self.grade_to + 1
        grade = school_grade(entry.grade) or 0
        return (
            _within(age + 1, self.age_from, None)
            and _within(age, None, self.age_under)
            and _within(grade, self.grade_from, grade_under)
        )

    def _rating_in_words(self) -> str:
        facts = {"from": self.rating_from, "to": (self.rating_under or 0) - 1}
        if self.rating_from is not None and self.rating_under is not None:
            rated = _("rated %(from)s to %(to)s") % facts
        elif self.rating_from is not None:
            rated = _("rated %(from)s or more") % facts
        elif self.rating_under is not None:
            rated = _("rated %(to)s or less") % facts
        else:
            return _("unrated") if self.unrated else ""
        if self.unrated:
            return _("%(rated)s, or unrated") % {"rated": rated}
        return rated

    def in_words(self, start: date) -> str:
        """Describe the limits, so that the director sees how the list's name was understood."""
        if self.by_hand:
            return _("given by hand")
        if self.schools:
            return _("by the standings of schools or clubs")
        words = []
        if self.sex == "w":
            words.append(_("female"))
        elif self.sex == "m":
            words.append(_("male"))
        if rated := self._rating_in_words():
            words.append(rated)
        if self.age_from is not None:
            words.append(_("born %(year)s or earlier") % {"year": start.year - self.age_from})
        if self.age_under is not None:
            words.append(_("born %(year)s or later") % {"year": start.year - self.age_under})
        if self.grade_from is not None:
            first = self.grade_from or "K"
            last = self.grade_to or "K"
            grades = str(first) if first == last else f"{first}–{last}"
            words.append(_("in grade %(grades)s") % {"grades": grades})
        return ", ".join(words) or _("everyone")


def _within(value: int, least: int | None, too_much: int | None) -> bool:
    return (least is None or value >= least) and (too_much is None or value < too_much)


def _limits(least: str = "", under: str = "", *, last: str = "") -> dict[str, Any]:
    kind = "age" if int(last or under or least) <= _OLDEST else "rating"
    limits = {}
    if least:
        limits[f"{kind}_from"] = int(least)
    if last:
        limits[f"{kind}_under"] = int(last) + 1
    elif under:
        limits[f"{kind}_under"] = int(under)
    return limits


def _grades(first: str, last: str | None) -> dict[str, Any]:
    return {"grade_from": school_grade(first), "grade_to": school_grade(last or first)}


_NUMBER = r"([0-9]{1,4})\b"
_PHRASES: dict[str, Callable[..., dict[str, Any]]] = {
    r"\bby hand\b": lambda: {"by_hand": True},
    r"\b(?:school|club|team)s?\b": lambda: {"schools": True},
    r"\bgrades? ?(k|[0-9]{1,2})(?: ?(?:-|to) ?([0-9]{1,2}))?\b": _grades,
    r"\b([0-9]{1,2})(?:st|nd|rd|th) grade\b": lambda grade: _grades(grade, None),
    r"\b(k) ?- ?([0-9]{1,2})\b|\bkindergarten\b": lambda _k, last: _grades("k", last),
    rf"\b({'|'.join(_CLASSES)})s?\b": lambda name: _limits(str(_CLASSES[name]), str(_CLASSES[name] + 200)),
    rf"\b{_NUMBER} ?(?:-|to) ?{_NUMBER}": lambda least, last: _limits(least, last=last),
    rf"\b{_NUMBER} ?(?:\+|(?:and|or) (?:over|older|above|more|up)\b)": _limits,
    rf"(?:\bunder|\bbelow|\bu|<)[ -]?{_NUMBER}": lambda under: _limits(under=under),
    rf"\b(?:over|from) ?{_NUMBER}": _limits,
    r"\bunrated\b": lambda: {"unrated": True},
    r"\b(?:wom[ae]n(?:'s)?|girls?|females?|lady|ladies)\b": lambda: {"sex": "w"},
    r"\b(?:men|boys?|males?)\b": lambda: {"sex": "m"},
}


def _admits_nobody(who: PrizeEligibility) -> bool:
    for least, under in ((who.rating_from, who.rating_under), (who.age_from, who.age_under)):
        if under is not None and (least or 0) >= under:
            return True
    return (who.grade_from or 0) > (who.grade_to or 0)


def read_eligibility(name: str) -> PrizeEligibility:
    """Parse a list's name into its limits. An unknown word is refused, not skipped.

    Where the name ends in brackets, only they are read.
    """
    bracketed = re.search(r"\(([^()]*)\)$", name)
    rest = re.sub("[–—−]", "-", (bracketed[1] if bracketed else name).casefold())
    limits: dict[str, Any] = {}
    for phrase, read in _PHRASES.items():
        found = re.search(phrase, rest)
        if not found:
            continue
        more = read(*found.groups())
        if limits.keys().isdisjoint(more):
            limits |= more
            rest = rest.replace(found[0], " ", 1)
    who = PrizeEligibility(**limits)
    ignored = f"{_FILLERS}|{_AGE_WORDS}" if who.by_age else _FILLERS
    unknown_words = re.sub(ignored, "", rest).strip()
    if unknown_words or (who.schools and len(limits) > 1):
        message = _(
            "It is not clear who can win “%(name)s”. Say so in brackets, as in “%(stem)s (under 18)” "
            "or “%(stem)s (by hand)”."
        )
        raise Refusal(message % {"name": name, "stem": name.split("(")[0].strip()})
    if _admits_nobody(who):
        raise Refusal(_("Nobody can be within the limits of “%(name)s”.") % {"name": name})
    return who

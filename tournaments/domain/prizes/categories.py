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
class Who:
    """A player must be known to meet every limit."""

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
        return {name: value for name, value in asdict(self).items() if value is not getattr(Who, name) and value != ""}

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
        return (0 if self == Who() else 2 if self.unrated else 3), 0

    def unknown(self, entry: Entry) -> bool:
        """Whether something that it asks about was never entered."""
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
        age, grade = age_on_new_year(entry.member.birth, start) or 0, school_grade(entry.grade) or 0
        return (
            _within(age + 1, self.age_from, None)
            and _within(age, None, self.age_under)
            and _within(grade, self.grade_from, None if self.grade_to is None else self.grade_to + 1)
        )

    def in_words(self, start: date) -> str:
        """How the name was understood."""
        if self.by_hand:
            return _("given by hand")
        if self.schools:
            return _("by the standings of schools or clubs")
        facts = {"from": self.rating_from, "to": (self.rating_under or 0) - 1}
        rated = {
            (True, True): _("rated %(from)s to %(to)s"),
            (True, False): _("rated %(from)s or more"),
            (False, True): _("rated %(to)s or less"),
        }.get((self.rating_from is not None, self.rating_under is not None), "") % facts
        if self.unrated:
            rated = _("%(rated)s, or unrated") % {"rated": rated} if rated else _("unrated")
        grades = "–".join(dict.fromkeys(str(grade or "K") for grade in (self.grade_from, self.grade_to)))
        words = [
            {"w": _("female"), "m": _("male")}.get(self.sex),
            rated,
            self.age_from is not None and _("born %(year)s or earlier") % {"year": start.year - self.age_from},
            self.age_under is not None and _("born %(year)s or later") % {"year": start.year - self.age_under},
            self.grade_from is not None and _("in grade %(grades)s") % {"grades": grades},
        ]
        return ", ".join(word for word in words if word) or _("everyone")


def _within(value: int, least: int | None, too_much: int | None) -> bool:
    return (least is None or value >= least) and (too_much is None or value < too_much)


def _limits(least: str = "", under: str = "", *, last: str = "") -> dict[str, Any]:
    kind = "age" if int(last or under or least) <= _OLDEST else "rating"
    bounds = {"from": least and int(least), "under": int(last) + 1 if last else under and int(under)}
    return {f"{kind}_{name}": bound for name, bound in bounds.items() if bound != ""}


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


def read_who(name: str) -> Who:
    """Where the name ends in brackets, only they are read. A word that means nothing here is refused, not skipped."""
    bracketed = re.search(r"\(([^()]*)\)$", name)
    rest = re.sub("[–—−]", "-", (bracketed[1] if bracketed else name).casefold())
    limits: dict[str, Any] = {}
    for phrase, read in _PHRASES.items():
        if (found := re.search(phrase, rest)) and not limits.keys() & (more := read(*found.groups())).keys():
            limits |= more
            rest = rest.replace(found[0], " ", 1)
    who = Who(**limits)
    if (who.schools and len(limits) > 1) or re.sub(
        f"{_FILLERS}|{_AGE_WORDS}" if who.by_age else _FILLERS, "", rest
    ).strip():
        message = _(
            "It is not clear who can win “%(name)s”. Say so in brackets, as in “%(stem)s (under 18)” "
            "or “%(stem)s (by hand)”."
        )
        raise Refusal(message % {"name": name, "stem": name.split("(")[0].strip()})
    bounds = [(who.rating_from, who.rating_under), (who.age_from, who.age_under)]
    if (who.grade_from or 0) > (who.grade_to or 0) or any(u is not None and (f or 0) >= u for f, u in bounds):
        raise Refusal(_("Nobody can be within the limits of “%(name)s”.") % {"name": name})
    return who

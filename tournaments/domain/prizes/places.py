"""Prizes typed place by place: "1st: 600", "2nd U1800: 130" or "Women: 1st 50, 2nd-3rd 20"."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from crosstable import Refusal

_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ORDINAL = rf"[0-9]{{1,3}}(?:st|nd|rd|th)|{'|'.join(_WORDS)}"
_PLACE = re.compile(
    rf"(?:\b({_ORDINAL})(?: ?(?:[-–]|to) ?({_ORDINAL}))?\b(?! grade)(?: (?:place|prize)s?\b)?|^([0-9]{{1,2}})\.?(?=:))",
    re.I,
)


class Placed(NamedTuple):
    name: str  # Of the list. Blank for the places.
    places: range
    prizes: str


def _number(ordinal: str) -> int:
    word = ordinal.casefold()
    return _WORDS.index(word) + 1 if word in _WORDS else int(word.rstrip("stndrh"))


def by_place(line: str) -> list[Placed]:
    """Nothing if the line names no place. A name with its rule in brackets, as "First Cup (50+)", is only a name."""
    bracketed = re.match(r".*\) ?:", line)
    marks = list(_PLACE.finditer(line, bracketed.end() if bracketed else 0))
    if not marks:
        return []
    name, found = line[: marks[0].start()].strip(" :,-–"), []
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(line)], strict=True):
        more, _colon, prizes = line[mark.end() : end].rpartition(":")
        name = f"{name} {more.strip()}".strip()
        first = _number(mark[1] or mark[3])
        places = range(first, _number(mark[2]) + 1 if mark[2] else first + 1)
        if not (first and places):
            raise Refusal(_("“%(text)s” is not a place.") % {"text": mark[0]})
        found.append(Placed(name, places, prizes.lstrip(" -–=")))
    return found

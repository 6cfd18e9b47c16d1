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


class PlaceRange(NamedTuple):
    """The prizes for one place or a range of places, as typed."""

    name: str  # Of the list. Blank for the places.
    places: range
    prizes: str


def _number(ordinal: str) -> int:
    word = ordinal.casefold()
    return _WORDS.index(word) + 1 if word in _WORDS else int(word.rstrip("stndrh"))


def by_place(line: str) -> list[PlaceRange]:
    """Split a line into the places that it names, if any.

    A name with its rule in brackets, as "First Cup (50+)", is only a name.
    """
    bracketed = re.match(r".*\) ?:", line)
    marks = list(_PLACE.finditer(line, bracketed.end() if bracketed else 0))
    if not marks:
        return []
    name = line[: marks[0].start()].strip(" :,-–")
    ends = [mark.start() for mark in marks[1:]] + [len(line)]
    found = []
    for mark, end in zip(marks, ends, strict=True):
        more, _colon, prizes = line[mark.end() : end].rpartition(":")
        name = f"{name} {more.strip()}".strip()
        first = _number(mark[1] or mark[3])
        last = _number(mark[2]) if mark[2] else first
        places = range(first, last + 1)
        if not (first and places):
            raise Refusal(_("“%(text)s” is not a place.") % {"text": mark[0]})
        found.append(PlaceRange(name, places, prizes.lstrip(" -–=")))
    return found

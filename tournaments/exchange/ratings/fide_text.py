"""FIDE's list as text in columns of fixed width."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import IO

from django.utils.translation import gettext as _

from crosstable import Refusal
from crosstable.decoding import open_text
from crosstable.table import TITLES
from tournaments.exchange.lists.ratings import HIGHEST
from tournaments.exchange.ratings.listed import ListedPlayer, Skipped

HEADING = re.compile(r"(?im)^ID[ _]Number {2,}Name {2,}Fed +Sex +Tit\b.*")
SEXES = {"M": "m", "F": "w"}

_LONGEST_LINE = 1000
_SHIFTS = sorted(range(-20, 60), key=abs)
_RATINGS = {"srtng": "standard", "rrtng": "rapid", "brtng": "blitz"}
_WORDS = ("idnumber", "name", "fed", "sex", "tit", "wtit", "otit", "foa")
_COMBINED = ["srtng", "sgm", "sk", "rrtng", "rgm", "rk", "brtng", "bgm", "bk", "b-day", "flag"]
_SINGLE = ["gms", "k", "b-day", "flag"]
_TITLES = frozenset(TITLES)
_UNPRINTABLE = dict.fromkeys([*range(32), 127], " ")


def wrong_heading() -> Refusal:
    """Return the refusal for a heading that is not FIDE's."""
    return Refusal(_("The heading is not that of a FIDE rating list. Download the list again."))


class _Layout:
    """Where the heading puts each column."""

    def __init__(self, heading: str) -> None:
        words = re.finditer(r"id[ _]number|\S+", heading.lower())
        columns = [(re.sub("[ _]", "", word[0]), word.start()) for word in words]
        self.starts = dict(columns)
        numeric = [(name, start) for name, start in columns if name not in _WORDS]
        names = [name for name, _start in numeric]
        # A list of one rating heads it with the month.
        known = names == _COMBINED or (names[1:] == _SINGLE and names[0] not in _SINGLE)
        if not known or not self.starts.keys() >= set(_WORDS[:5]):
            raise wrong_heading()
        self.tail_start, self.width = numeric[0][1], numeric[-1][1]
        groups = _RATINGS | {"b-day": "birth", names[0]: "standard"}
        cells = [_left_aligned(groups.get(name), end - start) for (name, start), (_next, end) in pairwise(numeric)]
        absent = "".join(f"(?P<{name}>)" for name in _RATINGS.values() if f"<{name}>" not in "".join(cells))
        self.tail = re.compile("".join(cells) + absent + "(?P<flag>[wiWI ]*)$")

    def read(self, line: str) -> ListedPlayer | None:
        line = line.ljust(self.width + _SHIFTS[-1])
        # Overlong arbiters' titles push the numbers to the right; a name padded by bytes pulls them to the left.
        for shift in _SHIFTS:
            if numbers := self.tail.match(line, self.tail_start + shift):
                return self._listed(line, numbers, shift)
        return None

    def _listed(self, line: str, numbers: re.Match[str], shift: int) -> ListedPlayer | None:
        at = self.starts
        if shift and not re.match("[A-Z]{3} ", line[at["fed"] :]):  # Then it was the name that moved the rest.
            at = at | {name: start + shift for name, start in at.items() if start >= at["fed"]}
        fed, sex, tit = at["fed"], at["sex"], at["tit"]
        fide_id = line[: at["name"]].strip().lstrip("0")
        standard, rapid, blitz, birth, flag = numbers.group("standard", "rapid", "blitz", "birth", "flag")
        ratings = [int(text) or None if text else None for text in (standard, rapid, blitz)]
        if not is_fide_id(fide_id) or any(rating > HIGHEST for rating in ratings if rating):
            return None
        return ListedPlayer(
            fide_id,
            "",
            tidy_name(line[at["name"] : fed]),
            line[fed : fed + 3].strip(),
            SEXES.get(line[sex], ""),
            title_of(line[tit : tit + 4].strip(), line[at["wtit"] : at["wtit"] + 4].strip() if "wtit" in at else ""),
            ratings[0],
            ratings[1],
            ratings[2],
            birth_year(birth or ""),
            inactive=int("i" in flag),
        )


def _left_aligned(group: str | None, width: int) -> str:
    """A cell that is blank, or begins with its number and has only spaces after it."""
    spaced = f" {{{width}}}|" + "|".join(f"[0-9]{{{n}}} {{{width - n}}}" for n in range(min(width - 1, 4), 0, -1))
    return f"(?=(?P<{group}>[0-9]*))(?:{spaced})" if group else f"(?:{spaced}|[0-9]{{{width}}})"


def is_fide_id(text: str) -> bool:
    """Whether the text has the form of a FIDE ID."""
    return text.isascii() and text.isdigit() and len(text) <= 11


def tidy_name(text: str) -> str:
    """Return the name without control characters and stray spaces, cut to 100 characters."""
    return " ".join((text if text.isprintable() else text.translate(_UNPRINTABLE)).split()).strip(", ")[:100]


def title_of(title: str, womens: str) -> str:
    """Titles that play no part in seeding, such as WH, are left out."""
    if title in _TITLES:
        return title
    return womens if womens in _TITLES else ""


def birth_year(text: str) -> str:
    """Return the text if it is a year of birth, or else nothing."""
    return text if len(text) == 4 and text.isascii() and text.isdigit() and text > "1800" else ""


def _lines(stream: IO[str]) -> Iterator[str]:
    while line := stream.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise Refusal(_("The file has a line that is far too long for a FIDE rating list."))
        yield line.rstrip("\n\x1a")


def read_fide_text(stream: IO[bytes], encoding: str | None, skipped: Skipped) -> Iterator[ListedPlayer]:
    """Yield the list's players, and note in `skipped` the lines that were not understood."""
    text, used = open_text(stream, encoding)
    skipped.notes += used.notes
    try:
        with text:
            yield from _players(text, skipped)
    except UnicodeError:
        raise used.misfit() from None


def _players(stream: IO[str], skipped: Skipped) -> Iterator[ListedPlayer]:
    layout = None
    for number, line in enumerate(_lines(stream), 1):
        if line[:1].isdigit() and layout and (player := layout.read(line.replace("\0", " "))):
            yield player
        elif HEADING.match(heading := line.removeprefix("\ufeff")):
            layout = _Layout(heading)
        elif layout and line.strip():
            skipped.add(number)

"""Shortened names for public pages: "Mia F.", with just enough of the surname to tell two apart."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tournaments.people.names import parse, without_titles
from tournaments.text.names import fold

_MOST_LETTERS = 3  # More would spell the surname out. Those still alike are told apart as namesakes are.
_PARTNERS = re.compile(r"(\s*[/&]\s*)")
_WITHOUT_SPACES = re.compile("[\u3400-\u9fff\uac00-\ud7a3]{2,}")  # Chinese, Japanese and Korean: the surname leads.
_FOR_A_SPACE = re.compile(r"_|(?<=\w)\.(?=\w{3})")  # As in "mia_fischer" and "M.Fischer", but not "J.R. Smith".
_REMARK = re.compile(r"\(.*?\)")


class _NameParts(NamedTuple):
    first: str
    surname: tuple[str, ...]  # Letter by letter, each with its marks.

    def short(self, letters: int) -> str:
        """Return the first name and that many letters of the surname, but never all of them."""
        if not self.surname:
            return self.first
        kept = max(min(letters, len(self.surname) - 1), 1)
        return f"{self.first} {''.join(self.surname[:kept])}."


def _letters(word: str) -> tuple[str, ...]:
    letters: list[str] = []
    for character in word:
        if character.isalnum():
            letters.append(character)
        elif letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
    return tuple(letters)


def _begins_with_surname(words: list[str]) -> bool:
    """Whether the name is written like "FISCHER Mia". Two capitals may be initials, so they do not count."""
    first, last = words[0], words[-1]
    in_capitals = first.isupper() and len(first) > 2 and "." not in first
    return in_capitals and not last.isupper() and last[0].isupper()


@lru_cache(20_000)
def _parts(name: str) -> _NameParts:
    spaced = _FOR_A_SPACE.sub(" ", _REMARK.sub(" ", name)).replace(";", ",")
    bare = without_titles(spaced.strip() or name)
    generation = parse(bare).generation

    def words(text: str) -> list[str]:
        found = (word for word in text.replace(",", " ").split() if fold(word))
        return [word for word in found if not generation or fold(word).replace("n", "") != generation]

    before, _comma, after = bare.partition(",")
    surnames, first_names = words(before), words(after)
    if surnames and first_names:
        capitalised = (word for word in surnames if not word.islower())  # Not the "van" of "van Dijk".
        return _NameParts(first_names[0], _letters(next(capitalised, surnames[-1])))
    if len(surnames) > 1 and _WITHOUT_SPACES.fullmatch(surnames[0]):
        return _NameParts(surnames[-1], ())
    if len(surnames) > 1 and _begins_with_surname(surnames):
        first_name = next(word for word in surnames if not word.isupper())
        return _NameParts(first_name, _letters(surnames[0]))
    if len(surnames) > 1:
        return _NameParts(surnames[0], _letters(surnames[-1]))
    if _WITHOUT_SPACES.fullmatch(bare):
        return _NameParts(bare[max(len(bare) - 2, 1) :], ())
    return _NameParts(bare, ())


def _letters_needed(own: _NameParts, alike: list[_NameParts]) -> int:
    """Return the fewest letters of the surname that tell `own` from as many of `alike` as possible."""

    def confused(letters: int) -> int:
        return sum(fold(other.short(letters)) == fold(own.short(letters)) for other in alike)

    return min(range(1, _MOST_LETTERS + 1), key=confused)


def shortened(names: Iterable[str]) -> dict[str, str]:
    """Map each full name to its short form. Each partner of "Ann Lee / Ben Roy" is shortened separately."""
    pieces = {name: _PARTNERS.split(name) for name in set(names)}
    groups: dict[str, list[_NameParts]] = defaultdict(list)
    people: set[_NameParts] = set()
    for split in pieces.values():
        people.update(map(_parts, split[::2]))  # The odd places hold the separators.
    for parts in people:
        groups[fold(parts.short(1))].append(parts)
    short = {}
    for alike in groups.values():
        for parts in alike:
            letters = _letters_needed(parts, alike) if len(alike) > 1 else 1
            short[parts] = parts.short(letters)
    for split in pieces.values():
        split[::2] = [short[_parts(person)] for person in split[::2]]
    return {name: "".join(split) for name, split in pieces.items()}

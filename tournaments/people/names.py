"""Parsing, comparing and sorting people's names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rapidfuzz.distance import OSA

from tournaments.text.names import fold

T = TypeVar("T")

_NAMES_CACHED = 60_000
_LONGEST = 500  # Of a text that is compared. No stored name comes near it, but a search can.
_SHORTEST_MISTYPED = 4  # One letter is a typing error in "John", but makes another name of "Xu" or "Li".

# Academic titles. static/js/fold.js has the commonest too.
_TITLE = re.compile(
    r"""(?<![^\s,.(-])(?:
        (?:dr|prof|mag)\.(?:in|a)(?=\s)  # As a woman writes them in Austria.
      | (?:pd|assoc|asst|ass|apl)\.?\s*(?:dr|prof)\b\.?
      | (?:dr|ddr|drs|prof|professor|ph\.?\s?d|[mb]\.?sc|mudr|judr|rndr|phdr)(?:\.|(?![^\s,)]))
      | (?:dipl|univ|priv)\.[\s-]*(?:(?:ing|kfm|math|phys|inf|chem|prof|doz)\b\.?)?
      | (?:ing|mag|mgr|ir|dra|dott|lic|doc|doz|bc)\.  # Without their full stop these are names.
    )(?:[\s-]*(?:(?:med|dent|vet|phil|jur|iur|rer|nat|pol|ing|techn|habil|ssa|h\.\s?c)\.))*""",
    re.IGNORECASE | re.VERBOSE,
)
# Anywhere else Md is short for Muhammad, and Mba is a surname.
_DEGREE_AT_THE_END = re.compile(r",\s*(?:MD|M\.D\.|MBA)\s*$")
_COMMA = re.compile("[,，،]")  # Also as Chinese and Arabic write it.
_GENERATIONS = frozenset({"jr", "jnr", "sr", "snr", "ii", "iii", "iv"})
_APOSTROPHES = re.compile("['’‘`´ʼʻ]")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_MAY_BE_SPELT_OUT = re.compile("(?<=a)[ae]+|(?<=[ou])e+|(?<=d)j+")
_OPTIONAL_VOWELS = re.compile("[\u0591-\u05c7\u064b-\u065f\u0670]")  # Hebrew and Arabic are mostly written without.


class Likeness(IntEnum):
    NONE = 0
    PART = 1  # The same first name, as after a marriage, or one is a single word of the other.
    SIMILAR = 2  # A typing error, an initial, a middle name or a space apart.
    REORDERED = 3  # The same words, but no comma says that they are meant in this order.
    SAME = 4


class NamePart(NamedTuple):
    plain: str  # Müller as muller.
    spelt_out: str  # Müller as mueller.
    stem: str  # Equal for any two words that match, and for a few that do not.

    def matches(self, other: "NamePart") -> bool:
        """Return whether these are one word: ü matches u and ue, but u does not match ue."""
        return self.plain in (other.plain, other.spelt_out) or self.spelt_out in (other.plain, other.spelt_out)


class Name(NamedTuple):
    words: tuple[NamePart, ...]  # First name first.
    generation: str  # Such as "jr".
    stems: tuple[str, ...]  # Sorted, so equal for names of the same words in any order and spelling.
    run_together: str  # Equal for Xiao Ming Li and Xiaoming Li.


def without_titles(name: str) -> str:
    """Strip academic titles: "Prof. Dr. Weiß, Anna" becomes "Weiß, Anna".

    A name that consists only of titles stays as it is.
    """
    parts = _COMMA.split(_TITLE.sub(" ", _DEGREE_AT_THE_END.sub("", name)))
    bare = ", ".join(" ".join(part.split()) for part in parts if part.strip())
    return bare if any(map(str.isalnum, bare)) else name


@lru_cache(_NAMES_CACHED)
def sort_key(name: str) -> str:
    """Return the key by which a name is sorted. Migration 0002 imports it from here."""
    return fold(without_titles(name))


def spell_out(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower().translate(_SPELT_OUT)


def without_optional_vowels(text: str) -> str:
    return _OPTIONAL_VOWELS.sub("", text)


def _word(plain: str, spelt_out: str) -> NamePart:
    return NamePart(plain, spelt_out, _MAY_BE_SPELT_OUT.sub("", without_optional_vowels(plain)) or plain)


@lru_cache(_NAMES_CACHED)
def _words_in(piece: str) -> tuple[NamePart, ...]:
    """Split a piece without spaces into its words. Cached, since most names come many times."""
    piece = _APOSTROPHES.sub("", piece)
    return tuple(map(_word, fold(piece).split(), fold(spell_out(piece)).split()))


def words_of(text: str) -> list[NamePart]:
    return [word for piece in text[:_LONGEST].split() for word in _words_in(piece)]


def _name(words: list[NamePart], generation: str) -> Name:
    stems = tuple(sorted(word.stem for word in words))
    return Name(tuple(words), generation, stems, "".join(word.plain for word in words))


@lru_cache(_NAMES_CACHED)
def parse(name: str) -> Name:
    surname, _comma, first_names = without_titles(name).partition(",")
    words = words_of(first_names) + words_of(surname)
    if not words and name.strip():  # A player's tag can be all symbols.
        words = [_word(name.strip(), name.strip())]
    generation = next((word for word in words if word.plain in _GENERATIONS), None)
    if generation and len(words) > 2:
        words.remove(generation)
        return _name(words, generation.plain.replace("n", ""))
    return _name(words, "")


def namesake_groups(items: Iterable[T], name_of: Callable[[T], str]) -> list[list[T]]:
    """Return each group of two or more items whose names have the same words, in any order."""
    groups = defaultdict(list)
    for item in items:
        groups[parse(name_of(item)).stems].append(item)
    return [group for group in groups.values() if len(group) > 1]


def is_mistyped(one: NamePart, other: NamePart) -> bool:
    """Return whether one letter, not the first, is wrong, added, dropped or swapped."""
    if one.stem[0] != other.stem[0] or max(len(one.plain), len(other.plain)) < _SHORTEST_MISTYPED:
        return False
    if any(map(str.isdigit, one.plain + other.plain)):
        return False
    return one.stem == other.stem or OSA.distance(one.plain, other.plain, score_cutoff=1) <= 1


def is_initial(one: NamePart, other: NamePart) -> bool:
    return one.plain.isascii() and one.plain.isalpha() and one.plain == other.plain[0]


def _unmatched(ours: Sequence[NamePart], theirs: Sequence[NamePart]) -> tuple[list[NamePart], list[NamePart]]:
    """Return the words of each name that the other lacks."""
    own, others = [], list(theirs)
    for word in ours:
        twin = next((other for other in others if word.matches(other)), None)
        if twin is None:
            own.append(word)
        else:
            others.remove(twin)
    return own, others


def _stands_for(word: NamePart, other: NamePart) -> bool:
    return is_initial(word, other) or is_initial(other, word) or is_mistyped(word, other)


def likeness(one: Name, other: Name) -> Likeness:
    if not (one.words and other.words):
        return Likeness.NONE
    if one.generation and other.generation and one.generation != other.generation:
        return Likeness.NONE
    shorter, longer = sorted((one.words, other.words), key=len)
    own, others = _unmatched(shorter, longer)
    if not own and not others:
        if one.generation != other.generation:
            return Likeness.SIMILAR
        return Likeness.SAME if all(map(NamePart.matches, shorter, longer)) else Likeness.REORDERED
    if one.run_together == other.run_together:
        return Likeness.SIMILAR
    if one.stems == other.stems and max(len(word.plain) for word in own + others) >= _SHORTEST_MISTYPED:
        return Likeness.SIMILAR  # Jorg Muller and Joerg Mueller may both stand for Jörg Müller.
    if len(shorter) == 1:
        return Likeness.NONE if own else Likeness.PART
    if not own:
        return Likeness.SIMILAR
    if len(own) == 1 and any(_stands_for(own[0], word) for word in others):
        return Likeness.SIMILAR
    return Likeness.PART if shorter[0].matches(longer[0]) else Likeness.NONE


def is_same_name(one: str, other: str) -> bool:
    return likeness(parse(one), parse(other)) is Likeness.SAME

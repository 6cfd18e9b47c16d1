"""Finding a name by a part of it, under the rules by which names match. static/js/fold.js does the same."""

from collections.abc import Mapping
from functools import lru_cache

from tournaments.people.names import without_optional_vowels, without_titles, words_of
from tournaments.text.names import fold

_MOST_WORDS = 6


@lru_cache(60_000)
def searchable(text: str) -> str:
    """Return the text to search in: every spelling of each word, each after a space."""
    spellings = fold(text).split()
    for word in words_of(text):
        spellings += [word.plain, word.spelt_out, without_optional_vowels(word.plain)]
    return "".join(f" {spelling}" for spelling in dict.fromkeys(spellings))


class WordIndex:
    """The keys of some texts by each spelling of their words, for many searches in the same texts."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._keys: dict[str, set[str]] = {}
        for key, text in texts.items():
            for word in searchable(text).split():
                self._keys.setdefault(word, set()).add(key)

    def __getitem__(self, word: str) -> set[str]:
        return self._keys.get(word, set())


class Query:
    """What was typed into a search box. Its words may come in any order. It is false if it has none."""

    def __init__(self, typed: str) -> None:
        self._words = words_of(without_titles(typed))[:_MOST_WORDS]

    def __bool__(self) -> bool:
        return bool(self._words)

    def is_within(self, known: str) -> bool:
        """Whether each word is somewhere in a `searchable` text."""
        return all(word.plain in known or word.spelt_out in known for word in self._words)

    def begins_words_of(self, known: str) -> bool:
        """Whether each word begins one of a `searchable` text."""
        return all(f" {word.plain}" in known or f" {word.spelt_out}" in known for word in self._words)

    def is_words_of(self, known: str) -> bool:
        """Whether each word is a whole one of a `searchable` text."""
        words = known.split()
        return all(word.plain in words or word.spelt_out in words for word in self._words)

    def whole_words_in(self, index: WordIndex) -> set[str]:
        """Return the keys of the indexed texts for which `is_words_of` holds, or none for an empty query."""
        if not self._words:
            return set()
        return set.intersection(*(index[word.plain] | index[word.spelt_out] for word in self._words))

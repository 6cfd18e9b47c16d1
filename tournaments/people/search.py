"""Finding a name by a part of it, under the rules by which names match. static/js/fold.js does the same."""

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

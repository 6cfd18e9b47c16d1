"""The index finds what a search through every name would."""

import pytest

from tournaments.people.search import Query, WordIndex, searchable

NAMES = {"a": "Müller, Jörg", "b": "Mueller, Anna", "c": "Muller, Anna Maria", "d": "O'Brien, Ann"}


@pytest.mark.parametrize(
    ("typed", "found"),
    [("Müller", "abc"), ("mueller", "ab"), ("Anna", "bc"), ("Dr. Ann OBrien", "d"), ("Mül", ""), ("Jörg Anna", "")],
)
def test_whole_words_are_found_in_any_spelling_and_order(typed, found):
    query = Query(typed)
    assert query.whole_words_in(WordIndex(NAMES)) == set(found)
    assert {key for key, name in NAMES.items() if query.is_words_of(searchable(name))} == set(found)


def test_a_query_without_words_finds_nobody():
    assert Query("?").whole_words_in(WordIndex(NAMES)) == set()

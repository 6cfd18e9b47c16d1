"""Pairs of a club's people who may be one person."""

from collections.abc import Callable, Iterator
from itertools import islice

from tournaments.people.comparison import Verdict, compare
from tournaments.people.index import Index
from tournaments.people.known import names_and_ids, with_facts
from tournaments.people.person import Person

_PAIRS_A_READING = 400

Pair = tuple[Person, Person]


def _alike_by_name_or_id(persons: list[Person]) -> Iterator[Pair]:
    index, passed = Index(persons), set()
    for person in persons:
        passed.add(person)
        for other in index.candidates(person):
            if other not in passed and compare(person, other).verdict is not Verdict.OTHER:
                yield person, other


def _may_be_one(one: Person, other: Person) -> bool:
    if one.key in other.is_not or other.key in one.is_not:
        return False
    return compare(one, other).verdict is not Verdict.OTHER


def alike_pairs(club_id: str, passed_over: Callable[[str, str], bool], most: int = 20) -> list[tuple[str, str]]:
    """By their ids. Facts are read only for those whose names or IDs are alike, and only until enough are found."""
    alike = _alike_by_name_or_id(list(names_and_ids(club_id).values()))
    pairs = (pair for pair in alike if not passed_over(pair[0].key, pair[1].key))
    found: list[tuple[str, str]] = []
    while len(found) < most and (some := list(islice(pairs, _PAIRS_A_READING))):
        whole = {person.key: person for person in with_facts(list({person for pair in some for person in pair}))}
        keys = [(one.key, other.key) for one, other in some if one.key in whole and other.key in whole]
        found += [(one, other) for one, other in keys if _may_be_one(whole[one], whole[other])]
    return found[:most]

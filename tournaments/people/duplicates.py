"""Pairs of a club's people who may be one person."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from tournaments.people.comparison import Verdict, compare
from tournaments.people.index import Index
from tournaments.people.known import names_and_ids, with_facts
from tournaments.people.person import Person

_PAIRS_PER_BATCH = 400

PersonPair = tuple[Person, Person]


def _alike_by_name_or_id(persons: list[Person]) -> Iterator[PersonPair]:
    index = Index(persons)
    seen = set()
    for person in persons:
        seen.add(person)
        for other in index.candidates(person):
            if other not in seen and compare(person, other).verdict is not Verdict.OTHER:
                yield person, other


def _may_be_one(one: Person, other: Person) -> bool:
    if one.key in other.is_not or other.key in one.is_not:
        return False
    return compare(one, other).verdict is not Verdict.OTHER


def alike_pairs(club_id: str, skip: Callable[[str, str], bool], most: int = 20) -> list[tuple[str, str]]:
    """Return the ids of up to `most` pairs of possible duplicates.

    Facts are read only for those whose names or IDs are alike, and only until enough are found.
    """
    alike = _alike_by_name_or_id(list(names_and_ids(club_id).values()))
    pairs = (pair for pair in alike if not skip(pair[0].key, pair[1].key))
    found: list[tuple[str, str]] = []
    while len(found) < most:
        batch = list(islice(pairs, _PAIRS_PER_BATCH))
        if not batch:
            break
        persons = with_facts(list(set(chain.from_iterable(batch))))
        by_key = {person.key: person for person in persons}
        for one, other in batch:
            both_exist = one.key in by_key and other.key in by_key
            if both_exist and _may_be_one(by_key[one.key], by_key[other.key]):
                found.append((one.key, other.key))
    return found[:most]

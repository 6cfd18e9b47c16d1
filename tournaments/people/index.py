"""An index of people by ID and name, which finds the few who are worth comparing with someone."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, permutations

from tournaments.people.names import Name, NamePart, is_mistyped
from tournaments.people.person import IDS, Person

MOST_COMPARED = 30  # With one person. Beyond that, a name says too little to go by.
_MOST_WORDS = 6


def _pairs(name: Name) -> Iterator[tuple[NamePart, NamePart]]:
    """Yield pairs of the name's words. Similar names share one whole word and the initial of another."""
    for whole, other in permutations(name.words[:_MOST_WORDS], 2):
        if len(whole.plain) > 1 or not whole.plain.isascii():
            yield whole, other


def _exact_keys(person: Person) -> Iterator[object]:
    for column in IDS:
        if id_ := getattr(person, column):
            yield column, id_
    for name in person.names:
        yield name.stems
        yield name.run_together


def clues(person: Person) -> Iterator[str]:
    """Yield the person's key, IDs and name stems. Every candidate has at least one of them too."""
    yield from filter(None, (person.key, person.fide_id, person.national_id))
    for name in person.names:
        yield from (name.run_together, *name.stems)


class Index:
    def __init__(self, people: Iterable[Person]) -> None:
        self._exact: dict[object, list[Person]] = defaultdict(list)
        self._near: dict[tuple[str, str], dict[NamePart, list[Person]]] = defaultdict(dict)
        for person in people:
            for key in _exact_keys(person):
                self._exact[key].append(person)
            for name in person.names:
                for whole, other in _pairs(name):
                    self._near[whole.stem, other.stem[0]].setdefault(other, []).append(person)

    def _nearly(self, name: Name) -> Iterator[Person]:
        for whole, word in _pairs(name):
            for other, people in self._near.get((whole.stem, word.stem[0]), {}).items():
                if word.stem == other.stem or 1 in (len(word.plain), len(other.plain)) or is_mistyped(word, other):
                    yield from people

    def _found(self, person: Person) -> Iterator[Person]:
        for key in _exact_keys(person):
            yield from self._exact.get(key, ())
        for name in person.names:
            yield from self._nearly(name)

    def candidates(self, person: Person) -> list[Person]:
        """Return those with one of the person's IDs, then namesakes, then similar names."""
        found = dict.fromkeys(islice(self._found(person), 4 * MOST_COMPARED))
        return list(found)[:MOST_COMPARED]

    def all_candidates(self, people: Collection[Person]) -> set[Person]:
        """Return the candidates for any of these people, and all their namesakes without limit."""
        keys = {name.stems for person in people for name in person.names}
        namesakes = {namesake for key in keys for namesake in self._exact.get(key, ())}
        return namesakes.union(*map(self.candidates, people))

    def is_crowded(self, person: Person) -> bool:
        """Whether they have more namesakes than are compared."""
        return any(len(self._exact.get(name.stems, ())) > MOST_COMPARED for name in person.names)

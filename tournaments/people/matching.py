"""Who each row of a list is: this known person, someone new, or a question for the director."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tournaments.people.comparison import TELLING, Comparison, Verdict, compare
from tournaments.people.index import Index, name_key
from tournaments.people.names import Likeness
from tournaments.people.person import Person

MOST_OFFERED = 8
_PASSES = 4  # Each match frees the rows that were torn between that person and another.


class Answer(NamedTuple):
    """By the keys of known persons. With neither `key` nor `doubts`, the row is someone new."""

    key: str = ""  # Who the row is.
    doubts: tuple[str, ...] = ()  # Or else who it may be, the likeliest first.
    alike: tuple[str, ...] = ()  # Everyone whom a director might choose instead, with those above.


class _Link(NamedTuple):
    """A row beside one known person."""

    row: int
    known: Person
    comparison: Comparison
    verdict: Verdict

    @property
    def evidence(self) -> frozenset[object]:
        name = {Likeness.SAME} if self.comparison.name is Likeness.SAME else set()
        return self.comparison.agreeing | name

    def outweighs(self, rival: "_Link") -> bool:
        """Whether the facts choose this reading of the list over another that cannot hold with it."""
        if self.comparison.settled_by_id != rival.comparison.settled_by_id:
            return self.comparison.settled_by_id
        if rival.verdict is Verdict.SAME:
            return self.evidence > rival.evidence
        return rival.comparison.agreeing & TELLING <= self.comparison.agreeing


def _likeliest_first(link: _Link) -> tuple[bool, int, int, int]:
    comparison = link.comparison
    return link.verdict is Verdict.OTHER, len(comparison.objections), -len(comparison.agreeing), -comparison.name


def _links(number: int, row: Person, index: Index) -> list[_Link]:
    links = []
    for known in index.candidates(row):
        comparison = compare(row, known)
        verdict = comparison.verdict
        if verdict is Verdict.SAME and not comparison.agreeing & TELLING and index.is_crowded(row):
            verdict = Verdict.ASK
        if verdict is not Verdict.OTHER or comparison.name >= Likeness.REORDERED:
            links.append(_Link(number, known, comparison, verdict))
    return sorted(links, key=_likeliest_first)


def _choose(links: list[_Link], chosen: dict[int, Person]) -> None:
    """Join each row and person whose link outweighs every other that either of them has."""
    for _pass in range(_PASSES):
        taken = set(chosen.values())
        links = [link for link in links if link.row not in chosen and link.known not in taken]
        competing: dict[object, list[_Link]] = defaultdict(list)
        for link in links:
            competing[link.row].append(link)
            competing[link.known].append(link)
        before = len(chosen)
        for link in links:
            rivals = (rival for side in (link.row, link.known) for rival in competing[side] if rival is not link)
            if link.verdict is Verdict.SAME and all(map(link.outweighs, rivals)):
                chosen[link.row] = link.known
        if len(chosen) == before:
            return


def _take_in_order(rows: Sequence[Person], free: Iterable[Person], chosen: dict[int, Person]) -> None:
    """Namesakes whom nothing tells apart are taken in order, as long as the list has them all."""
    namesakes: dict[object, tuple[list[int], list[Person]]] = defaultdict(lambda: ([], []))
    for number, row in enumerate(rows):
        if number not in chosen and row.names:
            namesakes[name_key(row.names[0])][0].append(number)
    taken = set(chosen.values())
    for person in free:
        if person not in taken and person.names:
            namesakes[name_key(person.names[0])][1].append(person)
    for numbers, people in namesakes.values():
        if len(numbers) < len(people):
            continue
        for number, person in zip(numbers, people, strict=False):
            comparison = compare(rows[number], person)
            if comparison.verdict is Verdict.SAME and not comparison.differing:
                chosen[number] = person


def _answer(links: list[_Link], joined: Person | None, taken: Collection[Person]) -> Answer:
    alike = tuple(link.known.key for link in links[:MOST_OFFERED])
    if joined:
        return Answer(joined.key, (), tuple(dict.fromkeys((joined.key, *alike))))

    def is_open(link: _Link) -> bool:
        """Whoever another row is, this one is not. But a hidden name must not get out by being listed twice."""
        if link.known in taken:
            return link.known.masked and link.verdict is Verdict.SAME
        return link.verdict is not Verdict.OTHER

    return Answer("", tuple(link.known.key for link in links[:MOST_OFFERED] if is_open(link)), alike)


def match(
    rows: Sequence[Person], known: Sequence[Person], *, busy: Collection[str] = (), again: bool = False
) -> list[Answer]:
    """An answer for each row. No two rows get the same person.

    A row is never taken for one of the `busy` unasked. `again` says that `known` may have come from this very list.
    """
    index = Index(known)
    by_row = [_links(number, row, index) for number, row in enumerate(rows)]
    possible = [link for links in by_row for link in links if link.verdict is not Verdict.OTHER]
    chosen: dict[int, Person] = {}
    _choose([link._replace(verdict=Verdict.ASK) if link.known.key in busy else link for link in possible], chosen)
    if again:
        _take_in_order(rows, (person for person in known if person.key not in busy), chosen)
    taken = set(chosen.values())
    return [_answer(links, chosen.get(number), taken) for number, links in enumerate(by_row)]

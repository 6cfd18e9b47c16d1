"""Matches the rows of a list with known people: each row is one of them, new, or in doubt."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tournaments.people.comparison import DISTINCTIVE, Fact, PersonComparison, Verdict, compare, name_likeness
from tournaments.people.index import Index
from tournaments.people.names import Likeness
from tournaments.people.person import Person

MOST_OFFERED = 8
_COMMON = frozenset({Fact.RATING_NEAR, Fact.GRADE, Fact.TEAM})
_PASSES = 4  # Each match frees the rows that were torn between that person and another.


class Answer(NamedTuple):
    """The match for one row, as keys of known persons. Without `key` and `doubts`, the row is new."""

    key: str = ""  # Who the row is.
    doubts: tuple[str, ...] = ()  # Or else who it may be, the likeliest first.
    alike: tuple[str, ...] = ()  # Everyone whom a director might choose instead, with those above.

    @property
    def candidates(self) -> tuple[str, ...]:
        """For a row that is not to be joined unasked: who it is or may be."""
        return (self.key,) if self.key else self.doubts


class _Link(NamedTuple):
    """A possible match of one row with one known person."""

    row: int
    known: Person
    comparison: PersonComparison
    verdict: Verdict
    again: bool  # The person may have come from this very list.

    def evidence(self, rival: "_Link") -> frozenset[object]:
        """What speaks for this link. A fact that many share counts only if it speaks against the rival."""
        evidence: set[object] = set(self.comparison.agreeing - (_COMMON - rival.comparison.differing))
        if self.comparison.name is Likeness.SAME and not self._is_between_namesakes(rival):
            evidence.add("name")
        if self.again:
            evidence.add("again")
        if self.again and self.known.in_doubt:  # The list raised that doubt last time, and must not raise another.
            evidence.add("in doubt")
        return frozenset(evidence)

    def _is_between_namesakes(self, rival: "_Link") -> bool:
        """Return whether the two known persons have one name, so that spelling proves nothing."""
        return rival.known is not self.known and name_likeness(self.known, rival.known) is Likeness.SAME

    def outweighs(self, rival: "_Link") -> bool:
        """Return whether the facts prefer this link to a rival that shares its row or its person."""
        if self.comparison.settled_by_id != rival.comparison.settled_by_id:
            return self.comparison.settled_by_id
        if rival.verdict is Verdict.SAME or (not rival.comparison.objections and self._is_between_namesakes(rival)):
            return self.evidence(rival) > rival.evidence(self)
        if rival.row != self.row and rival.comparison.name is Likeness.NONE:  # That row's ID is mistyped.
            return True
        return rival.comparison.agreeing & DISTINCTIVE <= self.comparison.agreeing


def _likeliest_first(link: _Link) -> tuple[bool, int, int, int]:
    comparison = link.comparison
    return link.verdict is Verdict.OTHER, len(comparison.objections), -len(comparison.agreeing), -comparison.name


def _links(number: int, row: Person, index: Index, again: Collection[str]) -> list[_Link]:
    links = []
    for known in index.candidates(row):
        if known.key in row.is_not:
            continue
        comparison = compare(row, known)
        verdict = comparison.verdict
        # In a list that comes again one difference is a correction, but two may be a namesake.
        changed = known.key in again and len(comparison.differing) > 1
        if verdict is Verdict.SAME and not comparison.agreeing & DISTINCTIVE and (changed or index.is_crowded(row)):
            verdict = Verdict.ASK
        if verdict is not Verdict.OTHER or comparison.name >= Likeness.REORDERED:
            links.append(_Link(number, known, comparison, verdict, known.key in again))
    return sorted(links, key=_likeliest_first)


def _by_key(rows: Sequence[Person], known: Iterable[Person]) -> dict[int, Person]:
    """Match the rows that carry a member's key. If two rows have one key, the closer name wins."""
    claims = defaultdict(list)
    for number, row in enumerate(rows):
        if row.key:
            claims[row.key].append(number)
    chosen = {}
    for person in known:
        if numbers := claims.get(person.key):
            chosen[max(numbers, key=lambda number: name_likeness(rows[number], person))] = person
    return chosen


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
    """Match indistinguishable namesakes in order, if the list has them all and adds no fact."""
    rows_by_name = defaultdict(list)
    people_by_name = defaultdict(list)
    for number, row in enumerate(rows):
        if number not in chosen and row.names:
            rows_by_name[row.names[0].stems].append(number)
    taken = set(chosen.values())
    for person in free:
        if person not in taken and person.names:
            people_by_name[person.names[0].stems].append(person)
    for name, numbers in rows_by_name.items():
        people = people_by_name[name]
        if len(numbers) < len(people):
            continue
        for number, person in zip(numbers, people, strict=False):
            comparison = compare(rows[number], person)
            ruled_out = comparison.differing or person.key in rows[number].is_not
            if comparison.verdict is Verdict.SAME and not ruled_out and rows[number].facts_known <= person.facts_known:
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

    asked = [link for place, link in enumerate(filter(is_open, links)) if place < MOST_OFFERED or link.known.masked]
    doubts = tuple(link.known.key for link in asked)
    return Answer("", doubts, tuple(dict.fromkeys((*doubts, *alike))))


def match(
    rows: Sequence[Person], known: Sequence[Person], *, busy: Collection[str] = (), again: Collection[str] = ()
) -> list[Answer]:
    """Return the match for each row. No two rows get the same person.

    A row is never taken for one of the `busy`, but asked about. Those in `again` may have come from this very list.
    """
    index = Index(known)
    chosen = _by_key(rows, (person for person in known if person.key not in busy))
    by_row = []
    possible = []
    for number, row in enumerate(rows):
        links = [] if number in chosen else _links(number, row, index, again)
        by_row.append(links)
        for link in links:
            if link.verdict is Verdict.OTHER:
                continue
            if link.known.key in busy:
                link = link._replace(verdict=Verdict.ASK)
            possible.append(link)
    _choose(possible, chosen)
    _take_in_order(rows, (person for person in known if person.key in again), chosen)
    taken = set(chosen.values())
    return [_answer(links, chosen.get(number), taken) for number, links in enumerate(by_row)]

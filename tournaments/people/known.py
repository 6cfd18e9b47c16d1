"""Loads a club's members from the database as `Person`s, for the matcher."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from types import SimpleNamespace

from django.db.models import F, QuerySet

from tournaments.models import Entry, Member, TeamPlayer
from tournaments.models.batches import chunks
from tournaments.people.comparison import Verdict, compare
from tournaments.people.index import Index, clues
from tournaments.people.matching import Answer, match
from tournaments.people.names import Likeness, likeness, parse
from tournaments.people.person import Person, person_of, plain_id
from tournaments.text.names import fold

_FACTS = ("id", "name", "fide_id", "national_id", "birth", "sex", "email", "phone", "start_rating")
_FLAGS = ("masked", "may_be", "is_not")


def people(club_id: str) -> QuerySet[Member]:
    """Return the club's members, guests and former members."""
    return Member.objects.filter(club=club_id, erased=False, is_team=False).order_by("sort_key", "id")


def in_doubt(club_id: str) -> QuerySet[Member]:
    """Return the members who may be a duplicate of someone whom the club knows."""
    return people(club_id).exclude(may_be=[])


def masked_among(member_ids: Iterable[str]) -> set[str]:
    masked = Member.objects.filter(masked=True).values_list("id", flat=True)
    return {id_ for some in chunks(sorted(set(member_ids))) for id_ in masked.filter(pk__in=some)}


def taking_part(event_id: str) -> set[str]:
    """Return the ids of the members who are entered in the event or play in one of its teams."""
    entered = Entry.objects.filter(section__event=event_id).values_list("member", flat=True)
    in_teams = TeamPlayer.objects.filter(entry__section__event=event_id, entry__removed=False)
    return {*entered, *in_teams.values_list("member", flat=True)}


def successors(club_id: str) -> dict[str, str]:
    """Map the id of each merged duplicate to the member who has its games now."""
    merged = Member.ever.filter(club=club_id, removed=True, merged_into__isnull=False)
    into = {id_: str(kept) for id_, kept in merged.values_list("id", "merged_into")}
    for id_ in into:
        passed = {id_}
        while into[id_] in into and into[id_] not in passed:
            passed.add(into[id_])
            into[id_] = into[into[id_]]
    return into


def _add_spelling(person: Person, name: str) -> None:
    """Add an entry's name if it is similar. Quite another name may be somebody else's."""
    if person.names and likeness(person.names[0], parse(name)) >= Likeness.SIMILAR:
        person.add_name(name)


def _other_names(club_id: str) -> dict[str, list[tuple[str, bool]]]:
    """Return each member's other names, each with whether it is that of a merged duplicate."""
    others = defaultdict(list)
    respelt = Entry.objects.filter(member__club=club_id).exclude(name=F("member__name"))
    for id_, name in respelt.values_list("member", "name").order_by().distinct():
        others[id_].append((name, False))
    kept = successors(club_id)
    for id_, name in Member.ever.filter(club=club_id, merged_into__isnull=False).values_list("id", "name"):
        others[kept.get(id_, "")].append((name, True))
    return others


def names_and_ids(club_id: str, near: Collection[Person] | None = None) -> dict[str, Person]:
    """Return the club's people with their IDs and every spelling of their names, but no other facts.

    With `near`, those who share no word, ID or key with any of those persons may be left out.
    """
    wanted = {clue for row in near or () for clue in clues(row)}
    others = _other_names(club_id)
    persons = {}
    for id_, name, fide_id, national_id in people(club_id).values_list("id", "name", "fide_id", "national_id"):
        parsed = parse(name)
        ids = (plain_id(fide_id), plain_id(national_id))
        own_clues = (id_, parsed.run_together, *parsed.stems, *ids)
        if near is not None and id_ not in others and wanted.isdisjoint(own_clues):
            continue
        person = persons[id_] = Person(id_, fide_id=ids[0], national_id=ids[1])
        person.add_name(name)
        for other, was_merged in others.get(id_, ()):
            if was_merged:
                person.add_name(other)
            else:
                _add_spelling(person, other)
    return persons


def _add_entries(persons: dict[str, Person], ids: Sequence[str]) -> None:
    entries = Entry.objects.filter(member__in=ids, section__event__removed=False).order_by("section__event__start")
    columns = ("member", "section__event__start", "name", "rating", "club", "team", "grade")
    for id_, day, name, rating, club, team, grade in entries.values_list(*columns):
        person = persons[id_]
        _add_spelling(person, name)
        person.add_entry(rating, club, day)
        if team:
            person.team = fold(team)
        if grade:
            person.grade = fold(grade)
    places = TeamPlayer.objects.filter(member__in=ids, entry__removed=False, entry__section__event__removed=False)
    places = places.order_by("entry__section__event__start")
    for id_, day, rating, team in places.values_list("member", "entry__section__event__start", "rating", "entry__name"):
        persons[id_].add_entry(rating, "", day)
        persons[id_].team = fold(team)


def persons_by_id(member_ids: Collection[str]) -> dict[str, Person]:
    """Load these members, removed ones too, with all that their entries say of them."""
    persons = {}
    for some in chunks(list(member_ids)):
        for values in Member.ever.filter(pk__in=some).values(*_FACTS, *_FLAGS):
            persons[values["id"]] = person_of(SimpleNamespace(**values), key=values["id"])
            persons[values["id"]].add_entry(values["start_rating"], "", None)
        _add_entries(persons, some)
    return persons


def with_facts(named: Sequence[Person]) -> list[Person]:
    """Load the facts of persons from `names_and_ids`. Those deleted meanwhile are left out."""
    persons = persons_by_id([person.key for person in named])
    for person in named:
        if person.key in persons:
            persons[person.key].names = person.names
    return [persons[person.key] for person in named if person.key in persons]


def known_like(club_id: str, rows: Collection[Person]) -> list[Person]:
    """Load only those of the club's people who are worth comparing with these rows."""
    everyone = names_and_ids(club_id, near=rows)
    wanted = Index(everyone.values()).all_candidates(rows)
    wanted.update(everyone[row.key] for row in rows if row.key in everyone)
    return with_facts([person for person in everyone.values() if person in wanted])


def identify(
    club_id: str, rows: Sequence[Person], *, busy: Collection[str] = (), again: Sequence[str] = ()
) -> list[Answer]:
    """Match each row against the club's people: see `matching.match`.

    Namesakes in `again` are taken in its order.
    """
    if not rows:
        return []
    if any(row.key or row.is_not for row in rows):
        kept = successors(club_id)
        for row in rows:
            row.key = kept.get(row.key, row.key)
            row.is_not = [kept.get(key, key) for key in row.is_not]
            if row.key in row.is_not:
                row.key = ""
    places = {key: place for place, key in enumerate(again)}
    known = sorted(known_like(club_id, rows), key=lambda person: places.get(person.key, len(places)))
    return match(rows, known, busy=busy, again=places)


def namesakes_of(row: Person, club_id: str, among: Collection[str] | None = None) -> list[str]:
    """Return the ids of the members whom a newly typed player may be, by name or by ID.

    A name that is merely similar is no reason to hold up a queue.
    """
    found = []
    for known in known_like(club_id, [row]):
        comparison = compare(row, known)
        alike = comparison.name >= Likeness.REORDERED or comparison.settled_by_id
        if known.key == row.key or (alike and comparison.verdict is not Verdict.OTHER):
            found.append(known.key)
    return [key for key in found if among is None or key in among]

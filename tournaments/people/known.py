"""The people whom a club knows, read from the database as persons to be compared."""

from collections.abc import Collection, Iterator, Sequence
from types import SimpleNamespace

from django.db.models import F, QuerySet

from tournaments.models import Entry, Member, TeamPlayer
from tournaments.models.batches import chunks
from tournaments.people.index import Index
from tournaments.people.person import Person, person_of, plain_id
from tournaments.text import fold

_FACTS = ("id", "name", "fide_id", "national_id", "birth", "sex", "email", "phone", "masked", "start_rating")


def people(club_id: str) -> QuerySet[Member]:
    """Members, guests and former members."""
    return Member.objects.filter(club=club_id, erased=False, is_team=False).order_by("sort_key", "id")


def _other_names(club_id: str) -> Iterator[tuple[str, str]]:
    """By member id, the spellings of their entries, and the names of the duplicates that were merged into them."""
    respelt = Entry.objects.filter(member__club=club_id).exclude(name=F("member__name"))
    yield from respelt.values_list("member", "name").order_by().distinct()
    merged = Member.ever.filter(club=club_id, removed=True, erased=False, merged_into__isnull=False)
    yield from ((str(kept), name) for kept, name in merged.values_list("merged_into", "name"))


def _names_and_ids(club_id: str) -> list[Person]:
    persons = {}
    for id_, name, fide_id, national_id in people(club_id).values_list("id", "name", "fide_id", "national_id"):
        persons[id_] = Person(id_, fide_id=plain_id(fide_id), national_id=plain_id(national_id))
        persons[id_].add_name(name)
    for id_, name in _other_names(club_id):
        if id_ in persons:
            persons[id_].add_name(name)
    return list(persons.values())


def _add_entries(persons: dict[str, Person], ids: Sequence[str]) -> None:
    entries = Entry.objects.filter(member__in=ids, section__event__removed=False).order_by("section__event__start")
    for id_, day, name, rating, club, team, grade in entries.values_list(
        "member", "section__event__start", "name", "rating", "club", "team", "grade"
    ):
        person = persons[id_]
        person.add_name(name)
        person.add_entry(rating, club, day)
        person.team = fold(team) if team else person.team
        person.grade = fold(grade) if grade else person.grade
    places = TeamPlayer.objects.filter(member__in=ids, entry__removed=False, entry__section__event__removed=False)
    for id_, day, rating, team in places.values_list("member", "entry__section__event__start", "rating", "entry__name"):
        persons[id_].add_entry(rating, "", day)
        persons[id_].team = persons[id_].team or fold(team)


def persons_by_id(member_ids: Collection[str]) -> dict[str, Person]:
    """These members with all that their entries say of them. Removed ones are read too."""
    persons = {}
    for some in chunks(list(member_ids)):
        for values in Member.ever.filter(pk__in=some).values(*_FACTS):
            persons[values["id"]] = person_of(SimpleNamespace(**values), key=values["id"])
            persons[values["id"]].add_entry(values["start_rating"], "", None)
        _add_entries(persons, some)
    return persons


def known_like(club_id: str, rows: Collection[Person], leave_out: Collection[str] = ()) -> list[Person]:
    """Those of the club's people who are worth comparing with these rows. Only their facts are read."""
    everyone = [person for person in _names_and_ids(club_id) if person.key not in leave_out]
    wanted = Index(everyone).all_candidates(rows)
    persons = persons_by_id([person.key for person in wanted])
    known = [person for person in everyone if person in wanted]
    for person in known:
        persons[person.key].names = person.names
    return [persons[person.key] for person in known]

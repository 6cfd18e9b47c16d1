"""Members as they would be entered: with what their latest entry said, so that nothing is typed twice."""

from collections.abc import Iterable

from django.db.models import OuterRef, QuerySet, Subquery

from tournaments.domain.club.games import PACES, clock_pace, pace_for
from tournaments.domain.club.ledger import Ledger
from tournaments.models import Club, Entry, Member, Round, Section, TeamPlayer
from tournaments.people import duplicates
from tournaments.people.descriptions import born_in, namesake_marks
from tournaments.people.known import people
from tournaments.people.search import Query, searchable

LOWEST_RATING = 100


def not_entered(club: Club, event_id: str = "") -> QuerySet[Member]:
    entered = Entry.objects.filter(section__event=event_id).values("member")
    in_teams = TeamPlayer.objects.filter(entry__section__event=event_id, entry__removed=False).values("member")
    return people(club.id).exclude(pk__in=entered).exclude(pk__in=in_teams)


def offers(section: Section) -> dict[str, bool]:
    """What the club has for a section's list of players. For a club's first event that is nothing."""
    club, of_people = section.event.club, not section.team_boards and not section.parent_id
    earlier = Round.objects.filter(section__event__club=club, section__event__removed=False, published=True)
    rated = earlier.exclude(section__event=section.event_id).exists() or club.ladders.exists()
    return {
        "members": of_people and not_entered(club, section.event_id).exists(),
        "ratings": of_people and rated and not section.fide_rated and bool(pace_for(section)),
    }


def latest_entries(members: QuerySet[Member]) -> dict[str, Entry]:
    own = Entry.objects.filter(member=OuterRef("pk"), section__event__removed=False)
    latest = own.order_by("-section__event__start", "-section__event__revision", "-arrival").values("pk")[:1]
    entries = Entry.objects.filter(pk__in=members.order_by().annotate(latest=Subquery(latest)).values("latest"))
    return {entry.member_id: entry for entry in entries}


def usual_details(member: Member, latest: Entry | None) -> dict[str, object]:
    """The arguments of an `Entrant`."""
    details = {name: getattr(latest, name) for name in ("title", "club", "team", "grade")} if latest else {}
    rating = latest.rating if latest else member.start_rating
    return {"name": member.name, "member": member.id, "rating": rating, **details}


def search(members: list[Member], typed: str) -> list[Member]:
    """By any part of the name, an ID or the email address."""
    query = Query(typed)

    def fits(member: Member) -> bool:
        return query.is_within(searchable(f"{member.name} {member.fide_id} {member.national_id} {member.email}"))

    return list(filter(fits, members)) if query else members


def suggestions(section: Section, typed: str, most: int = 5) -> list[dict[str, object]]:
    """Members who are not in the section's event yet, as the form for a new player takes them."""
    query = Query(typed)
    if section.team_boards or len(typed.strip()) < 2 or not query:
        return []
    free = not_entered(section.event.club, section.event_id)
    names = free.values_list("id", "name", "status")
    fitting = [(id_, status) for id_, name, status in names if query.begins_words_of(searchable(name))]
    fitting.sort(key=lambda pair: pair[1] != Member.Status.MEMBER)
    by_id = Member.objects.in_bulk([id_ for id_, _status in fitting[:most]])
    found = [by_id[id_] for id_, _status in fitting[:most] if id_ in by_id]
    latest = latest_entries(Member.objects.filter(pk__in=by_id))
    marks = namesake_marks(found)

    def suggestion(member: Member) -> dict[str, object]:
        values = {"title": ""} | usual_details(member, latest.get(member.id))
        born = born_in(member.birth)
        facts = [marks[member.id]] if member.id in marks else [values.get("club"), values.get("grade"), born]
        about = " · ".join(str(fact) for fact in (member.get_status_display(), *facts) if fact)
        return {"about": about, "values": values}

    return list(map(suggestion, found))


def seeding_ratings(ledger: Ledger, section: Section, members: Iterable[str]) -> dict[str, int]:
    """By member, for those who have one: the club rating at the section's pace, or else at the other."""
    own = pace_for(section) or clock_pace(section)
    paces = [ledger.ratings[pace] for pace in sorted(PACES, key=lambda pace: pace != own)]
    tracks = ((member, next((each[member] for each in paces if member in each), None)) for member in members)
    return {member: max(track.rating, LOWEST_RATING) for member, track in tracks if track}


def likely_duplicates(ledger: Ledger) -> list[tuple[Member, Member]]:
    """Pairs who may be one person, unless they were in the same round or the director is being asked about them."""

    def passed_over(one: str, other: str) -> bool:
        if one not in ledger.members or other not in ledger.members:
            return True
        asked = one in ledger.members[other].may_be or other in ledger.members[one].may_be
        return asked or any(other in each.present for each in ledger.attended.get(one, ()))

    pairs = duplicates.alike_pairs(ledger.club.id, passed_over)
    return [(ledger.members[one], ledger.members[other]) for one, other in pairs]

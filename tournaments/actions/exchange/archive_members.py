"""Who an archive's people are in this club.

One who is a member here under another id keeps their row, as a duplicate that was merged into that member. So the
next archive of the event finds them again, and the history can still speak of them.
"""

from collections.abc import Iterator
from datetime import date
from types import SimpleNamespace

from tournaments.exchange.archive import Archive
from tournaments.exchange.archive.layout import Record
from tournaments.models import Club, Entry, Member, TeamPlayer
from tournaments.models.batches import chunks
from tournaments.people.known import identify, masked_among, successors
from tournaments.people.person import Person, person_of

_PLACES = ("entry", "teamplayer")  # The tables that refer to a member.


def _places(archive: Archive) -> Iterator[Record]:
    return (row for table in _PLACES for row in archive.tables[table] if not row["removed"])


def _members_here(event_id: str) -> dict[str, str]:
    """By the id of each entry and place in a team that the event has here already, its member."""
    entries = Entry.objects.filter(section__event=event_id).values_list("id", "member")
    places = TeamPlayer.objects.filter(entry__section__event=event_id).values_list("id", "member")
    return dict([*entries, *places])


def _strangers(archive: Archive, known: set[str]) -> dict[str, Person]:
    """By id, those who take part and have no row here. One who has a place that is here already names its member."""
    day = date.fromisoformat(archive.event["start"])
    rows = {row["id"]: row for row in archive.tables["member"]}
    here = _members_here(archive.event["id"])
    persons: dict[str, Person] = {}
    for place in _places(archive):
        row = rows[place["member_id"]]
        if row["id"] in known or row["is_team"] or row["erased"]:
            continue
        person = persons.setdefault(row["id"], person_of(SimpleNamespace(**row)))
        person.add_entry(place["rating"], place.get("club", ""), day)
        person.key = here.get(place["id"], person.key)
    return persons


def _merged_here(club: Club, archive: Archive) -> dict[str, str]:
    """A merge that was made here holds, unless it would put one member into a section twice."""
    kept = successors(club.id)
    sections = {row["id"]: row["section_id"] for row in archive.tables["entry"]}
    seated: dict[tuple[str, str], set[str]] = {}
    for place in _places(archive):
        member: str = place["member_id"]
        section = sections[place.get("entry_id", place["id"])]
        seated.setdefault((kept.get(member, member), section), set()).add(member)
    doubled = {member for members in seated.values() if len(members) > 1 for member in members}
    ids = (row["id"] for row in archive.tables["member"])
    return {id_: kept[id_] for id_ in ids if id_ in kept and id_ not in doubled}


def _raise_doubts(rows: dict[str, Record], doubts: dict[str, tuple[str, ...]]) -> None:
    hidden = masked_among(id_ for ids in doubts.values() for id_ in ids)
    for id_, ids in doubts.items():
        row = rows[id_]
        row["may_be"] = list(dict.fromkeys([*row["may_be"], *ids]))
        if hidden.intersection(ids) and not row["masked"]:
            row.update(masked=True, masked_for_doubt=True)


def _references(archive: Archive) -> Iterator[Record]:
    """Every row and every value in the history that has a `member_id`."""
    for table in _PLACES:
        yield from archive.tables[table]
    for change in archive.changes:
        for step in change["payload"]:
            for row in step.get("updated", ()):
                yield from (values for values in (row["before"], row["after"]) if "member_id" in values)


def _hand_over(archive: Archive, rows: dict[str, Record], joined: dict[str, str]) -> None:
    for values in _references(archive):
        values["member_id"] = joined.get(values["member_id"], values["member_id"])
    for row in rows.values():
        for column in ("may_be", "is_not"):
            row[column] = [joined.get(id_, id_) for id_ in row[column]]
    for id_, kept in joined.items():
        row = rows[id_]
        if kept not in rows:  # From this row the member learns what is not known of them.
            rows[kept] = row | {"id": kept, "removed": False, "may_be": [], "is_not": []}
            archive.tables["member"].append(rows[kept])
        elif row["masked"] and not row["masked_for_doubt"]:
            rows[kept].update(masked=True, masked_for_doubt=False)
        row.update(removed=True, merged_into_id=kept)


def join_members(club: Club, archive: Archive) -> None:
    """In place, for an archive whose ids are settled."""
    rows = {row["id"]: row for row in archive.tables["member"]}
    stored = Member.ever.filter(club=club).values_list("id", flat=True)
    known = {id_ for some in chunks(list(rows)) for id_ in stored.filter(pk__in=some)}
    joined = _merged_here(club, archive)
    placed: set[str] = {place["member_id"] for place in _places(archive)}
    playing = {joined.get(id_, id_) for id_ in placed}
    strangers = _strangers(archive, known)
    answers = dict(zip(strangers, identify(club.id, list(strangers.values()), busy=playing), strict=True))
    joined |= {id_: answer.key for id_, answer in answers.items() if answer.key}
    others = {id_: tuple(key for key in answer.doubts if key not in playing) for id_, answer in answers.items()}
    _raise_doubts(rows, {id_: doubts for id_, doubts in others.items() if doubts})
    _hand_over(archive, rows, joined)

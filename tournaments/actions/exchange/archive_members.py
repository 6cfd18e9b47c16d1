"""Who an archive's people are in this club.

One who is a member here under another id keeps their row, as a duplicate that was merged into that member. So the
next archive of the event finds them again, and the history can still speak of them.
"""

from collections.abc import Iterator
from datetime import date
from itertools import chain
from types import SimpleNamespace

from tournaments.exchange.archive import Archive
from tournaments.exchange.archive.layout import Record
from tournaments.models import Club, Entry, Member, TeamPlayer
from tournaments.models.batches import chunks
from tournaments.people.known import identify, masked_among, successors
from tournaments.people.person import Person, person_of

_PLACES = ("entry", "teamplayer")  # The tables that refer to a member.


def _places(archive: Archive) -> Iterator[Record]:
    """Yield the entries and the places in teams that have not been removed."""
    for table in _PLACES:
        yield from (row for row in archive.tables[table] if not row["removed"])


def _members_here(event_id: str) -> dict[str, str]:
    """Map each entry and place in a team that the event has here already to its member."""
    entries = Entry.objects.filter(section__event=event_id).values_list("id", "member")
    places = TeamPlayer.objects.filter(entry__section__event=event_id).values_list("id", "member")
    return dict([*entries, *places])


def _newcomers(archive: Archive, known: set[str]) -> dict[str, Person]:
    """Return, by id, the participants who have no row here. A place that is here already tells who one is."""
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
    """Return the merges that were made here, except those that would put one member into a section twice."""
    kept = successors(club.id)
    sections = {row["id"]: row["section_id"] for row in archive.tables["entry"]}
    seated: dict[tuple[str, str], set[str]] = {}
    for place in _places(archive):
        member: str = place["member_id"]
        section = sections[place.get("entry_id", place["id"])]
        seated.setdefault((kept.get(member, member), section), set()).add(member)
    doubled: set[str] = set()
    for members in seated.values():
        if len(members) > 1:
            doubled |= members
    ids = (row["id"] for row in archive.tables["member"])
    return {id_: kept[id_] for id_ in ids if id_ in kept and id_ not in doubled}


def _raise_doubts(rows: dict[str, Record], doubts: dict[str, tuple[str, ...]]) -> None:
    """Note on each row the members who may be the same person, and hide its name if theirs is hidden."""
    hidden = masked_among(chain.from_iterable(doubts.values()))
    for id_, ids in doubts.items():
        row = rows[id_]
        row["may_be"] = list(dict.fromkeys([*row["may_be"], *ids]))
        if hidden.intersection(ids) and not row["masked"]:
            row.update(masked=True, masked_for_doubt=True)


def _references(archive: Archive) -> Iterator[Record]:
    """Yield every row and every value in the history that has a `member_id`."""
    for table in _PLACES:
        yield from archive.tables[table]
    for change in archive.changes:
        for step in change["payload"]:
            for row in step.get("updated", ()):
                yield from (values for values in (row["before"], row["after"]) if "member_id" in values)


def _merge_rows(archive: Archive, rows: dict[str, Record], joined: dict[str, str]) -> None:
    """Make the archive refer to the members that `joined` gives, and mark its own rows as merged into them."""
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
    """Match the archive's people with the club's members. Changes the archive, which must have free ids."""
    rows = {row["id"]: row for row in archive.tables["member"]}
    stored = Member.ever.filter(club=club).values_list("id", flat=True)
    known: set[str] = set()
    for some in chunks(list(rows)):
        known.update(stored.filter(pk__in=some))
    joined = _merged_here(club, archive)
    placed: set[str] = {place["member_id"] for place in _places(archive)}
    playing = {joined.get(id_, id_) for id_ in placed}
    newcomers = _newcomers(archive, known)
    answers = identify(club.id, list(newcomers.values()), busy=playing)
    doubts = {}
    for id_, answer in zip(newcomers, answers, strict=True):
        if answer.key:
            joined[id_] = answer.key
        if others := tuple(key for key in answer.doubts if key not in playing):
            doubts[id_] = others
    _raise_doubts(rows, doubts)
    _merge_rows(archive, rows, joined)

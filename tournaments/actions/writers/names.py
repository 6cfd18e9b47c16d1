"""A new name for one entry, or for a person wherever they have played."""

from collections.abc import Collection, Mapping

from tournaments.actions.journal import Journal, Values
from tournaments.models import Entry, LadderStep, Member, Round, TeamPlayer
from tournaments.models.batches import chunks
from tournaments.people.names import sort_key


def named(name: str) -> Values:
    """Return the columns for a name: itself and its sort key."""
    return {"name": name, "sort_key": sort_key(name)}


def entry_named(name: str, *, begun: bool) -> Values:
    """An entry's sort key breaks ties in the seeding, and pairing numbers that are in use must not move."""
    return {"name": name} if begun else named(name)


def sections_begun(section_ids: Collection[str]) -> set[str]:
    return set(Round.objects.filter(section__in=section_ids).values_list("section", flat=True))


def known_elsewhere(event_id: str, member_ids: Collection[str]) -> set[str]:
    """Those of these members who are also in another event or on a ladder."""
    others = (
        Entry.objects.filter(section__event__removed=False).exclude(section__event=event_id),
        TeamPlayer.objects.filter(entry__section__event__removed=False).exclude(entry__section__event=event_id),
        LadderStep.objects.filter(ladder__removed=False),
    )
    found: set[str] = set()
    for some in chunks(list(member_ids)):
        for rows in others:
            found.update(rows.filter(member__in=some).values_list("member", flat=True))
    return found


def rename_entries(journal: Journal, names: Mapping[Member, str]) -> None:
    """Each entry that has its member's present name gets the new one."""
    new = {member.id: (member.name, name) for member, name in names.items() if name != member.name}
    values: dict[str, Values] = {}
    for some in chunks(list(new)):
        entries = Entry.objects.filter(member__in=some)
        begun = sections_begun(set(entries.values_list("section", flat=True)))
        for id_, member_id, section_id, name in entries.values_list("id", "member", "section", "name"):
            old_name, new_name = new[member_id]
            if name == old_name:
                values[id_] = entry_named(new_name, begun=section_id in begun)
    journal.update_all(Entry, values)

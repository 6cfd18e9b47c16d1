"""What only a round robin's director does: cut a list into groups, and put one player in another's place."""

from django.utils.translation import gettext as _

import tiebreaks
from crosstable import Refusal
from tournaments.actions.changing import change
from tournaments.actions.events import open_section
from tournaments.actions.journal import Author
from tournaments.actions.players.entries import forget_entry
from tournaments.actions.sections import settings_like, without_draft
from tournaments.actions.structures import actions_of
from tournaments.actions.writers import round_robin
from tournaments.actions.writers.players import write_entries
from tournaments.actions.writers.seating import fix_numbers
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Entry, Section
from tournaments.people.entrant import Entrant
from tournaments.snapshot.teams import competitors_of

QUAD = 4
MOST_GROUPS = 100


def group_sizes(players: int, size: int) -> list[int]:
    """Quads leave the rest to the last group, as is the custom. Other groups are made as even as can be."""
    if size == QUAD:
        return [QUAD] * (players // QUAD - 1) + [QUAD + players % QUAD]
    groups = max((players + size // 2) // size, 1)
    return [players // groups + (index < players % groups) for index in range(groups)]


def split_into_groups(section: Section, by: Author, size: int = QUAD) -> Change | None:
    """Round robins of neighbours in the seeding. More than four in the last quad play a Swiss of three rounds."""
    with change(section.event, by, ChangeKind.SPLIT_INTO_GROUPS) as journal:
        snapshot = journal.snapshot(section)
        if snapshot.published:
            raise Refusal(_("Play has begun. Move players to another section one by one instead."))
        if snapshot.system.by_margin:
            raise Refusal(_("A round robin cannot be scored in victory points. Split by rating or move teams instead."))
        snapshot = without_draft(journal, snapshot)
        waiting = [entry.id for entry in snapshot.entries if not (entry.withdrawn or entry.house)]
        sizes = group_sizes(len(waiting), size)
        if len(sizes) < 2:
            raise Refusal(_("%(count)s players are too few for two such groups.") % {"count": len(waiting)})
        if len(sizes) > MOST_GROUPS:
            raise Refusal(_("That would make more than %(limit)s groups.") % {"limit": MOST_GROUPS})
        for number, count in enumerate(sizes, 1):
            name = (_("Quad %(number)s") if size == QUAD else _("Group %(number)s")) % {"number": number}
            swiss = size == QUAD and count > QUAD
            system = snapshot.competitors.swiss_system if swiss else "berger"
            rounds = QUAD - 1 if swiss else None
            values = {"system": system, "planned_rounds": rounds, "tiebreaks": _tiebreaks(snapshot.section, swiss)}
            moving, waiting = waiting[:count], waiting[count:]
            if number == 1:
                journal.update(section, name=name, **values)
            else:
                group = open_section(journal, name, **settings_like(snapshot.section) | values)
                journal.update_all(Entry, {entry: {"section_id": group.id} for entry in moving})
        journal.about(section=section.id)
        journal.set_details({"groups": len(sizes)})
    return journal.recorded


def _tiebreaks(section: Section, swiss: bool) -> list[str]:
    """An order that the director has put together stays."""
    is_usual = any(list(preset.order) == section.tiebreaks for preset in tiebreaks.PRESETS.values())
    competitors = competitors_of(section)
    usual = tiebreaks.PRESETS[competitors.swiss_tiebreaks if swiss else competitors.round_robin_tiebreaks]
    return list(usual.order if is_usual and section.colours else section.tiebreaks)


def replace_entry(entry: Entry, by: Author, entrant: Entrant) -> Change | None:
    """The newcomer takes over every game, and nobody else's schedule moves."""
    with change(entry.section.event, by, ChangeKind.REPLACED) as journal:
        snapshot, entry = journal.snapshot_of(entry)
        if not snapshot.structure.has_schedule:
            raise Refusal(_("Only a round robin has places to take over. Withdraw one player and add the other."))
        if not actions_of(snapshot.section).is_replaceable(snapshot, entry.id):
            text = _("%(name)s has played, so the games stand. Withdraw them instead, or clear their results first.")
            raise Refusal(text % {"name": entry.name})
        [new] = write_entries(journal, snapshot.section, [entrant])
        fix_numbers(journal, [new if other.id == entry.id else other for other in snapshot.entries])
        round_robin.hand_over(journal, journal.snapshot(snapshot.section), entry, new)
        forget_entry(journal, entry)
        journal.about(entry.id, new.id, section=snapshot.section.id)
    return journal.recorded

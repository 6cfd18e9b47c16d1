"""Accepting a player list: one change enters the new people and updates the others."""

from collections.abc import Mapping

from crosstable import Outcome, Refusal
from crosstable.table import check_size
from tournaments.actions.changing import change
from tournaments.actions.events import open_section
from tournaments.actions.journal import Author, EventJournal
from tournaments.actions.players.entries import enter, write_details
from tournaments.actions.sections import settings_like
from tournaments.actions.writers.people import identified
from tournaments.exchange.list_plan import ImportPlan, Mend, PlannedRow, plan_list
from tournaments.exchange.lists import Reading
from tournaments.history.kinds import ChangeKind
from tournaments.models import Absence, Attendance, Change, Entry, Section
from tournaments.snapshot import Snapshot
from tournaments.text.names import free_slug


def import_list(section: Section, by: Author, reading: Reading, mends: Mapping[str, Mend]) -> Change | None:
    """Enter a list's players. The plan is made again under the lock, so accepting twice enters nobody twice."""
    with change(section.event, by, ChangeKind.LIST_IMPORTED) as journal:
        home = journal.snapshot(section)
        snapshots = [journal.snapshot(each) for each in journal.event.sections.all()]
        plan = plan_list(reading, home, snapshots, mends)
        if plan.obstacle:
            raise Refusal(plan.obstacle)
        sections = _sections(journal, plan, home)
        _update(journal, [line for line in plan.lines if line.state == "updated"], sections)
        new = [line for line in plan.lines if line.state == "new"]
        entrants = identified(journal, [line.entrant for line in new], shown=True)
        for name, target in sections.items():
            own = [entrant for entrant, line in zip(entrants, new, strict=True) if line.section == name]
            if own:
                enter(journal, target, own)
        journal.about(section=section.id)
        journal.set_details({"added": plan.counts["new"], "updated": plan.counts["updated"]})
    return journal.recorded


def _sections(journal: EventJournal, plan: ImportPlan, home: Snapshot) -> dict[str, Section]:
    """Return the sections by name, creating new ones like `home`. If `home` would stay empty, it is the first."""
    sections = {name: snapshot.section for name, snapshot in plan.sections.items()}
    new = plan.new_sections
    used = {line.section for line in plan.lines if line.state != "left_out"}
    home_stays_empty = not home.entries and not home.rounds and home.section.name not in used
    if new and home_stays_empty and len(sections) == 1:
        name = new.pop(0)
        taken = Section.ever.filter(event=journal.event).exclude(pk=home.section.id).values_list("slug", flat=True)
        journal.update(home.section, name=name, slug=free_slug(name, set(taken), "section"))
        sections = {name: home.section}
    for name in new:
        sections[name] = open_section(journal, name, **settings_like(home.section))
    return sections


def _update(journal: EventJournal, lines: list[PlannedRow], sections: dict[str, Section]) -> None:
    """Update the players who are entered already: their details, their section and their requested byes."""
    entered = [(line.match.entry, line) for line in lines if line.match.entry]
    moving = {entry.id: sections[line.section].id for entry, line in entered if line.moves}
    write_details(journal, {entry: line.news for entry, line in entered})
    journal.update_all(Entry, {id_: {"section_id": to, "seed": None, "hand_rank": None} for id_, to in moving.items()})
    for target in set(moving.values()):
        check_size(Entry.objects.filter(section=target).count(), 0)
    request = {"present": False, "outcome": Outcome.HALF_BYE, "reason": Absence.REQUESTED}
    byes = []
    for entry, line in entered:
        byes += [Attendance(entry=entry, round_number=number, **request) for number in line.byes]
    journal.create(*byes)
    journal.about(*(entry.id for entry, _line in entered))

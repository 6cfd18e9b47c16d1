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
from tournaments.models import Absence, Attendance, Change, Entry, Section
from tournaments.snapshot import Snapshot
from tournaments.text.names import free_slug


def import_list(section: Section, by: Author, reading: Reading, mends: Mapping[str, Mend]) -> Change | None:
    """The plan is made again under the lock, so that a list accepted twice enters nobody twice."""
    with change(section.event, by, "list imported") as journal:
        home = journal.snapshot(section)
        plan = plan_list(reading, home, [journal.snapshot(each) for each in journal.event.sections.all()], mends)
        if plan.obstacle:
            raise Refusal(plan.obstacle)
        sections = _sections(journal, plan, home)
        _update(journal, [line for line in plan.lines if line.state == "updated"], sections)
        new = [line for line in plan.lines if line.state == "new"]
        entrants = identified(journal, [line.entrant for line in new], shown=True)
        for name, target in sections.items():
            if own := [entrant for entrant, line in zip(entrants, new, strict=True) if line.section == name]:
                enter(journal, target, own)
        journal.about(section=section.id, added=plan.counts["new"], updated=plan.counts["updated"])
    return journal.recorded


def _sections(journal: EventJournal, plan: ImportPlan, home: Snapshot) -> dict[str, Section]:
    """New ones are modelled on `home`. If that would be left empty, it becomes the first of them."""
    sections = {name: snapshot.section for name, snapshot in plan.sections.items()}
    new = plan.new_sections
    used = {line.section for line in plan.lines if line.state != "left_out"}
    if new and not home.entries and not home.rounds and home.section.name not in used and len(sections) == 1:
        name = new.pop(0)
        taken = Section.ever.filter(event=journal.event).exclude(pk=home.section.id).values_list("slug", flat=True)
        journal.update(home.section, name=name, slug=free_slug(name, set(taken), "section"))
        sections = {name: home.section}
    return sections | {name: open_section(journal, name, **settings_like(home.section)) for name in new}


def _update(journal: EventJournal, lines: list[PlannedRow], sections: dict[str, Section]) -> None:
    entered = [(line.match.entry, line) for line in lines if line.match.entry]
    moving = {entry.id: sections[line.section].id for entry, line in entered if line.moves}
    write_details(journal, {entry: line.news for entry, line in entered})
    journal.update_all(Entry, {id_: {"section_id": to, "seed": None, "hand_rank": None} for id_, to in moving.items()})
    for target in set(moving.values()):
        check_size(Entry.objects.filter(section=target).count(), 0)
    request = {"present": False, "outcome": Outcome.HALF_BYE, "reason": Absence.REQUESTED}
    journal.create(*(Attendance(entry=entry, round_number=n, **request) for entry, line in entered for n in line.byes))
    journal.about(*(entry.id for entry, _line in entered))

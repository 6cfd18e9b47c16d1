"""What goes along with a player into another section: points, penalties, rules and booked byes.

The points stay tied to the games that earned them. Every change ends in `follow_moves`, so no action has to know.
"""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from crosstable import Outcome
from crosstable.numbers import as_points
from tournaments.actions.journal import EventJournal
from tournaments.history.kinds import ChangeKind
from tournaments.models import Absence, Adjustment, Attendance, Entry, Rule, Seat, Section
from tournaments.snapshot import Snapshot
from tournaments.text.findings import Finding
from tournaments.text.names import join_with_and

_SCORE_TABLES = frozenset({"seat", "section"})


def carried_byes(snapshot: Snapshot, entry_id: str) -> list[str]:
    """For each round so far, the bye that is worth what the entry earned in it."""
    table = snapshot.table
    byes: list[str] = []
    for cell in table.by_number[snapshot.numbers[entry_id]].cells:
        points = table.points(cell)
        if points >= table.scoring.win:
            byes.append(Outcome.FULL_BYE)
        elif points > table.scoring.loss:
            byes.append(Outcome.HALF_BYE)
        else:
            byes.append(Outcome.ZERO_BYE)
    return byes


def _round_there(adjustment: Adjustment, source: Snapshot, target: Snapshot) -> int:
    """Return the adjustment's round in the target. One that counted already must count there at once."""
    if adjustment.round_number <= source.published:
        return min(adjustment.round_number, max(target.published, 1))
    return min(adjustment.round_number, target.planned_rounds)


def carry_adjustments(journal: EventJournal, source: Snapshot, entry: Entry, target: Snapshot, arrived: Entry) -> None:
    for adjustment in source.rows.adjustments:
        if adjustment.entry_id != entry.id:
            continue
        number = _round_there(adjustment, source, target)
        if arrived.id == entry.id:
            journal.update(adjustment, round_number=number)
        else:
            journal.create(
                Adjustment(entry=arrived, round_number=number, points=adjustment.points, reason=adjustment.reason)
            )


def _moves_after(entry: Entry) -> Iterator[Entry]:
    """The entries that this one became in other sections. One that starts afresh ends the line."""
    later = Entry.objects.filter(follows=entry).exclude(section=entry.section_id).first()
    if later and later.arrival > entry.arrival:
        yield later
        yield from _moves_after(later)


def pass_on_adjustment(journal: EventJournal, source: Snapshot, adjustment: Adjustment) -> None:
    """Copy a new adjustment to the entries that its player has moved on to."""
    for later in _moves_after(adjustment.entry):
        number = _round_there(adjustment, source, journal.snapshot(later.section_id))
        journal.create(Adjustment(entry=later, round_number=number, points=adjustment.points, reason=adjustment.reason))


def take_back_copies(journal: EventJournal, adjustment: Adjustment) -> None:
    """Delete the copies of an adjustment from the entries that its player has moved on to."""
    for later in _moves_after(adjustment.entry):
        copies = later.adjustments.filter(points=adjustment.points, reason=adjustment.reason).order_by("round_number")
        journal.delete(Adjustment, copies.values_list("pk", flat=True)[:1])


def carry_rules(journal: EventJournal, target: Section, arrived: Collection[str]) -> None:
    """Those who are not to meet are kept apart in whichever section they come together, even one after the other."""
    rules = list(Rule.objects.filter(section__event=journal.event).exclude(kind=Rule.Kind.VIRTUAL).order_by("id"))
    if not rules:
        return
    entries = Entry.objects.filter(section__event=journal.event).order_by("arrival")
    rows = list(entries.values_list("id", "member", "section"))
    member_of = {entry: member for entry, member, _section in rows}
    entry_here = {member: entry for entry, member, section in rows if section == target.id}
    newcomers = {member_of[entry] for entry in arrived}

    def members_here(rule: Rule) -> set[str]:
        return {member_of[entry] for entry in rule.entries if member_of.get(entry) in entry_here}

    def terms(rule: Rule) -> dict[str, Any]:
        return {"kind": rule.kind, "first_round": rule.first_round, "last_round": rule.last_round}

    own = [rule for rule in rules if rule.section_id == target.id]
    for rule in (rule for rule in rules if rule.section_id != target.id):
        members = members_here(rule)
        if len(members) < 2 or members.isdisjoint(newcomers):
            continue
        if not any(terms(other) == terms(rule) and members <= members_here(other) for other in own):
            own.append(Rule(section=target, entries=sorted(entry_here[member] for member in members), **terms(rule)))
            journal.create(own[-1])


def drop_impossible_byes(journal: EventJournal, target: Section, arrived: Collection[str]) -> None:
    """Delete the byes booked for rounds that the new section lacks or lets nobody miss, with a warning."""
    snapshot = journal.snapshot(target)
    last = max(snapshot.structure.last_round_to_miss(snapshot), snapshot.published)
    lacking = {number: attendance for number, attendance in sorted(snapshot.rows.attendance.items()) if number > last}
    for entry in arrived:
        byes = {number: attendance[entry] for number, attendance in lacking.items() if entry in attendance}
        if rounds := [number for number, row in byes.items() if not row.present]:
            journal.delete(Attendance, [byes[number].id for number in rounds])
            journal.warn(Finding("byes dropped", [entry], {"rounds": join_with_and(rounds)}))


class MovedEntry(NamedTuple):
    """An entry that follows one in another section, and whose first byes are worth what that one earned."""

    id: str
    section: str
    rounds: int
    earlier: str
    earlier_section: str


def _carried(event: str) -> list[Any]:
    """In the order of the moves, so that points pass through someone's second move too."""
    entries = Entry.objects.filter(section__event=event, carried_rounds__gt=0, follows__removed=False)
    return list(
        entries.order_by("arrival").values_list("id", "section", "carried_rounds", "follows", "follows__section")
    )


def _outdated_byes(carried: MovedEntry, source: Snapshot) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each carried bye whose worth has changed. One set by hand has another reason, and stays."""
    earned = dict(enumerate(carried_byes(source, carried.earlier), 1))
    seats = Seat.objects.filter(entry=carried.id, reason=Absence.LATE, round__number__lte=carried.rounds)
    for seat, number, outcome in seats.values_list("id", "round__number", "outcome"):
        if (worth := earned.get(number, Outcome.ZERO_BYE)) != outcome:
            yield seat, {"outcome": worth}


def _score(journal: EventJournal, carried: MovedEntry) -> str:
    snapshot = journal.snapshot(carried.section)
    return as_points(snapshot.scores(snapshot.published)[carried.id])


def follow_moves(journal: EventJournal) -> None:
    """Update the byes of players who have moved, after a change to what they earned in their old section."""
    if _SCORE_TABLES.isdisjoint(step["table"] for step in journal.steps):
        return
    # A plain result concerns two players. Unless one of them has moved, it need not cost a snapshot.
    one_game = ChangeKind.RESULT.matches(journal.change) and not any(step.get("deleted") for step in journal.steps)
    concerned = set(journal.change.entries.split())
    sources: dict[str, Snapshot] = {}
    for carried in map(MovedEntry._make, _carried(journal.event.id)):
        if one_game and carried.earlier not in concerned:
            continue
        if carried.earlier_section not in sources:
            sources[carried.earlier_section] = journal.snapshot(carried.earlier_section)
        if outdated := dict(_outdated_byes(carried, sources[carried.earlier_section])):
            had = _score(journal, carried)
            journal.update_all(Seat, outdated)
            journal.warn(Finding("carried points", [carried.id], {"had": had, "has": _score(journal, carried)}))
            concerned.add(carried.id)
            sources.pop(carried.section, None)

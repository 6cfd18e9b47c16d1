"""Pairing, publishing and taking back rounds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

import pairing
from crosstable import Crosstable, Refusal
from pairing import knockout
from tournaments import snapshot
from tournaments.actions import schedule
from tournaments.actions.changing import change
from tournaments.actions.journal import Author, EventJournal
from tournaments.actions.ordering import FREEZE_ROUND
from tournaments.actions.reasons import pair_of, stored_reasons
from tournaments.actions.seating import (
    Pair,
    Seating,
    boards_in_use_elsewhere,
    delete_rounds,
    fix_numbers,
    next_revision,
    write_seating,
)
from tournaments.checks import check_round
from tournaments.findings import Finding
from tournaments.models import Change, Entry, Event, Round, Section
from tournaments.play_offs import rounds_are_fixed
from tournaments.snapshot import BYE, UNSEATED, SitOut, Snapshot, field
from tournaments.snapshot.convert import last_accelerated
from tournaments.text import listed


class Unpairable(Refusal):
    """The engine found no legal pairing for this section's round."""

    def __init__(self, now: Snapshot, round_number: int, cause: pairing.NoLegalPairing) -> None:
        super().__init__(str(cause))
        self.section, self.round_number = now.section, round_number


class Task(NamedTuple):
    """Everything that a pairing is computed from."""

    system: str
    table: Crosstable
    entries: list[str]  # In seed order.
    out: dict[str, SitOut]

    @classmethod
    def of(cls, now: Snapshot, round_number: int, out: dict[str, SitOut]) -> "Task":
        return cls(now.section.system, now.for_pairing(round_number, out), list(now.numbers), out)


def seating_of(now: Snapshot, task: Task, made: pairing.Pairing) -> Seating:
    pairs = [pair_of(now, board) for board in made.boards]
    seated = {entry for pair in pairs for entry in pair.entries}
    out = {entry: task.out.get(entry, UNSEATED) for entry in task.entries if entry not in seated}
    return Seating(pairs, out | {now.entry(number).id: BYE for number in made.byes})


def run_engine(now: Snapshot, task: Task, fixed: Sequence[Pair] = (), bye: str | None = None) -> pairing.Pairing:
    boards = [(now.numbers[pair.first], now.numbers[pair.second]) for pair in fixed]
    try:
        return pairing.pair(task.table, task.system, fixed=boards, bye=now.numbers[bye] if bye else None)
    except pairing.NoLegalPairing as cause:
        raise Unpairable(now, task.table.rounds_paired + 1, cause) from cause


def obstacle(now: Snapshot, round_number: int) -> str:
    """Why that round cannot be paired now, or nothing."""
    if now.knockout and round_number == now.published + 1 > 1 and not now.in_play:
        return knockout.obstacle(now.bracket(), round_number)
    if now.play_off and round_number > now.published:
        return rounds_are_fixed(now)
    if now.ends_early:
        return _("Fewer than two are left to play, so the section has finished.")
    if round_number > now.planned_rounds:
        return _("All %(count)s rounds have been paired. Add a round under Settings.") % {"count": now.planned_rounds}
    if round_number != now.published + 1:
        return _("Publish round %(number)s first.") % {"number": now.published + 1}
    if now.in_play and not now.round_robin:
        games = [
            _("%(place)s (%(first)s – %(second)s)")
            % {
                "place": now.words("within", board=board.number),
                "first": now.names[board.first.entry],
                "second": now.names[board.second.entry],
            }
            for board in now.in_play
        ]
        return _("Results are missing: %(boards)s. Enter them or postpone the games.") % {"boards": listed(games)}
    if len(now.entries) - len(now.not_playing(round_number)) < 2:
        return _why_too_few(now, round_number)
    return ""


def _why_too_few(now: Snapshot, round_number: int) -> str:
    if now.section.parent_id:
        return _("Fewer than two are left in the play-off. Bring someone back, or remove the play-off to cut again.")
    if len(now.entries) < 2:
        return _("It takes at least two players to pair a round. Add more first.")
    if sum(not entry.withdrawn for entry in now.entries) < 2:
        return _("Fewer than two players are left, since the others have withdrawn. Bring someone back first.")
    if now.event.weekly:
        return _("Check in at least two players first.")
    away = [now.names[entry] for entry in field.away(now, round_number) if not now.by_id[entry].withdrawn]
    if not away:
        return _("Fewer than two players are free to play round %(round)s.") % {"round": round_number}
    text = _("Fewer than two players are left for round %(round)s. Take back a bye or an absence first: %(names)s.")
    return text % {"round": round_number, "names": listed(away)}


def _task(now: Snapshot, round_number: int) -> Task:
    if reason := obstacle(now, round_number):
        several = now.event.sections.count() > 1
        raise Refusal(
            _("%(section)s: %(reason)s") % {"section": now.section.name, "reason": reason} if several else reason
        )
    return Task.of(now, round_number, now.not_playing(round_number))


def _open_round(journal: EventJournal, now: Snapshot, seating: Seating, bye_reasons: list[Any]) -> None:
    round_ = Round(section_id=now.section.id, number=now.published + 1, bye_reasons=bye_reasons)
    journal.create(round_)
    write_seating(journal, now, round_, seating)


def pair_rounds(event: Event, by: Author, wanted: Sequence[tuple[Section, int]]) -> Change | None:
    """A draft of these sections' rounds, all or none. A round that exists already is left as it is.

    The engine runs before the lock is taken, and again inside it only if its input has changed meanwhile.
    """
    prepared = {}
    for section, number in wanted:
        now = snapshot.load(section)
        if number not in now.rounds:
            task = _task(now, number)
            prepared[section.id] = task, run_engine(now, task)
    with change(event, by, "paired") as journal:
        current = [(journal.snapshot(section), number) for section, number in wanted]
        done = {now.section.id: number for now, number in current if number not in now.rounds}
        for now, number in current:
            if now.section.id in done:
                task = _task(now, number)
                earlier, made = prepared.get(now.section.id, (None, None))
                made = made if made and earlier == task else run_engine(now, task)
                _open_round(journal, now, seating_of(now, task, made), stored_reasons(now, made.bye_reasons))
        _about_rounds(journal, done)
    return journal.recorded


def _about_rounds(journal: EventJournal, rounds: dict[str, int]) -> None:
    section = next(iter(rounds)) if len(rounds) == 1 else None
    numbers = set(rounds.values())
    journal.about(section=section, round_number=min(numbers) if len(numbers) == 1 else None, rounds=rounds)


def start_by_hand(section: Section, by: Author, round_number: int) -> Change | None:
    """An empty draft, for a round that the director pairs."""
    with change(section.event, by, "started by hand") as journal:
        now = journal.snapshot(section)
        if round_number not in now.rounds:
            out = _task(now, round_number).out
            _open_round(journal, now, Seating([], {entry: out.get(entry, UNSEATED) for entry in now.numbers}), [])
        journal.about(section=section.id, round_number=round_number)
    return journal.recorded


def _publish(journal: EventJournal, now: Snapshot, draft: Round) -> None:
    if not now.boards[draft.number]:
        raise Refusal(_("Round %(number)s has no pairings yet.") % {"number": draft.number})
    journal.warn(*check_round(now, draft.number, frozenset(boards_in_use_elsewhere(now, draft.number))))
    if now.section.fide_rated and any(board.by_hand for board in now.boards[draft.number]):
        journal.warn(Finding("fide by hand"))
    # Requests and entries that came after the draft was made, from those who are not on its boards.
    seating = Seating.of(now, draft.number)
    away, unpaired = now.not_playing(draft.number), now.left_out(draft.number)
    seating.out |= {entry: away.get(entry, UNSEATED) for entry in now.numbers if entry in unpaired}
    if now.round_robin:
        seating.pairs = [schedule.foregone(now, draft.number, pair) for pair in seating.pairs]
    write_seating(journal, now, draft, seating)

    revision = next_revision(journal, draft)
    journal.update(draft, published=True, published_at=timezone.now(), revision=revision, edits=draft.edits + 2)
    # An order set by hand settled a tie that this round may undo.
    journal.update_all(Entry, {entry.id: {"hand_rank": None} for entry in now.entries if entry.hand_rank is not None})
    if now.section.planned_rounds is None:
        journal.update(now.section, planned_rounds=now.planned_rounds)
    if now.system.settled and draft.number == 1:
        journal.update(now.section, options=now.section.options | now.system.settled(now.for_pairing(1, unpaired)))
    if now.section.baku and draft.number == 1:
        journal.update(now.section, baku_last=last_accelerated(now.entries, unpaired))
    if (now.section.fide_rated and draft.number == FREEZE_ROUND) or (now.round_robin and draft.number == 1):
        fix_numbers(journal, now.entries)
    if now.round_robin:
        schedule.publish_the_rest(journal, now.section)
        journal.about(whole=True)


def publish_rounds(event: Event, by: Author, wanted: Sequence[tuple[Section, int]]) -> Change | None:
    """Show these drafts to everyone. Whatever their checks found is recorded with the change."""
    with change(event, by, "published") as journal:
        current = [(journal.snapshot(section), number) for section, number in wanted]
        done = {}
        for now, number in current:
            if number not in now.rounds:
                raise Refusal(_("Round %(number)s has been unpaired meanwhile.") % {"number": number})
            if now.draft and now.draft.number == number:
                _publish(journal, now, now.draft)
                done[now.section.id] = number
        _about_rounds(journal, done)
    return journal.recorded


def go_back(section: Section, by: Author, round_number: int) -> Change | None:
    """Unpair this round and every later one, with their results. Bye requests and check-ins stay."""
    with change(section.event, by, "unpaired") as journal:
        now = journal.snapshot(section)
        rounds = [round_ for number, round_ in now.rounds.items() if number >= round_number]
        results = sum(board.result.final for round_ in rounds for board in now.boards[round_.number])
        delete_rounds(journal, [round_.id for round_ in rounds])
        journal.about(section=section.id, round_number=round_number, last=len(now.rounds), results=results)
        if now.section.fide_rated and round_number <= now.published:
            journal.warn(Finding("fide past round" if results else "fide published"))
    return journal.recorded

"""Repairing a published round after someone has come or gone, and forfeits."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from crosstable import Refusal
from pairing import NoLegalPairing
from pairing.repair import repair
from tournaments.actions.changing import change
from tournaments.actions.journal import Author
from tournaments.actions.players import entries
from tournaments.actions.players.attendance import write_attendance
from tournaments.actions.players.entries import bring_back, own_entries
from tournaments.actions.round_editing import RoundEdit, editing, pair_around
from tournaments.actions.writers.reasons import pair_of
from tournaments.actions.writers.rounds import write_seating
from tournaments.actions.writers.seating import RoundSeating, SeatedPair, number_boards, write_result
from tournaments.domain.attendance import PRESENT, WITHDRAW, parse_absence_code
from tournaments.domain.round_texts import REPAIRED
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Section
from tournaments.rules.results import forfeit_by
from tournaments.snapshot import BYE, HOUSE_IDLE, UNSEATED, WITHDRAWN, Snapshot
from tournaments.snapshot.absences import latecomers


class FieldChange(NamedTuple):
    """Who has come, and who has gone: each of those with a code of `attendance.AWAY`, or `WITHDRAW`."""

    come: Collection[str] = ()
    gone: Mapping[str, str] = {}


class Proposal(NamedTuple):
    """A repaired seating, shown to the director before it is applied."""

    seating: RoundSeating
    broken: int  # How many boards are broken besides those of the players who have gone.
    waits: str = ""  # A latecomer for whom there is no opponent yet.

    @property
    def signature(self) -> str:
        """A hash of the seating. Applying a proposal checks it, so that only what was shown is applied."""
        return hashlib.sha256(repr(sorted(self.seating.places().items())).encode()).hexdigest()[:16]


def _seating_after(snapshot: Snapshot, round_number: int, field_change: FieldChange) -> RoundSeating:
    """Return the round's seating without those who have gone, and with those who have come unseated."""
    own_entries(snapshot, [*field_change.come, *field_change.gone])
    seating = RoundSeating.of(snapshot, round_number)
    for entry, code in field_change.gone.items():
        pair = seating.unseat(entry)
        if pair and pair.result.begun:
            text = _("%(place)s has a result, so its players stay. Clear the result first.")
            raise Refusal(text % {"place": snapshot.words("numbered", board=pair.board)})
        seating.out[entry] = WITHDRAWN if code == WITHDRAW else parse_absence_code(code)
    for entry in field_change.come:
        if not seating.pair_of(entry):
            seating.out.setdefault(entry, UNSEATED)
    return seating


def _bye_holder(snapshot: Snapshot, seating: RoundSeating) -> str | None:
    """Return whoever has the bye and could be given a game instead."""
    return next((entry for entry in seating.byes if not snapshot.by_id[entry].withdrawn), None)


def _board_of_their_own(snapshot: Snapshot, round_number: int, pair: SeatedPair, seating: RoundSeating) -> int | None:
    """Return a free board at which one of a new pair sat already, unless either has a fixed board."""
    if any(snapshot.by_id[entry].fixed_board for entry in pair.entries):
        return None
    taken = {other.board for other in seating.pairs}
    for entry in pair.entries:
        board = snapshot.board_of(round_number, entry)
        if board and board.number not in taken:
            return board.number
    return None


def _repair_seating(
    snapshot: Snapshot, round_number: int, start: RoundSeating, waiting: list[str], late: Collection[str]
) -> Proposal:
    """Let the engine seat the `waiting`. Coming `late` earns no bye: such a player waits for the next."""
    seating = RoundSeating(list(start.pairs), dict(start.out))
    holder = _bye_holder(snapshot, seating)
    if holder is None and len(waiting) == 1 and waiting[0] in late:
        return Proposal(seating, 0, waiting[0])
    numbers = snapshot.numbers
    table = snapshot.for_pairing(round_number, seating.out.keys() - {*waiting, holder})
    movable = [(numbers[pair.first], numbers[pair.second]) for pair in seating.pairs if pair.movable]
    waiting_numbers = [numbers[entry] for entry in waiting]
    holder_number = numbers[holder] if holder else None
    made = repair(table, movable, waiting_numbers, holder_number, snapshot.system)
    seating.pairs = [pair for pair in seating.pairs if (numbers[pair.first], numbers[pair.second]) not in made.broken]
    for entry in (*waiting, holder):
        seating.out.pop(entry or "", None)
    for board in made.boards:
        pair = pair_of(snapshot, board)
        number = _board_of_their_own(snapshot, round_number, pair, seating)
        seating.pairs.append(replace(pair, board=number, reasons=[[REPAIRED, [], {}], *pair.reasons]))
    waits = ""
    if made.bye:
        odd = snapshot.entry(made.bye).id
        if odd in late and odd != holder:
            waits = odd
            seating.out[odd] = start.out[odd]
        else:
            seating.out[odd] = BYE
    number_boards(snapshot, {round_number: seating})
    return Proposal(seating, len(made.broken), waits)


def _with_house_player(
    snapshot: Snapshot, seating: RoundSeating, waiting: list[str]
) -> tuple[RoundSeating, list[str]] | None:
    """Make an odd number even: the house player gives up a seat, or takes one."""
    changed = RoundSeating(list(seating.pairs), dict(seating.out))
    for entry in (entry for entry in snapshot.entries if entry.house and not entry.withdrawn):
        pair = changed.pair_of(entry.id)
        if entry.id in waiting or (pair and pair.movable):
            changed.unseat(entry.id)
            changed.out[entry.id] = HOUSE_IDLE
            to_seat = [*waiting, *pair.entries] if pair else waiting
            return changed, [other for other in to_seat if other != entry.id]
        if changed.out.get(entry.id) == HOUSE_IDLE:
            return changed, [*waiting, entry.id]
    return None


def _latecomers(snapshot: Snapshot, round_number: int, seating: RoundSeating, field_change: FieldChange) -> set[str]:
    """Those who have just come, and any who came earlier and are still waiting."""
    here = {*field_change.come, *latecomers(snapshot, round_number)}
    return {entry for entry in here if seating.out.get(entry, BYE) != BYE and entry not in field_change.gone}


def propose(snapshot: Snapshot, round_number: int, field_change: FieldChange) -> Proposal:
    """Return the smallest legal change to the round. It also seats whoever had been left without a game."""
    seating = _seating_after(snapshot, round_number, field_change)
    late = _latecomers(snapshot, round_number, seating, field_change)
    waiting = []
    for entry, why in seating.out.items():
        if entry in late or (why == UNSEATED and not snapshot.by_id[entry].withdrawn):
            waiting.append(entry)
    without_a_game = len(waiting)
    if _bye_holder(snapshot, seating):
        without_a_game += 1
    starts = [(seating, waiting)]
    if without_a_game % 2:
        evened = _with_house_player(snapshot, seating, waiting)
        if evened:
            starts.insert(0, evened)
    proposals, failure = [], None
    for start, to_seat in starts:
        try:
            proposals.append(_repair_seating(snapshot, round_number, start, to_seat, late))
        except NoLegalPairing as cause:
            failure = cause
    if failure and not proposals:
        raise failure
    return min(proposals, key=lambda proposal: proposal.broken)


def _write_field_change(edit: RoundEdit[Any], field_change: FieldChange) -> None:
    """Store who has come and gone as attendance and withdrawals, so that later pairings agree."""
    snapshot, journal = edit.snapshot, edit.journal
    if edit.round.number != len(snapshot.rounds):
        raise Refusal(_("Later rounds have been paired. Go back to this round to pair it again."))
    absences = {entry: code for entry, code in field_change.gone.items() if code != WITHDRAW}
    write_attendance(journal, snapshot, edit.round.number, dict.fromkeys(field_change.come, PRESENT) | absences)
    bring_back(journal, [entry for entry in field_change.come if snapshot.by_id[entry].withdrawn])
    entries.withdraw(journal, [entry for entry in field_change.gone if entry not in absences])
    journal.about(*field_change.come, *field_change.gone)


def apply_repair(
    section: Section, by: Author, round_number: int, field_change: FieldChange, signature: str
) -> Change | None:
    with editing(section, by, round_number, ChangeKind.REPAIRED) as edit:
        proposal = propose(edit.snapshot, round_number, field_change)
        if proposal.signature != signature:
            raise Refusal(_("The round has changed since this was proposed. Here is a new proposal."))
        edit.seating = proposal.seating
        _write_field_change(edit, field_change)
        waits = [entry for entry in field_change.come if entry == proposal.waits]
        edit.journal.set_details({"come": list(field_change.come), "gone": list(field_change.gone), "waits": waits})
    return edit.journal.recorded


def pair_afresh(section: Section, by: Author, round_number: int, field_change: FieldChange) -> Change | None:
    """Instead of a repair, pair everyone again who has no result yet."""
    with editing(section, by, round_number, ChangeKind.PAIRED_AGAIN) as edit:
        edit.seating = _seating_after(edit.snapshot, round_number, field_change)
        late = _latecomers(edit.snapshot, round_number, edit.seating, field_change)
        edit.seating.out |= dict.fromkeys(late, UNSEATED)
        _write_field_change(edit, field_change)
        kept = [pair for pair in edit.seating.pairs if not pair.movable]
        kept_count = pair_around(edit, kept, None, field_change.come)
        edit.journal.set_details({"come": list(field_change.come), "gone": list(field_change.gone), "kept": kept_count})
    return edit.journal.recorded


def forfeit(section: Section, by: Author, round_number: int, absent: Collection[str], withdraw: bool) -> Change | None:
    """These players lose their games of that round unplayed, and may be withdrawn with it."""
    with change(section.event, by, ChangeKind.FORFEITED) as journal:
        snapshot = journal.snapshot(section)
        own_entries(snapshot, absent)
        if not 1 <= round_number <= snapshot.published:
            raise Refusal(_("Publish the round before you enter its results."))
        boards = filter(None, (snapshot.board_of(round_number, entry) for entry in absent))
        for board in {board.id: board for board in boards}.values():  # Once, even if both are absent.
            result = forfeit_by(absent, board.entries, board.result)
            if board.result.final and board.result != result:
                text = _("%(place)s already has a result, %(result)s.")
                place = snapshot.words("numbered", board=board.number)
                raise Refusal(text % {"place": place, "result": board.result.label})
            write_result(journal, board.id, (board.first.id, board.second.id), result)
        seating = RoundSeating.of(snapshot, round_number)
        unclaimed = set(seating.byes).intersection(absent)
        if unclaimed and snapshot.structure.bye_ends_the_round:
            seating.out |= dict.fromkeys(unclaimed, parse_absence_code("unexcused"))
            write_attendance(journal, snapshot, round_number, dict.fromkeys(unclaimed, "unexcused"))
            write_seating(journal, snapshot, snapshot.rounds[round_number], seating)
        if withdraw:
            entries.withdraw(journal, absent)
        journal.about(*absent, section=section.id, round_number=round_number)
        journal.set_details({"withdrawn": withdraw})
    return journal.recorded

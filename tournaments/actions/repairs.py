"""Mending a published round: someone has come, or gone."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from crosstable import Refusal
from pairing import NoLegalPairing
from pairing.repair import repair
from tournaments.actions.by_hand import Edit, editing, pair_around
from tournaments.actions.changing import change
from tournaments.actions.journal import Author
from tournaments.actions.players import entries
from tournaments.actions.players.attendance import write_words
from tournaments.actions.players.entries import bring_back, own_entries
from tournaments.actions.writers.reasons import pair_of
from tournaments.actions.writers.seating import Pair, Seating, number_boards, write_result, write_seating
from tournaments.domain.attendance import PRESENT, WITHDRAW, away_named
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
    seating: Seating
    broken: int  # How many boards are broken besides those of the players who have gone.
    waits: str = ""  # A latecomer for whom there is no opponent yet.

    @property
    def signature(self) -> str:
        """Applying a proposal checks this, so that nothing is applied but what was shown."""
        return hashlib.sha256(repr(sorted(self.seating.places().items())).encode()).hexdigest()[:16]


def _disturbed(snapshot: Snapshot, round_number: int, upset: FieldChange) -> Seating:
    """The round with the gone taken out."""
    own_entries(snapshot, [*upset.come, *upset.gone])
    seating = Seating.of(snapshot, round_number)
    for entry, code in upset.gone.items():
        pair = seating.lift(entry)
        if pair and pair.result.begun:
            raise Refusal(
                _("%(place)s has a result, so its players stay. Clear the result first.")
                % {"place": snapshot.words("numbered", board=pair.board)}
            )
        seating.out[entry] = WITHDRAWN if code == WITHDRAW else away_named(code)
    seating.out |= {entry: UNSEATED for entry in upset.come if entry not in seating.out and not seating.pair_of(entry)}
    return seating


def _holder(snapshot: Snapshot, seating: Seating) -> list[str]:
    """Whoever has the bye and could be given a game instead."""
    return [entry for entry in seating.byes if not snapshot.by_id[entry].withdrawn][:1]


def _board_of_their_own(snapshot: Snapshot, round_number: int, pair: Pair, seating: Seating) -> int | None:
    """Where one of a new pair is sitting already, unless a fixed board has the better claim."""
    if any(snapshot.by_id[entry].fixed_board for entry in pair.entries):
        return None
    taken = {other.board for other in seating.pairs}
    theirs = (board.number for entry in pair.entries if (board := snapshot.board_of(round_number, entry)))
    return next((number for number in theirs if number not in taken), None)


def _mended(
    snapshot: Snapshot, round_number: int, start: Seating, waiting: list[str], late: Collection[str]
) -> Proposal:
    """Coming `late` earns no bye: such a player waits for the next one instead."""
    seating = Seating(list(start.pairs), dict(start.out))
    holder = next(iter(_holder(snapshot, seating)), None)
    if holder is None and len(waiting) == 1 and waiting[0] in late:
        return Proposal(seating, 0, waiting[0])
    numbers = snapshot.numbers
    table = snapshot.for_pairing(round_number, seating.out.keys() - {*waiting, holder})
    movable = [(numbers[pair.first], numbers[pair.second]) for pair in seating.pairs if pair.movable]
    made = repair(
        table, movable, [numbers[entry] for entry in waiting], numbers[holder] if holder else None, snapshot.system
    )
    seating.pairs = [pair for pair in seating.pairs if (numbers[pair.first], numbers[pair.second]) not in made.broken]
    for entry in (*waiting, holder):
        seating.out.pop(entry or "", None)
    for board in made.boards:
        pair = pair_of(snapshot, board)
        number = _board_of_their_own(snapshot, round_number, pair, seating)
        seating.pairs.append(replace(pair, board=number, reasons=[[REPAIRED, [], {}], *pair.reasons]))
    odd = snapshot.entry(made.bye).id if made.bye else ""
    waits = odd if odd in late and odd != holder else ""
    if odd:
        seating.out[odd] = start.out[odd] if waits else BYE
    number_boards(snapshot, round_number, seating)
    return Proposal(seating, len(made.broken), waits)


def _with_house_player(snapshot: Snapshot, seating: Seating, waiting: list[str]) -> tuple[Seating, list[str]] | None:
    """Make an odd number even: the house player gives up a seat, or takes one."""
    changed = Seating(list(seating.pairs), dict(seating.out))
    for entry in (entry for entry in snapshot.entries if entry.house and not entry.withdrawn):
        pair = changed.pair_of(entry.id)
        if entry.id in waiting or (pair and pair.movable):
            changed.lift(entry.id)
            changed.out[entry.id] = HOUSE_IDLE
            return changed, [other for other in (*waiting, *(pair.entries if pair else ())) if other != entry.id]
        if changed.out.get(entry.id) == HOUSE_IDLE:
            return changed, [*waiting, entry.id]
    return None


def _latecomers(snapshot: Snapshot, round_number: int, seating: Seating, upset: FieldChange) -> set[str]:
    """Those who have just come, and any who came earlier and are still waiting."""
    here = {*upset.come, *latecomers(snapshot, round_number)}
    return {entry for entry in here if seating.out.get(entry, BYE) != BYE and entry not in upset.gone}


def propose(snapshot: Snapshot, round_number: int, upset: FieldChange) -> Proposal:
    """The smallest legal change. It also seats whoever had been left without a game."""
    seating = _disturbed(snapshot, round_number, upset)
    late = _latecomers(snapshot, round_number, seating, upset)
    waiting = [
        e for e, why in seating.out.items() if e in late or (why == UNSEATED and not snapshot.by_id[e].withdrawn)
    ]
    ways = [(seating, waiting)]
    if (len(waiting) + len(_holder(snapshot, seating))) % 2 and (
        evened := _with_house_player(snapshot, seating, waiting)
    ):
        ways.insert(0, evened)
    proposals, failure = [], None
    for way in ways:
        try:
            proposals.append(_mended(snapshot, round_number, *way, late))
        except NoLegalPairing as cause:
            failure = cause
    if failure and not proposals:
        raise failure
    return min(proposals, key=lambda proposal: proposal.broken)


def _note_upset(edit: Edit[Any], upset: FieldChange) -> None:
    """So that pairing this round afresh, and the rounds to come, agree with the repair."""
    snapshot, journal = edit.snapshot, edit.journal
    if edit.round.number != len(snapshot.rounds):
        raise Refusal(_("Later rounds have been paired. Go back to this round to pair it again."))
    words = {entry: code for entry, code in upset.gone.items() if code != WITHDRAW}
    write_words(journal, snapshot, edit.round.number, dict.fromkeys(upset.come, PRESENT) | words)
    bring_back(journal, [entry for entry in upset.come if snapshot.by_id[entry].withdrawn])
    entries.withdraw(journal, [entry for entry in upset.gone if entry not in words])
    journal.about(*upset.come, *upset.gone)


def apply_repair(section: Section, by: Author, round_number: int, upset: FieldChange, signature: str) -> Change | None:
    with editing(section, by, round_number, ChangeKind.REPAIRED) as edit:
        proposal = propose(edit.snapshot, round_number, upset)
        if proposal.signature != signature:
            raise Refusal(_("The round has changed since this was proposed. Here is a new proposal."))
        edit.seating = proposal.seating
        _note_upset(edit, upset)
        waits = [entry for entry in upset.come if entry == proposal.waits]
        edit.journal.set_details({"come": list(upset.come), "gone": list(upset.gone), "waits": waits})
    return edit.journal.recorded


def pair_afresh(section: Section, by: Author, round_number: int, upset: FieldChange) -> Change | None:
    """The other way: pair everyone again who has no result yet."""
    with editing(section, by, round_number, ChangeKind.PAIRED_AGAIN) as edit:
        edit.seating = _disturbed(edit.snapshot, round_number, upset)
        edit.seating.out |= dict.fromkeys(_latecomers(edit.snapshot, round_number, edit.seating, upset), UNSEATED)
        _note_upset(edit, upset)
        kept = [pair for pair in edit.seating.pairs if not pair.movable]
        kept_count = pair_around(edit, kept, None, upset.come)
        edit.journal.set_details({"come": list(upset.come), "gone": list(upset.gone), "kept": kept_count})
    return edit.journal.recorded


def forfeit(section: Section, by: Author, round_number: int, absent: Collection[str], withdraw: bool) -> Change | None:
    """These players lose their games of that round unplayed, and may be withdrawn with it."""
    with change(section.event, by, ChangeKind.FORFEITED) as journal:
        snapshot = journal.snapshot(section)
        own_entries(snapshot, absent)
        if not 1 <= round_number <= snapshot.published:
            raise Refusal(_("Publish the round before you enter its results."))
        for board in {
            board.id: board for entry in absent if (board := snapshot.board_of(round_number, entry))
        }.values():
            result = forfeit_by(absent, board.entries, board.result)
            if board.result.final and board.result != result:
                raise Refusal(
                    _("%(place)s already has a result, %(result)s.")
                    % {"place": snapshot.words("numbered", board=board.number), "result": board.result.label}
                )
            write_result(journal, board.id, (board.first.id, board.second.id), result)
        seating = Seating.of(snapshot, round_number)
        if snapshot.structure.bye_ends_the_round and (unclaimed := set(seating.byes).intersection(absent)):
            seating.out |= dict.fromkeys(unclaimed, away_named("unexcused"))
            write_words(journal, snapshot, round_number, dict.fromkeys(unclaimed, "unexcused"))
            write_seating(journal, snapshot, snapshot.rounds[round_number], seating)
        if withdraw:
            entries.withdraw(journal, absent)
        journal.about(*absent, section=section.id, round_number=round_number)
        journal.set_details({"withdrawn": withdraw})
    return journal.recorded

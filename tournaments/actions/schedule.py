"""A round robin's schedule. It is published whole, and kept true as players come, go and are replaced."""

from collections.abc import Collection
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from crosstable import Outcome, Refusal
from crosstable.outcomes import FORFEITS
from pairing.berger import cycle_length
from tournaments.actions.journal import EventJournal
from tournaments.actions.matches import clear_boards, forfeit_the_rest, reopen_the_rest
from tournaments.actions.seating import (
    Pair,
    Seating,
    delete_all_rounds,
    fix_numbers,
    next_revision,
    write_result,
    write_seating,
)
from tournaments.models import Absence, Entry, Round, Seat, Section
from tournaments.models.batches import chunks
from tournaments.results import OPEN, POSTPONED, Result, forfeit_by
from tournaments.snapshot import Board, Snapshot
from tournaments.snapshot.field import RESTING, scheduled_games
from tournaments.snapshot.seeding import is_round_robin

_BY_TABLE = [["berger_table", [], {}]]


def foregone(now: Snapshot, round_number: int, pair: Pair) -> Pair:
    """The schedule stands: the withdrawn lose by forfeit (C.05, 6.6), and the absent play another day."""
    words = now.rows.attendance.get(round_number, {})
    if gone := [entry for entry in pair.entries if now.by_id[entry].withdrawn]:
        return replace(pair, result=forfeit_by(gone, pair.entries))
    away = any(entry in words and not words[entry].present for entry in pair.entries)
    return replace(pair, result=POSTPONED) if away else pair


def _refuse_repeats(now: Snapshot, round_number: int, games: list[tuple[str, str]]) -> None:
    length = cycle_length(len(now.entries) - len(now.off_schedule))
    for earlier in range(round_number - (round_number - 1) % length, now.published + 1):
        for first, second in games:
            if (board := now.board_of(earlier, first)) and second in board.entries:
                text = _(
                    "The tables have %(first)s against %(second)s in round %(round)s, but they meet in round "
                    "%(earlier)s. To change who meets whom, change the pairing numbers instead of the boards."
                )
                names = {"first": now.names[first], "second": now.names[second]}
                raise Refusal(text % {"round": round_number, "earlier": earlier, **names})


def publish_the_rest(journal: EventJournal, section: Section) -> None:
    now = journal.snapshot(section)
    for number in range(now.published + 1, now.planned_rounds + 1):
        games = scheduled_games(now, number)
        _refuse_repeats(now, number, games)
        round_ = Round(section_id=section.id, number=number, published=True, published_at=timezone.now())
        round_.revision = next_revision(journal, round_)
        journal.create(round_)
        pairs = [foregone(now, number, Pair(*game, reasons=_BY_TABLE)) for game in games]
        write_seating(journal, now, round_, Seating(pairs, now.not_playing(number)))


def _boards(now: Snapshot) -> list[Board]:
    return [board for number in range(1, now.published + 1) for board in now.boards[number]]


def was_contested(board: Board) -> bool:
    return board.result.begun and board.first.outcome not in FORFEITS


def has_begun(now: Snapshot) -> bool:
    return any(was_contested(board) or board.reports for board in _boards(now))


def has_played(now: Snapshot, entry_id: str) -> bool:
    games = (*filter(was_contested, _boards(now)), *now.rows.side_games)
    return any(entry_id in board.entries for board in games)


def draw_up_again(journal: EventJournal, now: Snapshot) -> None:
    """For another list of players, while no game has been played. `now` has the old rounds, or none."""
    delete_all_rounds(journal, now)
    journal.update(now.section, planned_rounds=None)
    now = journal.snapshot(now.section)
    if len(now.entries) - len(now.off_schedule) >= 2:
        journal.update(now.section, planned_rounds=now.planned_rounds)
        fix_numbers(journal, now.entries)
        publish_the_rest(journal, now.section)


def take_in(journal: EventJournal, section: Section | str, ids: Collection[str]) -> None:
    """Give games to those who have just joined: a new schedule before play, and later an odd field's free position."""
    now = journal.snapshot(section)
    joining = [entry for entry in ids if not now.by_id[entry].house] if now.round_robin and now.published else []
    if not joining:
        return
    if not has_begun(now):
        draw_up_again(journal, now)
        return
    free = {n: [e for e, why in now.sitting_out(n).items() if why == RESTING] for n in range(1, now.published + 1)}
    if len(joining) > 1 or not all(free.values()):
        text = _(
            "Play has begun in this round robin, and its schedule has no room for %(name)s. "
            "A player who has not played can be replaced on their own page."
        )
        raise Refusal(text % {"name": now.names[joining[bool(all(free.values()))]]})
    [newcomer] = joining
    fix_numbers(journal, now.entries)
    for number, [opponent, *_others] in free.items():
        has_white = any(white == newcomer for white, _black in scheduled_games(now, number))
        seating = Seating.of(now, number)
        for entry in (newcomer, opponent):
            seating.lift(entry)
        pair = Pair(*((newcomer, opponent) if has_white else (opponent, newcomer)), reasons=_BY_TABLE)
        seating.pairs.append(foregone(now, number, replace(pair, result=_to_be_played(now, number))))
        write_seating(journal, now, now.rounds[number], seating)


def _to_be_played(now: Snapshot, round_number: int) -> Result:
    """A game in a round that is over must not take the event back to it."""
    return OPEN if round_number >= now.current else POSTPONED


def hand_over(journal: EventJournal, now: Snapshot, old: Entry, new: Entry) -> None:
    """The same boards, colours and free rounds, for another player."""
    for number, round_ in now.rounds.items():
        seating = Seating.of(now, number)
        if pair := seating.pair_of(old.id):
            first, second = (new.id if entry == old.id else entry for entry in pair.entries)
            result = _to_be_played(now, number) if pair.result.final else pair.result
            taken = Pair(first, second, pair.board, result, reasons=_BY_TABLE)
            seating.pairs[seating.pairs.index(pair)] = foregone(now, number, taken) if round_.published else taken
            seating.out.pop(new.id, None)
        elif old.id in seating.out:
            seating.out[new.id] = seating.out.pop(old.id)
        write_seating(journal, now, round_, seating, replace_results=True)


def follow_withdrawals(journal: EventJournal, ids: Collection[str]) -> None:
    """Those of them who have left forfeit their remaining games, and those who are back get them again."""
    sections = {each for some in chunks(list(ids)) for each in Section.objects.filter(entries__in=some)}
    for now in (journal.snapshot(section) for section in sections if is_round_robin(section)):
        if now.published:
            _follow_withdrawals(journal, now, [entry for entry in ids if entry in now.numbers])


def _follow_withdrawals(journal: EventJournal, now: Snapshot, ids: list[str]) -> None:
    if returning := [entry for entry in ids if not now.by_id[entry].withdrawn and not _is_on_schedule(now, entry)]:
        take_in(journal, now.section, returning)
        now = journal.snapshot(now.section)
    if now.teams:
        now = _reopen_interrupted_matches(journal, now, ids)
    for board in _boards(now):
        seats = board.first, board.second
        for_leaving = any(seat.reason == Absence.WITHDRAWN for seat in seats) and board.first.outcome in FORFEITS
        if any(entry in ids for entry in board.entries) and (for_leaving or not board.result.final):
            gone = [entry for entry in board.entries if now.by_id[entry].withdrawn]
            if gone or for_leaving:
                again = _to_be_played(now, board.round_number)
                result = forfeit_by(gone, board.entries, board.result) if gone else again
                if board.game_points:
                    if gone and forfeit_the_rest(journal, now.section, board.match, result):
                        continue
                    clear_boards(journal, [board.id])
                write_result(journal, board.id, (board.first.id, board.second.id), result)
                reasons = {s.id: {"reason": Absence.WITHDRAWN if s.entry in gone else ""} for s in seats}
                journal.update_all(Seat, reasons)


def _reopen_interrupted_matches(journal: EventJournal, now: Snapshot, ids: list[str]) -> Snapshot:
    """The boards that were forfeited when one of the two teams left. While either is away they are forfeited anew."""
    reopened = False
    for board in _boards(now):
        if any(entry in ids for entry in board.entries):
            reopened |= reopen_the_rest(journal, now.section, board.match, _to_be_played(now, board.round_number))
    return journal.snapshot(now.section) if reopened else now


def _is_on_schedule(now: Snapshot, entry: str) -> bool:
    seats = (now.seats[number].get(entry) for number in range(1, now.published + 1))
    return any(
        seat and (seat.game or (seat.outcome, seat.reason) == (Outcome.ZERO_BYE, Absence.REST)) for seat in seats
    )

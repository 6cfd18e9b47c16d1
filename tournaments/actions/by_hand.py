"""Changing a round by hand, as a draft or after publishing. Only the impossible is refused; the rest is recorded."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Generic

from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.changing import change
from tournaments.actions.journal import Author, EventJournalOf
from tournaments.actions.players.attendance import write_words
from tournaments.actions.players.entries import own_entries
from tournaments.actions.results import Gone
from tournaments.actions.rounds import Task, run_engine, seating_of
from tournaments.actions.structures import actions_of
from tournaments.actions.writers.reasons import stored_reasons
from tournaments.actions.writers.seating import Pair, Seating, boards_in_use_elsewhere, write_seating
from tournaments.domain.attendance import PRESENT
from tournaments.domain.checks import check_round
from tournaments.domain.system_scores import usual_handicap
from tournaments.history.definition import Details, Kind
from tournaments.history.kinds import ChangeKind, kind_of
from tournaments.models import Absence, Change, Section
from tournaments.rules.results import OPEN, Result
from tournaments.snapshot import BYE, HOUSE_IDLE, UNSEATED, Snapshot
from tournaments.snapshot.absences import away
from tournaments.text.findings import Finding


class Edit(Generic[Details]):
    """A round being changed."""

    def __init__(self, journal: EventJournalOf[Details], section: Section, round_number: int) -> None:
        self.journal = journal
        self.snapshot: Snapshot = journal.snapshot(section)
        if round_number not in self.snapshot.rounds:
            raise Refusal(_("Round %(number)s has been unpaired meanwhile.") % {"number": round_number})
        self.round = self.snapshot.rounds[round_number]
        self.seating = Seating.of(self.snapshot, round_number)
        self.replace_results = False
        self.bye_reasons: list[object] | None = None

    def concerning(self, *entries: str) -> None:
        own_entries(self.snapshot, entries)
        self.journal.about(*entries)

    def game(self, game_id: str) -> Pair:
        pair = next((pair for pair in self.seating.pairs if pair.was and pair.was.id == game_id), None)
        if pair is None:
            raise Gone
        self.concerning(*pair.entries)
        return pair

    def _check_in_the_seated(self) -> None:
        """Whoever the director puts on a board is here. In a draft a booked bye stands, and is pointed out instead."""
        snapshot, number = self.snapshot, self.round.number
        words = snapshot.rows.attendance.get(number, {})
        seated = [
            entry for pair in self.seating.pairs for entry in pair.entries if not snapshot.board_of(number, entry)
        ]
        if self.round.published:
            here = [entry for entry in seated if entry in words]
        else:
            here = [
                entry
                for entry in seated
                if entry not in words and snapshot.event.weekly and snapshot.structure.takes_latecomers
            ]
        write_words(self.journal, snapshot, number, dict.fromkeys(here, PRESENT))

    def save(self) -> None:
        journal, snapshot, number = self.journal, self.snapshot, self.round.number
        if kind_of(journal.change).seats_by_hand:
            self._check_in_the_seated()
        write_seating(journal, snapshot, self.round, self.seating, replace_results=self.replace_results)
        journal.about(section=snapshot.section.id, round_number=number)
        if journal.steps and self.bye_reasons is not None:
            journal.update(self.round, bye_reasons=self.bye_reasons)
        if journal.steps and self.round.published:  # A draft's findings are recorded when it is published.
            elsewhere = frozenset(boards_in_use_elsewhere(snapshot, number))
            known = check_round(snapshot, number, elsewhere)
            journal.warn(
                *(new for new in check_round(journal.snapshot(snapshot.section), number, elsewhere) if new not in known)
            )
            if snapshot.section.fide_rated:
                journal.warn(Finding("fide published"))


@contextmanager
def editing(section: Section, by: Author, round_number: int, kind: Kind[Details]) -> Iterator[Edit[Details]]:
    with change(section.event, by, kind) as journal:
        edit = Edit(journal, section, round_number)
        if not edit.snapshot.structure.allows_pairing_by_hand and not kind.allowed_in_bracket:
            raise Refusal(_("The bracket says who plays whom. To change it, swap two players who have not played yet."))
        yield edit
        edit.save()


def swap_players(section: Section, by: Author, round_number: int, one: str, other: str) -> Change | None:
    """Each takes the other's place: a seat at a board, the bye, or no game."""
    with editing(section, by, round_number, ChangeKind.PLAYERS_SWAPPED) as edit:
        edit.concerning(one, other)
        if one == other:
            raise Refusal(_("Choose two different players."))
        seating, swapped = edit.seating, {one: other, other: one}
        for index, pair in enumerate(seating.pairs):
            if set(pair.entries) == {one, other}:
                seating.pairs[index] = pair.turned()
            elif one in pair.entries or other in pair.entries:
                first, second = (swapped.get(entry, entry) for entry in pair.entries)
                if usual_handicap(edit.snapshot, round_number, second, first):  # The weaker player takes Black.
                    first, second = second, first
                seating.pairs[index] = Pair(first, second, pair.board, by_hand=True)
        idle = {
            entry: seating.out.pop(entry, UNSEATED)
            for entry in swapped
            if not edit.snapshot.board_of(round_number, entry)
        }
        seating.out |= {swapped[entry]: BYE if sit_out == BYE else UNSEATED for entry, sit_out in idle.items()}
    return edit.journal.recorded


def swap_colours(section: Section, by: Author, round_number: int, game_id: str) -> Change | None:
    """The winner stays the winner."""
    with editing(section, by, round_number, ChangeKind.COLOURS_SWAPPED) as edit:
        pair = edit.game(game_id)
        edit.journal.set_details({"board": pair.board})
        edit.seating.pairs[edit.seating.pairs.index(pair)] = pair.turned()
    return edit.journal.recorded


def break_board(section: Section, by: Author, round_number: int, game_id: str) -> Change | None:
    with editing(section, by, round_number, ChangeKind.BOARD_BROKEN) as edit:
        pair = edit.game(game_id)
        edit.seating.lift(pair.first)
        edit.seating.out[pair.first] = UNSEATED
        edit.journal.set_details({"board": pair.board})
    return edit.journal.recorded


def move_board(section: Section, by: Author, round_number: int, game_id: str, number: int) -> Change | None:
    """Give a game another board. A game that is there takes this one's."""
    with editing(section, by, round_number, ChangeKind.BOARD_MOVED) as edit:
        moving = edit.game(game_id)
        boards = {moving.board: number, number: moving.board}
        edit.seating.pairs = [
            replace(pair, board=boards[pair.board]) if pair.board in boards else pair for pair in edit.seating.pairs
        ]
        edit.journal.set_details({"board": moving.board, "to": number})
    return edit.journal.recorded


def _check_nobody_loses_a_game(edit: Edit[Any]) -> None:
    for board in edit.snapshot.boards[edit.round.number]:
        stranded = [entry for entry in board.entries if entry in edit.seating.out]
        if stranded and board.result.final:
            text = _(
                "%(place)s has a result, and %(name)s would be left with no game. "
                "Enter their game too, or clear that result first."
            )
            place = edit.snapshot.words("numbered", board=board.number)
            raise Refusal(text % {"place": place, "name": edit.snapshot.names[stranded[0]]})


def make_boards(
    section: Section, by: Author, round_number: int, games: Sequence[tuple[str, str, Result]]
) -> Change | None:
    """Seat these pairs, the first with White, wherever they sat before. With results, the games really played."""
    with editing(section, by, round_number, ChangeKind.BOARDS_MADE) as edit:
        seated = [entry for first, second, _result in games for entry in (first, second)]
        edit.concerning(*seated)
        if twice := next((entry for entry in seated if seated.count(entry) > 1), None):
            raise Refusal(_("%(name)s cannot play twice in one round.") % {"name": edit.snapshot.names[twice]})
        if any(result is not OPEN for *_players, result in games) and not edit.round.published:
            raise Refusal(_("Publish the round before you enter its results."))
        for first, second, result in games:
            there = edit.seating.pair_of(first)
            if there and set(there.entries) == {first, second}:
                same = there if there.first == first else there.turned()
                edit.seating.pairs[edit.seating.pairs.index(there)] = (
                    same if result is OPEN else replace(same, result=result)
                )
                continue
            freed = [pair.board for pair in map(edit.seating.lift, (first, second)) if pair]
            edit.seating.pairs.append(Pair(first, second, freed[0] if freed else None, result, by_hand=True))
        edit.replace_results = all(result.final for *_players, result in games)
        _check_nobody_loses_a_game(edit)
    return edit.journal.recorded


def give_bye(section: Section, by: Author, round_number: int, entry: str) -> Change | None:
    """Whoever had the bye takes this player's seat."""
    with editing(section, by, round_number, ChangeKind.BYE_CHOSEN) as edit:
        edit.concerning(entry)
        holders = [holder for holder in edit.seating.byes if holder != entry]
        pair = edit.seating.lift(entry)
        edit.seating.out |= dict.fromkeys(holders, UNSEATED) | {entry: BYE}
        if pair and holders:
            first, second = (holders[0] if side == entry else side for side in pair.entries)
            del edit.seating.out[first], edit.seating.out[second]
            edit.seating.pairs.append(Pair(first, second, pair.board, by_hand=True))
        edit.bye_reasons = [["chosen_bye", [entry], {}]]
    return edit.journal.recorded


def pair_around(edit: Edit[Any], kept: Sequence[Pair], bye: str | None, come: Collection[str] = ()) -> int:
    """Let the engine pair everyone but the `kept` boards, the chosen bye and those who sit out for a reason.

    Whoever has withdrawn or is away, and has not just `come`, is not paired, and keeps no board that can move.
    """
    snapshot, seating = edit.snapshot, edit.seating
    gone = {entry: why for entry, why in away(snapshot, edit.round.number).items() if entry not in come}
    kept = [pair for pair in kept if not pair.movable or gone.keys().isdisjoint(pair.entries)]
    placed = {entry for pair in kept for entry in pair.entries} | ({bye} if bye else set())
    if edit.round.published and not snapshot.structure.has_schedule:
        out = {entry: why for entry, why in seating.out.items() if why not in (BYE, UNSEATED)}
        out |= {
            entry: UNSEATED for entry in snapshot.numbers if entry not in seating.out and not seating.pair_of(entry)
        }
        out = gone | out
    else:
        out = snapshot.not_playing(edit.round.number)
    out = {entry: why for entry, why in out.items() if entry not in placed and why.reason != Absence.HOUSE}
    house = [entry.id for entry in snapshot.entries if entry.house and entry.id not in out and entry.id not in placed]
    others = len(snapshot.entries) - len(out) - len(placed) - len(house)
    needed = actions_of(snapshot.section).house_players_needed(others)
    out |= dict.fromkeys(house[needed:], HOUSE_IDLE)

    task = Task.of(snapshot, edit.round.number, out)
    made = run_engine(snapshot, task, kept, bye)
    fresh = seating_of(snapshot, task, made)
    fixed = {pair.entries: pair for pair in kept}
    standing = {pair.entries: pair for pair in seating.pairs}
    if edit.round.published:  # Nobody gets up for nothing.
        seating.pairs = [fixed.get(pair.entries) or standing.get(pair.entries, pair) for pair in fresh.pairs]
    else:
        seating.pairs = [
            replace(old, board=None, by_hand=True) if (old := fixed.get(pair.entries)) else pair for pair in fresh.pairs
        ]
    seating.out = fresh.out
    edit.bye_reasons = stored_reasons(snapshot, made.bye_reasons)
    return len(kept)


def _still_needs_its_bye(edit: Edit[Any], chosen: str) -> bool:
    """The list may have changed since the director chose who has the bye."""
    snapshot, number = edit.snapshot, edit.round.number
    if not edit.round.published:
        playing = snapshot.numbers.keys() - snapshot.not_playing(number)
    else:
        unseated = {entry for entry, why in edit.seating.out.items() if why in (BYE, UNSEATED)}
        free = {entry for pair in edit.seating.pairs if pair.movable for entry in pair.entries}
        playing = (unseated | free) - away(snapshot, number).keys()
    return len(playing) % 2 == 1 and chosen in playing


def pair_the_rest(
    section: Section, by: Author, round_number: int, keep: Collection[str] = (), bye: str | None = None
) -> Change | None:
    """Pair the round again around the games in `keep` and those with a result."""
    with editing(section, by, round_number, ChangeKind.PAIRED_AGAIN) as edit:
        if round_number != len(edit.snapshot.rounds):
            raise Refusal(_("Later rounds have been paired. Go back to this round to pair it again."))
        own_entries(edit.snapshot, [bye] if bye else [])
        if bye == edit.snapshot.chosen_bye(round_number) and not _still_needs_its_bye(edit, bye):
            bye = None
        ticked = [pair for pair in edit.seating.pairs if pair.was and pair.was.id in keep and bye not in pair.entries]
        kept = [pair for pair in edit.seating.pairs if pair in ticked or not pair.movable]
        kept_count = pair_around(edit, kept, bye)
        edit.journal.set_details({"kept": kept_count})
    return edit.journal.recorded

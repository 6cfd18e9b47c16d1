"""Who sits where in a round, and at which board. Pairing, editing by hand and repairing each produce a seating."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from math import inf
from typing import Any

from django.db.models import Max, Q

from crosstable import Colour
from crosstable.outcomes import FORFEITS
from tournaments.actions.journal import EventJournal, Values
from tournaments.actions.writers.teams import clear_boards
from tournaments.models import Entry, Game, Seat, Section, StoredRow
from tournaments.rules.results import OPEN, Result
from tournaments.snapshot import BYE, UNSEATED, Board, SitOut, Snapshot
from tournaments.snapshot.structures import bracket_systems


@dataclass(frozen=True)
class SeatedPair:
    """Two entries who play each other. The first has White."""

    first: str
    second: str
    board: int | None = None  # Without one, it gets the next that is free.
    result: Result = OPEN
    by_hand: bool = False
    reasons: list[Any] = field(default_factory=list)
    was: Board | None = None  # The same two players' game, whose rating details carry over.

    @property
    def entries(self) -> tuple[str, str]:
        return self.first, self.second

    @property
    def movable(self) -> bool:
        """Whether it can be broken up: not with a result, even a reported one, nor when postponed."""
        return self.result is OPEN and not (self.was and self.was.reports)

    def turned(self) -> "SeatedPair":
        """Return the pair with the colours swapped."""
        return replace(self, first=self.second, second=self.first, result=self.result.mirrored, by_hand=True)


@dataclass
class RoundSeating:
    """One round in memory: its pairs, and why each other entry has no game."""

    pairs: list[SeatedPair]
    out: dict[str, SitOut]

    @classmethod
    def of(cls, snapshot: Snapshot, round_number: int) -> "RoundSeating":
        boards = snapshot.boards.get(round_number, [])
        pairs = [SeatedPair(*board.entries, board.number, board.result, board.by_hand, was=board) for board in boards]
        return cls(pairs, snapshot.sitting_out(round_number) if round_number in snapshot.rounds else {})

    @property
    def seated(self) -> list[str]:
        """The entries that have a game."""
        return list(chain.from_iterable(pair.entries for pair in self.pairs))

    @property
    def byes(self) -> list[str]:
        return [entry for entry, sit_out in self.out.items() if sit_out == BYE]

    def pair_of(self, entry: str) -> SeatedPair | None:
        return next((pair for pair in self.pairs if entry in pair.entries), None)

    def replace_pair(self, old: SeatedPair, new: SeatedPair) -> None:
        self.pairs[self.pairs.index(old)] = new

    def unseat(self, entry: str) -> SeatedPair | None:
        """Take an entry out of wherever it is. Its opponent is left without a game."""
        self.out.pop(entry, None)
        pair = self.pair_of(entry)
        if pair:
            self.pairs.remove(pair)
            self.out.update((other, UNSEATED) for other in pair.entries if other != entry)
        return pair

    def places(self) -> dict[str, dict[str, Any]]:
        """Return each entry's board, opponent and colour, or else its bye, as `Round.notice` stores them."""
        places: dict[str, dict[str, Any]] = {entry: {"outcome": str(out.outcome)} for entry, out in self.out.items()}
        for pair in self.pairs:
            places[pair.first] = {"board": pair.board, "opponent": pair.second, "colour": str(Colour.WHITE)}
            places[pair.second] = {"board": pair.board, "opponent": pair.first, "colour": str(Colour.BLACK)}
        return places


def _notice_order(move: dict[str, Any]) -> tuple[float, bool]:
    """Sort by the new board, White first, and last those who have no board now."""
    place = move["new"]
    return place.get("board") or inf, place.get("colour") != "white"


def notice(before: RoundSeating, after: RoundSeating) -> list[dict[str, Any]]:
    """Return who has to move, in the form that `Round.notice` keeps."""
    old, new = before.places(), after.places()
    seated = {*before.seated, *after.seated}
    at_a_board = [entry for entry in old | new if entry in seated]
    moves = []
    for entry in dict.fromkeys([*at_a_board, *before.byes, *after.byes]):
        if old.get(entry) != new.get(entry):
            moves.append({"entry": entry, "old": old.get(entry, {}), "new": new.get(entry, {})})
    return sorted(moves, key=_notice_order)


def _first_board(snapshot: Snapshot, round_number: int, reserved: set[int]) -> int:
    """Return the section's first board number.

    Where numbers run on, it comes after the boards of the section before, or after as many as that will need.
    """
    if snapshot.section.first_board or not snapshot.event.boards_run_on:
        return snapshot.section.first_board or 1
    start = 1
    for section in Section.objects.filter(event=snapshot.event.id):
        if section.id == snapshot.section.id:
            break
        games = Game.objects.filter(round__section=section, round__number=round_number).exclude(board__in=reserved)
        needed = Entry.objects.filter(section=section, withdrawn=False).count() // 2
        last = games.aggregate(last=Max("board"))["last"]
        if last:
            start = last + 1
        else:
            first = section.first_board or start
            start = first + needed
    return start


def has_match_numbers(snapshot: Snapshot) -> bool:
    """Return whether games bear the bracket's match numbers: in a knockout whose matches queue for courts."""
    return snapshot.structure.has_bracket and bool(snapshot.event.courts)


def match_number(pair: SeatedPair) -> int:
    """Return the match number of a pair fresh from the bracket. Its first reason names it."""
    _code, _entries, facts = pair.reasons[0]
    return int(facts["match"])


def boards_in_use_elsewhere(snapshot: Snapshot, round_number: int) -> set[int]:
    """Return the boards that other sections use in the same round, or are still playing on."""
    if not snapshot.event.boards_run_on or has_match_numbers(snapshot):
        return set()
    section = snapshot.section
    games = Game.objects.filter(section__event=snapshot.event.id).exclude(section=section.id).exclude(round=None)
    # A section and its play-off play one after the other.
    games = games.exclude(section__parent=section.id).exclude(section=section.parent_id or "")
    if snapshot.event.courts:
        games = games.exclude(section__system__in=bracket_systems())
    games = games.filter(Q(round__number=round_number) | Q(status=Game.Status.OPEN))
    return set(games.values_list("board", flat=True))


def number_boards(snapshot: Snapshot, round_number: int, seating: RoundSeating) -> None:
    """Give a board to each pair that has none. A fixed board goes only to its player, in any section."""
    if all(pair.board for pair in seating.pairs):
        return
    if has_match_numbers(snapshot):
        seating.pairs = [replace(pair, board=pair.board or match_number(pair)) for pair in seating.pairs]
        return
    sharing = Q(section=snapshot.section.id)
    if snapshot.event.boards_run_on:
        sharing = Q(section__event=snapshot.event.id)
    holders = Entry.objects.filter(sharing, withdrawn=False).exclude(fixed_board=None)
    reserved = {board for board in holders.values_list("fixed_board", flat=True) if board}
    taken = {pair.board for pair in seating.pairs} | boards_in_use_elsewhere(snapshot, round_number)
    own = [board.number for board in snapshot.boards.get(round_number, ()) if board.number not in reserved]
    keeps_its_boards = bool(own) and round_number <= snapshot.published
    start = min(own) if keeps_its_boards else _first_board(snapshot, round_number, reserved)
    free = (number for number in count(start) if number not in reserved and number not in taken)
    for index, pair in enumerate(seating.pairs):
        if pair.board is None:
            fixed = [snapshot.by_id[entry].fixed_board for entry in pair.entries]
            available = [board for board in fixed if board and board not in taken]
            board = available[0] if available else next(free)
            taken.add(board)
            seating.pairs[index] = replace(pair, board=board)


def fix_numbers(journal: EventJournal, order: Sequence[Entry]) -> None:
    """Store this order as the pairing numbers."""
    moved = {entry.id: {"seed": number} for number, entry in enumerate(order, 1) if entry.seed != number}
    journal.update_all(Entry, moved)


def write_result(
    journal: EventJournal, game_id: str, seat_ids: tuple[str, str], result: Result, held: Sequence[StoredRow] = ()
) -> None:
    """Write a game's result, and clear its reports and whatever was tied to the result before.

    `held` are the game and its seats, if the caller has just read them.
    """
    if result.first in FORFEITS:  # The only result that a match between teams can be given as a whole.
        clear_boards(journal, [game_id])
    journal.update_all(Game, {game_id: result_of_game(result)}, held)
    journal.update_all(Seat, result_of_seats(seat_ids, result), held)


def result_of_game(result: Result) -> Values:
    """Return the columns that a new result sets in its game."""
    return {"status": result.status, "reports": []}


def result_of_seats(seat_ids: tuple[str, str], result: Result) -> dict[str, Values]:
    """Return the columns that a new result sets in its two seats, by id."""
    blank = {"rating_outcome": "", "points": "", "advances": False}
    return {id_: result.columns(side) | blank for side, id_ in enumerate(seat_ids)}

"""Who sits where in a round. Pairing, editing by hand and repairing all describe a seating and have it written here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from crosstable import Colour, Outcome, Refusal
from crosstable.outcomes import FORFEITS
from tournaments.actions.journal import EventJournal
from tournaments.actions.writers.teams import check_whole, clear_boards, hand_on_boards
from tournaments.domain.system_scores import usual_handicap
from tournaments.history.definition import shared_details
from tournaments.models import Absence, Entry, Game, Round, Seat, Section
from tournaments.rules.result_formats import format_of
from tournaments.rules.results import OPEN, POSTPONED, Result, result_named
from tournaments.snapshot import BYE, UNSEATED, Board, SitOut, Snapshot
from tournaments.snapshot.structures import bracket_systems


@dataclass(frozen=True)
class Pair:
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
        """Not once it has a result, even a reported one, nor when its players have agreed another day."""
        return self.result is OPEN and not (self.was and self.was.reports)

    def turned(self) -> "Pair":
        return replace(self, first=self.second, second=self.first, result=self.result.mirrored, by_hand=True)


@dataclass
class Seating:
    pairs: list[Pair]
    out: dict[str, SitOut]

    @classmethod
    def of(cls, snapshot: Snapshot, round_number: int) -> "Seating":
        boards = snapshot.boards.get(round_number, [])
        pairs = [Pair(*board.entries, board.number, board.result, board.by_hand, was=board) for board in boards]
        return cls(pairs, snapshot.sitting_out(round_number) if round_number in snapshot.rounds else {})

    @property
    def byes(self) -> list[str]:
        return [entry for entry, sit_out in self.out.items() if sit_out == BYE]

    def pair_of(self, entry: str) -> Pair | None:
        return next((pair for pair in self.pairs if entry in pair.entries), None)

    def lift(self, entry: str) -> Pair | None:
        """Take an entry out of wherever it is. Its opponent is left without a game."""
        self.out.pop(entry, None)
        pair = self.pair_of(entry)
        if pair:
            self.pairs.remove(pair)
            self.out.update((other, UNSEATED) for other in pair.entries if other != entry)
        return pair

    def places(self) -> dict[str, dict[str, Any]]:
        places: dict[str, dict[str, Any]] = {entry: {"outcome": str(out.outcome)} for entry, out in self.out.items()}
        for pair in self.pairs:
            places[pair.first] = {"board": pair.board, "opponent": pair.second, "colour": str(Colour.WHITE)}
            places[pair.second] = {"board": pair.board, "opponent": pair.first, "colour": str(Colour.BLACK)}
        return places


def _first_board(snapshot: Snapshot, round_number: int, reserved: set[int]) -> int:
    """After the boards of the section before, or after as many as it will need if it has not got this far."""
    if snapshot.section.first_board or not snapshot.event.boards_run_on:
        return snapshot.section.first_board or 1
    start = 1
    for section in Section.objects.filter(event=snapshot.event.id):
        if section.id == snapshot.section.id:
            break
        games = Game.objects.filter(round__section=section, round__number=round_number).exclude(board__in=reserved)
        needed = Entry.objects.filter(section=section, withdrawn=False).count() // 2
        last = games.aggregate(last=Max("board"))["last"]
        start = last + 1 if last else (section.first_board or start) + needed
    return start


def has_match_numbers(snapshot: Snapshot) -> bool:
    """Where matches queue, a pairing's number is not a place. A knockout's is then the one that its bracket shows."""
    return snapshot.structure.has_bracket and bool(snapshot.event.courts)


def match_number(pair: Pair) -> int:
    """Of a pair fresh from the bracket, whose first reason names its match."""
    _code, _entries, facts = pair.reasons[0]
    return int(facts["match"])


def boards_in_use_elsewhere(snapshot: Snapshot, round_number: int) -> set[int]:
    """Other sections' boards in the same round, and wherever they are still playing."""
    if not snapshot.event.boards_run_on or has_match_numbers(snapshot):
        return set()
    games = (
        Game.objects.filter(section__event=snapshot.event.id).exclude(section=snapshot.section.id).exclude(round=None)
    )
    games = games.exclude(section__parent=snapshot.section.id).exclude(
        section=snapshot.section.parent_id or ""
    )  # In turn.
    if snapshot.event.courts:
        games = games.exclude(section__system__in=bracket_systems())
    return set(games.filter(Q(round__number=round_number) | Q(status=Game.Status.OPEN)).values_list("board", flat=True))


def number_boards(snapshot: Snapshot, round_number: int, seating: Seating) -> None:
    """A player's fixed board comes first; nobody else is given it, in any section that shares the numbers."""
    if all(pair.board for pair in seating.pairs):
        return
    if has_match_numbers(snapshot):
        seating.pairs = [replace(pair, board=pair.board or match_number(pair)) for pair in seating.pairs]
        return
    sharing = Q(section__event=snapshot.event.id) if snapshot.event.boards_run_on else Q(section=snapshot.section.id)
    holders = Entry.objects.filter(sharing, withdrawn=False).exclude(fixed_board=None)
    reserved = {board for board in holders.values_list("fixed_board", flat=True) if board}
    taken = {pair.board for pair in seating.pairs} | boards_in_use_elsewhere(snapshot, round_number)
    own = [board.number for board in snapshot.boards.get(round_number, ()) if board.number not in reserved]
    start = min(own) if own and round_number <= snapshot.published else _first_board(snapshot, round_number, reserved)
    free = (number for number in count(start) if number not in reserved and number not in taken)
    for index, pair in enumerate(seating.pairs):
        if pair.board is None:
            wanted = (snapshot.by_id[entry].fixed_board for entry in pair.entries)
            board = next((board for board in wanted if board and board not in taken), None) or next(free)
            taken.add(board)
            seating.pairs[index] = replace(pair, board=board)


def _handicap(snapshot: Snapshot, round_number: int, pair: Pair) -> int:
    """A game that only moves keeps its handicap. Any other has the system's, however it came to be paired."""
    if pair.was and pair.was.entries == pair.entries:
        return pair.was.handicap
    return usual_handicap(snapshot, round_number, *pair.entries)


def _game_rows(snapshot: Snapshot, round_: Round, pair: Pair) -> tuple[Game, list[Seat]]:
    overtaken = snapshot.structure.is_overtaken(snapshot, round_.number)
    result = POSTPONED if pair.result is OPEN and overtaken else pair.result
    if snapshot.teams and not result.game_points:
        check_whole(result)
    if not pair.was:
        format_of(snapshot.section).check(result)
    game = Game(section_id=snapshot.section.id, round_id=round_.id, board=pair.board or 0, status=result.status)
    game.by_hand, game.reasons = pair.by_hand, pair.reasons
    game.handicap = _handicap(snapshot, round_.number, pair)
    if pair.was and pair.was.entries == pair.entries:
        game.reasons = Game.objects.get(pk=pair.was.id).reasons
    if pair.was and not result.final:
        game.court = pair.was.court
        same_way = pair.was.entries == pair.entries
        game.reports = [code if same_way else result_named(code).mirrored.code for code in pair.was.reports]
    colours = (Colour.WHITE, Colour.BLACK) if snapshot.section.colours else ("", "")
    before = {seat.entry: seat for seat in (pair.was.first, pair.was.second)} if pair.was else {}
    seats = []
    for side, (entry, outcome) in enumerate(zip(pair.entries, (result.first, result.second), strict=True)):
        seat = Seat(entry_id=entry, round_id=round_.id, game=game, side=side, colour=colours[side])
        vars(seat).update(result.columns(side))
        if outcome == Outcome.FORFEIT_LOSS and snapshot.structure.has_schedule and snapshot.by_id[entry].withdrawn:
            seat.reason = Absence.WITHDRAWN  # So that the game can be given back if they return.
        if (old := before.get(entry)) and old.outcome == outcome:
            seat.rated, seat.rating_outcome, seat.points = old.rated, old.rating_outcome, old.points
            seat.advances = old.advances
        seats.append(seat)
    return game, seats


def notice(before: Seating, after: Seating) -> list[dict[str, Any]]:
    """Who has to move, in the form that `Round.notice` keeps."""
    old, new = before.places(), after.places()
    at_a_board = (entry for entry in old | new if any("board" in places.get(entry, {}) for places in (old, new)))
    concerned = dict.fromkeys([*at_a_board, *before.byes, *after.byes])
    moved = [entry for entry in concerned if old.get(entry) != new.get(entry)]
    changes = [{"entry": entry, "old": old.get(entry, {}), "new": new.get(entry, {})} for entry in moved]
    return sorted(changes, key=lambda item: (item["new"].get("board") or 10**9, item["new"].get("colour") != "white"))


def next_revision(journal: EventJournal, round_: Round) -> int:
    """Never a number that has been printed for this round before, even if that pairing was taken back."""
    key = f"{round_.section_id} {round_.number}"
    earlier = journal.event.changes.filter(details__revisions__has_key=key).only("event", "details")
    used = [shared_details(change)["revisions"][key] for change in earlier]
    revision = max([round_.revision, *used]) + 1
    journal.shared_details.setdefault("revisions", {})[key] = revision
    return revision


def write_seating(
    journal: EventJournal, snapshot: Snapshot, round_: Round, seating: Seating, *, replace_results: bool = False
) -> None:
    """Write what differs from the stored round. A published round gets a new revision, with a notice of the changes."""
    seated = [entry for pair in seating.pairs for entry in pair.entries] + list(seating.out)
    if len(set(seated)) != len(seated):
        raise Refusal(_("Nobody can sit in two places in one round."))
    number_boards(snapshot, round_.number, seating)
    before = Seating.of(snapshot, round_.number)
    wanted = {(pair.entries, pair.board, pair.result) for pair in seating.pairs}
    kept = wanted & {(pair.entries, pair.board, pair.result) for pair in before.pairs}
    dropped = [pair.was for pair in before.pairs if pair.was and (pair.entries, pair.board, pair.result) not in kept]
    carried_over = {pair.was.id for pair in seating.pairs if pair.was}
    for board in dropped:
        if board.result.begun and board.id not in carried_over and not replace_results:
            raise Refusal(
                _("%(place)s has a result, so its players stay. Clear the result first.")
                % {"place": snapshot.words("numbered", board=board.number)}
            )

    stored = snapshot.seats.get(round_.number, {})
    stale = [entry for entry, sit_out in before.out.items() if seating.out.get(entry) != sit_out]
    fresh = [pair for pair in seating.pairs if (pair.entries, pair.board, pair.result) not in kept]
    games = [_game_rows(snapshot, round_, pair) for pair in fresh]
    out = [
        Seat(entry_id=entry, round_id=round_.id, outcome=sit_out.outcome, reason=sit_out.reason)
        for entry, sit_out in seating.out.items()
        if before.out.get(entry) != sit_out
    ]
    if not (stale or dropped or games or out):
        return
    journal.delete(Seat, [stored[entry].id for entry in (*stale, *(e for board in dropped for e in board.entries))])
    held = clear_boards(journal, [board.id for board in dropped if board.game_points])
    journal.delete(Game, [board.id for board in dropped])
    journal.create(*(game for game, _seats in games), *(seat for _game, seats in games for seat in seats), *out)
    for pair, (game, _seats) in zip(fresh, games, strict=True):
        if pair.was and pair.result.game_points:
            hand_on_boards(journal, held.get(pair.was.id, []), game)

    if round_.number in snapshot.rounds:
        values: dict[str, Any] = {"edits": round_.edits + 1}
        if before.byes != seating.byes:
            values["bye_reasons"] = []
        if round_.published and (changes := notice(before, seating)):
            values |= {"revision": next_revision(journal, round_), "notice": changes}
        journal.update(round_, **values)


def delete_rounds(journal: EventJournal, rounds: Collection[str]) -> None:
    matches = Game.objects.filter(round__in=rounds).exclude(section__team_boards=None)
    clear_boards(journal, list(matches.values_list("pk", flat=True)))
    for model in (Seat, Game):
        journal.delete(model, model.objects.filter(round__in=rounds).values_list("pk", flat=True))
    journal.delete(Round, rounds)


def delete_all_rounds(journal: EventJournal, snapshot: Snapshot) -> None:
    delete_rounds(journal, [round_.id for round_ in snapshot.rounds.values()])


def fix_numbers(journal: EventJournal, order: Sequence[Entry]) -> None:
    moved = {entry.id: {"seed": number} for number, entry in enumerate(order, 1) if entry.seed != number}
    journal.update_all(Entry, moved)


def write_result(journal: EventJournal, game_id: str, seat_ids: tuple[str, str], result: Result) -> None:
    if result.first in FORFEITS:  # The only result that a match between teams can be given as a whole.
        clear_boards(journal, [game_id])
    journal.update_all(Game, {game_id: {"status": result.status, "reports": []}})
    blank = {"rating_outcome": "", "points": "", "advances": False}
    journal.update_all(Seat, {id_: result.columns(side) | blank for side, id_ in enumerate(seat_ids)})

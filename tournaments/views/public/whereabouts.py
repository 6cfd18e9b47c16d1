"""Where a player sits in a round, in the words that they would ask for it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.domain import courts
from tournaments.domain.round_texts import board_label, how_left, round_time, why_no_game
from tournaments.domain.system_scores import handicap_in_words, strength
from tournaments.models import Entry, Event, Section
from tournaments.snapshot import BYE, Board, Snapshot
from tournaments.tables.pairings import colour_name, own_result
from tournaments.tables.players import PlayerCells
from tournaments.tables.standings import Place, fates, places
from tournaments.text.names import spoken
from tournaments.text.vocabulary import vocabulary_of


class PlayerCard(NamedTuple):
    """A player as a card shows them."""

    id: str
    name: str
    rating: str = ""  # In Go, the grade.
    title: str = ""
    club: str = ""

    @property
    def spoken(self) -> str:
        return spoken(self.name)


def person(snapshot: Snapshot, entry_id: str) -> PlayerCard:
    entry = snapshot.by_id[entry_id]
    return PlayerCard(entry.id, snapshot.names[entry_id], strength(entry, snapshot.section), entry.title, entry.club)


def place_label(event: Event, section: Section, number: int) -> str:
    """ "Board 4", "Table 4" where there are no colours, or the hall's own name for it."""
    return vocabulary_of(section, event).place(board_label(event, number))


class PlayerRound(NamedTuple):
    """One player's round: a game, or else only `place`, which says why there is none."""

    round_number: int
    place: str
    colour: str = ""
    opponent: PlayerCard | None = None
    board: Board | None = None
    outcome: str = ""
    allocated: bool = False  # The bye of an odd field.

    @property
    def handicap(self) -> str:
        return handicap_in_words(self.board.handicap) if self.board else ""


def at_board(snapshot: Snapshot, board: Board, entry_id: str, place: str) -> PlayerRound:
    other = board.opposite(entry_id)
    colour = colour_name(snapshot, board.opposite(other.entry).colour)
    return PlayerRound(
        board.round_number, place, colour, person(snapshot, other.entry), board, own_result(board, entry_id).text
    )


def sitting(snapshot: Snapshot, entry_id: str, round_number: int) -> PlayerRound:
    if board := snapshot.board_of(round_number, entry_id):
        return at_board(
            snapshot,
            board,
            entry_id,
            courts.whereabouts(snapshot, board) or place_label(snapshot.event, snapshot.section, board.number),
        )
    seat = snapshot.seats[round_number].get(entry_id)
    has_bye = seat is not None and seat.outcome == BYE.outcome
    return PlayerRound(round_number, why_no_game(snapshot, round_number, entry_id), allocated=has_bye)


def side_games(snapshot: Snapshot, entry_id: str) -> list[PlayerRound]:
    """Those beside a published round."""
    own = (board for board in snapshot.rows.side_games if entry_id in board.entries)
    return [
        at_board(snapshot, board, entry_id, _("Side game")) for board in own if board.round_number <= snapshot.published
    ]


def place_after(snapshot: Snapshot, after: int) -> dict[str, Place]:
    """The public standings by entry."""
    return snapshot.remember(
        ("places", after), lambda: {place.entry: place for place in places(PlayerCells(snapshot), after)}
    )


class Whereabouts(NamedTuple):
    """The large card on a phone."""

    section: Section
    player: PlayerCard
    sitting: PlayerRound | None  # None before round 1.
    changed: bool  # By the latest revision of the round.
    also: list[PlayerRound]  # Games to be played besides: postponed ones and side games.
    time: str  # Of this round while the game is open, and otherwise of the next.
    next_round: int | None
    final: str  # The place once the last game is over, or that the player has left.


def _final(snapshot: Snapshot, entry: Entry) -> str:
    place = (
        place_after(snapshot, snapshot.published).get(entry.id)
        if snapshot.finished and not snapshot.unfinished
        else None
    )
    if fate := fates(snapshot, snapshot.published).get(entry.id):
        return fate
    if place:
        return _("Place %(rank)s") % {"rank": place.rank}
    return how_left(snapshot, entry.id)


def whereabouts(snapshot: Snapshot, entry: Entry) -> Whereabouts:
    next_match = courts.next_match(snapshot, entry.id) if courts.rounds_overlap(snapshot) else None
    latest = next_match.round_number if next_match else snapshot.current
    current = sitting(snapshot, entry.id, latest) if latest else None
    playing = bool(current and current.board and not current.board.result.final)
    earlier = [board for board in snapshot.unfinished if entry.id in board.entries and board.round_number < latest]
    also = [sitting(snapshot, entry.id, board.round_number) for board in earlier]
    also += [game for game in side_games(snapshot, entry.id) if game.board and not game.board.result.final]
    goes_on = (
        not playing
        and entry.id not in fates(snapshot, snapshot.published)
        and not entry.withdrawn
        and latest < snapshot.planned_rounds
    )
    return Whereabouts(
        section=snapshot.section,
        player=person(snapshot, entry.id),
        sitting=current,
        changed=playing and any(change["entry"] == entry.id for change in snapshot.rounds[latest].notice),
        also=also,
        time=round_time(snapshot.section, latest + goes_on) if playing or goes_on else "",
        next_round=latest + 1 if goes_on else None,
        final="" if playing else _final(snapshot, entry),
    )

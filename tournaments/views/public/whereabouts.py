"""Where a player sits in a round, in the words that they would ask for it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments import courts
from tournaments.figures import handicap_in_words, strength
from tournaments.models import Entry, Event, Section
from tournaments.snapshot import BYE, Board, Snapshot
from tournaments.tables.boards import colour_name, own_result
from tournaments.tables.people import People
from tournaments.tables.ranking import Place, fates, places
from tournaments.text import spoken
from tournaments.wording import board_label, how_left, round_time, why_no_game
from tournaments.words import words_of


class Person(NamedTuple):
    """A player as a card shows them."""

    id: str
    name: str
    rating: str = ""  # In Go, the grade.
    title: str = ""
    club: str = ""

    @property
    def spoken(self) -> str:
        return spoken(self.name)


def person(now: Snapshot, entry_id: str) -> Person:
    entry = now.by_id[entry_id]
    return Person(entry.id, now.names[entry_id], strength(entry, now.section), entry.title, entry.club)


def place_label(event: Event, section: Section, number: int) -> str:
    """ "Board 4", "Table 4" where there are no colours, or the hall's own name for it."""
    return words_of(section, event).place(board_label(event, number))


class Sitting(NamedTuple):
    """One player's round: a game, or else only `place`, which says why there is none."""

    round_number: int
    place: str
    colour: str = ""
    opponent: Person | None = None
    board: Board | None = None
    outcome: str = ""
    allocated: bool = False  # The bye of an odd field.

    @property
    def handicap(self) -> str:
        return handicap_in_words(self.board.handicap) if self.board else ""


def at_board(now: Snapshot, board: Board, entry_id: str, place: str) -> Sitting:
    other = board.opposite(entry_id)
    colour = colour_name(now, board.opposite(other.entry).colour)
    return Sitting(board.round_number, place, colour, person(now, other.entry), board, own_result(board, entry_id).text)


def sitting(now: Snapshot, entry_id: str, round_number: int) -> Sitting:
    if board := now.board_of(round_number, entry_id):
        return at_board(
            now, board, entry_id, courts.whereabouts(now, board) or place_label(now.event, now.section, board.number)
        )
    seat = now.seats[round_number].get(entry_id)
    has_bye = seat is not None and seat.outcome == BYE.outcome
    return Sitting(round_number, why_no_game(now, round_number, entry_id), allocated=has_bye)


def side_games(now: Snapshot, entry_id: str) -> list[Sitting]:
    """Those beside a published round."""
    own = (board for board in now.rows.side_games if entry_id in board.entries)
    return [at_board(now, board, entry_id, _("Side game")) for board in own if board.round_number <= now.published]


def place_after(now: Snapshot, after: int) -> dict[str, Place]:
    """The public standings by entry."""
    return now.remember(("places", after), lambda: {place.entry: place for place in places(People(now), after)})


class Whereabouts(NamedTuple):
    """The large card on a phone."""

    section: Section
    player: Person
    sitting: Sitting | None  # None before round 1.
    changed: bool  # By the latest revision of the round.
    also: list[Sitting]  # Games to be played besides: postponed ones and side games.
    time: str  # Of this round while the game is open, and otherwise of the next.
    next_round: int | None
    final: str  # The place once the last game is over, or that the player has left.


def _final(now: Snapshot, entry: Entry) -> str:
    place = place_after(now, now.published).get(entry.id) if now.finished and not now.unfinished else None
    if fate := fates(now, now.published).get(entry.id):
        return fate
    if place:
        return _("Place %(rank)s") % {"rank": place.rank}
    return how_left(now, entry.id)


def whereabouts(now: Snapshot, entry: Entry) -> Whereabouts:
    next_match = courts.next_match(now, entry.id) if courts.rounds_overlap(now) else None
    latest = next_match.round_number if next_match else now.current
    current = sitting(now, entry.id, latest) if latest else None
    playing = bool(current and current.board and not current.board.result.final)
    earlier = [board for board in now.unfinished if entry.id in board.entries and board.round_number < latest]
    also = [sitting(now, entry.id, board.round_number) for board in earlier]
    also += [game for game in side_games(now, entry.id) if game.board and not game.board.result.final]
    goes_on = (
        not playing
        and entry.id not in fates(now, now.published)
        and not entry.withdrawn
        and latest < now.planned_rounds
    )
    return Whereabouts(
        section=now.section,
        player=person(now, entry.id),
        sitting=current,
        changed=playing and any(change["entry"] == entry.id for change in now.rounds[latest].notice),
        also=also,
        time=round_time(now.section, latest + goes_on) if playing or goes_on else "",
        next_round=latest + 1 if goes_on else None,
        final="" if playing else _final(now, entry),
    )

"""The queue for courts, tables or stations, where matches outnumber them. All sections share it."""

import re
from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.domain.round_texts import board_label
from tournaments.models import Event, Game, Seat, Section
from tournaments.snapshot import Board, Snapshot
from tournaments.text.names import fold
from tournaments.text.vocabulary import court_vocabulary

_PARTNERS = re.compile("[/&]")


class QueuedMatch(NamedTuple):
    id: str
    court: int | None
    names: tuple[str, ...]
    people: frozenset[str]  # Nobody can be on two courts.
    section_id: str
    round_number: int


def queued_matches(event: Event) -> list[QueuedMatch]:
    """The open matches of published rounds, in the order in which they are called."""
    seats = Seat.objects.filter(
        game__section__event=event.id,
        game__section__removed=False,
        game__status=Game.Status.OPEN,
        round__published=True,
    ).order_by("round__number", "game__section__position", "game__board", "game", "side")
    sides = defaultdict(list)
    columns = ("game", "game__court", "game__section", "round__number", "entry__member", "entry__name")
    for game, court, section, round_number, member, name in seats.values_list(*columns):
        sides[game, court, section, round_number].append((member, name))
    people = _people(set(chain.from_iterable(sides.values())))
    matches = []
    for (game, court, section, round_number), (first, second) in sides.items():
        names = (first[1], second[1])
        matches.append(QueuedMatch(game, court, names, people[first] | people[second], section, round_number))
    return matches


def _people(sides: set[tuple[str, str]]) -> dict[tuple[str, str], frozenset[str]]:
    """Map each side's member id and name to keys for the people in it.

    A pair is written "Ann Lee / Ben Roy", and either of them may also play singles under their own name.
    """
    parts = {}
    in_pairs: set[str] = set()
    for _member, name in sides:
        keys = [fold(part) for part in _PARTNERS.split(name)]
        parts[name] = frozenset(key for key in keys if key)
        if len(parts[name]) > 1:
            in_pairs.update(parts[name])
    return {(member, name): (parts[name] & in_pairs) | {member} for member, name in sides}


def rounds_overlap(snapshot: Snapshot) -> bool:
    """Whether a free court may go to a later round's match, as it can in a round robin."""
    return bool(snapshot.event.courts) and snapshot.structure.has_schedule


def called_ahead(snapshot: Snapshot) -> list[Board]:
    """The matches on a court whose round has not been reached."""
    called = (board for board in snapshot.unfinished if board.court and board.status == Game.Status.OPEN)
    return [board for board in called if board.round_number > snapshot.current]


def next_match(snapshot: Snapshot, entry_id: str) -> Board | None:
    """Return the match that the player is on a court for, or else their first in the queue."""
    own = [board for board in snapshot.unfinished if entry_id in board.entries and board.status == Game.Status.OPEN]
    return min(own, key=lambda board: not board.court, default=None)


def court_name(event: Event, section: Section, court: int) -> str:
    return court_vocabulary(event, section.colours).place(board_label(event, court))


def place_in_line(snapshot: Snapshot, board: Board) -> int | None:
    """Return a waiting match's place in the queue, from 1, or None if it is not waiting."""
    if not snapshot.event.courts:
        return None

    def line() -> dict[str, int]:
        waiting = (match.id for match in queued_matches(snapshot.event) if match.court is None)
        return {game: place for place, game in enumerate(waiting, 1)}

    return snapshot.get_or_build("waiting line", line).get(board.id)


def court_status(snapshot: Snapshot, board: Board) -> str:
    """Return "Court 2" or the match's place in the queue. Empty if it is over, postponed or in no queue."""
    if not snapshot.event.courts or board.status != Game.Status.OPEN:
        return ""
    if board.court:
        return court_name(snapshot.event, snapshot.section, board.court)
    place = place_in_line(snapshot, board)
    if place is None:
        return ""
    if place == 1:
        return _("Next in line")
    return _("Number %(place)s in line") % {"place": place}

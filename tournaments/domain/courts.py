"""Where matches outnumber the courts, tables or stations: who is on which, and who waits. All sections share them."""

import re
from collections import defaultdict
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


def unplayed(event: Event) -> list[QueuedMatch]:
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
    people = _people({side for both in sides.values() for side in both})
    return [
        QueuedMatch(game, court, (first[1], second[1]), people[first] | people[second], section, round_number)
        for (game, court, section, round_number), (first, second) in sides.items()
    ]


def _people(sides: set[tuple[str, str]]) -> dict[tuple[str, str], frozenset[str]]:
    """By member and name. A pair is written "Ann Lee / Ben Roy", and either may play singles under that name too."""
    parts = {name: frozenset(filter(None, map(fold, _PARTNERS.split(name)))) for _member, name in sides}
    partners = {part for each in parts.values() if len(each) > 1 for part in each}
    return {(member, name): parts[name] & partners | {member} for member, name in sides}


def rounds_overlap(snapshot: Snapshot) -> bool:
    """A round robin is published whole, so a free court goes to a later round's match rather than stand idle."""
    return bool(snapshot.event.courts) and snapshot.structure.has_schedule


def called_ahead(snapshot: Snapshot) -> list[Board]:
    """The matches on a court whose round has not been reached."""
    called = (board for board in snapshot.unfinished if board.court and board.status == Game.Status.OPEN)
    return [board for board in called if board.round_number > snapshot.current]


def next_match(snapshot: Snapshot, entry_id: str) -> Board | None:
    """The one that the player is on a court for, or else their first in the line."""
    own = [board for board in snapshot.unfinished if entry_id in board.entries and board.status == Game.Status.OPEN]
    return min(own, key=lambda board: not board.court, default=None)


def court_name(event: Event, section: Section, court: int) -> str:
    return court_vocabulary(event, section.colours).place(board_label(event, court))


def place_in_line(snapshot: Snapshot, board: Board) -> int | None:
    """From 1, for a match that has not been called."""

    def line() -> dict[str, int]:
        waiting = (match.id for match in unplayed(snapshot.event) if match.court is None)
        return {game: place for place, game in enumerate(waiting, 1)}

    return snapshot.remember("waiting line", line).get(board.id) if snapshot.event.courts else None


def whereabouts(snapshot: Snapshot, board: Board) -> str:
    """ "Court 2", or how long the wait is. Nothing if the match is over, put off or in no queue."""
    if not snapshot.event.courts or board.status != Game.Status.OPEN:
        return ""
    if board.court:
        return court_name(snapshot.event, snapshot.section, board.court)
    place = place_in_line(snapshot, board)
    return (
        "" if place is None else _("Next in line") if place == 1 else _("Number %(place)s in line") % {"place": place}
    )

"""Finding the game that a typed result is for, by its id alone.

Renumbering a board or swapping its colours makes a new game. The history says who played in the old one, and the result
belongs to the game that those two now have in that round.
"""

import re
from typing import Any, NamedTuple

from django.db.models import F

from tournaments.models import Account, Change, Round, Seat, Section, Staff
from tournaments.snapshot.teams import board_key, split_key

_ID = re.compile("[0-9a-f]{32}")


class SeatsAtRevision(NamedTuple):
    """A game's two seats with its game, round and section. They hold for as long as the event has this revision."""

    seats: list[Seat]
    revision: int


class FoundGame(NamedTuple):
    key: str  # Of the game, or of one board of a team match. Empty if these two no longer play each other.
    section: Section
    role: str  # The account's, in the section's club.
    round_number: int
    board: int | None  # A side game has none.
    match_board: int | None
    entries: tuple[str, str]
    turned: bool = False  # The two are named the other way round from when the result was typed.
    paired_afresh: bool = False  # The whole round was taken back, and they were paired with each other again.
    rows: SeatsAtRevision | None = None  # What was read to find it, so that saving need not read it again.


def _found(seats: list[Seat], role: str, match_board: int | None) -> FoundGame | None:
    """Return the game of these seats, if the role may see it. Its event was read with the seats, or before them."""
    first, second = seats
    game = first.game
    assert game
    if role == Staff.Role.HELPER and game.round and not game.round.published:
        return None
    key = game.id if match_board is None else board_key(game.id, match_board)
    number = game.round.number if game.round else game.beside_round or 0
    board = game.board if game.round else None
    entries = (first.entry_id, second.entry_id)
    rows = SeatsAtRevision(seats, game.section.event.revision)
    return FoundGame(key, game.section, role, number, board, match_board, entries, rows=rows)


def _existing_game(account: Account, game_id: str, match_board: int | None) -> FoundGame | None:
    own = Seat.objects.filter(
        game=game_id,
        game__section__removed=False,
        game__section__event__removed=False,
        game__section__event__club__staff__account=account.id,
    )
    with_role = own.annotate(role=F("game__section__event__club__staff__role"))
    seats = list(with_role.select_related("game__round", "game__section__event").order_by("side"))
    if len(seats) != 2:
        return None
    return _found(list(seats), seats[0].role, match_board)


def find_game_in(section: Section, role: str, key: str) -> FoundGame | None:
    """Return the game with that key if it is in this section. Quicker than `find_game`, which reads the section too."""
    game_id, match_board = split_key(key)
    if not _ID.fullmatch(game_id):
        return None
    seats = list(Seat.objects.filter(game=game_id).select_related("game__round").order_by("side"))
    if len(seats) != 2:
        return None
    game = seats[0].game
    if game is None or game.section_id != section.id:
        return None
    game.section = section
    return _found(seats, role, match_board)


def _deleted_rows(change: Change, table: str, column: str, value: str) -> list[dict[str, Any]]:
    """Return the rows of `table` that a change deleted and that had this value in `column`."""
    rows = []
    for step in change.payload:
        if step["table"] == table:
            rows += [row for row in step.get("deleted", ()) if row.get(column) == value]
    return rows


def _round_number(change: Change, game: dict[str, Any]) -> int:
    if not game["round_id"]:
        return int(game["beside_round"])
    numbers: list[int] = [row["number"] for row in _deleted_rows(change, "round", "id", game["round_id"])]
    numbers += Round.objects.filter(pk=game["round_id"]).values_list("number", flat=True)
    if numbers:
        return numbers[0]
    return change.round_number or 0


def _replacement(account: Account, change: Change, game: dict[str, Any], match_board: int | None) -> FoundGame | None:
    """Find the game that took the place of `game`, a row that `change` deleted."""
    seats = sorted(_deleted_rows(change, "seat", "game_id", game["id"]), key=lambda seat: seat["side"])
    section = Section.ever.select_related("event__club").filter(pk=game["section_id"], event=change.event_id).first()
    if len(seats) != 2 or section is None:
        return None
    first, second = (seat["entry_id"] for seat in seats)
    number = _round_number(change, game)

    successor = Seat.objects.filter(entry=first, round__number=number, game__seats__entry=second).first()
    if game["round_id"] and successor:
        found = _existing_game(account, successor.game_id or "", match_board)
        if found:
            new_round = successor.round_id != game["round_id"]
            return found._replace(turned=successor.side == 1, paired_afresh=new_round)

    role = Staff.objects.get(club=change.club_id, account=account).role
    board = game["board"] if game["round_id"] else None
    return FoundGame("", section, role, number, board, match_board, (first, second))


def find_game(account: Account, key: str) -> FoundGame | None:
    """Return the game with that key or its replacement. None if it was never in one of the account's clubs."""
    game_id, match_board = split_key(key)
    if not _ID.fullmatch(game_id):
        return None
    if found := _existing_game(account, game_id, match_board):
        return found
    changes = Change.objects.filter(club__staff__account=account, event__removed=False, payload__icontains=game_id)
    for change in changes.order_by("-id"):
        for game in _deleted_rows(change, "game", "id", game_id):
            return _replacement(account, change, game, match_board)
    return None

"""The games of a knockout that wait for the director to say who goes through. No snapshot is read for them."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from crosstable import Outcome
from tournaments.models import Game, Seat


class LevelGame(NamedTuple):
    id: str
    round_number: int
    board: int
    sides: list[tuple[str, str]]  # Each entry's id and name.


def level_games(sections: Collection[str]) -> dict[str, list[LevelGame]]:
    """Return the drawn games that have no winner yet, by section id."""
    if not sections:  # Even an empty query takes Django milliseconds to build, and this runs after every result.
        return {}
    games = Game.objects.filter(round__section__in=sections, status=Game.Status.FINAL)
    decided = Seat.objects.filter(game__in=games).exclude(outcome__in=(Outcome.DRAW, Outcome.LOSS), advances=False)
    seats = Seat.objects.filter(game__in=games).exclude(game__in=decided.values("game"))
    sides = defaultdict(list)
    for seat in seats.select_related("game", "round", "entry").order_by("round__number", "game__board", "side"):
        sides[seat.game].append(seat)
    found = defaultdict(list)
    for game, (first, second) in sides.items():
        if game and first.round and first.outcome == second.outcome:
            names = [(seat.entry_id, seat.entry.name) for seat in (first, second)]
            found[game.section_id].append(LevelGame(game.id, first.round.number, game.board, names))
    return found

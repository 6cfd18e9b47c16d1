"""The games of an event whose players' reports differ, from each other or from the result. Every desk shows them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tournaments.models import Game, Section


class Dispute(NamedTuple):
    game: str
    section: Section
    round_number: int
    board: int | None  # None for a side game.


def _reported(sections: list[str]) -> list[Any]:
    games = Game.objects.filter(section__in=sections).exclude(reports=[])
    in_order = games.order_by("section__position", "round__number", "beside_round", "board")
    return list(in_order.values_list("id", "section", "round__number", "beside_round", "board", "status", "reports"))


def disputes_in(sections: Iterable[Section]) -> list[Dispute]:
    """Return the disputed games of these sections, in board order."""
    by_id = {section.id: section for section in sections}
    disputes = []
    for game, section, round_number, beside_round, board, status, reports in _reported(list(by_id)):
        if len(reports) < 2 and status != Game.Status.FINAL:
            continue
        if round_number:
            disputes.append(Dispute(game, by_id[section], round_number, board))
        else:
            disputes.append(Dispute(game, by_id[section], beside_round, None))
    return disputes

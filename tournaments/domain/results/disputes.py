"""The games of an event whose players' reports differ, from each other or from the result. Every desk shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from tournaments.domain.progress_queries import Unsettled
from tournaments.models import Game, Section


class Dispute(NamedTuple):
    game: str
    section: Section
    round_number: int
    board: int | None  # None for a side game.


def disputes_among(games: Iterable[Unsettled], sections: Iterable[Section]) -> list[Dispute]:
    """Return those of the games that are disputed, section by section."""
    by_id = {section.id: section for section in sections}
    disputes = []
    for game in games:
        contradicts_result = game.reports and game.status == Game.Status.FINAL
        if len(game.reports) < 2 and not contradicts_result:
            continue
        section = by_id[game.section]
        if game.round_number:
            disputes.append(Dispute(game.id, section, game.round_number, game.board))
        else:
            disputes.append(Dispute(game.id, section, game.beside_round or 0, None))
    return sorted(disputes, key=lambda dispute: dispute.section.position)

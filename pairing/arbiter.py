"""The arbiter's checklist: everything about each player that bears on the round to pair."""

from dataclasses import dataclass
from fractions import Fraction

from crosstable import Colour, Crosstable
from crosstable.outcomes import PLAYED
from pairing.colours import Strength
from pairing.history import Float, History
from pairing.request import PairingRequest
from pairing.systems import SYSTEMS


@dataclass(frozen=True, kw_only=True)
class ChecklistRow:
    number: int
    score: Fraction  # The pairing score, which includes the virtual points.
    virtual_points: Fraction
    colours: tuple[Colour, ...]  # Of played games, oldest first.
    preference: Colour | None
    strength: Strength
    floats: tuple[Float | None, ...]  # In the previous round, and in the one before it; empty if they do not count.
    may_get_bye: bool
    topscorer: bool
    opponents: tuple[int, ...]  # In played games, oldest first.
    index: tuple[Fraction, ...]  # Buchholz and Sonneborn-Berger, where they rank a scoregroup.


def checklist(table: Crosstable, system: str = "dutch") -> tuple[ChecklistRow, ...]:
    """A row for each player to be paired, in the system's order of rank."""
    rules = SYSTEMS[system]
    history = History(rules.prepare(table))
    if rules.scores and history.present():
        request = PairingRequest(history.table, (), None, explain=False)
        rules.seating.rank(request)
        history = request.history
    players = sorted(history.present(), key=rules.entrants.ranking(history))
    field = rules.entrants(history, players, history.table.rules)
    eligible = field.may_get_bye()
    return tuple(
        ChecklistRow(
            number=record.number,
            score=record.score * history.unit,
            virtual_points=record.virtual * history.unit,
            colours=record.colours,
            preference=field.due(record).colour,
            strength=field.due(record).strength,
            floats=record.floats if rules.fide_checks and field.weighs_floats else (),
            may_get_bye=bool(eligible >> place & 1),
            topscorer=rules.fide_checks and bool(field.topscorers >> place & 1),
            index=field.index(record),
            opponents=tuple(
                cell.opponent
                for cell in table.by_number[record.number].cells
                if cell.opponent is not None and cell.outcome in PLAYED
            ),
        )
        for place, record in enumerate(field.players)
    )

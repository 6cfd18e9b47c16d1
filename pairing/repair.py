"""The smallest legal change to a published round (C.04.2, 4.4)."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosstable import Crosstable
from crosstable.i18n import gettext as _
from pairing.history import PairingRecord
from pairing.matching.bitsets import members, together
from pairing.protocol import System
from pairing.request import PairingRequest
from pairing.results import Board, NoLegalPairing
from pairing.systems import SYSTEMS

Pair = tuple[int, int]

# How many boards, nearest in score first, are considered for breaking. A wider circle is tried only when the
# narrower one breaks more than one board; the whole round only when no circle will do at all.
CIRCLES = (0, 10, 60)


@dataclass(frozen=True)
class Repair:
    broken: tuple[Pair, ...]
    boards: tuple[Board, ...]  # The new ones.
    bye: int | None


def repair(
    table: Crosstable,
    movable: Sequence[Pair],
    waiting: Sequence[int],
    bye: int | None = None,
    system: System = SYSTEMS["dutch"],
) -> Repair:
    """Seat the `waiting` players and whoever holds the `bye`, breaking as few of the `movable` boards as possible.

    `table` is the event before the round. Among equally small changes the holder keeps the bye, wishes to be kept
    apart are granted, and then scores are closest.
    """
    request = PairingRequest(table, (), None, explain=True)
    system.seating.rank(request)
    records = request.history.records
    loose = [records[number] for number in (*waiting, *([] if bye is None else [bye]))]

    def distance(pair: Pair) -> tuple[int, int]:
        gap = min((abs(records[number].score - other.score) for number in pair for other in loose), default=0)
        return gap, -min(pair)

    nearest = sorted(movable, key=distance)
    best = None
    for size in sorted({min(size, len(nearest)) for size in CIRCLES}):
        best = _within(request, nearest[:size], loose, bye, system)
        if best and len(best.broken) <= 1:
            break
    if best is None and len(nearest) > CIRCLES[-1]:
        best = _within(request, nearest, loose, bye, system)
    if best is None:
        message = _("No legal pairing seats these players without moving a board that has a result.")
        raise NoLegalPairing(message, tuple(record.number for record in loose))
    return best


def _within(
    request: PairingRequest, boards: Sequence[Pair], loose: list[PairingRecord], holder: int | None, system: System
) -> Repair | None:
    import networkx

    records = request.history.records
    rank = system.entrants.ranking(request.history)
    players = sorted([*loose, *(records[number] for pair in boards for number in pair)], key=rank)
    field = system.entrants(request.history, players, request.table.rules)
    stand_in = len(players)
    turn_for_bye = {place: turn for turn, place in enumerate(field.bye_order(), 1)}
    due = [field.due(record).colour for record in players]
    wishes = field.groups(request.table.rules.keep_apart)
    lowest = min((record.score for record in players), default=0)
    spread = max((record.score for record in players), default=0) - lowest + 1
    # Each digit is wide enough that no sum of lower ones reaches it.
    colour = stand_in**2 + 1
    score = colour * (stand_in + 1)
    wish = score * spread**2 * (stand_in + 1)
    moved_bye = wish * (stand_in + 1)
    moved = 2 * moved_bye

    def cost(upper: int, lower: int) -> int:
        one = players[upper]
        if lower == stand_in:
            return moved + moved_bye * (one.number != holder) + score * (one.score - lowest) ** 2 + turn_for_bye[upper]
        other = players[lower]
        apart = together(wishes, upper, lower)
        clash = due[upper] is not None and due[upper] is due[lower]
        return moved + wish * apart + score * (one.score - other.score) ** 2 + colour * clash + stand_in - upper

    graph: networkx.Graph[int] = networkx.Graph()
    for upper, opponents in field.legal_opponents().items():
        graph.add_weighted_edges_from(
            (upper, lower, cost(upper, lower)) for lower in members(opponents) if upper < lower
        )
    existing = {(min(places), max(places)): pair for pair in boards for places in [[field.place[n] for n in pair]]}
    graph.add_weighted_edges_from((*places, 0) for places in existing)
    if holder is not None and field.bye:  # The director's choice stands, whatever the rules would say of it.
        graph.add_edge(field.place[holder], stand_in, weight=cost(field.place[holder], stand_in))

    matched = {(min(pair), max(pair)) for pair in networkx.min_weight_matching(graph)} if graph.edges else set()
    if 2 * len(matched) < len(players):
        return None
    seating, bye = system.seating(request), None
    for upper, lower in sorted(matched - existing.keys()):
        if lower == stand_in:
            bye = players[upper].number
        else:
            seating.seat(players[upper], players[lower], ())
    broken = tuple(pair for places, pair in existing.items() if places not in matched)
    return Repair(broken, seating.pairing().boards, bye)

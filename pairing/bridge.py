"""Bridge Swiss teams: IMPs become victory points, and neighbours in that ranking meet, but never twice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from crosstable import Cell, Crosstable
from crosstable.i18n import gettext_noop
from crosstable.options import Options, option
from crosstable.outcomes import FINISHED
from crosstable.victory_points import SCORING, as_victory_points, victory_points
from pairing import own_score
from pairing.basis import bases
from pairing.boards import Seating
from pairing.dutch.completion import keeping_wishes
from pairing.field import Field
from pairing.history import rank
from pairing.matching.bitsets import first, span
from pairing.protocol import System
from pairing.request import PairingRequest
from pairing.results import Pairing, Reason

SENTENCES = own_score.SENTENCES | {
    "bridge_draw": gettext_noop("The first round is drawn by lot."),
    "bridge_seeded": gettext_noop("In the first round the upper half plays the lower half, in order."),
    "bridge_points": gettext_noop("%(a)s has %(own)s victory points and %(b)s %(other)s."),
    "bridge_neighbour": gettext_noop("%(b)s was the next still free in the ranking."),
    "bridge_bye_drawn": gettext_noop("%(a)s has the bye by lot."),
}
BASES = own_score.BASES | bases(
    schedule="bridge_draw bridge_bye_drawn",
    board="bridge_points",
    field="bridge_seeded bridge_neighbour",
)


@dataclass(frozen=True, kw_only=True)
class BridgeOptions(Options):
    bridge_boards: int = option(
        7,
        gettext_noop("Boards in a match"),
        gettext_noop("The scale from IMPs to victory points depends on it. A change counts for every round."),
        low=1,
        high=128,
    )
    bridge_start: str = option(
        "draw",
        gettext_noop("First round"),
        gettext_noop("Later rounds are paired by victory points."),
        choices={"draw": gettext_noop("By lot"), "seeded": gettext_noop("Upper half against lower half")},
        fixed=True,
    )


def _by_margin(options: Options, margin: int) -> Fraction:
    return victory_points(margin, BridgeOptions.of(options).bridge_boards)


def in_victory_points(table: Crosstable) -> Crosstable:
    """`Cell.match` holds the IMPs for and against. The table's own scoring stands if a win is worth 20 in it."""

    def scored(cell: Cell) -> Cell:
        if cell.match is None or cell.outcome not in FINISHED:
            return cell
        return cell._replace(points=_by_margin(table.rules.options, cell.match.won - cell.match.lost))

    return replace(
        table,
        players=tuple(replace(team, cells=tuple(map(scored, team.cells))) for team in table.players),
        scoring=table.scoring if table.scoring.win == SCORING.win else SCORING,
        rules=replace(table.rules, colours=False),
    )


def pair_bridge(request: PairingRequest) -> Pairing:
    """From the top, each team takes the nearest that it may meet and that leaves the others pairable."""
    rules = request.table.rules
    start = BridgeOptions.of(rules.options).bridge_start if request.history.round == 1 else ""
    if start == "draw":
        Random(rules.seed).shuffle(request.players)
    field, legal = own_score.legal_pairings(request)
    options, seating, teams = keeping_wishes(field, legal), Seating(request), field.players
    meeting_reasons = own_score.MeetingReasons(field)
    bye, bye_reasons = own_score.take_bye(field, options, in_turn=True)
    if bye and start == "draw":
        bye_reasons = (Reason("bridge_bye_drawn", (bye.number,)),)
    while free := options.example.vertices:
        own = first(free)
        wanted = free ^ 1 << own
        if start == "seeded" and options.prefer(own, lower_half := span(len(teams) // 2, len(teams))):
            wanted &= lower_half
        other = options.take_first(own, wanted)
        higher, lower = sorted((teams[own], teams[other]), key=rank)
        reasons = _reasons(field, meeting_reasons, start, own, other, first(wanted))
        seating.seat(higher, lower, list(reasons) if request.explain else ())
    return seating.pairing(bye, bye_reasons if request.explain else ())


def _reasons(
    field: Field, meeting_reasons: own_score.MeetingReasons, start: str, own: int, other: int, nearest: int
) -> Iterator[Reason]:
    teams = field.players[own], field.players[other]
    numbers = teams[0].number, teams[1].number
    if start:
        yield Reason(f"bridge_{start}")
    else:
        ours, theirs = (as_victory_points(team.scores[-1] * field.history.unit) for team in teams)
        yield Reason("bridge_points", numbers, {"own": ours, "other": theirs})
    if nearest != other:
        yield meeting_reasons.between(own, nearest)
    elif not start:
        yield Reason("bridge_neighbour", numbers)
    yield from meeting_reasons.remarks(own, other)


SYSTEM = System(
    name=gettext_noop("Bridge Swiss teams"),
    function=pair_bridge,
    options=BridgeOptions,
    settings=frozenset({"rules", "keep_apart", "rematch_after"}),
    sentences=SENTENCES,
    bases=BASES,
    entrants=own_score.OwnScoreField,
    tiebreaks="bridge",
    colours=False,
    prepare=in_victory_points,
    by_margin=_by_margin,
    figures=("OTHER_VP",),
)

"""A whole pairing system in one file: players meet their neighbour in the ranking, even if they have met before."""

from dataclasses import dataclass

from crosstable.options import Options, option
from pairing.basis import bases
from pairing.boards import Seating
from pairing.protocol import InReport, System
from pairing.results import Reason


@dataclass(frozen=True, kw_only=True)
class NeighbourOptions(Options):
    leader_rests: bool = option(False, "The leader has the bye")


def pair_neighbours(request):
    options = NeighbourOptions.of(request.table.rules.options)
    players, bye = list(request.players), None
    if len(players) % 2:
        bye = players.pop(0 if options.leader_rests else -1)
    seating = Seating(request)
    for higher, lower in zip(players[::2], players[1::2], strict=True):
        seating.seat(higher, lower, [Reason("neighbours", (higher.number, lower.number))])
    return seating.pairing(bye)


NEIGHBOURS = System(
    name="Neighbours",
    function=pair_neighbours,
    options=NeighbourOptions,
    settings=frozenset({"colours"}),
    sentences={"neighbours": "%(a)s and %(b)s stand side by side."},
    bases=bases(field="neighbours"),
    report_code="CUSTOM_SWISS",
    in_report=InReport.BY_COMMENT,
)

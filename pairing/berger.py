"""Round robin by the Berger tables (C.05, annex 1)."""

from collections.abc import Iterable
from dataclasses import dataclass

from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.options import Options, option
from crosstable.outcomes import PLAYED
from pairing.protocol import InReport, StructureKind, System
from pairing.request import PairingRequest
from pairing.results import Board, NoLegalPairing, Pairing, Reason


@dataclass(frozen=True, kw_only=True)
class BergerOptions(Options):
    cycles: int = option(
        1,
        gettext_noop("Everyone meets"),
        gettext_noop("Each further meeting adds as many rounds again."),
        choices={
            1: gettext_noop("Once"),
            2: gettext_noop("Twice, with colours reversed"),
            3: gettext_noop("Three times"),
            4: gettext_noop("Four times"),
        },
    )
    swap: bool = option(
        True,
        gettext_noop("Swap the first cycle's last two rounds when there is a second"),
        gettext_noop("FIDE recommends it, so that nobody has one colour three times running."),
        fixed=True,
    )


def cycle_length(players: int) -> int:
    """The rounds that it takes for all to play all. In an odd field everyone rests in one of them."""
    return max(players - 1 + players % 2, 1)


def table_round(size: int, number: int) -> list[tuple[int, int]]:
    """White and Black, in board order, in that round of the table for an even number of positions."""
    turning = size - 1
    first = (number - 1) * size // 2 % turning
    top = (first + 1, size) if number % 2 else (size, first + 1)
    return [top, *(((first + step) % turning + 1, (first - step) % turning + 1) for step in range(1, size // 2))]


def scheduled(players: Iterable[int], rounds: int, round_number: int, swap: bool = True) -> list[tuple[int, int]]:
    """That round's boards by pairing number, in an event of so many rounds."""
    numbers = sorted(players)
    length = cycle_length(len(numbers))
    cycle, index = divmod(round_number - 1, length)
    # FIDE swaps the first cycle's last two rounds, so that nobody has one colour three times running at the join.
    if swap and cycle == 0 and rounds >= 2 * length > 2 and index >= length - 2:
        index = 2 * length - 3 - index
    pairs = (pair[::-1] if cycle % 2 else pair for pair in table_round(length + 1, index + 1))
    return [(numbers[white - 1], numbers[black - 1]) for white, black in pairs if max(white, black) <= len(numbers)]


def _refuse_repeat(request: PairingRequest, white: int, black: int) -> None:
    """The tables never repeat a game within a cycle, unless the list or an earlier round has departed from them."""
    table, this_round = request.table, request.history.round
    begun = this_round - 1 - (this_round - 1) % cycle_length(len(table.players))
    for number, cell in enumerate(table.by_number[white].cells[begun:], begun + 1):
        if cell.opponent == black and cell.outcome in PLAYED:
            message = _(
                "The schedule has %(white)s against %(black)s, who played in round %(round)s. "
                "The list of players or an earlier round no longer follows the Berger tables."
            )
            facts = {"white": request.name(white), "black": request.name(black), "round": number}
            raise NoLegalPairing(message % facts, (white, black))


def pair_berger(request: PairingRequest) -> Pairing:
    """Everyone in the table is scheduled, whether present or not, and whoever is on no board rests without a bye.

    A fixed board displaces its players' scheduled games.
    """
    placed = {number for board in request.fixed for number in board} | {request.bye}
    by_hand = (Reason("fixed_board"),) if request.explain else ()
    by_table = (Reason("berger_table"),) if request.explain else ()
    boards = [Board(white, black, by_hand) for white, black in request.fixed]
    table = request.table
    swap = BergerOptions.of(table.rules.options).swap
    for white, black in scheduled(table.by_number, table.rounds, request.history.round, swap):
        if placed.isdisjoint((white, black)):
            _refuse_repeat(request, white, black)
            boards.append(Board(white, black, by_table))
    chosen = (Reason("chosen_bye", (request.bye,)),) if request.bye and request.explain else ()
    return Pairing(request.history.round, tuple(boards), request.bye, chosen)


SYSTEM = System(
    name=gettext_noop("Round robin"),
    function=pair_berger,
    options=BergerOptions,
    tiebreaks="fide_round_robin",
    structure=StructureKind.ROUND_ROBIN,
    settings=frozenset({"colours"}),
    report_code="FIDE_ROUNDROBIN",
    in_report=InReport.BY_CODE,
    two_games=True,
    rounds=lambda players, options: cycle_length(players) * BergerOptions.of(options).cycles,
)

"""The records that bear on the next round: its colours, acceleration, forbidden pairs and requested byes."""

from collections.abc import Collection
from fractions import Fraction
from itertools import groupby

from crosstable.errors import Refusal
from crosstable.i18n import gettext as _
from crosstable.outcomes import Colour, Outcome
from crosstable.rules import Group, VirtualPoints, baku, baku_group_size
from crosstable.table import MAX_ROUNDS, Cell, check_size
from crosstable.trf.cells import BLANK, BYES, DASH
from crosstable.trf.entries import PlayerRecord, PlayerRecords
from crosstable.trf.records import POINTS_COST, RecordLine, Records
from crosstable.trf.values import OPEN_ENDED, exact_points, round_of

_COLOURS = {"w": Colour.WHITE, "white1": Colour.WHITE, "b": Colour.BLACK, "black1": Colour.BLACK}


def read_initial_colour(records: Records, in_order: list[PlayerRecord]) -> Colour:
    declared = None
    for line in records.all("152", "XXC"):
        for word in line.value.lower().split():
            if word not in _COLOURS and word != "rank":
                raise line.unreadable()
            declared = _COLOURS.get(word, declared)
    return declared or _inferred_colour(in_order)


def _inferred_colour(in_order: list[PlayerRecord]) -> Colour:
    """In the first round with colours, the odd-numbered among those paired so far have the initial colour."""
    for index, cells in enumerate(zip(*(entry.cells for entry in in_order), strict=True)):
        if not any(cell.colour for cell in cells):
            continue
        paired = (entry for entry in in_order if any(map(_took_part, entry.cells[: index + 1])))
        for place, entry in enumerate(paired, 1):
            if colour := entry.cells[index].colour:
                return colour if place % 2 else colour.opposite
    return Colour.WHITE


def _took_part(cell: Cell) -> bool:
    return bool(cell.opponent) or cell.outcome is Outcome.ALLOCATED_BYE


def read_virtual_points(
    records: Records, entries: Collection[int], *, match_points: bool = False
) -> tuple[VirtualPoints, ...]:
    stages = _read_250(records, entries, match_points) or _read_xxa(records, entries)
    return tuple(
        VirtualPoints(players=frozenset(players), points=points, first_round=first, last_round=last)
        for (points, first, last, _layer), players in stages.items()
        if points and players
    )


def implied_baku(in_order: list[PlayerRecord], rounds: int, win: Fraction) -> tuple[VirtualPoints, ...]:
    return baku((entry.number for entry in in_order[: baku_group_size(len(in_order))]), rounds, win)


# The players who have these points from one round to another. The last part keeps repeated lines apart.
_Stages = dict[tuple[Fraction, int, int | None, int], set[int]]


def _read_250(records: Records, entries: Collection[int], match_points: bool) -> _Stages:
    stages: _Stages = {}
    for line in records.all("250"):
        words = _fields_of_250(line)
        if match_points and len(line.value.split()) == 6:
            words[0] = line.value.split()[0]
        first, last = _round_range(line, words[1], words[2])
        lowest, highest = line.whole(words[3]), min(line.whole(words[4]), 9999)
        records.spend(max(highest - lowest, 0) * 5)
        players = {number for number in range(lowest, highest + 1) if number in entries}
        key = (exact_points(line, words[0]), first, last, 0)
        if not players.isdisjoint(stages.get(key, ())):
            key = (*key[:3], line.number)
        stages.setdefault(key, set()).update(players)
    return stages


def _fields_of_250(line: RecordLine) -> list[str]:
    """The points, the first and last round, and the first and last player. A last one left out equals the first."""
    words = line.value.split()
    if len(words) < 6 and line.at(15, 17) and not any(line.at(gap, gap) for gap in (9, 14, 18, 22, 27)):
        first, lowest = line.at(15, 17), line.at(23, 26)
        return [line.at(10, 13) or line.at(5, 8), first, line.at(19, 21) or first, lowest, line.at(28, 31) or lowest]
    if len(words) not in (5, 6):
        raise line.unreadable()
    return words[-5:]  # Before them may stand match points, which only teams have.


def _read_xxa(records: Records, entries: Collection[int]) -> _Stages:
    stages: _Stages = {}
    for line in records.all("XXA"):
        starts = range(9, len(line.text), 5)
        check_size(0, len(starts))
        players = records.players(line, [line.at(4, 8)], entries)
        first = 1
        for text, run in groupby(line.at(start, start + 4) for start in starts):
            last = first + len(list(run)) - 1
            records.spend(POINTS_COST + last - first)
            stages.setdefault((line.points(text or "0"), first, last, 0), set()).update(players)
            first = last + 1
    return stages


def read_forbidden(records: Records, entries: Collection[int]) -> tuple[Group, ...]:
    groups = [read_group(records, line, line.value.split(), entries) for line in records.all("260")]
    # Our own TRF16 has each group twice: as XXP for engines, and with its rounds in a comment.
    repeated = {group.players for group in groups} if records.own("260") else set()
    for line in records.all("XXP"):
        players = frozenset(records.players(line, line.value.split(), entries))
        if players not in repeated:
            groups.append(Group(players=players))
    return tuple(groups)


def read_group(records: Records, line: RecordLine, words: list[str], entries: Collection[int]) -> Group:
    if len(words) < 2:
        raise line.unreadable()
    first, last = _round_range(line, words[0], words[1])
    return Group(players=frozenset(records.players(line, words[2:], entries)), first_round=first, last_round=last)


def _round_range(line: RecordLine, first: str, last: str) -> tuple[int, int | None]:
    """As gacrux reads it, a last round of 0 is the first; with both at 0, every round is meant."""
    start = round_of(line, first)
    end = line.whole(last) or start
    open_ended = not 0 < end <= MAX_ROUNDS or OPEN_ENDED in line.note
    return max(start, 1), None if open_ended else end


def read_requested_byes(records: Records, entries: PlayerRecords, paired: int) -> None:
    for line in records.all("XXZ"):
        for number in records.players(line, line.value.replace(",", " ").split(), entries):
            entries[number].booked.setdefault(paired + 1, Cell(Outcome.ZERO_BYE))
    for line in records.all("240"):
        words = line.value.upper().split()
        if len(words) < 2 or words[0] not in ("F", "H", "Z") or not (round_number := round_of(line, words[1])):
            raise line.unreadable()
        bye = Cell(BYES[words[0]])
        for number in records.players(line, words[2:], entries):
            _request(records, line, entries[number], round_number, bye)


def _request(records: Records, line: RecordLine, entry: PlayerRecord, round_number: int, bye: Cell) -> None:
    cell = entry.cell(round_number)
    if cell is None or cell is BLANK or cell is DASH:
        entry.put(round_number, bye)
    elif cell.opponent:
        message = _("The player has a game, but line %(line)s gives them a bye.")
        raise Refusal(entry.says(message % {"line": line.number}, round_number))
    elif cell != bye:
        message = _("Line %(line)s gives another kind of bye, and was ignored.")
        records.warn(entry.says(message % {"line": line.number}, round_number))

"""The command line's output. Other programs read it, so it is never translated.

`numbers` gives the number to print for each pairing number.
"""

from collections.abc import Mapping
from itertools import zip_longest

from crosstable import Crosstable
from crosstable.numbers import as_decimal
from pairing.arbiter import checklist
from pairing.checker import PairedNumbers, RoundDifference

_HEADINGS = ("ID", "Score", "Virtual", "Colours", "Due", "Float-1", "Float-2", "Bye", "Topscorer", "Opponents")


def pairing_text(lines: list[PairedNumbers], numbers: Mapping[int, int]) -> str:
    return f"{len(lines)}\n" + "".join(f"{numbers[white]} {numbers.get(black, 0)}\n" for white, black in lines)


def difference_text(difference: RoundDifference, numbers: Mapping[int, int]) -> str:
    def board(line: PairedNumbers | None) -> str:
        return f"{numbers[line[0]]:>4} - {numbers.get(line[1], 0):>4}" if line else ""

    rows = [f"    {board(ours):<24}{board(theirs)}".rstrip() for ours, theirs in zip_longest(*difference)]
    return "\n".join(["  Checker pairings        Tournament pairings", *rows, ""]) if rows else ""


def checklist_text(table: Crosstable, numbers: Mapping[int, int], system: str = "dutch") -> str:
    """Columns separated by tabs."""
    players = checklist(table, system)
    headings = (*_HEADINGS, "Buchholz", "Sonneborn-Berger") if any(row.index for row in players) else _HEADINGS
    rows = [
        (
            str(numbers[row.number]),
            as_decimal(row.score),
            as_decimal(row.virtual_points),
            "".join(colour[0].upper() for colour in row.colours) or "-",
            f"{row.preference} ({row.strength.name.lower()})" if row.preference else "-",
            *(direction or "-" for direction in row.floats or (None, None)),
            "yes" if row.may_get_bye else "no",
            "yes" if row.topscorer else "no",
            ",".join(str(numbers[number]) for number in row.opponents) or "-",
            *map(as_decimal, row.index),
        )
        for row in players
    ]
    return f"Round {table.rounds_paired + 1}\n" + "".join("\t".join(row) + "\n" for row in (headings, *rows))

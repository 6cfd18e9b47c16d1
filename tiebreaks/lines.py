"""The working of a figure, as the library returns it."""

from fractions import Fraction
from typing import NamedTuple


class Line(NamedTuple):
    """What one round, bonus or penalty adds to the figure."""

    round: int | None
    opponent: int | None
    note: str
    value: Fraction | None  # None for a round that is left out.
    cut: bool
    text: str = ""  # The value as it is printed. Its unit need not be that of the figure.


class Working(NamedTuple):
    """How a figure comes about: its lines, its value and a sentence that joins them."""

    lines: tuple[Line, ...]
    value: Fraction | int | None
    summary: str

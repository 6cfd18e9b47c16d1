"""The small chart of a player's place after each round."""

import math
from collections.abc import Sequence
from typing import NamedTuple

WIDTH, _MARGIN = 320, 18
_TOP, _BOTTOM = 22, 88  # The places are written above the line, and the rounds below it.
_MOST_LABELS = 13


class Point(NamedTuple):
    round_number: int
    place: int
    x: int
    y: int
    labelled: bool


def place_chart(places: Sequence[int]) -> list[Point]:
    """Return a point for each round, with first place at the top. One round makes no chart."""
    if len(places) < 2:
        return []
    spread = max(max(places) - 1, 3)
    label_interval = math.ceil(len(places) / _MOST_LABELS)
    last = len(places) - 1
    points = []
    for index, place in enumerate(places):
        x = _MARGIN + round(index * (WIDTH - 2 * _MARGIN) / last)
        y = _TOP + round((place - 1) * (_BOTTOM - _TOP) / spread)
        labelled = (last - index) % label_interval == 0
        points.append(Point(index + 1, place, x, y, labelled))
    return points

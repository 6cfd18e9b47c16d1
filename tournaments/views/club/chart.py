"""A member's rating and performance over time, as the coordinates of an SVG."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from tournaments.domain.club.career import Moment

_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 392, 10, 160
_STEPS = (10, 25, 50, 100, 200, 500, 1000, 5000)
_MOST_RULES = 4


class Chart(NamedTuple):
    rating: str
    performance: str
    rules: list[tuple[int, int]]  # Each rating, and its height.
    first: Moment
    last: Moment
    end: tuple[int, int]


def _along(moments: Sequence[Moment]) -> list[tuple[int, Moment]]:
    """By the day, each as it ended. One or two days of play make no line, so those go by the game."""
    days: dict[date, Moment] = {moment.day: moment for moment in moments}
    return [(day.toordinal(), moment) for day, moment in days.items()] if len(days) > 2 else list(enumerate(moments))


def rating_chart(moments: Sequence[Moment]) -> Chart | None:
    if len(moments) < 3:
        return None
    along = _along(moments)
    values = [value for _x, moment in along for value in (moment.rating, moment.performance) if value is not None]
    step = next((step for step in _STEPS if max(values) - min(values) <= step * _MOST_RULES), _STEPS[-1])
    low, high = min(values) // step * step, (max(values) // step + 1) * step
    (begin, first), (end, last) = along[0], along[-1]

    def place(x: int, value: int) -> tuple[int, int]:
        return (
            _LEFT + (x - begin) * (_RIGHT - _LEFT) // (end - begin),
            _BOTTOM - (value - low) * (_BOTTOM - _TOP) // (high - low),
        )

    def line(points: Iterable[tuple[int, int | None]]) -> str:
        return " ".join("{},{}".format(*place(x, value)) for x, value in points if value is not None)

    return Chart(
        rating=line((x, moment.rating) for x, moment in along),
        performance=line((x, moment.performance) for x, moment in along),
        rules=[(value, place(begin, value)[1]) for value in range(low, high + 1, step)],
        first=first,
        last=last,
        end=place(end, last.rating),
    )

"""The dates of a TRF. One that cannot be read never fails an import."""

import re
from contextlib import suppress
from datetime import date

from crosstable.dates import full_year, parse_date

_LAST_YEAR = 2068  # For a year of two digits, as in POSIX.
_ORDERS = ((0, 1, 2), (2, 1, 0), (0, 2, 1), (2, 0, 1), (1, 0, 2), (1, 2, 0))  # The places of year, month and day.


def read_date(text: str) -> date | None:
    """Read the standard's year, month, day; or day, month, year; or the month first where nothing else fits."""
    with suppress(ValueError):  # The standard's own form needs no library, so the engines start faster.
        return date.fromisoformat(text.replace("/", "-"))
    # A time, or the last day of a range, may follow the date.
    first_date = re.match(r"[^0-9]*[0-9]+(?:[^0-9]+[0-9]+(?![0-9:])){0,2}[^0-9]*", text[:40])
    if not first_date:
        return None
    in_figures = len(re.findall("[0-9]+", first_date[0])) == 3
    written = re.sub("[^0-9]+", " ", first_date[0]) if in_figures else first_date[0]
    found = parse_date(written, last_year=_LAST_YEAR, year_first=in_figures)
    return found.full if found else None


def read_round_dates(texts: list[str], start: date | None, end: date | None) -> tuple[date | None, ...]:
    """Read record 132, whose years have two digits, in the order of parts that best fits the event's own dates.

    The standard's order wins a tie, and one damaged date does not outvote the others.
    """
    split = [re.findall("[0-9]+", text) for text in texts]
    written = sum(len(parts) == 3 for parts in split)
    known = [day for day in (start, end) if day]

    def reading(order: tuple[int, ...]) -> list[date | None]:
        return [_date_in_order(parts, order) for parts in split]

    def fit(days: list[date | None]) -> tuple[int, int, bool]:
        found = [day for day in days if day]
        near = sum(any(abs(day - own).days <= 366 for own in known) for day in found)
        within = sum(known[0] <= day <= known[-1] for day in found) if known else 0
        return near, within, 2 * len(found) > written

    best = max(map(reading, _ORDERS), key=fit)
    while best and best[-1] is None:
        best.pop()
    return tuple(best)


def read_birth(text: str) -> str | None:
    """Return a date of birth as `Player.birth` has it, or None if the text is no date."""
    if not text.strip("0./- "):
        return ""
    year = re.search("(?<![0-9])[12][0-9]{3}", text)
    if not year:
        return None
    rest = text.replace(year[0], "", 1)
    day = read_date(text) if rest.strip("0./- ") else None
    return day.isoformat() if day else year[0]


def _date_in_order(parts: list[str], order: tuple[int, ...]) -> date | None:
    if len(parts) != 3:
        return None
    year, month, day = (parts[place] for place in order)
    try:
        return date(full_year(year, _LAST_YEAR), int(month), int(day))
    except (ValueError, OverflowError):
        return None

"""Dates as people and programs write them, read by dateutil."""

import re
import unicodedata
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

# How the name of each month begins in several languages. dateutil knows the first.
_MONTHS = (
    ("jan", "ene", "gen"),
    ("feb", "fev"),
    ("mar", "mrz", "maa", "mrt"),
    ("apr", "avr", "abr"),
    ("may", "mai", "mag", "mei", "maj"),
    ("jun", "juin", "giu"),
    ("jul", "juil", "lug"),
    ("aug", "aou", "ago"),
    ("sep", "set"),
    ("oct", "okt", "ott", "out"),
    ("nov",),
    ("dec", "dez", "dic"),
)
# dateutil takes a missing part from a default, so a part is missing where these two give different answers.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


class PartialDate(NamedTuple):
    year: int
    month: int = 0  # 0 if it is not given, as is the day.
    day: int = 0

    @property
    def full(self) -> date | None:
        """The date, if all its parts are given."""
        return date(*self) if self.month and self.day else None


@lru_cache(maxsize=65536)  # A rating list repeats the same dates of birth many times.
def parse_date(text: str, *, last_year: int, day_first: bool = True, year_first: bool = False) -> PartialDate | None:
    """Return the date, month or year that the text names, or None.

    A year of two digits stands last, unless `year_first` is set, and lies in the century up to `last_year`.
    `day_first` is the order to prefer where the year stands last and both make sense.
    """
    months = months_named(text)
    numbers = re.findall("[0-9]+", text)
    if len(numbers) == 1 and len(numbers[0]) == 8:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    parts = len(months) + len(numbers)
    if not numbers or len(months) > 1 or parts > 3:
        return None
    if len(numbers[0]) == 4 or len(numbers[-1]) == 4:
        year_first = len(numbers[0]) == 4
    elif parts < 3:
        return None
    year = full_year(numbers.pop(0 if year_first else -1), last_year)
    if not 1000 <= year <= 9999 or any(len(number) > 2 for number in numbers):
        return None
    given = [*months, *(number for number in numbers if int(number))]  # Programs write 00 for an unknown part.
    if parts == 3 and len(given) == 1 and not months and int(given[0]) > 12:
        given = []  # A day without its month.
    if year_first:
        return _parse("-".join([str(year), *given]), day_first=False)
    return _parse("-".join([*given, str(year)]), day_first=day_first)


def months_named(text: str) -> list[str]:
    """Return the months that the text names, as English abbreviations."""
    without_accents = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    words = re.findall("[a-z]+", without_accents)
    return [names[0] for names in _MONTHS if any(word.startswith(names) for word in words)]


def full_year(digits: str, last_year: int) -> int:
    """Return the year, placing one of two digits in the century up to `last_year`."""
    if len(digits) > 2:
        return int(digits)
    return last_year - (last_year - int(digits)) % 100


def _parse(text: str, *, day_first: bool) -> PartialDate | None:
    from dateutil import parser  # The engines start faster without it.

    try:
        one, other = (parser.parse(text, default=default, dayfirst=day_first) for default in _DEFAULTS)
    except ValueError:
        return None
    if one.month != other.month:
        return PartialDate(one.year)
    return PartialDate(one.year, one.month, one.day if one.day == other.day else 0)

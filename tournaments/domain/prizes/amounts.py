"""The amounts of one list of prizes, as people write them: "$1,500, 2x$400" or "100,50 € / 60 €"."""

import re

from django.utils.translation import gettext as _

from crosstable import Refusal
from tiebreaks.prizes import parse_amount
from tournaments.text.money import as_money

LARGEST = 1_000_000 * 100

_WITH_DECIMAL_POINT = "$£¥₹"  # Before an amount, these say that a comma is no decimal sign.
_SEVERAL = re.compile(r"([0-9]{1,3})[x×](.+)", re.I)
_SPACED_TIMES = re.compile(r" ?([x×]) ?(?=[0-9])")  # As in "2 x 400".
_WORD = re.compile(r"[^\s,;+/-]+|(?<![0-9])-[0-9.]+")  # A negative amount keeps its sign, to be refused.
_RUN = re.compile(r"[0-9]+(?:[.,][0-9]+)+")  # Digits with commas or points between them, and no space.
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]{1,2}")
_POINTS_IN_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]{1,2})?")
_COMMA_IN_THOUSANDS = re.compile(r"([1-9][0-9]?),[0-9]{3}(\.[0-9]{1,2})?")


def _plain(run: re.Match[str], currency: str) -> str:
    """Rewrite a run of digits, commas and points as one amount with a decimal point, if it is one.

    Otherwise it stays as it is, and its commas separate prizes.
    """
    digits = run[0]
    before = run.string[: run.start()]
    after = run.string[run.end() :]
    by_points = bool(currency) and currency in _WITH_DECIMAL_POINT and before.rstrip().endswith(currency)
    among_others = re.search("[0-9]", re.sub(r"[0-9]+[x×]$", "", before) + after)
    if _DECIMAL_COMMA.fullmatch(digits) and not by_points and (currency or among_others):
        return digits.replace(",", ".")
    if currency and not by_points and _POINTS_IN_THOUSANDS.fullmatch(digits):
        return digits.replace(".", "").replace(",", ".")
    if currency and _COMMA_IN_THOUSANDS.fullmatch(digits):  # As two prizes, the smaller would come first.
        return digits.replace(",", "")
    return digits


def read_amounts(text: str, currency: str) -> tuple[int, ...]:
    """Return the amounts in cents, largest first. `currency` is the sign that the fund uses."""
    text = _RUN.sub(lambda run: _plain(run, currency), text).replace(currency, "")
    cents: list[int] = []
    text = _SPACED_TIMES.sub(r"\1", text)
    for word in _WORD.findall(text):
        if word.casefold() in ("and", "each"):
            continue
        if several := _SEVERAL.fullmatch(word):
            count, amount = several.groups()
            cents += [parse_amount(amount)] * int(count)
        else:
            cents.append(parse_amount(word))
    if not all(0 < amount <= LARGEST for amount in cents):
        raise Refusal(_("A prize goes from 0.01 to %(most)s.") % {"most": as_money(LARGEST)})
    check_order(cents)
    return tuple(cents)


def check_order(cents: list[int]) -> None:
    if cents != sorted(cents, reverse=True):
        raise Refusal(
            _("Give the largest prize first. Write amounts like 1500 or 62.50: a comma starts the next prize.")
        )

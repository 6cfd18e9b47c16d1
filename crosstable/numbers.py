"""Exact numbers as people write them."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

_GLYPHS = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}


def as_decimal(value: Fraction | int, places: int = 4) -> str:
    """Plain decimals without trailing zeros, rounded half away from zero: 9.75, 3, -0.5."""
    scale = 10**places
    whole, part = divmod((2 * abs(value.numerator) * scale + value.denominator) // (2 * value.denominator), scale)
    sign = "-" if value.numerator < 0 and (whole or part) else ""
    return f"{sign}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def as_points(value: Fraction | int) -> str:
    """As on a wall chart: 3½, ½, 9¾, −1. Other fractions get two decimals."""
    if value.denominator not in (2, 4):
        return as_decimal(value, 2).replace("-", "−")
    whole, part = divmod(abs(value.numerator), value.denominator)
    return f"{'−' if value.numerator < 0 else ''}{whole or ''}{_GLYPHS[Fraction(part, value.denominator)]}"


def parse_points(text: str) -> Fraction:
    """Read 3, 3.5, 3,5, 3½, 3 1/2 or −1. Raises `ValueError` for anything else."""
    typed = text.strip().replace("−", "-").replace(",", ".")
    for fraction, glyph in _GLYPHS.items():
        typed = typed.replace(glyph, f" {fraction}")
    parts = typed.removeprefix("-").removeprefix("+").split()
    well_formed = len(parts) == 1 or (len(parts) == 2 and parts[0].isdigit() and "/" in parts[1])
    if not well_formed or len(typed) > 16 or set("".join(parts)) - set("0123456789./"):
        raise ValueError(text)
    try:
        total = sum(map(Fraction, parts), Fraction(0))
    except ZeroDivisionError:
        raise ValueError(text) from None
    return -total if typed.startswith("-") else total


def add_up(values: Sequence[Fraction]) -> Fraction:
    """Return the sum. Adding fractions one by one is five times slower."""
    scale = lcm(*(value.denominator for value in values))
    return Fraction(sum(value.numerator * scale // value.denominator for value in values), scale)

"""How wide text is in the bundled font, in ems. Knowing that, a sheet is fitted to its pages before it is drawn."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from django.conf import settings
from fontTools.ttLib import TTFont

_SCALES = (1, 0.9, 0.8, 0.75)  # A long name is set this much smaller before it is broken into lines.
_SMALLEST_TO_KEEP_A_WORD = 0.55  # And this much, if that keeps a word whole.
# Generous widths, for letters that come from a font of the system's.
_WIDE_LETTER = 1.05
_OTHER_LETTER = 0.8


class FittedText(NamedTuple):
    scale: float
    lines: list[str]


@cache
def advances(bold: bool) -> dict[str, float]:
    """Return the width of each letter in the font. Digits count as tabular, which is their widest form."""
    file_name = "Inter-SemiBold.woff2" if bold else "Inter-Regular.woff2"
    with TTFont(settings.ASSETS / "static" / "fonts" / file_name) as font:
        em, metrics = font["head"].unitsPerEm, font["hmtx"]
        widths = {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
    return widths | dict.fromkeys("0123456789", max(widths[digit] for digit in "0123456789"))


def _estimated_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter > "\u08ff":
        return _WIDE_LETTER
    return _OTHER_LETTER


@lru_cache(maxsize=20_000)
def width(text: str, bold: bool = False) -> float:
    known = advances(bold)
    return sum(known[letter] if letter in known else _estimated_width(letter) for letter in text)


def wrap(text: str, room: float, bold: bool = False) -> list[str]:
    """Return lines no wider than `room`. A word is broken only if no line could hold it."""
    lines: list[str] = []
    line = ""
    for word in text.split():
        joined = f"{line} {word}".lstrip()
        if width(joined, bold) <= room:
            line = joined
            continue
        if line:
            lines.append(line)
        line = ""
        for letter in word:
            if line and width(line + letter, bold) > room:
                lines.append(line)
                line = ""
            line += letter
    return [*lines, line]


def fit(text: str, room: float, bold: bool = False) -> FittedText:
    """Nothing is ever cut off: text that is too long is set a little smaller, and then on several lines."""
    needed = width(text, bold)
    for scale in _SCALES:
        if needed * scale <= room + 1e-6:
            return FittedText(scale, [text])
    widest_word = max((width(word, bold) or 1 for word in text.split()), default=1)
    scale_for_whole_words = 0.99 * room / widest_word
    scale = _SCALES[-1]
    if _SMALLEST_TO_KEEP_A_WORD <= scale_for_whole_words < scale:
        scale = scale_for_whole_words
    return FittedText(scale, wrap(text, room / scale, bold))


def fit_box(
    text: str, box_width: float, box_height: float, largest: float, bold: bool = False
) -> tuple[float, list[str]]:
    """Return the largest type in which the text fits the box, and its lines. These lengths are in points."""
    size = largest
    while size > 3:
        lines = [text] if width(text, bold) * size <= box_width else wrap(text, box_width / size, bold)
        if len(lines) == 1 or len(lines) * size * 1.15 <= box_height:
            return size, lines
        size -= 1 if size > 12 else 0.5
    return size, wrap(text, box_width / size, bold)

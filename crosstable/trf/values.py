"""Points and rounds in the narrow fields of a record."""

from fractions import Fraction

from crosstable.numbers import as_decimal
from crosstable.table import check_size
from crosstable.trf.records import RecordLine

OPEN_ENDED = "open-ended"


def points_field(points: Fraction) -> str:
    """Four columns: one decimal as the standard has it, two where they are needed and fit, rounded where not."""
    for places in (2, 1, 0):
        text = as_decimal(points, places) if places else str(round(points))
        if "." not in text and len(text) < 3:
            text += ".0"
        if len(text) > 4:
            text = text.replace("-0.", "-.")
        if len(text) <= 4:
            return text.rjust(4)
    return "9999" if points > 0 else "-999"


def exact_points(line: RecordLine, text: str) -> Fraction:
    """A field's points; or those of the line's note, if the field still is what they were rounded to."""
    for word in line.note.split():
        if word != OPEN_ENDED and points_field(line.points(word)).strip() == text:
            return line.points(word)
    return line.points(text)


def round_of(line: RecordLine, text: str) -> int:
    number = line.whole(text)
    check_size(0, number)
    return number

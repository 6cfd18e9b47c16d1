"""What outcomes are worth: records 162 and 299, and the engines' XXS and BB lines."""

import re
from fractions import Fraction

from crosstable.i18n import gettext as _
from crosstable.outcomes import Outcome, Scoring
from crosstable.table import Adjustment
from crosstable.trf.entries import PlayerRecords
from crosstable.trf.records import RecordLine, Records
from crosstable.trf.values import exact_points, round_of

SYMBOLS = {
    "W": ("win",),
    "D": ("draw",),
    "L": ("loss",),
    "A": ("forfeit_loss", "zero_bye"),
    "Z": ("forfeit_loss", "zero_bye"),
    "P": ("allocated_bye",),
    "F": ("full_bye",),
    "H": ("half_bye",),
    "X": (),
}
BB_LINES = {
    "BBW": "win",
    "BBD": "draw",
    "BBL": "loss",
    "BBZ": "zero_bye",
    "BBF": "forfeit_loss",
    "BBU": "allocated_bye",
}
XXS_KEYS = {
    **{"WW": "win", "BW": "win", "WD": "draw", "BD": "draw", "WL": "loss", "BL": "loss"},
    **{"FW": "forfeit_win", "FL": "forfeit_loss"},
    **{"PAB": "allocated_bye", "FPB": "full_bye", "HPB": "half_bye", "ZPB": "zero_bye"},
}
_XXS_SHORTHANDS = {"W": ("WW", "BW", "FW", "FPB"), "D": ("WD", "BD", "HPB"), "L": ("WL", "BL")}
ABNORMAL_TYPES = {
    "W": Outcome.WIN,
    "D": Outcome.DRAW,
    "L": Outcome.LOSS,
    "+": Outcome.FORFEIT_WIN,
    "-": Outcome.FORFEIT_LOSS,
    "U": Outcome.ALLOCATED_BYE,
    "F": Outcome.FULL_BYE,
    "H": Outcome.HALF_BYE,
    "Z": Outcome.ZERO_BYE,
}
ABNORMAL_LETTERS = {outcome: letter for letter, outcome in ABNORMAL_TYPES.items()}
FOLLOWS = {"forfeit_win": "win", "allocated_bye": "win", "full_bye": "win", "half_bye": "draw"}


def read_scoring(records: Records) -> dict[str, Fraction]:
    """The values that the file declares, by the name of their field in `Scoring`."""
    values = _read_xxs(records)
    for line in records.all(*BB_LINES):
        values[BB_LINES[line.text[:3]]] = line.points(line.value)
    for line in records.all("162"):
        words = re.findall(r"[A-Z]+|[^A-Z\s]+", line.value.upper())
        if len(words) % 2 or set(words[::2]) - set(SYMBOLS):
            raise line.unreadable()
        for symbol, points in zip(words[::2], words[1::2], strict=True):
            values.update(dict.fromkeys(SYMBOLS[symbol], line.points(points)))
    return values


def as_scoring(values: dict[str, Fraction]) -> Scoring:
    """A value that is the usual one is left unset, so that it follows a later change to the win or the draw."""
    usual = {"win": Fraction(1), "draw": Fraction(1, 2)} | values
    unusual = {name: points for name, points in values.items() if name not in FOLLOWS or points != usual[FOLLOWS[name]]}
    return Scoring(**unusual)


def _read_xxs(records: Records) -> dict[str, Fraction]:
    given: dict[str, Fraction] = {}
    for line in records.all("XXS"):
        for word in line.value.upper().split():
            key, _sign, points = word.partition("=")
            if key not in XXS_KEYS and key not in _XXS_SHORTHANDS:
                raise line.unreadable()
            given.update(dict.fromkeys(_XXS_SHORTHANDS.get(key, (key,)), line.points(points)))
    if not given:
        return {}
    standard = Scoring().points
    keys = {key: given.get(key, standard[Outcome(name)]) for key, name in XXS_KEYS.items()}
    if any(keys["W" + result] != keys["B" + result] for result in "WDL"):
        raise records.all("XXS")[-1].refusal(_("Different points for White and Black are not supported."))
    return {XXS_KEYS[key]: points for key, points in keys.items()}


def read_abnormal_points(records: Records, entries: PlayerRecords, values: dict[str, Fraction], rounds: int) -> None:
    """Record 299 changes the scoring, gives single cells their own points, or adds a bonus or penalty."""
    for line in records.all("299"):
        outcome, points, round_number, words = _abnormal(line)
        named = records.players(line, words, entries)
        if outcome and not round_number and not named:
            values[outcome.value] = points
            continue
        affected = [round_number] if round_number else range(1, rounds + 1)
        records.spend(len(named or entries) * len(affected))
        for entry in map(entries.__getitem__, named or entries):
            if not outcome:
                # A bonus for no round in particular is given once, before the first.
                entry.adjustments.append(Adjustment(round_number, points))
                continue
            for number in affected:
                cell = entry.cell(number)
                if cell and cell.outcome is outcome:
                    entry.put(number, cell._replace(points=points))
                elif named and round_number:
                    message = _("Line %(line)s gives points for another result than this one, and was ignored.")
                    records.warn(entry.says(message % {"line": line.number}, number))


def _abnormal(line: RecordLine) -> tuple[Outcome | None, Fraction, int, list[str]]:
    kind = line.at(5, 5).upper()
    if kind and kind not in ABNORMAL_TYPES:
        raise line.unreadable()
    for gaps, points, round_number, players in (
        ((6, 7, 12, 13, 18, 19, 23), 14, 20, 24),
        ((6, 11, 16, 20), 12, 17, 21),
    ):
        if len(line.at(points, points + 3).split()) == 1 and not any(line.at(gap, gap) for gap in gaps):
            words = [line.at(points, points + 3), line.at(round_number, round_number + 2) or "0"]
            words += line.text[players - 1 :].split()
            break
    else:
        words = line.text[5:].split()
        if len(words) > 1 and "." in words[1]:  # The first of two amounts is match points.
            del words[0]
    if not words:
        raise line.unreadable()
    round_text = words[1] if len(words) > 1 else "0"
    return ABNORMAL_TYPES.get(kind), exact_points(line, words[0]), round_of(line, round_text), words[2:]

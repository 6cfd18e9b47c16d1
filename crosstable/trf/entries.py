"""The 001 lines: one player each."""

import unicodedata
from fractions import Fraction
from functools import lru_cache

from crosstable.errors import Refusal
from crosstable.i18n import gettext as _
from crosstable.table import MAX_PLAYERS, TITLES, Adjustment, Cell, Player, check_size
from crosstable.trf.cells import BLANK, FIRST, WIDTH, BadCell, CellCache
from crosstable.trf.dates import read_birth
from crosstable.trf.records import RecordLine, Records, is_whole

_TITLES = {title: title for title in TITLES} | {
    **{"G": "GM", "M": "IM", "I": "IM", "F": "FM", "C": "CM"},
    **{"WG": "WGM", "WM": "WIM", "WI": "WIM", "WF": "WFM", "WC": "WCM"},
    **{"GF": "WGM", "MF": "WIM", "FF": "WFM", "CF": "WCM"},
}
_SEXES = {"m": "m", "w": "w", "f": "w"}
_NAME_END = 47


class PlayerRecord:
    """A player while the file is being read."""

    def __init__(self, line: RecordLine, text: str, name: str, cells: list[Cell]) -> None:
        self.line = line
        self.number = int(text[3:8].strip())
        self.name = name
        self.sex = _SEXES.get(text[9].lower(), "")
        self.title = text[10:13].strip()
        self.rating = int(text[48:52].strip() or 0) or None
        self.federation = text[53:56].strip()
        self.fide_id = text[57:68].strip().lstrip("0")
        self.birth = text[69:79].strip()
        self.points = text[80:84].strip()
        self.rank = text[85:89].strip()
        self.cells = cells
        self.booked: dict[int, Cell] = {}
        self.adjustments: list[Adjustment] = []
        self.starting_score = _ZERO

    def says(self, message: str, round_number: int | None = None) -> str:
        return _about(self.line, self.number, self.name, round_number, message)

    def cell(self, round_number: int) -> Cell | None:
        return self.cells[round_number - 1] if round_number <= len(self.cells) else self.booked.get(round_number)

    def put(self, round_number: int, cell: Cell) -> None:
        if round_number <= len(self.cells):
            self.cells[round_number - 1] = cell
        else:
            self.booked[round_number] = cell

    def player(self) -> Player:
        return Player(
            number=self.number,
            name=self.name,
            rating=self.rating,
            cells=tuple(self.cells),
            booked=tuple(sorted(self.booked.items())),
            adjustments=tuple(self.adjustments),
            starting_score=self.starting_score,
            title=self.title,
            sex=self.sex,
            federation=self.federation,
            fide_id=self.fide_id,
            birth=self.birth,
        )


_ZERO = Fraction(0)
PlayerRecords = dict[int, PlayerRecord]


def read_entries(records: Records) -> PlayerRecords:
    """By pairing number, in the order of the lines."""
    entries: PlayerRecords = {}
    cache = CellCache()
    for line in records.all("001"):
        entry = _entry(line, cache)
        if entry.number in entries:
            message = _("Line %(line)s has the same pairing number.")
            raise Refusal(entry.says(message % {"line": entries[entry.number].line.number}))
        entries[entry.number] = entry
    _read_titles_and_births(records, entries)
    return entries


def split_off_booked(entries: PlayerRecords, paired: int) -> None:
    """Give everybody one cell for each paired round; byes written beyond those are bookings."""
    for entry in entries.values():
        cells = entry.cells
        if len(cells) > paired:
            entry.booked = {n: cell for n, cell in enumerate(cells[paired:], paired + 1) if cell is not BLANK}
            del cells[paired:]
        else:
            cells += [BLANK] * (paired - len(cells))


def _entry(line: RecordLine, cache: CellCache) -> PlayerRecord:
    number = line.text[3:8].strip()
    if not is_whole(number) or not 0 < int(number) <= MAX_PLAYERS or line.text[8:9].strip():
        raise line.refusal(_("A player's line needs a pairing number from 1 to 9999 in columns 5 to 8."))
    try:
        return _entry_with_name_to(_NAME_END, line, cache)
    except Refusal:
        for end in _other_name_ends(line.text):
            try:
                return _entry_with_name_to(end, line, cache)
            except Refusal:
                continue
        raise


def _other_name_ends(text: str) -> list[int]:
    """Where the name ends if it was padded by bytes, had its accents decomposed, or overran its field."""
    by_bytes = len(text[:_NAME_END].encode(errors="replace")[:_NAME_END].decode(errors="ignore"))
    marks = sum(map(bool, map(unicodedata.combining, text[: 2 * _NAME_END])))
    ends = [by_bytes, _NAME_END + marks]
    if text[_NAME_END - 1 : _NAME_END + 1].strip():
        ends += [end for end in range(_NAME_END + 1, min(len(text), 120)) if text[end] == " " != text[end - 1]]
    return [end for end in ends if end != _NAME_END]


def _entry_with_name_to(end: int, line: RecordLine, cache: CellCache) -> PlayerRecord:
    text = line.text
    name = " ".join(text[14:end].split())
    if end != _NAME_END:
        text = text[:14].ljust(_NAME_END) + text[end:]
    text = text.ljust(FIRST)
    number, rating = int(text[3:8].strip()), text[48:52].strip()
    if (text[47] + text[52] + text[56] + text[79] + text[84]).strip():
        message = _("The fields are not in their columns. Check the length of the name.")
        raise Refusal(_about(line, number, name, None, message))
    if rating and not is_whole(rating):
        message = _("The rating “%(rating)s” is not a number.") % {"rating": rating}
        raise Refusal(_about(line, number, name, None, message))
    starts = range(FIRST, len(text), WIDTH)
    check_size(0, len(starts))
    try:
        cells = [cache[text[start : start + WIDTH]] for start in starts]
    except BadCell as problem:
        bad = next(place for place, start in enumerate(starts, 1) if text[start : start + WIDTH] not in cache)
        raise Refusal(_about(line, number, name, bad, str(problem))) from None
    return PlayerRecord(line, text, unicodedata.normalize("NFC", name), cells)


def _read_titles_and_births(records: Records, entries: PlayerRecords) -> None:
    other_titles = set()
    birth_of = lru_cache(maxsize=None)(read_birth)
    for entry in entries.values():
        if entry.title:
            title = _TITLES.get(entry.title.upper(), "")
            if not title:
                other_titles.add(entry.title)
            entry.title = title
        birth = birth_of(entry.birth)
        if birth is None:
            records.warn(entry.says(_("The birth date “%(date)s” was not understood.") % {"date": entry.birth}))
        entry.birth = birth or ""
    if other_titles:
        message = _("These are not FIDE titles and were left out: %(titles)s.")
        records.warn(message % {"titles": ", ".join(sorted(other_titles)[:20])})


def _about(line: RecordLine, number: int, name: str, round_number: int | None, message: str) -> str:
    if round_number is None:
        sentence = _("Line %(line)s, player %(player)s: %(message)s")
    else:
        sentence = _("Line %(line)s, player %(player)s, round %(round)s: %(message)s")
    player = f"{number} ({name})" if name else number
    return sentence % {"line": line.number, "player": player, "round": round_number, "message": message}

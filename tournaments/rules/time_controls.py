"""A time control as directors type it, and as each federation writes it."""

import re
import unicodedata
from typing import NamedTuple

STANDARD, RAPID, BLITZ = PACES = ("standard", "rapid", "blitz")

# US Chess's "quick" and "action" are rapid by FIDE's limits. The Dutch "snelschaak" is blitz.
_PACE_WORDS = {
    STANDARD: r"standard|standaard|classic(?:al)?|classique|klassisch|regular|slow(?:play)?|turnierschach",
    RAPID: r"rapid(?:play|e|o)?|r[aá]pid[ao]s|quick(?! ?play)|action|schnellschach|semilampo|рапид",
    BLITZ: r"blitz(?:schach)?|bullet|lightning|snelschaak|lampo|блиц",
}
_MOST_MINUTES = {BLITZ: 10, RAPID: 59}  # For a game of 60 moves, by FIDE's Laws of Chess, A.1 and B.1.
_SAYS_NOTHING = re.compile(
    r"\b(?:time control|cadence|bedenkzeit|fischer|fide|chess|all moves in|for all moves|all moves|starting|added"
    r"|(?:per|each|a) (?:player|side)|(?:per|for the|for the whole) game|of the game|no (?:delay|increment)"
    r"|(?:pro|je) spieler(?: und partie)?|por jugador|p\.?p\.?p\.?p|ko|nocaute)\b"
    r"|^\s*2 ?[x\xd7]"  # 2x15 is 15 minutes for each of the two.
    r"|[()\[\]]|(?<![0-9])\.|\.(?![0-9])"
)
_QUOTES = {0x2032: "'", 0x2019: "'", 0xB4: "'", 0x2033: '"', 0x201D: '"'}
_MINUTES = r"(?:minut(?:es?|en|os|i|ter|er|y)?|mins?|mn|m|минуты?|мин|perc|dakika|dk|'(?!'))"
_SECONDS = r"(?:second(?:es|en|i|s)?|sekund(?:en|er|y)?|segundos|secs?|seg|sek|sn|s|секунды?|сек|mp|saniye|\"|'')"
_A_MOVE = (
    r"(?:/|per|a|each|pro|je|par|por|na|на)\s*"
    r"(?:move|zug|zet|coup|cp|jugada|movimiento|lance|mossa|ruch|tah|trekk?|drag|ход)"
)
_INCREMENT = r"(?:incremento?|inkrement|inc)"
_MOVES = r"(?:moves?|mm|züge|zetten|coups)"
_HOURS = re.compile(
    r"(?<![0-9.,])(?P<hours>\d(?:[.,]5)?)\s*(?:hours?|hrs?|h|stunden?|std|uur|u|horas?|ore)(?![a-z])"
    rf"(?:\s*(?P<minutes>[0-5]\d)(?!\d)(?!\s*(?:{_SECONDS}|{_MOVES})(?![a-z]))(?:\s*{_MINUTES}(?![a-z]))?)?"
)
_PER_MOVE = re.compile(
    rf"(?:(?:\+\s*(?:an\s+)?)?(?<![a-z])(?:(?P<delay>delay|d)|{_INCREMENT})\s*(?:/|of|de|di)?\s*|\+\s*"
    rf"|(?<![0-9.])(?=\d{{1,3}}\s*{_SECONDS}(?![a-z])))"
    rf"(?P<seconds>\d{{1,3}})(?![\d.])(?!\s*{_MINUTES}(?![a-z]))\s*{_SECONDS}?"
    rf"(?:\s*(?:(?:d[ei] )?{_INCREMENT}|bonus|(?P<late>delay|bronstein)|{_A_MOVE}|from move (?:1|one)|ab zug 1))*"
)
_PERHAPS_SECONDS = re.compile(r"(?:120|180|240) ?\+ ?[1-4]")  # PGN writes 3+2 as 180+2.
_MOST_HOURS = 3
_PERIOD = re.compile(
    rf"(?:(?:g|sd|game)\s*(?:/|in)?\s*|(?P<moves>\d{{1,2}})\s*(?:{_MOVES}\s*)?(?:/|in)\s*)?"
    rf"(?P<minutes>\d{{1,3}})\s*{_MINUTES}?"
    rf"(?:\s*(?:/|for|für|x)\s*(?P<moves_after>\d{{1,2}})\s*{_MOVES}|(?<=[a-z'])\s*/\s*(?P<bare_moves>[2-6]\d))?"
    r"(?:\s*(?:each|/\s*end|/\s*game|for the rest|/?\s*rest|sudden death|(?:to|a) finish"
    r"|quick ?play(?: finish)?))?"
)


class Period(NamedTuple):
    """One period of a time control."""

    moves: int | None  # None for the rest of the game.
    minutes: int


class Clock(NamedTuple):
    """A time control that was understood."""

    periods: tuple[Period, ...]
    seconds: int = 0  # For each move.
    delay: bool = False  # Otherwise an increment.

    @property
    def total(self) -> int:
        """Minutes for a game of 60 moves."""
        return sum(period.minutes for period in self.periods) + self.seconds

    @property
    def pace(self) -> str:
        return next((pace for pace, most in _MOST_MINUTES.items() if self.total <= most), STANDARD)

    @property
    def in_seconds(self) -> str:
        """As record 222 of a TRF and the TimeControl tag of PGN have it. Neither knows a delay."""
        if self.delay and self.seconds:
            return ""
        extra = f"+{self.seconds}" if self.seconds else ""
        periods = []
        for moves, minutes in self.periods:
            prefix = f"{moves}/" if moves else ""
            periods.append(f"{prefix}{minutes * 60}{extra}")
        return ":".join(periods)

    @property
    def us_chess(self) -> str:
        last = "SD" if len(self.periods) > 1 else "G"
        periods = ",".join(f"{moves or last}/{minutes}" for moves, minutes in self.periods)
        sign = "+" if self.seconds and not self.delay else "d"
        return f"{periods};{sign}{self.seconds}"


def _hours_as_minutes(found: re.Match[str]) -> str:
    minutes = round(float(found["hours"].replace(",", ".")) * 60) + int(found["minutes"] or 0)
    return f"{minutes} min "


def _figures(text: str) -> str:
    """Without the words that do not bear on the figures, and with one spelling for what has several."""
    typed = unicodedata.normalize("NFKC", text.translate(_QUOTES)).lower()
    for words in _PACE_WORDS.values():
        typed = re.sub(rf"\b(?:{words})\b(?:\s*[:–-])?", " ", typed)
    typed = _SAYS_NOTHING.sub(" ", typed)
    typed = re.sub(r"\||&|\bw/|\b(?:plus|with|and|con|más|mit|avec)\b", "+", typed)
    typed = _HOURS.sub(_hours_as_minutes, typed)
    return " ".join(typed.split()).strip(" –-")


def _period(part: str) -> Period | None:
    found = _PERIOD.fullmatch(part)
    if not found or not 0 < int(found["minutes"]) <= 240:
        return None
    moves = found["moves"] or found["moves_after"] or found["bare_moves"] or 0
    return Period(int(moves) or None, int(found["minutes"]))


def _with_hours(periods: tuple[Period, ...]) -> tuple[Period, ...]:
    """Nobody makes 40 moves in two minutes and then plays on: "40/2, SD/1" is in hours, and "40/2, SD/30" partly."""
    if len(periods) == 1 or periods[0].minutes > _MOST_HOURS:
        return periods
    return tuple(Period(moves, count * 60 if count <= _MOST_HOURS else count) for moves, count in periods)


def read_clock(text: str) -> Clock | None:
    """Read one such as "3+2 blitz", "G/60;d5" or "40/90, SD/30 +30". Returns None unless all is understood."""
    typed = _figures(text)
    if _PERHAPS_SECONDS.fullmatch(typed):
        return None
    extras = list(_PER_MOVE.finditer(typed))
    if len({int(extra["seconds"]) for extra in extras}) > 1:
        return None
    pieces = re.split(r"[,;:+]|\b(?:then|followed by)\b", _PER_MOVE.sub(",", typed))
    parts = [piece.strip() for piece in pieces if piece.strip()]
    periods = tuple(filter(None, map(_period, parts)))
    if not 1 <= len(parts) <= 3 or len(periods) < len(parts):
        return None
    if periods[-1].moves or not all(period.moves for period in periods[:-1]):
        return None
    if len(extras) > len(periods):  # In 90+30+30, the first 30 is minutes.
        return None
    periods = _with_hours(periods)
    if not extras:
        return Clock(periods)
    return Clock(periods, int(extras[0]["seconds"]), bool(extras[0]["delay"] or extras[0]["late"]))


def read_seconds(text: str) -> Clock | None:
    """Read what `Clock.in_seconds` writes."""
    periods, extras = [], set()
    for part in text.strip().split(":"):
        found = re.fullmatch(r"(?:([0-9]{1,2})/)?([0-9]{2,5})(?:\+([0-9]{1,3}))?", part)
        if not found or int(found[2]) % 60:
            return None
        periods.append(Period(int(found[1] or 0) or None, int(found[2]) // 60))
        extras.add(int(found[3] or 0))
    return Clock(tuple(periods), extras.pop()) if len(extras) == 1 else None


def from_report(in_words: str, in_seconds: str, longest: int) -> str:
    """A TRF's time control. Its words stay if they fit and are understood; cut short they could say something else."""
    if in_words and len(in_words) <= longest and read_pace(in_words):
        return in_words
    if clock := read_clock(in_words) or read_seconds(in_seconds):
        return clock.us_chess
    unread = in_words or (in_seconds and f"TRF: {in_seconds}")
    return unread if len(unread) <= longest else unread[: longest - 1] + "…"


def with_pace(text: str, pace: str) -> str:
    """Append the director's answer to a time control that was not understood."""
    return f"{text} ({pace})"


def _named_pace(text: str) -> str | None:
    """An answer by `with_pace`, or the one pace in words. In "90+30, tie-break blitz" a figure contradicts it."""
    typed = text.lower()
    for pace in PACES:
        if typed.endswith(with_pace("", pace)):
            return pace
    named = [pace for pace, words in _PACE_WORDS.items() if re.search(rf"\b(?:{words})\b", typed)]
    if len(named) != 1:
        return None
    largest = max(map(int, re.findall(r"(?<![\d.])\d{1,4}", _figures(text))), default=0)
    return named[0] if largest <= _MOST_MINUTES.get(named[0], largest) else None


def read_pace(time_control: str) -> str | None:
    """Return the pace by the figures, or else by name. An empty text is standard; None means: ask the director."""
    if not time_control.strip():
        return STANDARD
    if clock := read_clock(time_control):
        return clock.pace
    return _named_pace(time_control)


def pace_of(time_control: str) -> str:
    """Return the pace, or standard if it is unclear. No game is rated by this."""
    return read_pace(time_control) or STANDARD

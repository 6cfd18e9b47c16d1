"""The results that a board can have. Their codes appear in forms, changes and players' reports.

A code says everything: "1-0" is an outcome alone, "1-0:2-1" adds a score, "h-h:1-1-1" a drawn game too, and "1-0,h-h"
is two games. All are read from the side of whoever is named first.
"""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, Protocol

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from crosstable import MatchScore, Outcome, Refusal
from crosstable.numbers import as_points
from crosstable.outcomes import FORFEITS
from tournaments.models import Game

MOST_POINTS, MOST_DRAWN = 99_999, 9
_NUMBER = "(0|[1-9][0-9]{0,4})"
_SCORED = re.compile(f"(1-0|h-h|0-1):{_NUMBER}-{_NUMBER}(?:-([1-9]))?")
_HALVES = {Outcome.WIN: 2, Outcome.FORFEIT_WIN: 2, Outcome.DRAW: 1}


class Result(NamedTuple):
    """The result of a game or match, from the side of whoever is named first."""

    code: str
    first: Outcome
    second: Outcome
    written: str
    status: Game.Status = Game.Status.FINAL
    score: MatchScore | None = None
    games: tuple["Result", ...] = ()  # Where a round is two.
    game_points: tuple[Fraction, Fraction] | None = None  # Of a match between teams, so far. Not part of the code.

    @property
    def label(self) -> str:
        if self.games:
            return self.written or ", ".join(game.label or "…" for game in self.games)
        return _(self.written) if self.written else ""

    @property
    def in_full(self) -> str:
        """The label, followed by both games where a round has two."""
        if not (self.games and self.final):
            return self.label
        games = ", ".join(game.label for game in self.games)
        return f"{self.label} ({games})"

    @property
    def final(self) -> bool:
        return self.status == Game.Status.FINAL

    @property
    def level(self) -> bool:
        """Played, and neither side is ahead."""
        return self.first is self.second and self.first in (Outcome.DRAW, Outcome.LOSS)

    @property
    def begun(self) -> bool:
        return self.final or bool(self.games) or self.game_points is not None

    @property
    def mirrored(self) -> "Result":
        """The same result from the other side: 1–0 becomes 0–1."""
        if self.games:
            return of_two_games(*(game.mirrored for game in self.games))
        plain = result_of(self.status, self.second, self.first)
        if self.game_points:
            return with_game_points(plain, self.game_points[::-1])
        if self.score:
            return with_score(plain, MatchScore(self.score.lost, self.score.won, self.score.drawn))
        return plain

    def columns(self, side: int) -> dict[str, Any]:
        """Return the `Seat` fields that store this result for side 0 or 1."""
        own = self.mirrored if side else self
        return {
            "outcome": own.first,
            "score": own.score.won if own.score else None,
            "drawn": own.score.drawn if own.score else 0,
            "first_game": own.games[0].first if own.games else "",
            "second_game": own.games[1].first if own.games else "",
        }


OPEN = Result("open", Outcome.PENDING, Outcome.PENDING, "", Game.Status.OPEN)
POSTPONED = Result("postponed", Outcome.PENDING, Outcome.PENDING, gettext_noop("Postponed"), Game.Status.POSTPONED)
RESULTS = {
    result.code: result
    for result in (
        Result("1-0", Outcome.WIN, Outcome.LOSS, "1–0"),
        Result("h-h", Outcome.DRAW, Outcome.DRAW, "½–½"),
        Result("0-1", Outcome.LOSS, Outcome.WIN, "0–1"),
        Result("1f-0f", Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS, "1F–0F"),
        Result("0f-1f", Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN, "0F–1F"),
        Result("0f-0f", Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS, "0F–0F"),
        Result("h-0", Outcome.DRAW, Outcome.LOSS, "½–0"),
        Result("0-h", Outcome.LOSS, Outcome.DRAW, "0–½"),
        Result("0-0", Outcome.LOSS, Outcome.LOSS, "0–0"),
        POSTPONED,
        OPEN,
    )
}
_BY_OUTCOMES = {(str(result.status), str(result.first), str(result.second)): result for result in RESULTS.values()}


def result_of(status: str, first: str, second: str) -> Result:
    """Return the result, without a score, for a game's status and its two outcomes."""
    return _BY_OUTCOMES[status, first, second]


def with_score(plain: Result, score: MatchScore) -> Result:
    figures = [str(figure) for figure in (score if score.drawn else score[:2])]
    written = gettext_noop("Draw") if score == (0, 0, 1) else "–".join(figures)
    return plain._replace(code=f"{plain.code}:{'-'.join(figures)}", written=written, score=score)


def with_game_points(plain: Result, points: tuple[Fraction, Fraction]) -> Result:
    """Return a team match's result, written as its game points, such as "2½–1½"."""
    suffix = "F" if plain.first in FORFEITS else ""
    written = "–".join(as_points(each) + suffix for each in points)
    if not plain.final:
        written += "…"
    return plain._replace(written=written, game_points=points)


@cache
def of_two_games(one: Result, two: Result) -> Result:
    """Combine two games into the round's result, by the sums. Two identical forfeits are that forfeit."""
    if one is two and (one.first in FORFEITS or not one.final):
        return one
    if not one.final:
        raise Refusal(_("Enter the first game before the second."))
    code = f"{one.code},{two.code}"
    if not two.final:
        return two._replace(code=code, written="", games=(one, two))
    first = _HALVES.get(one.first, 0) + _HALVES.get(two.first, 0)
    second = _HALVES.get(one.second, 0) + _HALVES.get(two.second, 0)
    met = one.first not in FORFEITS or two.first not in FORFEITS
    if first > second:
        plain = RESULTS["1-0" if met else "1f-0f"]
    elif first < second:
        plain = RESULTS["0-1" if met else "0f-1f"]
    elif met:
        plain = RESULTS["h-h" if first else "0-0"]
    else:
        plain = RESULTS["0f-0f"]
    written = "–".join(as_points(Fraction(halves, 2)) for halves in (first, second))
    return plain._replace(code=code, written=written, games=(one, two))


class SeatFields(Protocol):
    """The fields that store a result, on a `Seat` or a `SeatRow`."""

    @property
    def outcome(self) -> str: ...
    @property
    def score(self) -> int | None: ...
    @property
    def drawn(self) -> int: ...
    @property
    def first_game(self) -> str: ...
    @property
    def second_game(self) -> str: ...


def stored_result(status: str, first: SeatFields, second: SeatFields) -> Result:
    """Return the result that a game's two seats store."""
    if first.first_game:
        one = result_of(Game.Status.FINAL, first.first_game, second.first_game)
        return of_two_games(one, result_of(status, first.second_game, second.second_game))
    plain = result_of(status, first.outcome, second.outcome)
    if first.score is None or second.score is None:
        return plain
    return with_score(plain, MatchScore(first.score, second.score, first.drawn))


def forfeit_by(absent: Collection[str], sides: tuple[str, str], so_far: Result = OPEN) -> Result:
    """Return the result when the `absent` forfeit. If the first of two games was played, it stands."""
    forfeit = RESULTS["-".join("0f" if entry in absent else "1f" for entry in sides)]
    if so_far.games and not so_far.final:
        return of_two_games(so_far.games[0], forfeit)
    return forfeit


def parse_result_code(code: str) -> Result:
    """Parse a result code, or raise `Refusal`."""
    if found := _SCORED.fullmatch(code):
        outcome, won, lost, drawn = found.groups()
        return with_score(RESULTS[outcome], MatchScore(int(won), int(lost), int(drawn or 0)))
    one, comma, two = code.partition(",")
    if one not in RESULTS or (comma and two not in RESULTS):
        raise Refusal(_("That is not a result that a board can have."))
    if comma:
        return of_two_games(RESULTS[one], RESULTS[two])
    return RESULTS[code]


def is_result_code(code: object) -> bool:
    """Whether this is a result code in its canonical form."""
    try:
        return isinstance(code, str) and parse_result_code(code).code == code
    except Refusal:
        return False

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
        """The label, with each of two games."""
        return (
            f"{self.label} ({', '.join(game.label for game in self.games)})"
            if self.games and self.final
            else self.label
        )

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
        """The same winner, with the sides changed round."""
        if self.games:
            return of_two_games(*(game.mirrored for game in self.games))
        plain = result_of(self.status, self.second, self.first)
        if self.game_points:
            return with_game_points(plain, self.game_points[::-1])
        return with_score(plain, MatchScore(self.score.lost, self.score.won, self.score.drawn)) if self.score else plain

    def columns(self, side: int) -> dict[str, Any]:
        """What that side's seat stores."""
        own = self.mirrored if side else self
        first_game, second_game = (game.first for game in own.games) if own.games else ("", "")
        score, drawn = (own.score.won, own.score.drawn) if own.score else (None, 0)
        return {
            "outcome": own.first,
            "score": score,
            "drawn": drawn,
            "first_game": first_game,
            "second_game": second_game,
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
    return _BY_OUTCOMES[status, first, second]


def with_score(plain: Result, score: MatchScore) -> Result:
    figures = [str(figure) for figure in (score if score.drawn else score[:2])]
    written = gettext_noop("Draw") if score == (0, 0, 1) else "–".join(figures)
    return plain._replace(code=f"{plain.code}:{'-'.join(figures)}", written=written, score=score)


def with_game_points(plain: Result, points: tuple[Fraction, Fraction]) -> Result:
    written = "–".join(as_points(each) + "F" * (plain.first in FORFEITS) for each in points)
    return plain._replace(written=written if plain.final else f"{written}…", game_points=points)


@cache
def of_two_games(one: Result, two: Result) -> Result:
    """Each side's outcome follows from the sums. Two forfeits alike are simply that forfeit."""
    if one is two and (one.first in FORFEITS or not one.final):
        return one
    if not one.final:
        raise Refusal(_("Enter the first game before the second."))
    code = f"{one.code},{two.code}"
    if not two.final:
        return two._replace(code=code, written="", games=(one, two))
    first = _HALVES.get(one.first, 0) + _HALVES.get(two.first, 0)
    second = _HALVES.get(one.second, 0) + _HALVES.get(two.second, 0)
    if one.first in FORFEITS and two.first in FORFEITS:  # They have not met.
        plain = RESULTS["1f-0f" if first > second else "0f-1f" if first < second else "0f-0f"]
    else:
        plain = RESULTS["1-0" if first > second else "0-1" if first < second else "h-h" if first else "0-0"]
    written = "–".join(as_points(Fraction(halves, 2)) for halves in (first, second))
    return plain._replace(code=code, written=written, games=(one, two))


class Stored(Protocol):
    """A seat, or a row of one."""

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


def stored_result(status: str, first: Stored, second: Stored) -> Result:
    if first.first_game:
        one = result_of(Game.Status.FINAL, first.first_game, second.first_game)
        return of_two_games(one, result_of(status, first.second_game, second.second_game))
    plain = result_of(status, first.outcome, second.outcome)
    if first.score is None or second.score is None:
        return plain
    return with_score(plain, MatchScore(first.score, second.score, first.drawn))


def forfeit_by(absent: Collection[str], sides: tuple[str, str], so_far: Result = OPEN) -> Result:
    """Where the first of two games is in, only the second is forfeited."""
    forfeit = RESULTS["-".join("0f" if entry in absent else "1f" for entry in sides)]
    return of_two_games(so_far.games[0], forfeit) if so_far.games and not so_far.final else forfeit


def result_named(code: str) -> Result:
    if found := _SCORED.fullmatch(code):
        return with_score(RESULTS[found[1]], MatchScore(*(int(figure or 0) for figure in found.groups()[1:])))
    one, comma, two = code.partition(",")
    if one not in RESULTS or (comma and two not in RESULTS):
        raise Refusal(_("That is not a result that a board can have."))
    return of_two_games(RESULTS[one], RESULTS[two]) if comma else RESULTS[code]


def is_code(code: object) -> bool:
    try:
        return isinstance(code, str) and result_named(code).code == code
    except Refusal:
        return False

"""What a section takes as a result: an outcome alone, two games, a score in games, or points scored."""

from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

import tiebreaks
from crosstable import MatchScore, Outcome, Refusal
from crosstable.outcomes import FORFEITS
from tournaments.models import Section
from tournaments.rules.results import MOST_DRAWN, MOST_POINTS, RESULTS, Result, with_score

_FORMATS = Section.ResultFormat
_TO_WIN = {_FORMATS.BEST_OF_1.value: 1, _FORMATS.BEST_OF_3.value: 2, _FORMATS.BEST_OF_5.value: 3}
_WIN, _DRAW, _LOSS = RESULTS["1-0"], RESULTS["h-h"], RESULTS["0-1"]
_USUAL = (_WIN, _DRAW, _LOSS)


class ResultFormat(NamedTuple):
    code: str = ""
    draws: bool = True

    @property
    def to_win(self) -> int:
        """The games that win a best-of, or 0."""
        return _TO_WIN.get(self.code, 0)

    @property
    def lower_wins(self) -> bool:
        return self.code == _FORMATS.POINTS_LOW

    @property
    def two_games(self) -> bool:
        return self.code == _FORMATS.TWO_GAMES

    @property
    def has_score(self) -> bool:
        return bool(self.code) and not self.two_games

    def scored(self, first: int, second: int, drawn: int = 0) -> Result:
        """Return the result that this score gives."""
        lead = second - first if self.lower_wins else first - second
        score = MatchScore(first, second, drawn)
        if lead > 0:
            return with_score(_WIN, score)
        if lead < 0:
            return with_score(_LOSS, score)
        return with_score(_DRAW, score)

    @property
    def quick(self) -> tuple[Result, ...]:
        """The results that are worth a button, from the first side's best to its worst."""
        return _quick(self)

    @property
    def others(self) -> list[Result]:
        """The rarer results that need no score, such as forfeits."""
        rare = [result for result in RESULTS.values() if result.final and result not in _USUAL]
        return [result for result in rare if self._allows_without_score(result)]

    @property
    def possible_scores(self) -> list[str]:
        """Those that a best-of can end with, such as "2-1". A third figure stands for any number of drawn games."""
        figures = range(self.to_win + 1) if self.to_win else ()
        scores = []
        for first, second, drawn in product(figures, figures, (0, 1)):
            result = self.scored(first, second, drawn)
            with suppress(Refusal):
                self.check(result)
                scores.append(result.code.partition(":")[2])
        return scores

    def unplayed(self, outcome: Outcome) -> MatchScore | None:
        """Return the score of a bye or a forfeit. In a best-of it is won to nil; otherwise it has none."""
        if not self.to_win:
            return None
        if outcome in (Outcome.ALLOCATED_BYE, Outcome.FULL_BYE, Outcome.FORFEIT_WIN):
            return MatchScore(self.to_win, 0)
        if outcome is Outcome.FORFEIT_LOSS:
            return MatchScore(0, self.to_win)
        return None

    def _allows_without_score(self, result: Result) -> bool:
        if not self.code or not result.final or result.first in FORFEITS:
            return True
        return self.has_score and result.code == "0-0"  # Both lose, as a penalty.

    def check(self, result: Result) -> None:
        """Raise `Refusal` if the result is not possible in this format."""
        if result.games:
            if not self.two_games:
                raise Refusal(_("A round is not two games in this section."))
        elif result.score:
            self._check_score(result, result.score)
        elif not self._allows_without_score(result):
            if self.two_games:
                raise Refusal(_("Enter both games."))
            raise Refusal(_("Enter the score, not only who won."))

    def _check_score(self, result: Result, score: MatchScore) -> None:
        if not self.has_score:
            raise Refusal(_("This section's results have no score."))
        if max(score.won, score.lost) > MOST_POINTS or score.drawn > MOST_DRAWN or min(score) < 0:
            raise Refusal(_("A score is a whole number from 0 to %(most)s.") % {"most": f"{MOST_POINTS:,}"})
        if result != self.scored(*score) or (score.drawn and not self.to_win):
            raise Refusal(_("The score %(score)s does not fit that result.") % {"score": result.label})
        games = 2 * self.to_win - 1
        too_many = max(score.won, score.lost) > self.to_win or score.won + score.lost > games
        if self.to_win and (too_many or not any(score)):
            message = _("A best of %(games)s cannot end %(score)s.")
            raise Refusal(message % {"games": games, "score": result.label})
        if result.first is Outcome.DRAW and not self.draws:
            raise Refusal(_("A match cannot end level in this section."))


PLAIN = ResultFormat()


@cache
def _quick(form: ResultFormat) -> tuple[Result, ...]:
    if not form.has_score:
        return _USUAL
    wins = [form.scored(form.to_win, lost) for lost in range(form.to_win)]
    draws = []
    if form.draws and form.to_win == 1:
        draws.append(form.scored(0, 0, drawn=1))
    elif form.draws and form.to_win == 2:
        draws.append(form.scored(1, 1))
    losses = [win.mirrored for win in reversed(wins)]
    return (*wins, *draws, *losses)


def format_of(section: Section, *, side_game: bool = False) -> ResultFormat:
    """Return the section's result format. A side game is always a single game."""
    return PLAIN if side_game else ResultFormat(section.result_format, section.draws)


def suited_tiebreaks(section: Section, code: str) -> dict[str, Any]:
    """Return the change of tie-breaks, if any, that goes with a change to the result format `code`.

    The card-game preset uses percentages of games won. Where points are scored, their difference works
    better.
    """
    form, presets = ResultFormat(code), tiebreaks.PRESETS
    if form.has_score and not form.to_win and section.tiebreaks == list(presets["card_game"].order):
        return {"tiebreaks": list(presets["racket"].order)}
    return {}

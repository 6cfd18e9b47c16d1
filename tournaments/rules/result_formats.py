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
_USUAL = tuple(RESULTS[code] for code in ("1-0", "h-h", "0-1"))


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
        lead = second - first if self.lower_wins else first - second
        return with_score(_USUAL[0 if lead > 0 else 2 if lead < 0 else 1], MatchScore(first, second, drawn))

    @property
    def quick(self) -> tuple[Result, ...]:
        """The results that are worth a button, from the first side's best to its worst."""
        return _quick(self)

    @property
    def others(self) -> list[Result]:
        """The rarer ones that need no score."""
        return [each for each in RESULTS.values() if each.final and each not in _USUAL and self._takes_bare(each)]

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
        """In a best-of, a bye or a forfeit is won to nil."""
        if self.to_win and outcome in (Outcome.ALLOCATED_BYE, Outcome.FULL_BYE, Outcome.FORFEIT_WIN):
            return MatchScore(self.to_win, 0)
        return MatchScore(0, self.to_win) if self.to_win and outcome is Outcome.FORFEIT_LOSS else None

    def _takes_bare(self, result: Result) -> bool:
        if not self.code or not result.final or result.first in FORFEITS:
            return True
        return self.has_score and result.code == "0-0"  # Both lose, as a penalty.

    def check(self, result: Result) -> None:
        if result.games:
            if not self.two_games:
                raise Refusal(_("A round is not two games in this section."))
        elif result.score:
            self._check_score(result, result.score)
        elif not self._takes_bare(result):
            raise Refusal(_("Enter both games.") if self.two_games else _("Enter the score, not only who won."))

    def _check_score(self, result: Result, score: MatchScore) -> None:
        if not self.has_score:
            raise Refusal(_("This section's results have no score."))
        if max(score.won, score.lost) > MOST_POINTS or score.drawn > MOST_DRAWN or min(score) < 0:
            raise Refusal(_("A score is a whole number from 0 to %(most)s.") % {"most": f"{MOST_POINTS:,}"})
        if result != self.scored(*score) or (score.drawn and not self.to_win):
            raise Refusal(_("The score %(score)s does not fit that result.") % {"score": result.label})
        games = 2 * self.to_win - 1
        if self.to_win and (max(score[:2]) > self.to_win or score.won + score.lost > games or not any(score)):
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
    level = {1: [form.scored(0, 0, 1)], 2: [form.scored(1, 1)]}.get(form.to_win, []) if form.draws else []
    return (*wins, *level, *(win.mirrored for win in reversed(wins)))


def format_of(section: Section, *, side_game: bool = False) -> ResultFormat:
    """A side game is always a single game."""
    return PLAIN if side_game else ResultFormat(section.result_format, section.draws)


def suited_tiebreaks(section: Section, code: str) -> dict[str, Any]:
    """Card games' percentages are of games won, so points scored are better told apart by their difference."""
    form, presets = ResultFormat(code), tiebreaks.PRESETS
    if form.has_score and not form.to_win and section.tiebreaks == list(presets["card_game"].order):
        return {"tiebreaks": list(presets["racket"].order)}
    return {}

"""The common tie-breaks of one player, from nothing but their opponents' scores."""

from collections.abc import Sequence
from fractions import Fraction

from crosstable import Cell, Crosstable, Outcome, Player, Refusal, Scoring, TooLarge
from crosstable.i18n import gettext as _
from crosstable.table import MAX_ROUNDS
from tiebreaks.codes import TieBreak
from tiebreaks.lines import Working
from tiebreaks.standings import rank


def calculate(opponents: Sequence[tuple[Fraction | float, Fraction | float]]) -> list[tuple[TieBreak, Working]]:
    """Buchholz, Cut-1, Median and Sonneborn-Berger, given each opponent's score and the points scored against them.

    The opponents are numbered from 1 in the lines.
    """
    if len(opponents) > MAX_ROUNDS:
        raise TooLarge(_("The calculator takes at most %(limit)s opponents.") % {"limit": MAX_ROUNDS})
    if any(min(pair) < 0 for pair in opponents):
        raise Refusal(_("A score or a result cannot be negative."))
    # By way of text, so that a float such as 0.1 is the decimal that was typed.
    games = [(Fraction(str(score)), Fraction(str(points))) for score, points in opponents]
    rounds = len(games)
    win = max([Fraction(1), *(points for _score, points in games)])
    cells = tuple(
        Cell(Outcome.WIN if points == win else Outcome.DRAW if points else Outcome.LOSS, number, points=points)
        for number, (_score, points) in enumerate(games, 1)
    )
    # An opponent's score is put in their last round, where no rule on unplayed rounds alters it.
    idle = (Cell(Outcome.FULL_BYE, points=Fraction(0)),) * (rounds - 1)
    others = [
        Player(number=number, cells=(*idle, Cell(Outcome.FULL_BYE, points=score)))
        for number, (score, _points) in enumerate(games, 1)
    ]
    player = Player(number=rounds + 1, cells=cells)
    table = Crosstable(players=(*others, player), rounds=rounds, rounds_paired=rounds, scoring=Scoring(win=win))
    standings = rank(table, ("BH", "BH/C1", "BH/M1", "SB"))
    return [(column, standings.working(player.number, index)) for index, column in enumerate(standings.columns)]

"""The score columns of each kind of section: plain points, teams, a system's own score, and victory points.

A table asks `score_columns(snapshot)` for them, and need not know which kind it is built for.
"""

from collections.abc import Mapping
from fractions import Fraction

from django.utils.translation import gettext as _

import tiebreaks
from crosstable.team_rules import Score
from crosstable.teams import scored_by
from tiebreaks import TieBreak
from tournaments.domain import system_scores
from tournaments.domain.standings import shown_scores
from tournaments.rules.bridge import victory_points_label
from tournaments.snapshot import Board, Snapshot
from tournaments.tables.building import ColumnSpec
from tournaments.tables.players import points_column, result_column
from tournaments.tables.round_cells import RoundCells, TeamRoundCells, VictoryPointRoundCells
from tournaments.tables.table import EMPTY, Cell, Column, ColumnKind, LegendEntry, column, points, text


def tiebreak_column(tiebreak: TieBreak) -> Column:
    return Column(tiebreak.code, tiebreak.name, tiebreak.short, ColumnKind.TIEBREAK)


def plain_ranking_column(tiebreak: TieBreak) -> Column:
    """The score is keyed "points", and each tie-break by its code."""
    return points_column() if tiebreak.is_points else tiebreak_column(tiebreak)


def tiebreak_legend(tiebreak: TieBreak) -> LegendEntry:
    return LegendEntry(tiebreak.short, tiebreak.name, tiebreak.sentence)


class ScoreColumns:
    """For individual players who score plain points. The other kinds override what differs."""

    chart_cells = RoundCells  # Writes the rounds of the crosstable and the wall chart.
    card_cells = RoundCells  # And those of the pairing cards and the rating report.
    grid_has_byes_and_tiebreak = True  # In a round robin's crosstable.

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    def points_column(self) -> Column:
        return points_column()

    # The pairings.

    def score_before(self, round_number: int) -> ColumnSpec[str]:
        """Return the column with each entry's score before that round."""
        scores = shown_scores(self.snapshot, round_number - 1) if round_number > 1 else {}
        return self._points_spec(scores).optional()

    def side_name_column(self, side: str, heading: str) -> Column:
        """`side` is "white" or "black"."""
        return column(side, heading, ColumnKind.NAME)

    def side_score_heading(self) -> str:
        """Return the heading of a score, to which the side's name is added."""
        return _("Points")

    def result_column(self) -> Column:
        return result_column()

    def after_result(self) -> list[ColumnSpec[Board]]:
        """Return the columns, last in the row, that say what a result is worth."""
        return []

    def pairings_legend(self) -> list[LegendEntry]:
        return []

    # The standings.

    def ranking_column(self, tiebreak: TieBreak) -> Column:
        """Return the column for one of the figures that players are ranked by."""
        return self.points_column() if tiebreak.is_points else tiebreak_column(tiebreak)

    def standings_legend(self, ranking: tuple[TieBreak, ...]) -> list[LegendEntry]:
        return [tiebreak_legend(tiebreak) for tiebreak in ranking if not tiebreak.is_points]

    # The crosstable and the wall chart.

    def chart_totals(self, after: int, scores: Mapping[str, Fraction]) -> list[ColumnSpec[str]]:
        """Return the columns that follow the rounds, given each entry's points."""
        return [self._points_spec(scores)]

    def chart_legend(self, after: int) -> list[LegendEntry]:
        return []

    def second_score(self, after: int) -> list[ColumnSpec[str]]:
        """Return any column that only the crosstable has after the totals."""
        return []

    def second_score_legend(self) -> list[LegendEntry]:
        return []

    def grid_legend(self) -> LegendEntry:
        return LegendEntry("1 2 3", _("The score against the player of that number, game by game"))

    # The pairing cards.

    def pairing_score_column(self) -> Column:
        """Return the column for the score that the next round is paired by."""
        return points_column()

    def _points_spec(self, scores: Mapping[str, Fraction]) -> ColumnSpec[str]:
        return ColumnSpec(self.points_column(), lambda entry: points(scores.get(entry)))


def _team_score(score: Score) -> TieBreak:
    return tiebreaks.parse(f"{score}TS", teams=True)


class TeamScoreColumns(ScoreColumns):
    """For teams, whose "points" are match points or game points. The crosstable has the other score as well."""

    chart_cells = TeamRoundCells
    card_cells = TeamRoundCells
    grid_has_byes_and_tiebreak = False

    def __init__(self, snapshot: Snapshot, primary: Score) -> None:
        super().__init__(snapshot)
        self.other_score = primary.other
        self.primary = _team_score(primary)
        self.secondary = _team_score(primary.other)

    def points_column(self) -> Column:
        return Column("points", self.primary.name, self.primary.short, ColumnKind.POINTS)

    def side_name_column(self, side: str, heading: str) -> Column:
        return column(side, heading, ColumnKind.NAME, _("Team") if side == "white" else _("Opponent"))

    def standings_legend(self, ranking: tuple[TieBreak, ...]) -> list[LegendEntry]:
        legend = [tiebreak_legend(self.primary), *super().standings_legend(ranking)]
        return list(dict.fromkeys(legend))

    def second_score(self, after: int) -> list[ColumnSpec[str]]:
        """It is counted as the standings count it, so without the matches of a team that left a league early."""
        snapshot = self.snapshot
        ranked = snapshot.rank(after, [self.secondary.code], snapshot.section.edition)
        all_matches = scored_by(snapshot.after(after), self.other_score)

        def cell(entry: str) -> Cell:
            number = snapshot.numbers[entry]
            if row := ranked.row(number):
                return points(Fraction(row.values[0] or 0)) if after else EMPTY
            if snapshot.structure.has_schedule:
                return EMPTY
            return points(all_matches.score(all_matches.by_number[number]))

        return [ColumnSpec(Column("secondary", self.secondary.name, self.secondary.short, ColumnKind.NUMBER), cell)]

    def second_score_legend(self) -> list[LegendEntry]:
        return [tiebreak_legend(self.primary), tiebreak_legend(self.secondary)]

    def grid_legend(self) -> LegendEntry:
        return LegendEntry("1 2 3", _("The game points against the team of that number"))


class OwnScoreColumns(ScoreColumns):
    """For a system that pairs and ranks by a score of its own, as Keizer and McMahon do."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self.code = snapshot.system.figures[0]
        self.heading, self.short = system_scores.score_headings(snapshot)

    def _own_score_spec(self, key: str, after: int) -> ColumnSpec[str]:
        scores = system_scores.scores_beside_names(self.snapshot, after)

        def cell(entry: str) -> Cell:
            return Cell(scores[entry].text, scores[entry].score) if entry in scores else EMPTY

        return ColumnSpec(Column(key, self.heading, self.short, ColumnKind.POINTS), cell)

    def score_before(self, round_number: int) -> ColumnSpec[str]:
        """It takes the place of the points, and is there from round 1."""
        return self._own_score_spec("points", round_number - 1)

    def side_score_heading(self) -> str:
        return self.heading

    def pairings_legend(self) -> list[LegendEntry]:
        return [LegendEntry(self.short, _("%(figures)s before this round") % {"figures": self.heading})]

    def ranking_column(self, tiebreak: TieBreak) -> Column:
        if tiebreak.code == self.code:
            return Column(tiebreak.code, tiebreak.name, tiebreak.short, ColumnKind.POINTS)
        return super().ranking_column(tiebreak)

    def chart_totals(self, after: int, scores: Mapping[str, Fraction]) -> list[ColumnSpec[str]]:
        if not after:
            return [self._points_spec(scores)]
        return [self._points_spec(scores), self._own_score_spec("figure", after)]

    def chart_legend(self, after: int) -> list[LegendEntry]:
        return [LegendEntry(self.short, self.heading)] if after else []

    def pairing_score_column(self) -> Column:
        score = tiebreaks.parse(self.code)
        return Column("points", score.name, score.short, ColumnKind.POINTS)


class VictoryPointColumns(OwnScoreColumns):
    """For bridge, where a result is in IMPs and is worth victory points."""

    chart_cells = VictoryPointRoundCells

    def result_column(self) -> Column:
        return column("result", _("IMPs"), ColumnKind.RESULT)

    def after_result(self) -> list[ColumnSpec[Board]]:
        won = column("victory_points", _("Victory points won"), ColumnKind.LABEL, _("VP won"))

        def cell(board: Board) -> Cell:
            return text(victory_points_label(self.snapshot.section, board.result))

        return [ColumnSpec(won, cell).optional()]

    def chart_totals(self, after: int, scores: Mapping[str, Fraction]) -> list[ColumnSpec[str]]:
        """The points are the victory points, so they need no second column."""
        if not after:
            return [self._points_spec(scores)]
        return [self._own_score_spec("figure", after)]


def score_columns(snapshot: Snapshot) -> ScoreColumns:
    if snapshot.teams:
        return TeamScoreColumns(snapshot, snapshot.teams.rules.primary)
    if snapshot.system.counts_imps:
        return VictoryPointColumns(snapshot)
    if snapshot.system.figures:
        return OwnScoreColumns(snapshot)
    return ScoreColumns(snapshot)

"""A table of a team event, in which "points" are match points or game points and the other score stands beside them."""

from dataclasses import replace
from fractions import Fraction

from django.utils.translation import gettext as _

import tiebreaks
from crosstable import Cell, Crosstable
from crosstable.team_rules import Score
from crosstable.teams import game_points, scored_by
from tournaments.snapshot import Snapshot
from tournaments.tables.table import Column, ColumnKind, LegendEntry, Table, points

_OF_TEAMS = ("pairings", "pairings-by-name", "standings", "crosstable", "wall-chart")


def score_named(score: Score) -> tiebreaks.TieBreak:
    return tiebreaks.parse(f"{score}TS", teams=True)


def scored_in(table: Crosstable, cell: Cell) -> Fraction:
    """The figure that stands for a round in a crosstable. For a match between teams, that is its game points."""
    return game_points(table.teams, cell) if table.teams else table.points(cell)


def in_team_terms(snapshot: Snapshot, table: Table) -> Table:
    if snapshot.teams is None or table.key not in _OF_TEAMS:
        return table
    first, second = (score_named(score) for score in (snapshot.teams.rules.primary, snapshot.teams.rules.primary.other))

    shorts = {"white": _("Team"), "black": _("Opponent"), "white_points": first.short, "black_points": first.short}

    def renamed(column: Column) -> Column:
        if column.key == "points":
            return column._replace(heading=first.name, short=first.short)
        return column._replace(short=shorts.get(column.key, column.short))

    table = replace(table, columns=tuple(map(renamed, table.columns)))
    scores = [first] if table.key == "standings" and table.round_number else []
    if table.key == "crosstable":
        table, scores = (
            _with_other_score(snapshot, table.without("byes", "SB"), snapshot.teams.rules.primary.other),
            [first, second],
        )
    terms = (*(LegendEntry(each.short, each.name, each.sentence) for each in scores), *table.legend)
    return replace(table, legend=tuple(dict.fromkeys(terms)))


def _with_other_score(snapshot: Snapshot, table: Table, score: Score) -> Table:
    """Counted as the standings count it, so without the matches of a team that left a league early."""
    after, named = table.round_number or 0, score_named(score)
    ranked = snapshot.rank(after, [named.code], snapshot.section.edition)
    whole = scored_by(snapshot.after(after), score)

    def total(entry: str) -> Fraction | None:
        row = ranked.row(snapshot.numbers[entry])
        if row is None:
            return None if snapshot.structure.has_schedule else whole.score(whole.by_number[snapshot.numbers[entry]])
        return Fraction(row.values[0] or 0) if after else None

    at = [column.key for column in table.columns].index("points") + 1
    rows = (row._replace(cells=(*row.cells[:at], points(total(row.entries[0])), *row.cells[at:])) for row in table.rows)
    other = Column("secondary", named.name, named.short, ColumnKind.NUMBER)
    return replace(table, columns=(*table.columns[:at], other, *table.columns[at:]), rows=tuple(rows))

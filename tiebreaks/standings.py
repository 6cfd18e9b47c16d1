"""Ranking (C.07, 4): each tie-break in turn splits every group that is still level."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from crosstable import Crosstable, TooLarge
from crosstable.i18n import gettext as _
from crosstable.numbers import as_decimal
from crosstable.two_games import by_game
from tiebreaks.codes import TieBreak, parse
from tiebreaks.definition import values_for_all
from tiebreaks.event import ScoredEvent, in_score
from tiebreaks.lines import Working
from tiebreaks.round_robin import left_early, without
from tiebreaks.terms import SHARE, Number, RankingContext
from tiebreaks.working import work_out

MAX_ORDER = 100


class Row(NamedTuple):
    rank: int
    number: int
    values: tuple[Fraction | int | None, ...]
    reached: int | None = None  # In a play-off: 1 for its winner, 4 for a losing semi-finalist.


class Separation(NamedTuple):
    """What put one of two neighbours ahead. Without a column, nothing did and they share the place."""

    ahead: int
    behind: int
    column: int | None
    ahead_value: Fraction | int | None
    behind_value: Fraction | int | None


class Standings:
    """The ranked rows, and the working behind each figure. Made by `rank`."""

    def __init__(
        self, event: ScoredEvent, columns: tuple[TieBreak, ...], rows: tuple[Row, ...], annulled: frozenset[int]
    ) -> None:
        self._event = event
        self.columns = columns
        self.rows = rows
        self.annulled = annulled
        self.withheld: frozenset[tuple[int, int]] = frozenset()  # Each a player's number and a column.

    @cached_property
    def _positions(self) -> dict[int, int]:
        return {row.number: index for index, row in enumerate(self.rows)}

    def row(self, number: int) -> Row | None:
        return self.rows[self._positions[number]] if number in self._positions else None

    def after_play_off(self, reached: Mapping[int, int]) -> "Standings":
        """Return standings with the play-off's players first, by how far they got. No figure changes."""

        def merit(row: Row) -> tuple[bool, int, int]:
            return row.number not in reached, reached.get(row.number, 0), row.rank

        rows: list[Row] = []
        for _merit, level in groupby(sorted(self.rows, key=merit), key=merit):
            rows += [row._replace(rank=len(rows) + 1, reached=reached.get(row.number)) for row in level]
        return Standings(self._event, self.columns, tuple(rows), self.annulled)

    def withholding(self, rows: Sequence[Row], withheld: frozenset[tuple[int, int]]) -> "Standings":
        """These rows in this order, with None in place of each figure that is withheld."""

        def blanked(row: Row) -> Row:
            values = (None if (row.number, column) in withheld else value for column, value in enumerate(row.values))
            return row._replace(values=tuple(values))

        standings = Standings(self._event, self.columns, tuple(map(blanked, rows) if withheld else rows), self.annulled)
        standings.withheld = withheld
        return standings

    def working(self, number: int, column: int) -> Working:
        """How a ranked player's figure in that column comes about."""
        tiebreak, earlier = self.columns[column], self.rows[self._positions[number]].values[:column]
        tied: frozenset[int] = frozenset()
        if tiebreak.definition.within_group:
            tied = frozenset(row.number for row in self.rows if row.values[:column] == earlier)
        event = _event_for(self._event, tiebreak)
        return work_out(tiebreak.definition, RankingContext(event, tiebreak.modifiers, tied), event.records[number])

    def separation(self, number: int) -> Separation | None:
        """Compare the player with the next row if that is level on the first column, or else with the previous."""
        index = self._positions.get(number)
        if index is None or not self.columns:
            return None
        for upper in (index, index - 1):
            if 0 <= upper < len(self.rows) - 1 and self.rows[upper].values[0] == self.rows[upper + 1].values[0]:
                ahead, behind = self.rows[upper : upper + 2]
                for column, (better, worse) in enumerate(zip(ahead.values, behind.values, strict=True)):
                    if better != worse:
                        return Separation(ahead.number, behind.number, column, better, worse)
                return Separation(ahead.number, behind.number, None, None, None)
        return None

    def describe(self, separation: Separation, ahead_name: str, behind_name: str, *, about: int) -> str:
        """The separation in words, as seen by the player numbered `about`."""
        leads = about == separation.ahead
        other = behind_name if leads else ahead_name
        if separation.column is None:
            return _("Shares the place with %(other)s") % {"other": other}
        tiebreak = self.columns[separation.column]
        figures = _told_apart(tiebreak, separation.ahead_value, separation.behind_value)
        own, theirs = figures if leads else figures[::-1]
        details = {"other": other, "tiebreak": tiebreak.name, "own": own, "theirs": theirs}
        return _wording(tiebreak, all(figures))[0 if leads else 1] % details


def _wording(tiebreak: TieBreak, both_have_values: bool) -> tuple[str, str]:
    if tiebreak.definition.ahead_and_behind:
        ahead, behind = tiebreak.definition.ahead_and_behind
        return _(ahead), _(behind)
    if tiebreak.definition.places:
        return _("Ahead of %(other)s on %(tiebreak)s"), _("Behind %(other)s on %(tiebreak)s")
    if both_have_values:
        return (
            _("Ahead of %(other)s on %(tiebreak)s, %(own)s to %(theirs)s"),
            _("Behind %(other)s on %(tiebreak)s, %(own)s to %(theirs)s"),
        )
    return (
        _("Ahead of %(other)s on %(tiebreak)s, %(own)s to no value"),
        _("Behind %(other)s on %(tiebreak)s, no value to %(theirs)s"),
    )


def _told_apart(tiebreak: TieBreak, first: Number | None, second: Number | None) -> tuple[str, str]:
    """Both figures, with more decimals where the usual ones would make them look equal."""
    shown = tiebreak.format(first), tiebreak.format(second)
    factor, sign = (100, "%") if tiebreak.definition.unit is SHARE else (1, "")
    for places in range(2, 12):
        if shown[0] != shown[1] or first is None or second is None:
            break
        shown = as_decimal(factor * first, places) + sign, as_decimal(factor * second, places) + sign
    return shown


def parse_order(order: Sequence[str], teams: bool) -> tuple[TieBreak, ...]:
    if len(order) > MAX_ORDER:
        raise TooLarge(_("A ranking order can have at most %(limit)s tie-breaks.") % {"limit": MAX_ORDER})
    return tuple(parse(code, teams=teams) for code in order)


def rank(
    table: Crosstable,
    order: Sequence[str],
    *,
    edition: int = 2026,
    unranked: Collection[int] = (),
    hand_order: Mapping[int, int] = {},
    lots: Mapping[int, int] = {},
    reached: Mapping[int, int] = {},
    withdrawn: Collection[int] = (),
) -> Standings:
    """Rank the players by `order`, which is the whole list of codes and normally starts with "PTS".

    `unranked` players count as opponents but get no row. `hand_order` and `lots` feed OTHER_HAND and OTHER_LOTS,
    and `reached` feeds OTHER_STAGE.
    `withdrawn` matters only in a round robin, which drops those who left early along with the results against them.
    """
    columns = parse_order(order, teams=bool(table.teams))
    annulled = left_early(table, set(withdrawn))
    event = ScoredEvent(by_game(without(table, annulled)), edition, hand_order, lots, reached)
    numbers = sorted(event.records.keys() - set(unranked))
    groups = [numbers] if numbers else []
    shown = []
    for column in columns:
        scored = _event_for(event, column)
        values = _values(scored, column, groups)
        groups = [part for group in groups for part in _split(group, values, column.lower_is_better)]
        exact = {raw: column.definition.unit.exact(scored, raw) for raw in set(values.values()) if raw is not None}
        shown.append({number: None if raw is None else exact[raw] for number, raw in values.items()})
    rows: list[Row] = []
    for group in groups:
        place = len(rows) + 1
        rows += [Row(place, number, tuple([values[number] for values in shown])) for number in group]
    return Standings(event, columns, tuple(rows), annulled)


def _event_for(event: ScoredEvent, column: TieBreak) -> ScoredEvent:
    """Return the event in the score that the tie-break uses, which for teams may be the secondary one."""
    rules, own = event.table.teams, column.definition.score
    score = own(rules.primary) if rules and own else column.modifiers.score
    return in_score(event, score) if score else event


def _values(event: ScoredEvent, column: TieBreak, groups: list[list[int]]) -> dict[int, Number | None]:
    if not column.definition.within_group:
        return values_for_all(event, column.definition, column.modifiers)
    values: dict[int, Number | None] = {}
    for group in groups:
        values |= column.definition.values(RankingContext(event, column.modifiers, frozenset(group)), group)
    return values


def _split(group: list[int], values: Mapping[int, Number | None], lower_is_better: bool) -> list[list[int]]:
    """Split a tied group by value, best first. An undefined value ranks below every number."""
    if len(group) == 1:
        return [group]
    levels: dict[Number | None, list[int]] = {}
    for number in group:
        levels.setdefault(values[number], []).append(number)
    defined = sorted((value for value in levels if value is not None), reverse=not lower_is_better)
    return [levels[value] for value in (*defined, None) if value in levels]

"""A season as two tables: the totals, and what each section gave."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable.numbers import as_points
from tournaments.domain.club.games import PACES, SLOW, GameSource
from tournaments.domain.club.rating import pace_name
from tournaments.domain.club.season import Reckoning, SeasonCategory, Tally
from tournaments.models import Season
from tournaments.tables.club.ratings import change_cell, day_cell, lead_columns, name_cell, places
from tournaments.tables.table import (
    EMPTY,
    Cell,
    Column,
    ColumnKind,
    LegendEntry,
    Row,
    Table,
    column,
    number,
    points,
    text,
)


def season_rules(season: Season) -> list[str]:
    rules = [_("A section gives the points scored in it.")]
    if season.method == Season.Method.PLACE:
        scale = ", ".join(as_points(Fraction(each)) for each in season.place_points)
        rules = [_("A section gives points by place: %(scale)s. Shared places share them.") % {"scale": scale}]
    if season.best:
        best = ngettext("Each player's best section counts.", "Each player's best %(count)s count.", season.best)
        rules.append(best % {"count": season.best})
    if attendance := Fraction(season.attendance_points):
        rules.append(_("Each attendance adds %(points)s.") % {"points": as_points(attendance)})
    return rules


def _table(
    reckoning: Reckoning,
    category: SeasonCategory | None,
    columns: Iterable[Column],
    cells: Callable[[Tally], Iterable[Cell]],
    legend: Iterable[LegendEntry] = (),
) -> Table:
    """Place, name and points, and then these columns."""
    ledger, season = reckoning.ledger, reckoning.season

    def row(place: int, tally: Tally) -> Row:
        name = name_cell(ledger, tally.member)
        total = points(tally.points)._replace(working=0 if name.entry else None)
        return Row((number(place), name, total, *cells(tally)), (name.entry or "",))

    tallies, notes = reckoning.tallies, [" ".join(season_rules(season))]
    if category:  # It would tell a masked member's rating, age or sex.
        named = [tally for tally in tallies if not ledger.hides(tally.member)]
        if len(named) < len(tallies):
            notes.append(_("Players whose names are withheld are in no category here."))
        tallies = list(filter(category.admits, named))
    count = len(reckoning.sittings)
    last = max((sittings[-1].day for sittings in reckoning.sittings.values()), default=None)
    status = ngettext("%(count)s section, up to %(day)s", "%(count)s sections, up to %(day)s", count)
    return Table(
        key="season",
        title=f"{season.name} · {category.name}" if category else season.name,
        status=status % {"count": count, "day": day_cell(last).text} if last else "",
        columns=(*lead_columns(), column("points", _("Points"), ColumnKind.POINTS), *columns),
        rows=tuple(map(row, places(tally.points for tally in tallies), tallies)),
        notes=tuple(notes),
        legend=tuple(legend),
    )


def season_table(reckoning: Reckoning, category: SeasonCategory | None = None) -> Table:
    ledger = reckoning.ledger
    rated = {source.pace for source in reckoning.sittings if ledger.club.public_members or not ledger.is_public}
    paces = [pace for pace in PACES if pace in rated]
    changes = {pace: _("Slow rating change") if pace == SLOW else _("Fast rating change") for pace in paces}
    columns = (
        column("played", _("Played"), ColumnKind.NUMBER),
        column("wins", _("Wins"), ColumnKind.NUMBER),
        column("draws", _("Draws"), ColumnKind.NUMBER),
        column("losses", _("Losses"), ColumnKind.NUMBER),
        column("absences", _("Absences"), ColumnKind.NUMBER, _("Absent")),
        *(
            column(f"{pace}_change", heading, ColumnKind.NUMBER, f"± {pace_name(pace) if paces[1:] else _('Rating')}")
            for pace, heading in changes.items()
        ),
    )

    def cells(tally: Tally) -> list[Cell]:
        counts = (tally.results.total(), *(tally.results[score] for score in (100, 50, 0)), tally.absences)
        return [*map(number, counts), *(change_cell(tally.rating_change.get(pace)) for pace in paces)]

    return _table(reckoning, category, columns, cells)


def sections_table(reckoning: Reckoning, category: SeasonCategory | None = None) -> Table:
    """The working of every total. A result that does not count is in brackets."""
    numbered = list(enumerate(reckoning.sittings, 1))
    columns = [column(f"section_{n}", f"{n}. {source.title}", ColumnKind.GAME, str(n)) for n, source in numbered]
    if reckoning.each_visit:
        columns.append(column("attendance", _("Points for attending"), ColumnKind.NUMBER, _("Attending")))

    @cache
    def cell(value: Fraction, counted: bool) -> Cell:
        return points(value) if counted else text(f"[{as_points(value)}]")

    def cells(tally: Tally) -> list[Cell]:
        own = {line.source: cell(line.points, line.counted) for line in tally.lines}
        attending = [points(reckoning.for_attending(tally))] if reckoning.each_visit else []
        return [*(own.get(source, EMPTY) for source in reckoning.sittings), *attending]

    def term(count: int, source: GameSource) -> LegendEntry:
        day, weight = reckoning.sittings[source][0].day, reckoning.weight(source)
        return LegendEntry(
            str(count), source.title, day_cell(day).text + (f" · × {as_points(weight)}" if weight != 1 else "")
        )

    dropped = [LegendEntry("[ ]", _("Not among their best, so not counted"))] if reckoning.season.best else []
    return _table(reckoning, category, columns, cells, [*(term(*each) for each in numbered), *dropped])

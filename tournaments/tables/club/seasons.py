"""A season as two tables: the totals, and what each section gave."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable.numbers import as_points
from tournaments.domain.club.games import PACES, SLOW, GameSource
from tournaments.domain.club.rating import pace_name
from tournaments.domain.club.season import SeasonCategory, SeasonStandings, SeasonTotal
from tournaments.models import Season
from tournaments.tables.building import ColumnSpec, tabulate
from tournaments.tables.club.ratings import change_cell, name_cell, place_column, shared_places
from tournaments.tables.players import name_column
from tournaments.tables.table import (
    EMPTY,
    Cell,
    ColumnKind,
    LegendEntry,
    Row,
    Table,
    column,
    day_cell,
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


def _status(reckoning: SeasonStandings) -> str:
    if not reckoning.periods:
        return ""
    count = len(reckoning.periods)
    last_day = max(periods[-1].day for periods in reckoning.periods.values())
    wording = ngettext("%(count)s section, up to %(day)s", "%(count)s sections, up to %(day)s", count)
    return wording % {"count": count, "day": day_cell(last_day).text}


def _table(
    reckoning: SeasonStandings,
    category: SeasonCategory | None,
    more_specs: Iterable[ColumnSpec[SeasonTotal]],
    legend: Iterable[LegendEntry] = (),
) -> Table:
    """Return a table of place, name and points, and then these columns."""
    ledger, season = reckoning.ledger, reckoning.season
    totals = reckoning.totals
    notes = [" ".join(season_rules(season))]
    if category:  # It would tell a masked member's rating, age or sex.
        named = [tally for tally in totals if not ledger.hides(tally.member)]
        if len(named) < len(totals):
            notes.append(_("Players whose names are withheld are in no category here."))
        totals = [tally for tally in named if category.admits(tally)]
    members = [tally.member for tally in totals]
    places = dict(zip(members, shared_places(tally.points for tally in totals), strict=True))

    def total(tally: SeasonTotal) -> Cell:
        cell = points(tally.points)
        return cell if ledger.hides(tally.member) else cell._replace(working=0)

    def row(tally: SeasonTotal, cells: tuple[Cell, ...]) -> Row:
        member = "" if ledger.hides(tally.member) else tally.member
        return Row(cells, (member,))

    specs: list[ColumnSpec[SeasonTotal]] = [
        ColumnSpec(place_column(), lambda tally: number(places[tally.member])),
        ColumnSpec(name_column(), lambda tally: name_cell(ledger, tally.member)),
        ColumnSpec(column("points", _("Points"), ColumnKind.POINTS), total),
        *more_specs,
    ]
    columns, rows = tabulate(totals, specs, row)
    return Table(
        key="season",
        title=f"{season.name} · {category.name}" if category else season.name,
        status=_status(reckoning),
        columns=columns,
        rows=rows,
        notes=tuple(notes),
        legend=tuple(legend),
    )


def _count_spec(
    key: str, heading: str, count: Callable[[SeasonTotal], int], short: str | None = None
) -> ColumnSpec[SeasonTotal]:
    return ColumnSpec(column(key, heading, ColumnKind.NUMBER, short), lambda tally: number(count(tally)))


def _rating_change_spec(pace: str, *, only_pace: bool) -> ColumnSpec[SeasonTotal]:
    heading = _("Slow rating change") if pace == SLOW else _("Fast rating change")
    of_what = _("Rating") if only_pace else pace_name(pace)
    change = column(f"{pace}_change", heading, ColumnKind.NUMBER, f"± {of_what}")
    return ColumnSpec(change, lambda tally: change_cell(tally.rating_change.get(pace)))


def season_table(reckoning: SeasonStandings, category: SeasonCategory | None = None) -> Table:
    """Everyone's total, with their results and rating changes."""
    specs = [
        _count_spec("played", _("Played"), lambda tally: tally.results.total()),
        _count_spec("wins", _("Wins"), lambda tally: tally.results[100]),
        _count_spec("draws", _("Draws"), lambda tally: tally.results[50]),
        _count_spec("losses", _("Losses"), lambda tally: tally.results[0]),
        _count_spec("absences", _("Absences"), lambda tally: tally.absences, _("Absent")),
    ]
    ledger = reckoning.ledger
    if ledger.club.public_members or not ledger.is_public:
        rated = {source.pace for source in reckoning.periods}
        paces = [pace for pace in PACES if pace in rated]
        specs += [_rating_change_spec(pace, only_pace=len(paces) == 1) for pace in paces]
    return _table(reckoning, category, specs)


def sections_table(reckoning: SeasonStandings, category: SeasonCategory | None = None) -> Table:
    """What each section gave to each total. A result that does not count is in brackets."""

    @cache
    def points_cell(value: Fraction, counted: bool) -> Cell:
        return points(value) if counted else text(f"[{as_points(value)}]")

    cells = {}
    for tally in reckoning.totals:
        cells[tally.member] = {line.source: points_cell(line.points, line.counted) for line in tally.lines}

    def section_spec(position: int, source: GameSource) -> ColumnSpec[SeasonTotal]:
        heading = column(f"section_{position}", f"{position}. {source.title}", ColumnKind.GAME, str(position))
        return ColumnSpec(heading, lambda tally: cells[tally.member].get(source, EMPTY))

    specs = []
    legend = []
    for position, (source, periods) in enumerate(reckoning.periods.items(), 1):
        specs.append(section_spec(position, source))
        details = day_cell(periods[0].day).text
        weight = reckoning.weight(source)
        if weight != 1:
            details += f" · × {as_points(weight)}"
        legend.append(LegendEntry(str(position), source.title, details))
    if reckoning.each_visit:
        attendance = column("attendance", _("Points for attending"), ColumnKind.NUMBER, _("Attending"))
        specs.append(ColumnSpec(attendance, lambda tally: points(reckoning.for_attending(tally))))
    if reckoning.season.best:
        legend.append(LegendEntry("[ ]", _("Not among their best, so not counted")))
    return _table(reckoning, category, specs, legend)

"""The standings and the crosstable as a page shows them, for the public and the director alike."""

from dataclasses import replace
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from tournaments.addresses import url_of
from tournaments.domain.schools import has_schools
from tournaments.tables.crosstable import crosstable_table
from tournaments.tables.players import PlayerCells
from tournaments.tables.ratings import has_ratings
from tournaments.tables.schools import school_standings
from tournaments.tables.standings import WITHHELD, standings_table, withheld_note
from tournaments.tables.table import EMPTY, Cell, Column, ColumnKind, LegendEntry, Row, Table, number
from tournaments.tables.teams import results_by_board
from tournaments.views.public.markup import Links, as_html
from tournaments.views.public.rounds import Chosen
from tournaments.views.public.ties import ties
from tournaments.views.public.working import (
    K_FACTORS,
    PERFORMANCE,
    RATING_CHANGE,
    is_change_withheld,
    performances,
    rating_change,
)


def _with_ratings(people: PlayerCells, table: Table, after: int, k: int | None) -> Table:
    """The same rows, with performance and rating change in place of the tie-breaks."""
    snapshot, standings = people.snapshot, performances(people.snapshot, after)
    withheld = Cell(WITHHELD)

    def performance_cell(entry: str) -> Cell:
        if (snapshot.numbers[entry], 0) in standings.withheld:
            return withheld
        ranked = standings.row(snapshot.numbers[entry])
        return EMPTY if ranked is None or ranked.values[0] is None else number(int(ranked.values[0]))

    def change_cells(entry: str) -> tuple[Cell, Cell]:
        if is_change_withheld(snapshot, entry, after):
            return withheld, EMPTY
        change = rating_change(snapshot, entry, after, k)
        return (Cell(change.text), number(change.k)) if change else (EMPTY, EMPTY)

    def extended(row: Row) -> Row:
        [entry] = row.entries
        return row._replace(cells=(*row.cells, performance_cell(entry), *change_cells(entry)))

    [performance] = standings.columns
    columns = (
        Column("performance", performance.name, performance.short, ColumnKind.TIEBREAK),
        Column("change", _("Expected rating change"), "+/−", ColumnKind.TIEBREAK),
        Column("k", _("K factor"), "K", ColumnKind.NUMBER),
    )
    legend = (
        LegendEntry(performance.short, performance.name, performance.sentence),
        LegendEntry("+/−", _("Expected rating change"), _("An estimate by FIDE's formula, for the K beside it.")),
        LegendEntry("K", _("K factor"), _("Juniors and new players usually have 40, which doubles the change for 20.")),
    )
    short, notes = table.only("rank", "title", "name", "rating", "points"), table.notes
    if standings.withheld and withheld_note() not in notes:
        notes += (withheld_note(),)
    rows = tuple(map(extended, short.rows))
    return replace(short, key="ratings", columns=(*short.columns, *columns), rows=rows, legend=legend, notes=notes)


def working_address(route: str, people: PlayerCells, entry: str, chosen: Chosen) -> str:
    """To be completed by the name of the figure."""
    return url_of(route, people.snapshot.section, entry, round=chosen.pinned, of="")


def _context(people: PlayerCells, table: Table, chosen: Chosen, show: str) -> dict[str, Any]:
    return {
        "table": table,
        "chosen": chosen,
        "show": show,
        "rounds": range(1, people.snapshot.current + 1),
        "usual": people.snapshot.current,
        "marked": min(chosen.number, people.snapshot.current),
        "has_schools": has_schools(people.snapshot) and chosen.number > 0,
        "has_ratings": has_ratings(people.snapshot) and chosen.number > 0,
    }


def standings_context(
    people: PlayerCells, chosen: Chosen, links: Links, show: str = "", k: int | None = None
) -> dict[str, Any]:
    table = standings_table(people.snapshot, chosen.number, public=people.snapshot.is_public)
    if not chosen.number:
        table = table.without("points")
        return _context(people, table, chosen, "") | {
            "html": as_html(replace(table, key="entries"), replace(links, working=""))
        }
    if show == "schools" and has_schools(people.snapshot):
        table = school_standings(people.snapshot, chosen.number, public=people.snapshot.is_public)
        html = render_to_string("tables/schools.html", {"table": table})
        return _context(people, table, chosen, show) | {"html": html}
    if show == "boards" and people.snapshot.teams:
        table = results_by_board(people.snapshot, chosen.number, public=people.snapshot.is_public)
        return _context(people, table, chosen, show) | {
            "html": render_to_string("teams/by_board.html", {"table": table})
        }
    if show == "ratings" and has_ratings(people.snapshot):
        table = _with_ratings(people, table, chosen.number, k)
        opens = {"performance": PERFORMANCE, "change": f"{RATING_CHANGE}&k={k}" if k else RATING_CHANGE}
        context = {"html": as_html(table, replace(links, opens=opens)), "k_factors": K_FACTORS, "chosen_k": k}
        return _context(people, table, chosen, "ratings") | context
    found = ties(people, chosen.number)
    decided = any(tie.column for each in found.values() for tie in each)
    return _context(people, table, chosen, "") | {"html": as_html(table, links, ties=found), "decided": decided}


def crosstable_context(people: PlayerCells, chosen: Chosen, links: Links) -> dict[str, Any]:
    table = crosstable_table(people.snapshot, chosen.number, public=people.snapshot.is_public)
    return _context(people, table, chosen, "" if people.snapshot.is_public else "crosstable") | {
        "html": as_html(table, links)
    }

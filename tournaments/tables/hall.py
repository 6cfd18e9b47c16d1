"""The tables that are carried round the hall while a round is on."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from crosstable import Outcome
from tournaments.domain.round_texts import board_label, sit_out_label
from tournaments.models import Entry, Game
from tournaments.people.names import sort_key
from tournaments.snapshot import Board, SitOut, Snapshot, load_snapshots
from tournaments.tables import pairings
from tournaments.tables.players import (
    PlayerCells,
    club_column,
    name_column,
    rating_column,
    section_column,
    title_column,
)
from tournaments.tables.rounds import once, paired_round, round_status
from tournaments.tables.system_scores import handicap_column
from tournaments.tables.table import EMPTY, Cell, ColumnKind, Row, Table, column, number, text
from tournaments.text.names import fold


def as_results(pairings: Table) -> Table:
    title = _("Round %(round)s results") % {"round": pairings.round_number}
    return replace(pairings.only("board", "white", "result", "black", "victory_points"), title=title)


def results(snapshot: Snapshot, round_number: int | None = None) -> Table:
    return replace(as_results(pairings.pairings_table(snapshot, round_number, public=False)), key="results")


def games(snapshot: Snapshot, round_number: int | None, title: str) -> Table:
    """A row for each game, for the sheets that give each a card. `title` may name the round."""
    table = pairings.pairings_table(snapshot, round_number, public=False).only("board", "white", "black", "handicap")
    rows = tuple(row for row in table.rows if row.game)
    return replace(table, title=title % {"round": table.round_number}, rows=rows, notes=(), legend=())


def slips(snapshot: Snapshot, round_number: int | None) -> Table:
    return games(snapshot, round_number, _("Round %(round)s result slips"))


def scoresheets(snapshot: Snapshot, round_number: int | None) -> Table:
    return games(snapshot, round_number, _("Round %(round)s scoresheets"))


def place_cards(snapshot: Snapshot, round_number: int | None = None) -> Table:
    """A row for each player at a board."""
    table, people = pairings.pairings_table(snapshot, round_number, public=False), PlayerCells(snapshot)
    rows = (
        Row((row.cells[0], people.title(entry), people.name(entry), people.rating(entry), people.club(entry)), (entry,))
        for row in table.rows
        if not row.aside
        for entry in row.entries
    )
    return replace(
        table,
        key="place-cards",
        title=_("Round %(round)s place cards") % {"round": table.round_number},
        columns=(table.columns[0], title_column(), name_column(), rating_column(), club_column()),
        rows=tuple(rows),
        notes=(),
        legend=(),
    ).without_unused("title", "rating", "club")


def by_school(snapshot: Snapshot, round_number: int | None = None) -> Table:
    """Of every section that has reached the round, since a coach has children in several."""
    shown = paired_round(snapshot, round_number)
    return once(snapshot, ("by school", shown), lambda: _by_school(snapshot, shown))


def _by_school(snapshot: Snapshot, round_number: int) -> Table:
    sections = load_snapshots(snapshot.event)
    paired = [each for each in sections if round_number in each.rounds]
    keyed = []
    for each in paired:
        table = pairings.pairings_by_name(each, round_number, public=False)
        section = text(each.section.name) if len(sections) > 1 else EMPTY
        for row, record in zip(table.rows, table.records(), strict=True):
            entry = each.by_id[row.entries[0]]
            place = record["board"], record.get("colour", EMPTY), record.get("handicap", EMPTY), record["opponent"]
            cells = (text(entry.club), record["name"], section, *place)
            keyed.append(
                ((not entry.club, fold(entry.club), sort_key(entry.name), entry.arrival), row._replace(cells=cells))
            )
    waiting = [each.section.name for each in sections if each not in paired]
    draft = any(round_number > each.published for each in paired)
    return Table(
        key="pairings-by-school",
        title=_("Round %(round)s pairings by school or club") % {"round": round_number},
        status=_("Draft, not published") if draft else "",
        round_number=round_number,
        draft=draft,
        columns=(
            column("club", _("School or club"), ColumnKind.TEXT),
            name_column(),
            section_column(),
            pairings.board_column(snapshot),
            column("colour", _("Colour"), ColumnKind.LABEL),
            handicap_column(),
            column("opponent", _("Opponent"), ColumnKind.NAME),
        ),
        rows=tuple(row for _key, row in sorted(keyed, key=lambda pair: pair[0])),
        notes=tuple(_("%(section)s is not paired yet.") % {"section": name} for name in waiting),
    ).without_unused("club", "section", "colour", "handicap")


def notice(snapshot: Snapshot, round_number: int | None = None) -> Table:
    """Only those whom the round's latest revision moved."""
    shown = paired_round(snapshot, round_number)
    return once(snapshot, ("notice", shown), lambda: _notice(snapshot, shown))


def _notice(snapshot: Snapshot, round_number: int) -> Table:
    changes = snapshot.rounds[round_number].notice
    named = {entry for item in changes for entry in (item["entry"], item["old"].get("opponent")) if entry}
    named |= {item["new"]["opponent"] for item in changes if "opponent" in item["new"]}
    gone = Entry.ever.filter(pk__in=named - snapshot.names.keys())  # Since removed, or moved to another section.
    names = snapshot.names | dict(gone.values_list("id", "name"))

    def place(where: dict[str, Any], sit_out: SitOut | None = None) -> tuple[Cell, Cell, Cell]:
        if "board" in where:
            board, colour = board_label(snapshot.event, where["board"]), pairings.colour_name(snapshot, where["colour"])
            return text(board), text(colour), text(names.get(where["opponent"], "?"))
        if where.get("outcome", Outcome.ZERO_BYE) == Outcome.ZERO_BYE and not sit_out:
            return EMPTY, EMPTY, text(_("Not paired"))
        return EMPTY, EMPTY, text(sit_out_label(snapshot, sit_out or SitOut(where["outcome"])))

    def row(item: dict[str, Any]) -> Row:
        old_board, _colour, old_opponent = place(item["old"])
        new = place(item["new"], out.get(item["entry"]))
        return Row((text(names.get(item["entry"], "?")), *new, old_board, old_opponent), (item["entry"],))

    out = snapshot.sitting_out(round_number)
    return Table(
        key="notice",
        title=_("Changes to round %(round)s") % {"round": round_number},
        status=round_status(snapshot, round_number),
        round_number=round_number,
        draft=round_number > snapshot.published,
        columns=(
            name_column(),
            column("board", snapshot.words("now"), ColumnKind.PLACE),
            column("colour", _("Colour"), ColumnKind.LABEL),
            column("opponent", _("New opponent"), ColumnKind.NAME),
            column("old_board", snapshot.words("was"), ColumnKind.NUMBER),
            column("old_opponent", _("Old opponent"), ColumnKind.TEXT),
        ),
        rows=tuple(map(row, changes)),
        notes=(_("Everyone else stays where they are.") if changes else _("Nothing has changed in this round."),),
    ).without_unused("colour")


def missing(snapshot: Snapshot) -> Table:
    """Every game of the event that has no result."""
    return once(snapshot, "missing", lambda: _missing(snapshot))


def _missing(snapshot: Snapshot) -> Table:
    sections = load_snapshots(snapshot.event)

    def row(each: Snapshot, board: Board) -> Row:
        first, second = (text(each.names[entry]) for entry in board.entries)
        section = text(each.section.name) if len(sections) > 1 else EMPTY
        state = _("Postponed") if board.status == Game.Status.POSTPONED else _("Reported") if board.reports else ""
        where = section, number(board.round_number), pairings.board_cell(each, board)
        return Row((*where, first, EMPTY, second, text(state)), board.entries, board.id)

    rows: dict[str, Row] = {}  # By game, since a side game can be in two sections.
    for each in sections:
        for board in (*each.overdue, *(game for game in each.rows.side_games if not game.result.final)):
            rows.setdefault(board.id, row(each, board))
    first, second = pairings.side_names(snapshot)
    return Table(
        key="missing",
        title=_("Missing results"),
        columns=(
            section_column(),
            column("round", _("Round"), ColumnKind.NUMBER),
            pairings.board_column(snapshot),
            column("white", first, ColumnKind.NAME),
            column("result", _("Result"), ColumnKind.RESULT),
            column("black", second, ColumnKind.NAME),
            column("state", _("State"), ColumnKind.LABEL, ""),
        ),
        rows=tuple(rows.values()),
        notes=() if rows else (_("Every game has a result."),),
    ).without_unused("section", "state")

"""The tables that are carried round the hall while a round is on."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from crosstable import Outcome
from tournaments import snapshot
from tournaments.models import Entry, Game
from tournaments.people.names import sort_key
from tournaments.snapshot import Board, SitOut, Snapshot
from tournaments.tables import boards
from tournaments.tables.own_terms import handicap_column
from tournaments.tables.people import People, club_column, name_column, rating_column, section_column, title_column
from tournaments.tables.rounds import once, paired_round, round_status
from tournaments.tables.table import EMPTY, Cell, Kind, Row, Table, column, number, text
from tournaments.text import fold
from tournaments.wording import board_label, sit_out_label


def as_results(pairings: Table) -> Table:
    title = _("Round %(round)s results") % {"round": pairings.round_number}
    return replace(pairings.only("board", "white", "result", "black", "victory_points"), title=title)


def results(now: Snapshot, round_number: int | None = None) -> Table:
    return replace(as_results(boards.pairings(now, round_number, public=False)), key="results")


def games(now: Snapshot, round_number: int | None, title: str) -> Table:
    """A row for each game, for the sheets that give each a card. `title` may name the round."""
    table = boards.pairings(now, round_number, public=False).only("board", "white", "black", "handicap")
    rows = tuple(row for row in table.rows if row.game)
    return replace(table, title=title % {"round": table.round_number}, rows=rows, notes=(), legend=())


def seats(now: Snapshot, round_number: int | None = None) -> Table:
    """A row for each player at a board."""
    table, people = boards.pairings(now, round_number, public=False), People(now)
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


def by_school(now: Snapshot, round_number: int | None = None) -> Table:
    """Of every section that has reached the round, since a coach has children in several."""
    shown = paired_round(now, round_number)
    return once(now, ("by school", shown), lambda: _by_school(now, shown))


def _by_school(now: Snapshot, round_number: int) -> Table:
    sections = snapshot.load_all(now.event)
    paired = [each for each in sections if round_number in each.rounds]
    keyed = []
    for each in paired:
        table = boards.pairings_by_name(each, round_number, public=False)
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
            column("club", _("School or club"), Kind.TEXT),
            name_column(),
            section_column(),
            boards.board_column(now),
            column("colour", _("Colour"), Kind.LABEL),
            handicap_column(),
            column("opponent", _("Opponent"), Kind.NAME),
        ),
        rows=tuple(row for _key, row in sorted(keyed, key=lambda pair: pair[0])),
        notes=tuple(_("%(section)s is not paired yet.") % {"section": name} for name in waiting),
    ).without_unused("club", "section", "colour", "handicap")


def notice(now: Snapshot, round_number: int | None = None) -> Table:
    """Only those whom the round's latest revision moved."""
    shown = paired_round(now, round_number)
    return once(now, ("notice", shown), lambda: _notice(now, shown))


def _notice(now: Snapshot, round_number: int) -> Table:
    changes = now.rounds[round_number].notice
    named = {entry for item in changes for entry in (item["entry"], item["old"].get("opponent")) if entry}
    named |= {item["new"]["opponent"] for item in changes if "opponent" in item["new"]}
    gone = Entry.ever.filter(pk__in=named - now.names.keys())  # Since removed, or moved to another section.
    names = now.names | dict(gone.values_list("id", "name"))

    def place(where: dict[str, Any], sit_out: SitOut | None = None) -> tuple[Cell, Cell, Cell]:
        if "board" in where:
            board, colour = board_label(now.event, where["board"]), boards.colour_name(now, where["colour"])
            return text(board), text(colour), text(names.get(where["opponent"], "?"))
        if where.get("outcome", Outcome.ZERO_BYE) == Outcome.ZERO_BYE and not sit_out:
            return EMPTY, EMPTY, text(_("Not paired"))
        return EMPTY, EMPTY, text(sit_out_label(now, sit_out or SitOut(where["outcome"])))

    def row(item: dict[str, Any]) -> Row:
        old_board, _colour, old_opponent = place(item["old"])
        new = place(item["new"], out.get(item["entry"]))
        return Row((text(names.get(item["entry"], "?")), *new, old_board, old_opponent), (item["entry"],))

    out = now.sitting_out(round_number)
    return Table(
        key="notice",
        title=_("Changes to round %(round)s") % {"round": round_number},
        status=round_status(now, round_number),
        round_number=round_number,
        draft=round_number > now.published,
        columns=(
            name_column(),
            column("board", now.words("now"), Kind.PLACE),
            column("colour", _("Colour"), Kind.LABEL),
            column("opponent", _("New opponent"), Kind.NAME),
            column("old_board", now.words("was"), Kind.NUMBER),
            column("old_opponent", _("Old opponent"), Kind.TEXT),
        ),
        rows=tuple(map(row, changes)),
        notes=(_("Everyone else stays where they are.") if changes else _("Nothing has changed in this round."),),
    ).without_unused("colour")


def missing(now: Snapshot) -> Table:
    """Every game of the event that has no result."""
    return once(now, "missing", lambda: _missing(now))


def _missing(now: Snapshot) -> Table:
    sections = snapshot.load_all(now.event)

    def row(each: Snapshot, board: Board) -> Row:
        first, second = (text(each.names[entry]) for entry in board.entries)
        section = text(each.section.name) if len(sections) > 1 else EMPTY
        state = _("Postponed") if board.status == Game.Status.POSTPONED else _("Reported") if board.reports else ""
        where = section, number(board.round_number), boards.board_cell(each, board)
        return Row((*where, first, EMPTY, second, text(state)), board.entries, board.id)

    rows: dict[str, Row] = {}  # By game, since a side game can be in two sections.
    for each in sections:
        for board in (*each.overdue, *(game for game in each.rows.side_games if not game.result.final)):
            rows.setdefault(board.id, row(each, board))
    first, second = boards.side_names(now)
    return Table(
        key="missing",
        title=_("Missing results"),
        columns=(
            section_column(),
            column("round", _("Round"), Kind.NUMBER),
            boards.board_column(now),
            column("white", first, Kind.NAME),
            column("result", _("Result"), Kind.RESULT),
            column("black", second, Kind.NAME),
            column("state", _("State"), Kind.LABEL, ""),
        ),
        rows=tuple(rows.values()),
        notes=() if rows else (_("Every game has a result."),),
    ).without_unused("section", "state")

"""A round's pairings, by board and by name."""

from dataclasses import replace
from fractions import Fraction

from django.utils.translation import gettext as _

from crosstable import Outcome
from crosstable.outcomes import FORFEITS
from tournaments.domain.courts import called_ahead, place_in_line, whereabouts
from tournaments.domain.round_texts import board_label, why_no_game
from tournaments.domain.standings import shown_scores
from tournaments.models import Absence, Game
from tournaments.snapshot import BYE, Board, SitOut, Snapshot
from tournaments.snapshot.absences import latecomers
from tournaments.snapshot.public import seen_by
from tournaments.tables import standings
from tournaments.tables.players import PlayerCells, name_column, points_column, rating_column, title_column
from tournaments.tables.rounds import once, paired_round, round_status
from tournaments.tables.table import EMPTY, Cell, Column, ColumnKind, LegendEntry, Row, Table, column, points, text
from tournaments.text.names import listed
from tournaments.text.vocabulary import court_vocabulary

_NOT_EXPECTED = (Absence.WITHDRAWN, Absence.LATE, Absence.HOUSE, Absence.QUALIFIED, Absence.ELIMINATED)
_AWAY = (Absence.EXCUSED, Absence.DUTY, Absence.UNEXCUSED)


def pairings_table(snapshot: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    """The boards, then the side games, then the byes."""
    snapshot = seen_by(snapshot, public)
    shown = paired_round(snapshot, round_number)
    return once(snapshot, ("pairings", shown), lambda: _with_courts(snapshot, _by_board(PlayerCells(snapshot), shown)))


def pairings_by_name(snapshot: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    snapshot = seen_by(snapshot, public)
    shown = paired_round(snapshot, round_number)
    return once(
        snapshot, ("pairings by name", shown), lambda: _with_courts(snapshot, _by_name(PlayerCells(snapshot), shown), 2)
    )


def board_column(snapshot: Snapshot) -> Column:
    return column("board", snapshot.words("heading"), ColumnKind.PLACE, snapshot.words("short"))


def _with_courts(snapshot: Snapshot, table: Table, index: int | None = None) -> Table:
    """While matches queue, a column that says where each is being played. It comes last, or at `index`."""
    if not snapshot.event.courts:
        return table
    calls = {board.id: court_cell(snapshot, board) for board in snapshot.unfinished if board.status == Game.Status.OPEN}
    at = len(table.columns) if index is None else index
    rows = (
        row._replace(cells=(*row.cells[:at], calls.get(row.game or "", EMPTY), *row.cells[at:])) for row in table.rows
    )
    columns = (*table.columns[:at], court_column(snapshot), *table.columns[at:])
    return replace(table, columns=columns, rows=tuple(rows)).without_unused("court")


def court_column(snapshot: Snapshot) -> Column:
    return column("court", court_vocabulary(snapshot.event, snapshot.section.colours)("heading"), ColumnKind.LABEL)


def _called_ahead(people: PlayerCells, round_number: int) -> tuple[str, ...]:
    """A note under the round in play."""
    snapshot = people.snapshot
    boards = called_ahead(snapshot) if round_number == snapshot.current else []
    matches = [f"{whereabouts(snapshot, board)}: {standings.game_in_words(people, board)}" for board in boards]
    return (_("Also being played: %(matches)s.") % {"matches": "; ".join(matches)},) if matches else ()


def court_cell(snapshot: Snapshot, board: Board) -> Cell:
    if board.court:
        return text(board_label(snapshot.event, board.court))
    place = place_in_line(snapshot, board)
    return EMPTY if place is None else text(_("Next") if place == 1 else _("Queue %(place)s") % {"place": place})


def side_names(snapshot: Snapshot) -> tuple[str, str]:
    if not snapshot.section.colours:
        return snapshot.words("side"), _("Opponent")
    if snapshot.teams:
        white, black = _("White on board 1"), _("Black on board 1")
        return (white, black) if snapshot.teams.rules.pattern[0] == "W" else (black, white)
    return (_("White first"), _("Black first")) if snapshot.format.two_games else (_("White"), _("Black"))


def colour_name(snapshot: Snapshot, colour: str) -> str:
    return side_names(snapshot)[colour == "black"] if colour and snapshot.section.colours else ""


def board_cell(snapshot: Snapshot, board: Board) -> Cell:
    if board.first.round_id is None:
        return text(_("Extra"))
    label = board_label(snapshot.event, board.number)
    return Cell(label, board.number if label == str(board.number) else label)


def result_cell(board: Board) -> Cell:
    return text(board.result.label)._replace(unplayed=board.result.first in FORFEITS)


def side_games(snapshot: Snapshot, round_number: int) -> list[Board]:
    return [board for board in snapshot.rows.side_games if board.round_number == round_number]


def _by_board(people: PlayerCells, round_number: int) -> Table:
    snapshot = people.snapshot
    scores = shown_scores(snapshot, round_number - 1) if round_number > 1 else {}

    def side(entry: str) -> tuple[Cell, ...]:
        return people.title(entry), people.name(entry), people.rating(entry), points(scores.get(entry))

    def game(board: Board) -> Row:
        cells = (board_cell(snapshot, board), *side(board.first.entry), result_cell(board), *side(board.second.entry))
        return Row(cells, board.entries, board.id, aside=board.first.round_id is None)

    def bye(entry: str) -> Row:
        why = text(why_no_game(snapshot, round_number, entry))._replace(unplayed=True)
        return Row((EMPTY, *side(entry), EMPTY, EMPTY, why, EMPTY, EMPTY), (entry,), aside=True)

    out = snapshot.sitting_out(round_number)
    came_late = latecomers(snapshot, round_number)
    byes = [entry for entry in out if entry in came_late or _is_bye(snapshot, out[entry])]
    byes.sort(key=lambda entry: out[entry] != BYE)
    extra = side_games(snapshot, round_number)
    rows = (*map(game, snapshot.boards[round_number]), *map(game, extra), *map(bye, byes))
    legend = []
    if any(board.result.first in FORFEITS for board in (*snapshot.boards[round_number], *extra)):
        legend.append(LegendEntry("F", _("Forfeit: the game was not played")))
    if extra:
        legend.append(LegendEntry(_("Extra"), _("A side game, which does not count in the standings")))
    first, second = side_names(snapshot)
    return Table(
        key="pairings",
        title=_("Round %(round)s pairings") % {"round": round_number},
        status=round_status(snapshot, round_number),
        round_number=round_number,
        draft=round_number > snapshot.published,
        columns=(
            board_column(snapshot),
            *_side_columns("white", first),
            column("result", _("Result"), ColumnKind.RESULT),
            *_side_columns("black", second),
        ),
        rows=rows,
        notes=(*_called_ahead(people, round_number), *_not_playing(people, _absent(snapshot, round_number))),
        legend=tuple(legend),
    ).without_unused(*((f"white_{fact}", f"black_{fact}") for fact in ("title", "rating", "points")))


def pairings_for_the_wall(snapshot: Snapshot, round_number: int | None = None) -> Table:
    """Pairings for the wall, with a box before each name for that player's score. A result needs its one column."""
    table = pairings_table(snapshot, round_number, public=snapshot.is_public)
    if any(cell.text for cell in table.column("result")):
        return table
    box = column("white_score", _("Result"), ColumnKind.BOX)
    columns = [box._replace(key="black_score") if each.key == "result" else each for each in table.columns]
    rows = tuple(row._replace(cells=(row.cells[0], EMPTY, *row.cells[1:])) for row in table.rows)
    return replace(table, columns=(columns[0], box, *columns[1:]), rows=rows)


def _side_columns(key: str, heading: str) -> tuple[Column, ...]:
    facts = title_column(f"{key}_title"), rating_column(f"{key}_rating"), points_column(f"{key}_points")
    title, rating, score = (fact._replace(heading=f"{fact.heading} ({heading})") for fact in facts)
    return title, column(key, heading, ColumnKind.NAME), rating, score


def _is_bye(snapshot: Snapshot, sit_out: SitOut) -> bool:
    """Whether someone would look for this under the boards. A plain absence or a withdrawal only fills the page."""
    return sit_out.reason not in _NOT_EXPECTED and (
        sit_out.reason not in _AWAY or snapshot.worth(sit_out) != Fraction(0)
    )


def _absent(snapshot: Snapshot, round_number: int) -> set[str]:
    out = snapshot.sitting_out(round_number)
    away = {entry for entry, why in out.items() if why.reason in _AWAY and not _is_bye(snapshot, why)}
    return away - latecomers(snapshot, round_number)


def _not_playing(people: PlayerCells, absent: set[str]) -> tuple[str, ...]:
    names = [people.spoken(entry.id) for entry in people.snapshot.alphabetical if entry.id in absent]
    return (_("Not playing: %(names)s.") % {"names": listed(names, 20)},) if names else ()


def own_result(board: Board, entry: str) -> Cell:
    if board.result.games and not board.result.final:
        own_first = own_result(board.games[0], entry).text
        return text(_("First game: %(result)s") % {"result": own_first.lower()})
    if not board.result.final:
        return text((board.result if board.first.entry == entry else board.result.mirrored).label)
    outcome = Outcome(board.first.outcome if board.first.entry == entry else board.second.outcome)
    words = {Outcome.WIN: _("Won"), Outcome.DRAW: _("Drew"), Outcome.LOSS: _("Lost")}
    words |= {Outcome.FORFEIT_WIN: _("Won by forfeit"), Outcome.FORFEIT_LOSS: _("Lost by forfeit")}
    own = board.result if board.first.entry == entry else board.result.mirrored
    figures = own.label if own.games or own.game_points or (own.score and sum(own.score) > 1) else ""
    return text(f"{words[outcome]} {figures}".rstrip())._replace(unplayed=outcome in FORFEITS)


def _by_name(people: PlayerCells, round_number: int) -> Table:
    snapshot = people.snapshot
    scores = shown_scores(snapshot, round_number - 1) if round_number > 1 else {}
    out = snapshot.sitting_out(round_number)
    extra = side_games(snapshot, round_number)
    came_late = latecomers(snapshot, round_number)
    # On a club night the absent can outnumber those who came.
    unlisted = _absent(snapshot, round_number) if snapshot.event.weekly else set()

    def game(entry: str, board: Board) -> Row:
        colour = board.first.colour if board.first.entry == entry else board.second.colour
        place = (
            board_cell(snapshot, board),
            text(colour_name(snapshot, colour)),
            people.name(board.opposite(entry).entry),
        )
        cells = (people.name(entry), *place, points(scores.get(entry)), own_result(board, entry))
        return Row(cells, (entry,), board.id, aside=board.first.round_id is None)

    rows = []
    for entry in (each.id for each in snapshot.alphabetical):
        if board := snapshot.board_of(round_number, entry):
            rows.append(game(entry, board))
        elif entry in came_late or (entry in out and out[entry].reason not in _NOT_EXPECTED and entry not in unlisted):
            why = text(why_no_game(snapshot, round_number, entry))._replace(unplayed=True)
            cells = (people.name(entry), EMPTY, EMPTY, why, points(scores.get(entry)), EMPTY)
            rows.append(Row(cells, (entry,), aside=True))
        rows += [game(entry, board) for board in extra if entry in board.entries]
    return Table(
        key="pairings-by-name",
        title=_("Round %(round)s pairings by name") % {"round": round_number},
        status=round_status(snapshot, round_number),
        round_number=round_number,
        draft=round_number > snapshot.published,
        columns=(
            name_column(),
            board_column(snapshot),
            column("colour", _("Colour"), ColumnKind.LABEL),
            column("opponent", _("Opponent"), ColumnKind.NAME),
            points_column(),
            column("result", _("Result"), ColumnKind.LABEL),
        ),
        rows=tuple(rows),
        notes=(*_called_ahead(people, round_number), *_not_playing(people, unlisted)),
    ).without_unused("colour", "points", "result")

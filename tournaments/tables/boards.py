"""A round's pairings, by board and by name."""

from dataclasses import replace
from fractions import Fraction

from django.utils.translation import gettext as _

from crosstable import Outcome
from crosstable.outcomes import FORFEITS
from tournaments.courts import called_ahead, place_in_line, whereabouts
from tournaments.models import Absence, Game
from tournaments.snapshot import BYE, Board, SitOut, Snapshot
from tournaments.snapshot.field import latecomers
from tournaments.snapshot.public import seen_by
from tournaments.tables import ranking
from tournaments.tables.people import People, name_column, points_column, rating_column, title_column
from tournaments.tables.rounds import once, paired_round, round_status
from tournaments.tables.table import EMPTY, Cell, Column, Kind, Row, Table, Term, column, points, text
from tournaments.text import listed
from tournaments.wording import board_label, why_no_game
from tournaments.words import court_words

_NOT_EXPECTED = (Absence.WITHDRAWN, Absence.LATE, Absence.HOUSE, Absence.QUALIFIED, Absence.ELIMINATED)
_AWAY = (Absence.EXCUSED, Absence.DUTY, Absence.UNEXCUSED)


def pairings(now: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    """The boards, then the side games, then the byes."""
    now = seen_by(now, public)
    shown = paired_round(now, round_number)
    return once(now, ("pairings", shown), lambda: _with_courts(now, _by_board(People(now), shown)))


def pairings_by_name(now: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    now = seen_by(now, public)
    shown = paired_round(now, round_number)
    return once(now, ("pairings by name", shown), lambda: _with_courts(now, _by_name(People(now), shown), 2))


def board_column(now: Snapshot) -> Column:
    return column("board", now.words("heading"), Kind.PLACE, now.words("short"))


def _with_courts(now: Snapshot, table: Table, index: int | None = None) -> Table:
    """While matches queue, a column that says where each is being played. It comes last, or at `index`."""
    if not now.event.courts:
        return table
    calls = {board.id: court_cell(now, board) for board in now.unfinished if board.status == Game.Status.OPEN}
    at = len(table.columns) if index is None else index
    rows = (
        row._replace(cells=(*row.cells[:at], calls.get(row.game or "", EMPTY), *row.cells[at:])) for row in table.rows
    )
    columns = (*table.columns[:at], court_column(now), *table.columns[at:])
    return replace(table, columns=columns, rows=tuple(rows)).without_unused("court")


def court_column(now: Snapshot) -> Column:
    return column("court", court_words(now.event, now.section.colours)("heading"), Kind.LABEL)


def _called_ahead(people: People, round_number: int) -> tuple[str, ...]:
    """A note under the round in play."""
    now = people.now
    boards = called_ahead(now) if round_number == now.current else []
    matches = [f"{whereabouts(now, board)}: {ranking.game_in_words(people, board)}" for board in boards]
    return (_("Also being played: %(matches)s.") % {"matches": "; ".join(matches)},) if matches else ()


def court_cell(now: Snapshot, board: Board) -> Cell:
    if board.court:
        return text(board_label(now.event, board.court))
    place = place_in_line(now, board)
    return EMPTY if place is None else text(_("Next") if place == 1 else _("Queue %(place)s") % {"place": place})


def side_names(now: Snapshot) -> tuple[str, str]:
    if not now.section.colours:
        return now.words("side"), _("Opponent")
    if now.teams:
        white, black = _("White on board 1"), _("Black on board 1")
        return (white, black) if now.teams.rules.pattern[0] == "W" else (black, white)
    return (_("White first"), _("Black first")) if now.format.two_games else (_("White"), _("Black"))


def colour_name(now: Snapshot, colour: str) -> str:
    return side_names(now)[colour == "black"] if colour and now.section.colours else ""


def board_cell(now: Snapshot, board: Board) -> Cell:
    if board.first.round_id is None:
        return text(_("Extra"))
    label = board_label(now.event, board.number)
    return Cell(label, board.number if label == str(board.number) else label)


def result_cell(board: Board) -> Cell:
    return text(board.result.label)._replace(unplayed=board.result.first in FORFEITS)


def side_games(now: Snapshot, round_number: int) -> list[Board]:
    return [board for board in now.rows.side_games if board.round_number == round_number]


def _by_board(people: People, round_number: int) -> Table:
    now = people.now
    scores = ranking.scores(now, round_number - 1) if round_number > 1 else {}

    def side(entry: str) -> tuple[Cell, ...]:
        return people.title(entry), people.name(entry), people.rating(entry), points(scores.get(entry))

    def game(board: Board) -> Row:
        cells = (board_cell(now, board), *side(board.first.entry), result_cell(board), *side(board.second.entry))
        return Row(cells, board.entries, board.id, aside=board.first.round_id is None)

    def bye(entry: str) -> Row:
        why = text(why_no_game(now, round_number, entry))._replace(unplayed=True)
        return Row((EMPTY, *side(entry), EMPTY, EMPTY, why, EMPTY, EMPTY), (entry,), aside=True)

    out = now.sitting_out(round_number)
    came_late = latecomers(now, round_number)
    byes = [entry for entry in out if entry in came_late or _is_bye(now, out[entry])]
    byes.sort(key=lambda entry: out[entry] != BYE)
    extra = side_games(now, round_number)
    rows = (*map(game, now.boards[round_number]), *map(game, extra), *map(bye, byes))
    legend = []
    if any(board.result.first in FORFEITS for board in (*now.boards[round_number], *extra)):
        legend.append(Term("F", _("Forfeit: the game was not played")))
    if extra:
        legend.append(Term(_("Extra"), _("A side game, which does not count in the standings")))
    first, second = side_names(now)
    return Table(
        key="pairings",
        title=_("Round %(round)s pairings") % {"round": round_number},
        status=round_status(now, round_number),
        round_number=round_number,
        draft=round_number > now.published,
        columns=(
            board_column(now),
            *_side_columns("white", first),
            column("result", _("Result"), Kind.RESULT),
            *_side_columns("black", second),
        ),
        rows=rows,
        notes=(*_called_ahead(people, round_number), *_not_playing(people, _absent(now, round_number))),
        legend=tuple(legend),
    ).without_unused(*((f"white_{fact}", f"black_{fact}") for fact in ("title", "rating", "points")))


def with_boxes(table: Table) -> Table:
    """Pairings for the wall, with a box before each name for that player's score. A result needs its one column."""
    if any(cell.text for cell in table.column("result")):
        return table
    box = column("white_score", _("Result"), Kind.BOX)
    columns = [box._replace(key="black_score") if each.key == "result" else each for each in table.columns]
    rows = tuple(row._replace(cells=(row.cells[0], EMPTY, *row.cells[1:])) for row in table.rows)
    return replace(table, columns=(columns[0], box, *columns[1:]), rows=rows)


def _side_columns(key: str, heading: str) -> tuple[Column, ...]:
    facts = title_column(f"{key}_title"), rating_column(f"{key}_rating"), points_column(f"{key}_points")
    title, rating, score = (fact._replace(heading=f"{fact.heading} ({heading})") for fact in facts)
    return title, column(key, heading, Kind.NAME), rating, score


def _is_bye(now: Snapshot, sit_out: SitOut) -> bool:
    """Whether someone would look for this under the boards. A plain absence or a withdrawal only fills the page."""
    return sit_out.reason not in _NOT_EXPECTED and (sit_out.reason not in _AWAY or now.worth(sit_out) != Fraction(0))


def _absent(now: Snapshot, round_number: int) -> set[str]:
    out = now.sitting_out(round_number)
    away = {entry for entry, why in out.items() if why.reason in _AWAY and not _is_bye(now, why)}
    return away - latecomers(now, round_number)


def _not_playing(people: People, absent: set[str]) -> tuple[str, ...]:
    names = [people.spoken(entry.id) for entry in people.now.alphabetical if entry.id in absent]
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


def _by_name(people: People, round_number: int) -> Table:
    now = people.now
    scores = ranking.scores(now, round_number - 1) if round_number > 1 else {}
    out = now.sitting_out(round_number)
    extra = side_games(now, round_number)
    came_late = latecomers(now, round_number)
    # On a club night the absent can outnumber those who came.
    unlisted = _absent(now, round_number) if now.event.weekly else set()

    def game(entry: str, board: Board) -> Row:
        colour = board.first.colour if board.first.entry == entry else board.second.colour
        place = board_cell(now, board), text(colour_name(now, colour)), people.name(board.opposite(entry).entry)
        cells = (people.name(entry), *place, points(scores.get(entry)), own_result(board, entry))
        return Row(cells, (entry,), board.id, aside=board.first.round_id is None)

    rows = []
    for entry in (each.id for each in now.alphabetical):
        if board := now.board_of(round_number, entry):
            rows.append(game(entry, board))
        elif entry in came_late or (entry in out and out[entry].reason not in _NOT_EXPECTED and entry not in unlisted):
            why = text(why_no_game(now, round_number, entry))._replace(unplayed=True)
            cells = (people.name(entry), EMPTY, EMPTY, why, points(scores.get(entry)), EMPTY)
            rows.append(Row(cells, (entry,), aside=True))
        rows += [game(entry, board) for board in extra if entry in board.entries]
    return Table(
        key="pairings-by-name",
        title=_("Round %(round)s pairings by name") % {"round": round_number},
        status=round_status(now, round_number),
        round_number=round_number,
        draft=round_number > now.published,
        columns=(
            name_column(),
            board_column(now),
            column("colour", _("Colour"), Kind.LABEL),
            column("opponent", _("Opponent"), Kind.NAME),
            points_column(),
            column("result", _("Result"), Kind.LABEL),
        ),
        rows=tuple(rows),
        notes=(*_called_ahead(people, round_number), *_not_playing(people, unlisted)),
    ).without_unused("colour", "points", "result")

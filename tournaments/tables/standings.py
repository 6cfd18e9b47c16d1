"""The standings, and what they do not yet tell."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

import tiebreaks
from crosstable.numbers import as_points
from tiebreaks.knockout import stage_in_words
from tournaments.models import Absence, Game
from tournaments.snapshot import Board, Snapshot
from tournaments.snapshot.public import seen_by
from tournaments.tables.players import (
    PlayerCells,
    club_column,
    name_column,
    points_column,
    rating_column,
    title_column,
    withdrawn_term,
)
from tournaments.tables.rounds import once, published_round
from tournaments.tables.table import EMPTY, Cell, Column, ColumnKind, LegendEntry, Row, Table, column, text
from tournaments.text.names import listed

WITHHELD = "…"  # In place of a figure that would give away what is hidden.
_FATES = (Absence.QUALIFIED, Absence.ELIMINATED)


class Place(NamedTuple):
    rank: int
    entry: str
    values: tuple[Fraction | int | None, ...]
    reached: int | None = None  # In a play-off.
    withheld: tuple[int, ...] = ()  # Columns.


def standings_table(snapshot: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    snapshot = seen_by(snapshot, public)
    after = published_round(snapshot, round_number)
    return once(snapshot, ("standings", after), lambda: _standings(PlayerCells(snapshot), after))


def places(people: PlayerCells, after: int) -> list[Place]:
    """The ranked rows that are shown. Where the withdrawn are hidden, the others move up and keep their ties."""
    snapshot, standings = people.snapshot, people.snapshot.standings(after)
    columns = range(len(standings.columns)) if standings.withheld else ()

    def place(rank: int, row: tiebreaks.Row) -> Place:
        withheld = tuple(column for column in columns if (row.number, column) in standings.withheld)
        return Place(rank, snapshot.entry(row.number).id, row.values, row.reached, withheld)

    shown: list[Place] = []
    for _rank, level in groupby(standings.rows, key=lambda row: row.rank):
        group = [place(len(shown) + 1, row) for row in level]
        if snapshot.section.hide_withdrawn:
            group = [each for each in group if not snapshot.by_id[each.entry].withdrawn]
        shown += group
    return shown


def fates(snapshot: Snapshot, after: int) -> dict[str, str]:
    """Who has qualified or been eliminated, or how far they got in the play-off, in words."""

    def find() -> dict[str, str]:
        excused = (
            snapshot.excused(after + 1)
            if snapshot.structure.pairs_by_score or (snapshot.structure.has_bracket and not is_final(snapshot, after))
            else {}
        )
        found = {entry: str(Absence(why.reason).label) for entry, why in excused.items() if why.reason in _FATES}
        rows = snapshot.standings(after).rows if snapshot.play_off else ()
        return found | {snapshot.entry(row.number).id: stage_in_words(row.reached) for row in rows if row.reached}

    return snapshot.remember(("fates", after, get_language()), find)


def rank_column() -> Column:
    return column("rank", _("Rank"), ColumnKind.PLACE, "#")


def rank_cell(place: Place, after: int) -> Cell:
    return Cell(str(place.rank), place.rank) if after else EMPTY


def figure_columns(ranking: tuple[tiebreaks.TieBreak, ...]) -> list[Column]:
    """The score is keyed "points", and each tie-break by its code."""
    columns: dict[str, Column] = {}
    for index, each in enumerate(ranking):
        made = points_column() if each.code == "PTS" else Column(each.code, each.name, each.short, ColumnKind.TIEBREAK)
        key = f"{made.key} {index + 1}" if made.key in columns else made.key
        columns[key] = made._replace(key=key)
    return list(columns.values())


def figure_cells(ranking: tuple[tiebreaks.TieBreak, ...], place: Place) -> list[Cell]:
    return [
        Cell(WITHHELD if index in place.withheld else each.format(value), value, working=index)
        for index, (each, value) in enumerate(zip(ranking, place.values, strict=True))
    ]


def withheld_note() -> str:
    return _("A figure shown as … would give away the rating or grade of a player who is not named.")


def unfinished(snapshot: Snapshot, after: int) -> list[Board]:
    return [board for board in snapshot.overdue if board.round_number <= after]


def is_final(snapshot: Snapshot, after: int) -> bool:
    return after == snapshot.published and snapshot.finished and not snapshot.awaits_play_off


def in_play(snapshot: Snapshot, after: int) -> bool:
    """A postponed game does not keep its round from being over."""
    return any(board.round_number <= after for board in snapshot.in_play)


def titled(snapshot: Snapshot, after: int, *, start: str, during: str, over: str, final: str = "") -> str:
    """The title that is true of the round. `during` and `over` name it."""
    if final and after and is_final(snapshot, after):
        return final
    return (during if in_play(snapshot, after) else over) % {"round": min(after, snapshot.current)} if after else start


def status_of(snapshot: Snapshot, after: int) -> str:
    count = len(unfinished(snapshot, after))
    if not count:
        return ""
    wording = ngettext("%(count)s game has no result yet", "%(count)s games have no result yet", count)
    if snapshot.words.of_teams:
        wording = ngettext("%(count)s match is not finished", "%(count)s matches are not finished", count)
    return wording % {"count": count}


def annulment_notes(people: PlayerCells, after: int) -> list[str]:
    snapshot, frame = (
        people.snapshot,
        _("%(name)s withdrew with under half their games played, so those games count for nobody."),
    )
    annulled = sorted(snapshot.annulled(after), key=snapshot.numbers.__getitem__)
    return [frame % {"name": people.spoken(entry)} for entry in annulled]


def notes_on(people: PlayerCells, after: int) -> tuple[str, ...]:
    """The games that may yet move the places, and the points that came from no game."""
    snapshot, notes = people.snapshot, []
    frames = {Game.Status.OPEN: _("Still open: %(games)s."), Game.Status.POSTPONED: _("Postponed: %(games)s.")}
    for status, frame in frames.items():
        if games := [game_in_words(people, board) for board in unfinished(snapshot, after) if board.status == status]:
            notes.append(frame % {"games": listed(games)})
    notes += annulment_notes(people, after)
    if snapshot.play_off and after == snapshot.published:
        notes.append(_("The play-off decides the first %(count)s places.") % {"count": len(snapshot.play_off.entries)})
    for extra in snapshot.rows.adjustments:
        if min(extra.round_number, snapshot.table.rounds) <= after and extra.entry_id in people.names:
            amount = Fraction(extra.points)
            bonus, penalty = _("%(name)s: bonus of %(points)s"), _("%(name)s: penalty of %(points)s")
            what = (bonus if amount > 0 else penalty) % {
                "name": people.spoken(extra.entry_id),
                "points": as_points(abs(amount)),
            }
            notes.append(_("%(what)s, in round %(round)s.") % {"what": what, "round": extra.round_number})
    return tuple(notes)


def game_in_words(people: PlayerCells, board: Board) -> str:
    first, second = map(people.spoken, board.entries)
    return _("%(first)s – %(second)s (round %(round)s)") % {
        "first": first,
        "second": second,
        "round": board.round_number,
    }


def _standings(people: PlayerCells, after: int) -> Table:
    snapshot = people.snapshot
    ranking = snapshot.standings(after).columns

    def row(place: Place) -> Row:
        entry = place.entry
        who = people.title(entry), people.name(entry), people.rating(entry), people.club(entry)
        cells = (
            rank_cell(place, after),
            *who,
            *figure_cells(ranking, place),
            text(fates(snapshot, after).get(entry, "")),
        )
        return Row(cells, (entry,), withdrawn=snapshot.by_id[entry].withdrawn)

    figures, notes = figure_columns(ranking), notes_on(people, after)
    if after and snapshot.standings(after).withheld:
        notes += (withheld_note(),)
    table = Table(
        key="standings",
        withdrawn=withdrawn_term(snapshot.words),
        title=titled(
            snapshot,
            after,
            start=_("Starting list"),
            during=_("Standings during round %(round)s"),
            over=_("Standings after round %(round)s"),
            final=_("Final standings"),
        ),
        status=status_of(snapshot, after),
        round_number=after,
        columns=(
            rank_column(),
            title_column(),
            name_column(),
            rating_column(),
            club_column(),
            *figures,
            column("state", _("State"), ColumnKind.LABEL, ""),
        ),
        rows=tuple(map(row, places(people, after))),
        notes=notes,
        legend=tuple(
            LegendEntry(each.short, each.name, each.sentence) for each in ranking if after and each.code != "PTS"
        ),
    ).without_unused("state", "title", "rating", "club")
    if snapshot.play_off:  # It explains the order, so it must not scroll off a phone.
        table = table.only("rank", "title", "name", "state", "rating", "club", *(each.key for each in figures))
    return (
        table if after else table.without("rank", *(each.key for each in figures if each.kind is ColumnKind.TIEBREAK))
    )

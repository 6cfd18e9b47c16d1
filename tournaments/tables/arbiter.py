"""The arbiter's tables, in the order of the pairing numbers: wall chart, pairing cards and rating report."""

from dataclasses import replace
from itertools import repeat

from django.utils.formats import date_format
from django.utils.translation import gettext as _

import pairing
import tiebreaks
from crosstable import Cell as Game
from crosstable import Colour, Crosstable, Outcome, Player
from crosstable.numbers import as_decimal, as_points
from tournaments.domain.round_days import days_of_event, span
from tournaments.domain.standings import shown_scores
from tournaments.rules.results import result_of
from tournaments.snapshot import Snapshot
from tournaments.tables import ratings, standings
from tournaments.tables.crosstable import Games, number_column, round_columns, side_game_notes
from tournaments.tables.pairings import colour_name
from tournaments.tables.players import (
    PlayerCells,
    name_column,
    points_column,
    rating_column,
    title_column,
    withdrawn_term,
)
from tournaments.tables.rounds import once, published_round
from tournaments.tables.table import EMPTY, Cell, ColumnKind, LegendEntry, Row, Table, column, number, points, text
from tournaments.text.names import listed

_ARROWS = {pairing.Float.DOWN: "↓", pairing.Float.UP: "↑", None: ""}


def _with_detail(cell: Cell, detail: str) -> Cell:
    return cell._replace(value=f"{cell.text} ({detail})", detail=detail) if detail else cell


def _running(cell: Cell, mark: str = "") -> Cell:
    return _with_detail(cell, f"{as_points(cell.played.total)} {mark}".rstrip()) if cell.played else cell


def _running_term() -> LegendEntry:
    return LegendEntry(_("Second line"), _("The score so far"))


def wall_chart(snapshot: Snapshot, round_number: int | None = None) -> Table:
    after = published_round(snapshot, round_number)
    return once(snapshot, ("wall chart", after), lambda: _wall_chart(PlayerCells(snapshot), after))


def _wall_chart(people: PlayerCells, after: int) -> Table:
    snapshot = people.snapshot
    games, scores = (
        Games(snapshot, snapshot.after(after), snapshot.numbers, snapshot.annulled(after)),
        shown_scores(snapshot, after),
    )

    def row(player: Player) -> Row:
        entry = snapshot.entry(player.number)
        who = number(player.number), people.title(entry.id), people.name(entry.id), people.rating(entry.id)
        cells = (*who, *map(_running, games.of(player)), points(scores.get(entry.id)))
        return Row(cells, (entry.id,), withdrawn=entry.withdrawn)

    rows = tuple(map(row, games.table.players))
    return Table(
        key="wall-chart",
        withdrawn=withdrawn_term(snapshot.words),
        title=standings.titled(
            snapshot,
            after,
            start=_("Wall chart"),
            during=_("Wall chart during round %(round)s"),
            over=_("Wall chart after round %(round)s"),
        ),
        status=standings.status_of(snapshot, after),
        round_number=after,
        columns=(
            number_column(),
            title_column(),
            name_column(),
            rating_column(),
            *round_columns(after),
            points_column(),
        ),
        rows=rows,
        notes=(*standings.notes_on(people, after), *side_game_notes(people, after)),
        legend=(*games.legend(rows), _running_term()) if after else (),
    ).without_unused("title", "rating")


def pairing_cards(snapshot: Snapshot, round_number: int | None = None) -> Table:
    """All that bears on pairing the next round by hand, a line for each player."""
    after = published_round(snapshot, round_number)
    return once(snapshot, ("pairing cards", after), lambda: _pairing_cards(PlayerCells(snapshot), after))


def _checklist(snapshot: Snapshot, after: int) -> dict[int, pairing.ChecklistRow]:
    """With those too who sit the next round out."""
    table = snapshot.for_pairing(after + 1, ())
    rows = pairing.checklist(replace(table, rounds=max(table.rounds, after + 1)), snapshot.section.system)
    return {row.number: row for row in rows}


def _due(snapshot: Snapshot, row: pairing.ChecklistRow) -> Cell:
    marks = {pairing.Strength.STRONG: "!", pairing.Strength.ABSOLUTE: "!!" if snapshot.system.fide_checks else "!"}
    return text(colour_name(snapshot, row.preference) + marks.get(row.strength, "")) if row.preference else EMPTY


def _strength_term(snapshot: Snapshot) -> LegendEntry:
    if snapshot.system.fide_checks:
        return LegendEntry("! !!", _("A strong or an absolute colour preference"))
    return LegendEntry("!", _("The colour is due to even out the player's colours, not only to alternate them"))


def _pairing_cards(people: PlayerCells, after: int) -> Table:
    snapshot = people.snapshot
    games = Games(snapshot, snapshot.after(after), snapshot.numbers)
    cards = _checklist(snapshot, after)
    with_floats, with_index = any(card.floats for card in cards.values()), any(card.index for card in cards.values())
    earlier = [_checklist(snapshot, each) for each in range(1, after)] if with_floats else []

    def row(card: pairing.ChecklistRow) -> Row:
        entry = snapshot.entry(card.number)
        floats = (_ARROWS[each[card.number].floats[0]] for each in (*earlier, cards)) if with_floats else repeat("")
        rounds = map(_running, games.of(games.table.by_number[card.number]), floats)
        who = number(card.number), people.name(entry.id), people.rating(entry.id)
        index = text(" / ".join(map(as_decimal, card.index))) if card.index else EMPTY
        cells = (
            *who,
            *rounds,
            points(card.score),
            index,
            _due(snapshot, card),
            EMPTY if card.may_get_bye else text(_("No")),
        )
        return Row(cells, (entry.id,), withdrawn=entry.withdrawn)

    rows = tuple(map(row, cards.values()))
    legend = (
        _running_term(),
        *([LegendEntry("↓ ↑", _("Floated down or up in that round"))] if with_floats else []),
        *([_strength_term(snapshot)] if snapshot.section.colours else []),
        *(
            [LegendEntry(_("Index"), _("Buchholz and Sonneborn-Berger, as the pairing counts them"))]
            if with_index
            else []
        ),
        LegendEntry(_("Pts"), _("The score for pairing, which counts virtual points and games without a result")),
        LegendEntry(_("Bye"), _("Whether the player may still get the bye")),
    )
    return Table(
        key="pairing-cards",
        withdrawn=withdrawn_term(snapshot.words),
        title=standings.titled(
            snapshot,
            after,
            start=_("Pairing cards"),
            during=_("Pairing cards during round %(round)s"),
            over=_("Pairing cards after round %(round)s"),
        ),
        status=standings.status_of(snapshot, after),
        round_number=after,
        columns=(
            number_column(),
            name_column(),
            rating_column(),
            *round_columns(after),
            points_column(),
            column("index", _("Index"), ColumnKind.LABEL),
            column("due", _("Colour due"), ColumnKind.LABEL, _("Due")),
            column("bye", _("May get the bye"), ColumnKind.LABEL, _("Bye")),
        ),
        rows=rows,
        legend=(*games.legend(rows), *legend) if after else (),
    ).without_unused("rating", "index", "due", "bye")


def rating_report(snapshot: Snapshot) -> Table:
    return once(snapshot, "rating report", lambda: _rating_report(PlayerCells(snapshot)))


def _with_side_games(snapshot: Snapshot) -> Crosstable:
    """Side games follow the rounds, and opponents from other sections follow the players."""
    table = snapshot.table_for_rating
    guests = {guest.id: number for number, guest in enumerate(snapshot.rows.guests, len(snapshot.entries) + 1)}
    numbers = snapshot.numbers | guests
    players = [
        *table.players,
        *(Player(number=guests[guest.id], rating=guest.rating) for guest in snapshot.rows.guests),
    ]
    for board in snapshot.rows.side_games:
        for seat, other in ((board.first, board.second), (board.second, board.first)):
            colour = Colour(seat.colour) if seat.colour else None
            game = Game(Outcome(seat.rating_outcome or seat.outcome), numbers[other.entry], colour, seat.rated)
            player = players[numbers[seat.entry] - 1]
            players[player.number - 1] = replace(player, cells=(*player.cells, game))
    return replace(table, players=tuple(players))


def _report_notes(people: PlayerCells) -> list[str]:
    snapshot, event = people.snapshot, people.snapshot.event
    days = " – ".join(date_format(day, "j M Y") for day in dict.fromkeys(span(event, days_of_event(event).values())))
    notes = [" · ".join(filter(None, [days, event.venue, snapshot.section.time_control]))]
    for board in snapshot.rows.side_games:
        first, second = (f"{people.spoken(each)} {people.rating(each).text}".rstrip() for each in board.entries)
        outcomes = (Outcome(seat.rating_outcome or seat.outcome) for seat in (board.first, board.second))
        result = result_of(board.status, *outcomes).label or "*"
        details = {"round": board.round_number, "first": first, "second": second, "result": result}
        notes.append(_("Side game in round %(round)s: %(first)s – %(second)s, %(result)s") % details)
    if event.arbiters:
        notes.append(_("Arbiters: %(names)s") % {"names": listed(event.arbiters.splitlines(), 30)})
    return [*notes, _("Chief arbiter: %(name)s") % {"name": event.chief_arbiter or "_" * 30}]


def _rating_report(people: PlayerCells) -> Table:
    snapshot = people.snapshot
    games, rated = Games(snapshot, snapshot.table_for_rating, snapshot.numbers), _with_side_games(snapshot)

    def row(player: Player) -> Row:
        entry = snapshot.entry(player.number)
        ids = map(text, (entry.member.federation, entry.member.fide_id, entry.member.national_id))
        who = number(player.number), people.title(entry.id), people.name(entry.id), *ids, people.rating(entry.id)
        rounds = [
            cell if game.rated or not cell.entry else cell._replace(text=f"({cell.text})", value=f"({cell.text})")
            for cell, game in zip(games.of(player), player.cells, strict=True)
        ]
        change = tiebreaks.rating_change(
            rated, player.number, year=snapshot.event.start.year, fast=ratings.is_fast(snapshot)
        )
        figures = (
            points(games.table.score(replace(player, adjustments=()))),
            number(tiebreaks.performance(rated, player.number)),
            number(change.k if change else None),
            Cell(change.text, change.change) if change else EMPTY,
        )
        return Row((*who, *rounds, *figures), (entry.id,))

    rows = tuple(map(row, games.table.players))
    legend = [
        *games.legend(rows),
        LegendEntry(_("Pts"), _("From the rounds as reported, without bonuses and penalties")),
    ]
    if any(not game.rated and game.opponent for player in games.table.players for game in player.cells):
        legend.append(LegendEntry("( )", _("Not to be rated")))
    if ratings.has_ratings(snapshot):
        legend += [
            LegendEntry(_("Perf"), _("Performance against rated opponents, side games included")),
            LegendEntry("+/−", _("The change of a FIDE rating that is to be expected, with K estimated")),
        ]
    table = Table(
        key="rating-report",
        title=_("Rating report"),
        status=standings.status_of(snapshot, snapshot.published),
        round_number=snapshot.published,
        columns=(
            number_column(),
            title_column(),
            name_column(),
            column("federation", _("Federation"), ColumnKind.LABEL, _("Fed")),
            column("fide_id", _("FIDE ID"), ColumnKind.LABEL),
            column("national_id", _("National ID"), ColumnKind.LABEL),
            rating_column(),
            *round_columns(snapshot.published),
            points_column(),
            column("performance", _("Performance"), ColumnKind.NUMBER, _("Perf")),
            column("k", _("K factor"), ColumnKind.NUMBER, "K"),
            column("change", _("Expected rating change"), ColumnKind.NUMBER, "+/−"),
        ),
        rows=rows,
        notes=tuple(_report_notes(people)),
        legend=tuple(legend),
    ).without_unused("title", "federation", "fide_id", "national_id", "rating", "performance", ("k", "change"))
    return table if snapshot.section.colours else table.without("performance", "k", "change")

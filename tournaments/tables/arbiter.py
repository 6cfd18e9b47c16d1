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
from tournaments.results import result_of
from tournaments.round_days import days_of_event, span
from tournaments.snapshot import Snapshot
from tournaments.tables import ranking, ratings
from tournaments.tables.boards import colour_name
from tournaments.tables.chart import Games, number_column, round_columns, side_game_notes
from tournaments.tables.people import People, name_column, points_column, rating_column, title_column, withdrawn_term
from tournaments.tables.rounds import once, published_round
from tournaments.tables.table import EMPTY, Cell, Kind, Row, Table, Term, column, number, points, text
from tournaments.text import listed

_ARROWS = {pairing.Float.DOWN: "↓", pairing.Float.UP: "↑", None: ""}


def _with_detail(cell: Cell, detail: str) -> Cell:
    return cell._replace(value=f"{cell.text} ({detail})", detail=detail) if detail else cell


def _running(cell: Cell, mark: str = "") -> Cell:
    return _with_detail(cell, f"{as_points(cell.played.total)} {mark}".rstrip()) if cell.played else cell


def _running_term() -> Term:
    return Term(_("Second line"), _("The score so far"))


def wall_chart(now: Snapshot, round_number: int | None = None) -> Table:
    after = published_round(now, round_number)
    return once(now, ("wall chart", after), lambda: _wall_chart(People(now), after))


def _wall_chart(people: People, after: int) -> Table:
    now = people.now
    games, scores = Games(now, now.after(after), now.numbers, now.annulled(after)), ranking.scores(now, after)

    def row(player: Player) -> Row:
        entry = now.entry(player.number)
        who = number(player.number), people.title(entry.id), people.name(entry.id), people.rating(entry.id)
        cells = (*who, *map(_running, games.of(player)), points(scores.get(entry.id)))
        return Row(cells, (entry.id,), withdrawn=entry.withdrawn)

    rows = tuple(map(row, games.table.players))
    return Table(
        key="wall-chart",
        withdrawn=withdrawn_term(now.words),
        title=ranking.titled(
            now,
            after,
            start=_("Wall chart"),
            during=_("Wall chart during round %(round)s"),
            over=_("Wall chart after round %(round)s"),
        ),
        status=ranking.status_of(now, after),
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
        notes=(*ranking.notes_on(people, after), *side_game_notes(people, after)),
        legend=(*games.legend(rows), _running_term()) if after else (),
    ).without_unused("title", "rating")


def pairing_cards(now: Snapshot, round_number: int | None = None) -> Table:
    """All that bears on pairing the next round by hand, a line for each player."""
    after = published_round(now, round_number)
    return once(now, ("pairing cards", after), lambda: _pairing_cards(People(now), after))


def _checklist(now: Snapshot, after: int) -> dict[int, pairing.ChecklistRow]:
    """With those too who sit the next round out."""
    table = now.for_pairing(after + 1, ())
    rows = pairing.checklist(replace(table, rounds=max(table.rounds, after + 1)), now.section.system)
    return {row.number: row for row in rows}


def _due(now: Snapshot, row: pairing.ChecklistRow) -> Cell:
    marks = {pairing.Strength.STRONG: "!", pairing.Strength.ABSOLUTE: "!!" if now.system.fide_checks else "!"}
    return text(colour_name(now, row.preference) + marks.get(row.strength, "")) if row.preference else EMPTY


def _strength_term(now: Snapshot) -> Term:
    if now.system.fide_checks:
        return Term("! !!", _("A strong or an absolute colour preference"))
    return Term("!", _("The colour is due to even out the player's colours, not only to alternate them"))


def _pairing_cards(people: People, after: int) -> Table:
    now = people.now
    games = Games(now, now.after(after), now.numbers)
    cards = _checklist(now, after)
    with_floats, with_index = any(card.floats for card in cards.values()), any(card.index for card in cards.values())
    earlier = [_checklist(now, each) for each in range(1, after)] if with_floats else []

    def row(card: pairing.ChecklistRow) -> Row:
        entry = now.entry(card.number)
        floats = (_ARROWS[each[card.number].floats[0]] for each in (*earlier, cards)) if with_floats else repeat("")
        rounds = map(_running, games.of(games.table.by_number[card.number]), floats)
        who = number(card.number), people.name(entry.id), people.rating(entry.id)
        index = text(" / ".join(map(as_decimal, card.index))) if card.index else EMPTY
        cells = (
            *who,
            *rounds,
            points(card.score),
            index,
            _due(now, card),
            EMPTY if card.may_get_bye else text(_("No")),
        )
        return Row(cells, (entry.id,), withdrawn=entry.withdrawn)

    rows = tuple(map(row, cards.values()))
    legend = (
        _running_term(),
        *([Term("↓ ↑", _("Floated down or up in that round"))] if with_floats else []),
        *([_strength_term(now)] if now.section.colours else []),
        *([Term(_("Index"), _("Buchholz and Sonneborn-Berger, as the pairing counts them"))] if with_index else []),
        Term(_("Pts"), _("The score for pairing, which counts virtual points and games without a result")),
        Term(_("Bye"), _("Whether the player may still get the bye")),
    )
    return Table(
        key="pairing-cards",
        withdrawn=withdrawn_term(now.words),
        title=ranking.titled(
            now,
            after,
            start=_("Pairing cards"),
            during=_("Pairing cards during round %(round)s"),
            over=_("Pairing cards after round %(round)s"),
        ),
        status=ranking.status_of(now, after),
        round_number=after,
        columns=(
            number_column(),
            name_column(),
            rating_column(),
            *round_columns(after),
            points_column(),
            column("index", _("Index"), Kind.LABEL),
            column("due", _("Colour due"), Kind.LABEL, _("Due")),
            column("bye", _("May get the bye"), Kind.LABEL, _("Bye")),
        ),
        rows=rows,
        legend=(*games.legend(rows), *legend) if after else (),
    ).without_unused("rating", "index", "due", "bye")


def rating_report(now: Snapshot) -> Table:
    return once(now, "rating report", lambda: _rating_report(People(now)))


def _with_side_games(now: Snapshot) -> Crosstable:
    """Side games follow the rounds, and opponents from other sections follow the players."""
    table = now.table_for_rating
    guests = {guest.id: number for number, guest in enumerate(now.rows.guests, len(now.entries) + 1)}
    numbers = now.numbers | guests
    players = [*table.players, *(Player(number=guests[guest.id], rating=guest.rating) for guest in now.rows.guests)]
    for board in now.rows.side_games:
        for seat, other in ((board.first, board.second), (board.second, board.first)):
            colour = Colour(seat.colour) if seat.colour else None
            game = Game(Outcome(seat.rating_outcome or seat.outcome), numbers[other.entry], colour, seat.rated)
            player = players[numbers[seat.entry] - 1]
            players[player.number - 1] = replace(player, cells=(*player.cells, game))
    return replace(table, players=tuple(players))


def _report_notes(people: People) -> list[str]:
    now, event = people.now, people.now.event
    days = " – ".join(date_format(day, "j M Y") for day in dict.fromkeys(span(event, days_of_event(event).values())))
    notes = [" · ".join(filter(None, [days, event.venue, now.section.time_control]))]
    for board in now.rows.side_games:
        first, second = (f"{people.spoken(each)} {people.rating(each).text}".rstrip() for each in board.entries)
        outcomes = (Outcome(seat.rating_outcome or seat.outcome) for seat in (board.first, board.second))
        result = result_of(board.status, *outcomes).label or "*"
        details = {"round": board.round_number, "first": first, "second": second, "result": result}
        notes.append(_("Side game in round %(round)s: %(first)s – %(second)s, %(result)s") % details)
    if event.arbiters:
        notes.append(_("Arbiters: %(names)s") % {"names": listed(event.arbiters.splitlines(), 30)})
    return [*notes, _("Chief arbiter: %(name)s") % {"name": event.chief_arbiter or "_" * 30}]


def _rating_report(people: People) -> Table:
    now = people.now
    games, rated = Games(now, now.table_for_rating, now.numbers), _with_side_games(now)

    def row(player: Player) -> Row:
        entry = now.entry(player.number)
        ids = map(text, (entry.member.federation, entry.member.fide_id, entry.member.national_id))
        who = number(player.number), people.title(entry.id), people.name(entry.id), *ids, people.rating(entry.id)
        rounds = [
            cell if game.rated or not cell.entry else cell._replace(text=f"({cell.text})", value=f"({cell.text})")
            for cell, game in zip(games.of(player), player.cells, strict=True)
        ]
        change = tiebreaks.rating_change(rated, player.number, year=now.event.start.year, fast=ratings.is_fast(now))
        figures = (
            points(games.table.score(replace(player, adjustments=()))),
            number(tiebreaks.performance(rated, player.number)),
            number(change.k if change else None),
            Cell(change.text, change.change) if change else EMPTY,
        )
        return Row((*who, *rounds, *figures), (entry.id,))

    rows = tuple(map(row, games.table.players))
    legend = [*games.legend(rows), Term(_("Pts"), _("From the rounds as reported, without bonuses and penalties"))]
    if any(not game.rated and game.opponent for player in games.table.players for game in player.cells):
        legend.append(Term("( )", _("Not to be rated")))
    if ratings.has_ratings(now):
        legend += [
            Term(_("Perf"), _("Performance against rated opponents, side games included")),
            Term("+/−", _("The change of a FIDE rating that is to be expected, with K estimated")),
        ]
    table = Table(
        key="rating-report",
        title=_("Rating report"),
        status=ranking.status_of(now, now.published),
        round_number=now.published,
        columns=(
            number_column(),
            title_column(),
            name_column(),
            column("federation", _("Federation"), Kind.LABEL, _("Fed")),
            column("fide_id", _("FIDE ID"), Kind.LABEL),
            column("national_id", _("National ID"), Kind.LABEL),
            rating_column(),
            *round_columns(now.published),
            points_column(),
            column("performance", _("Performance"), Kind.NUMBER, _("Perf")),
            column("k", _("K factor"), Kind.NUMBER, "K"),
            column("change", _("Expected rating change"), Kind.NUMBER, "+/−"),
        ),
        rows=rows,
        notes=tuple(_report_notes(people)),
        legend=tuple(legend),
    ).without_unused("title", "federation", "fide_id", "national_id", "rating", "performance", ("k", "change"))
    return table if now.section.colours else table.without("performance", "k", "change")

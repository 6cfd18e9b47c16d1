"""The prize list, and what receipts and certificates say."""

from dataclasses import replace
from fractions import Fraction

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from tournaments.domain.prizes import working
from tournaments.domain.prizes.certificates import Honour, honours
from tournaments.domain.prizes.payouts import Payout, payouts
from tournaments.domain.prizes.winners import Prizes, prizes_of
from tournaments.domain.schools import placed_schools, shows_sums
from tournaments.snapshot import Snapshot
from tournaments.snapshot.public import seen_by
from tournaments.tables.players import PlayerCells, name_column
from tournaments.tables.rounds import NoSuchRound, once
from tournaments.tables.standings import figure_cells, figure_columns, places, rank_column
from tournaments.tables.table import EMPTY, Cell, ColumnKind, Row, Table, column, number, points, text
from tournaments.text.names import fold, spoken


def _school_cells(snapshot: Snapshot, payout: Payout) -> tuple[Cell, Cell, Cell]:
    named = (school for school in placed_schools(snapshot, snapshot.published) if school.counted)
    school = next((school for school in named if fold(school.name) == payout.school), None)
    if school is None:
        return number(payout.school_rank), text(_("Name withheld")), EMPTY
    return number(school.rank), text(school.name), points(school.score) if shows_sums(snapshot) else EMPTY


def _prize_list(people: PlayerCells, prizes: Prizes) -> Table:
    snapshot = people.snapshot
    ranked = {place.entry: place for place in places(people, snapshot.published)}
    order = {entry: index for index, entry in enumerate(dict.fromkeys([*ranked, *snapshot.numbers]))}
    won, rows = payouts(snapshot), []
    for payout in sorted(won, key=lambda payout: order.get(payout.entry, len(order))):
        if not payout.entry:
            who = _school_cells(snapshot, payout)
        elif place := ranked.get(payout.entry):
            score = figure_cells(snapshot.standings().columns, place)[0]._replace(working=None)
            who = number(place.rank), people.name(payout.entry), score
        else:
            who = EMPTY, people.name(payout.entry), EMPTY
        if payout.cents or payout.trophy:
            amount = Cell(prizes.money(payout.cents), Fraction(payout.cents, 100)) if payout.cents else EMPTY
            cells = (*who, text(payout.prize), amount, text(payout.trophy))
            rows.append(Row(cells, (payout.entry,) if payout.entry else ()))
    paid = sum(payout.cents for payout in won)
    total = _("In all: %(amount)s") % {"amount": prizes.money(paid)} if paid else ""
    table = Table(
        key="prizes",
        title=_("Prize list"),
        status="" if prizes.final else _("Provisional: the section has not finished"),
        columns=(
            rank_column(),
            name_column(),
            figure_columns(snapshot.standings().columns)[0]._replace(key="score"),
            column("prize", _("Prize"), ColumnKind.TEXT),
            column("amount", _("Amount"), ColumnKind.NUMBER),
            column("trophy", _("Trophy"), ColumnKind.TEXT),
        ),
        rows=tuple(rows),
        notes=tuple(filter(None, [total, working.shrinkage(prizes)])),
    )
    return table.without_unused(("prize", "amount"), "trophy") if rows else table


def prize_list(snapshot: Snapshot, *, public: bool) -> Table:
    snapshot = seen_by(snapshot, public)
    prizes = prizes_of(snapshot)
    if prizes is None or (public and not prizes.fund.public):
        raise NoSuchRound(_("This section has no prize list."))
    return once(snapshot, "prizes", lambda: _prize_list(PlayerCells(snapshot), prizes))


def receipts(snapshot: Snapshot) -> Table:
    table = prize_list(snapshot, public=False)
    paid = tuple(row for row, cells in zip(table.rows, table.records(), strict=True) if cells.get("amount", EMPTY).text)
    return replace(table, key="receipts", title=_("Receipts"), rows=paid, notes=())


def certificates(snapshot: Snapshot, *, everyone: bool) -> Table:
    """For the prize winners, or for everyone who has a place. A certificate names no amount."""
    awards: dict[int, tuple[str, Honour]] = {}  # A name and what for, by `Winner.number`.
    if everyone and snapshot.published:
        ranked = places(PlayerCells(snapshot), snapshot.published)
        for place in ranked:
            words = _("%(place)s of %(count)s") % {"place": ordinal(place.rank), "count": len(ranked)}
            awards[snapshot.numbers[place.entry]] = spoken(snapshot.by_id[place.entry].name), Honour(words)
    if prizes := prizes_of(snapshot):
        for winner, honour in honours(prizes, everyone=everyone).items():
            awards[winner] = spoken(snapshot.entry(winner).name) if winner > 0 else prizes.name(winner), honour
    also = any(honour.also for _name, honour in awards.values())
    columns = [name_column(), column("award", _("Award"), ColumnKind.TEXT)]
    if also:
        columns.append(column("also", _("Also"), ColumnKind.TEXT))
    return Table(
        key="certificates",
        title=_("Certificates"),
        status="" if snapshot.is_over else _("Provisional: the section has not finished"),
        columns=tuple(columns),
        rows=tuple(Row(tuple(map(text, (name, *honour)[: len(columns)]))) for name, honour in awards.values()),
    )

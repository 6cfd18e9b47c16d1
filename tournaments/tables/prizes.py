"""The prize list, and what receipts and certificates say."""

from dataclasses import replace
from fractions import Fraction

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from tournaments.prizes import working
from tournaments.prizes.certificates import Honour, honours
from tournaments.prizes.payouts import Payout, payouts
from tournaments.prizes.winners import Prizes, prizes_of
from tournaments.snapshot import Snapshot
from tournaments.snapshot.public import seen_by
from tournaments.tables.people import People, name_column
from tournaments.tables.ranking import figure_cells, figure_columns, places, rank_column
from tournaments.tables.rounds import NoSuchRound, once
from tournaments.tables.schools import placed_schools, shows_sums
from tournaments.tables.table import EMPTY, Cell, Kind, Row, Table, column, number, points, text
from tournaments.text import fold, spoken


def _school_cells(now: Snapshot, payout: Payout) -> tuple[Cell, Cell, Cell]:
    named = (school for school in placed_schools(now, now.published) if school.counted)
    school = next((school for school in named if fold(school.name) == payout.school), None)
    if school is None:
        return number(payout.school_rank), text(_("Name withheld")), EMPTY
    return number(school.rank), text(school.name), points(school.score) if shows_sums(now) else EMPTY


def _prize_list(people: People, prizes: Prizes) -> Table:
    now = people.now
    ranked = {place.entry: place for place in places(people, now.published)}
    order = {entry: index for index, entry in enumerate(dict.fromkeys([*ranked, *now.numbers]))}
    won, rows = payouts(now), []
    for payout in sorted(won, key=lambda payout: order.get(payout.entry, len(order))):
        if not payout.entry:
            who = _school_cells(now, payout)
        elif place := ranked.get(payout.entry):
            score = figure_cells(now.standings().columns, place)[0]._replace(working=None)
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
            figure_columns(now.standings().columns)[0]._replace(key="score"),
            column("prize", _("Prize"), Kind.TEXT),
            column("amount", _("Amount"), Kind.NUMBER),
            column("trophy", _("Trophy"), Kind.TEXT),
        ),
        rows=tuple(rows),
        notes=tuple(filter(None, [total, working.shrinkage(prizes)])),
    )
    return table.without_unused(("prize", "amount"), "trophy") if rows else table


def prize_list(now: Snapshot, *, public: bool) -> Table:
    now = seen_by(now, public)
    prizes = prizes_of(now)
    if prizes is None or (public and not prizes.fund.public):
        raise NoSuchRound(_("This section has no prize list."))
    return once(now, "prizes", lambda: _prize_list(People(now), prizes))


def receipts(now: Snapshot) -> Table:
    table = prize_list(now, public=False)
    paid = tuple(row for row, cells in zip(table.rows, table.records(), strict=True) if cells.get("amount", EMPTY).text)
    return replace(table, key="receipts", title=_("Receipts"), rows=paid, notes=())


def certificates(now: Snapshot, *, everyone: bool) -> Table:
    """For the prize winners, or for everyone who has a place. A certificate names no amount."""
    awards: dict[int, tuple[str, Honour]] = {}  # A name and what for, by `Winner.number`.
    if everyone and now.published:
        ranked = places(People(now), now.published)
        for place in ranked:
            words = _("%(place)s of %(count)s") % {"place": ordinal(place.rank), "count": len(ranked)}
            awards[now.numbers[place.entry]] = spoken(now.by_id[place.entry].name), Honour(words)
    if prizes := prizes_of(now):
        for winner, honour in honours(prizes, everyone=everyone).items():
            awards[winner] = spoken(now.entry(winner).name) if winner > 0 else prizes.name(winner), honour
    also = any(honour.also for _name, honour in awards.values())
    columns = [name_column(), column("award", _("Award"), Kind.TEXT)]
    if also:
        columns.append(column("also", _("Also"), Kind.TEXT))
    return Table(
        key="certificates",
        title=_("Certificates"),
        status="" if now.is_over else _("Provisional: the section has not finished"),
        columns=tuple(columns),
        rows=tuple(Row(tuple(map(text, (name, *honour)[: len(columns)]))) for name, honour in awards.values()),
    )

"""The prize list, and what receipts and certificates say."""

from dataclasses import replace
from fractions import Fraction

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from tournaments.prizes import working
from tournaments.prizes.categories import Who
from tournaments.prizes.winners import Prizes, Winner, prizes_of
from tournaments.snapshot import Snapshot
from tournaments.tables.people import People, name_column
from tournaments.tables.ranking import figure_columns, places, rank_column
from tournaments.tables.rounds import NoSuchRound, once
from tournaments.tables.table import EMPTY, Cell, Kind, Row, Table, column, number, points, text
from tournaments.text import spoken


def _labels(prizes: Prizes, winner: Winner, masked: bool) -> tuple[str, str]:
    """A category would tell a masked player's rating, age or sex, and so might whatever the director wrote."""
    cash, trophy = working.cash_label(prizes, winner), working.trophy_label(prizes, winner)

    def tells(categories: list[int]) -> bool:
        return masked and (bool(winner.by_hand) or any(prizes.lists[index].who != Who() for index in categories))

    return (
        cash and _("A prize")
        if tells([prize.category for prize in winner.pool.prizes] if winner.pool else [])
        else cash,
        trophy and _("A trophy") if tells([winner.trophy.category] if winner.trophy else []) else trophy,
    )


def _prize_list(people: People, prizes: Prizes) -> Table:
    now = people.now
    ranked = {place.entry: place for place in places(people, now.published)}
    order = {entry: index for index, entry in enumerate(ranked)}
    score = now.standings().columns[0]
    shown = prizes.winners if prizes.final or not people.public else []
    rows = []
    for winner in sorted(shown, key=lambda winner: order.get(winner.entry, len(order))):
        cash, trophy = _labels(prizes, winner, winner.entry in people.masked)
        if school := prizes.schools.get(winner.number):
            who = number(school.rank), text(school.name), points(school.score)
        elif place := ranked.get(winner.entry):
            who = number(place.rank), people.name(winner.entry), Cell(score.format(place.values[0]), place.values[0])
        else:
            who = EMPTY, people.name(winner.entry), EMPTY
        if winner.cents or trophy:
            cells = (
                *who,
                text(cash),
                Cell(prizes.money(winner.cents), Fraction(winner.cents, 100)) if winner.cents else EMPTY,
                text(trophy),
            )
            rows.append(Row(cells, () if school else (winner.entry,)))
    total = _("In all: %(amount)s") % {"amount": prizes.money(prizes.paid)} if rows and prizes.paid else ""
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
    """The public sees no winners until the last result is in."""
    prizes = prizes_of(now)
    if prizes is None or (public and not prizes.fund.public):
        raise NoSuchRound(_("This section has no prize list."))
    return once(now, ("prizes", public), lambda: _prize_list(People(now, public), prizes))


def receipts(now: Snapshot) -> Table:
    table = prize_list(now, public=False)
    paid = tuple(row for row, cells in zip(table.rows, table.records(), strict=True) if cells.get("amount", EMPTY).text)
    return replace(table, key="receipts", title=_("Receipts"), rows=paid, notes=())


def certificates(now: Snapshot, *, everyone: bool) -> Table:
    """For the prize winners, or for everyone who has a place. A certificate names no amount."""
    awards: dict[int, tuple[str, str]] = {}  # A name and what for, by `Winner.number`.
    if everyone and now.published:
        ranked = places(People(now, False), now.published)
        for place in ranked:
            words = _("%(place)s of %(count)s") % {"place": ordinal(place.rank), "count": len(ranked)}
            awards[now.numbers[place.entry]] = spoken(now.by_id[place.entry].name), words
    if prizes := prizes_of(now):
        for winner in prizes.winners:
            if label := working.trophy_label(prizes, winner) or (winner.cents and _cash_honour(prizes, winner)):
                name = spoken(now.by_id[winner.entry].name) if winner.entry else prizes.name(winner.number)
                awards[winner.number] = name, label
    return Table(
        key="certificates",
        title=_("Certificates"),
        status="" if now.is_over else _("Provisional: the section has not finished"),
        columns=(name_column(), column("award", _("Award"), Kind.TEXT)),
        rows=tuple(Row((text(name), text(award))) for name, award in awards.values()),
    )


def _cash_honour(prizes: Prizes, winner: Winner) -> str:
    """ "Joint 2nd place" for a shared prize, by the first list in the pool that the player could win."""
    own = (
        [prize for prize in winner.pool.prizes if winner.number in prizes.eligible[prize.category]]
        if winner.pool
        else []
    )
    if not (own and winner.pool) or (winner.by_hand and winner.by_hand.prize):
        return working.cash_label(prizes, winner) or _("Prize winner")
    name = working.prize_names(prizes, own[:1])
    return _("Joint %(prize)s") % {"prize": name} if len(winner.pool.exact) > 1 else name

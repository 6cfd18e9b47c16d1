"""The tables at the door: who has entered, who has paid, and who wants a round off."""

from fractions import Fraction

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from crosstable import Outcome
from crosstable.numbers import as_points
from crosstable.outcomes import REQUESTED_BYES
from tournaments.models import Entry
from tournaments.people.names import sort_key
from tournaments.snapshot import Snapshot, load_snapshots
from tournaments.tables.players import (
    PlayerCells,
    club_column,
    name_column,
    rating_column,
    section_column,
    title_column,
    withdrawn_term,
)
from tournaments.tables.rounds import once
from tournaments.tables.table import EMPTY, Cell, ColumnKind, Row, Table, column, number, text
from tournaments.text.money import as_money, owed_by
from tournaments.text.vocabulary import event_vocabulary

_SIGN_UP_LINES = 18


def entry_list(snapshot: Snapshot) -> Table:
    return once(snapshot, "entry list", lambda: _entry_list(PlayerCells(snapshot)))


def _entry_list(people: PlayerCells) -> Table:
    snapshot = people.snapshot

    def row(entry: Entry) -> Row:
        who = number(snapshot.numbers[entry.id]), people.title(entry.id), people.name(entry.id)
        ids = text(entry.member.fide_id), text(entry.member.national_id)
        more = people.rating(entry.id), people.club(entry.id), text(entry.team), text(entry.grade)
        return Row((*who, *ids, *more), (entry.id,), withdrawn=entry.withdrawn)

    house = [people.spoken(entry.id) for entry in snapshot.entries if entry.house]
    return Table(
        key="entries",
        withdrawn=withdrawn_term(snapshot.words),
        title=_("Entry list"),
        columns=(
            column("number", _("Pairing number"), ColumnKind.PLACE, _("No")),
            title_column(),
            name_column(),
            column("fide_id", _("FIDE ID"), ColumnKind.LABEL),
            column("national_id", _("National ID"), ColumnKind.LABEL),
            rating_column(),
            club_column(),
            column("team", _("Team"), ColumnKind.TEXT),
            column("grade", _("Grade"), ColumnKind.TEXT),
        ),
        rows=tuple(map(row, snapshot.entries)),
        notes=tuple(_("House player: %(name)s.") % {"name": name} for name in house),
    ).without_unused("title", "fide_id", "national_id", "rating", "club", "team", "grade")


def _money(cents: int) -> Cell:
    return Cell(as_money(cents), Fraction(cents, 100))


def check_in(snapshot: Snapshot) -> Table:
    """Of the whole event, since there is one door."""
    return once(snapshot, "check-in", lambda: _check_in(load_snapshots(snapshot.event)))


def _check_in(sections: list[Snapshot]) -> Table:
    event = sections[0].event
    moved = {entry for each in sections for entry in each.rows.moved_to}  # Their fee has gone along with them.
    entries = ((each, entry) for each in sections for entry in each.entries)
    everyone = [(each, entry) for each, entry in entries if not entry.parent_id and entry.id not in moved]
    everyone.sort(key=lambda pair: (sort_key(pair[1].name), pair[1].arrival))

    def row(snapshot: Snapshot, entry: Entry) -> Row:
        expires, owed = entry.member.expires, owed_by(event, entry)
        cells = (
            EMPTY,
            Cell(snapshot.names[entry.id], snapshot.names[entry.id], entry.id),
            text(snapshot.section.name) if len(sections) > 1 else EMPTY,
            text(entry.club),
            Cell(date_format(expires, "j M Y"), expires.isoformat()) if expires else EMPTY,
            _money(entry.paid) if entry.paid else EMPTY,
            _money(owed) if owed else EMPTY,
        )
        return Row(cells, (entry.id,), withdrawn=entry.withdrawn)

    rows = [row(*pair) for pair in everyone]
    paid, owed = sum(entry.paid for _now, entry in everyone), sum(owed_by(event, entry) for _now, entry in everyone)
    if paid or owed:
        rows.append(Row((EMPTY, text(_("Total")), EMPTY, EMPTY, EMPTY, _money(paid), _money(owed)), aside=True))
    return Table(
        key="check-in",
        withdrawn=withdrawn_term(event_vocabulary(event)),
        title=_("Check-in and fees") if paid or owed else _("Check-in"),
        columns=(
            column("here", _("Here"), ColumnKind.BOX),
            name_column(),
            section_column(),
            club_column(),
            column("expires", _("Membership runs out"), ColumnKind.LABEL, _("Member until")),
            column("paid", _("Paid"), ColumnKind.NUMBER),
            column("owed", _("Owed"), ColumnKind.NUMBER),
        ),
        rows=tuple(rows),
    ).without_unused("section", "club", "expires", ("paid", "owed"))


def sign_up(snapshot: Snapshot) -> Table:
    """Blank lines on which players ask for a bye or withdraw."""
    sections = load_snapshots(snapshot.event)
    columns = (
        column("name", _("Name"), ColumnKind.LINE),
        *([column("section", _("Section"), ColumnKind.LINE)] if len(sections) > 1 else []),
        column("rounds", _("Bye in rounds"), ColumnKind.BOX),
        column("value", _("Points asked for"), ColumnKind.BOX),
        column("withdraw", snapshot.words("i_withdraw"), ColumnKind.BOX),
        column("signature", _("Signature"), ColumnKind.LINE),
    )
    worth = sorted({each.scoring.points[bye] for each in sections for bye in REQUESTED_BYES - {Outcome.FULL_BYE}})
    values = {"points": _(" or ").join(map(as_points, reversed(worth)))}
    return Table(
        key="sign-up",
        title=snapshot.words("leaving_sheet"),
        status=_("Sign here before the round is paired"),
        columns=columns,
        rows=(Row((EMPTY,) * len(columns)),) * _SIGN_UP_LINES,
        notes=(_("A requested bye is worth %(points)s, as the director decides.") % values,),
    )

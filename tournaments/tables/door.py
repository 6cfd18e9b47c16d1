"""The tables at the door: who has entered, who has paid, and who wants a round off."""

from fractions import Fraction

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from crosstable import Outcome
from crosstable.numbers import as_points
from crosstable.outcomes import REQUESTED_BYES
from tournaments import snapshot
from tournaments.models import Entry
from tournaments.money import as_money, owed_by
from tournaments.people.names import sort_key
from tournaments.snapshot import Snapshot
from tournaments.tables.people import (
    People,
    club_column,
    name_column,
    rating_column,
    section_column,
    title_column,
    withdrawn_term,
)
from tournaments.tables.rounds import once
from tournaments.tables.table import EMPTY, Cell, Kind, Row, Table, column, number, text
from tournaments.words import event_words

_SIGN_UP_LINES = 18


def entry_list(now: Snapshot) -> Table:
    return once(now, "entry list", lambda: _entry_list(People(now)))


def _entry_list(people: People) -> Table:
    now = people.now

    def row(entry: Entry) -> Row:
        who = number(now.numbers[entry.id]), people.title(entry.id), people.name(entry.id)
        ids = text(entry.member.fide_id), text(entry.member.national_id)
        more = people.rating(entry.id), people.club(entry.id), text(entry.team), text(entry.grade)
        return Row((*who, *ids, *more), (entry.id,), withdrawn=entry.withdrawn)

    house = [people.spoken(entry.id) for entry in now.entries if entry.house]
    return Table(
        key="entries",
        withdrawn=withdrawn_term(now.words),
        title=_("Entry list"),
        columns=(
            column("number", _("Pairing number"), Kind.PLACE, _("No")),
            title_column(),
            name_column(),
            column("fide_id", _("FIDE ID"), Kind.LABEL),
            column("national_id", _("National ID"), Kind.LABEL),
            rating_column(),
            club_column(),
            column("team", _("Team"), Kind.TEXT),
            column("grade", _("Grade"), Kind.TEXT),
        ),
        rows=tuple(map(row, now.entries)),
        notes=tuple(_("House player: %(name)s.") % {"name": name} for name in house),
    ).without_unused("title", "fide_id", "national_id", "rating", "club", "team", "grade")


def _money(cents: int) -> Cell:
    return Cell(as_money(cents), Fraction(cents, 100))


def check_in(now: Snapshot) -> Table:
    """Of the whole event, since there is one door."""
    return once(now, "check-in", lambda: _check_in(snapshot.load_all(now.event)))


def _check_in(sections: list[Snapshot]) -> Table:
    event = sections[0].event
    moved = {entry for each in sections for entry in each.rows.moved_to}  # Their fee has gone along with them.
    entries = ((each, entry) for each in sections for entry in each.entries)
    everyone = [(each, entry) for each, entry in entries if not entry.parent_id and entry.id not in moved]
    everyone.sort(key=lambda pair: (sort_key(pair[1].name), pair[1].arrival))

    def row(now: Snapshot, entry: Entry) -> Row:
        expires, owed = entry.member.expires, owed_by(event, entry)
        cells = (
            EMPTY,
            Cell(now.names[entry.id], now.names[entry.id], entry.id),
            text(now.section.name) if len(sections) > 1 else EMPTY,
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
        withdrawn=withdrawn_term(event_words(event)),
        title=_("Check-in and fees") if paid or owed else _("Check-in"),
        columns=(
            column("here", _("Here"), Kind.BOX),
            name_column(),
            section_column(),
            club_column(),
            column("expires", _("Membership runs out"), Kind.LABEL, _("Member until")),
            column("paid", _("Paid"), Kind.NUMBER),
            column("owed", _("Owed"), Kind.NUMBER),
        ),
        rows=tuple(rows),
    ).without_unused("section", "club", "expires", ("paid", "owed"))


def sign_up(now: Snapshot) -> Table:
    """Blank lines on which players ask for a bye or withdraw."""
    sections = snapshot.load_all(now.event)
    columns = (
        column("name", _("Name"), Kind.LINE),
        *([column("section", _("Section"), Kind.LINE)] if len(sections) > 1 else []),
        column("rounds", _("Bye in rounds"), Kind.BOX),
        column("value", _("Points asked for"), Kind.BOX),
        column("withdraw", now.words("i_withdraw"), Kind.BOX),
        column("signature", _("Signature"), Kind.LINE),
    )
    worth = sorted({each.scoring.points[bye] for each in sections for bye in REQUESTED_BYES - {Outcome.FULL_BYE}})
    values = {"points": _(" or ").join(map(as_points, reversed(worth)))}
    return Table(
        key="sign-up",
        title=now.words("leaving_sheet"),
        status=_("Sign here before the round is paired"),
        columns=columns,
        rows=(Row((EMPTY,) * len(columns)),) * _SIGN_UP_LINES,
        notes=(_("A requested bye is worth %(points)s, as the director decides.") % values,),
    )

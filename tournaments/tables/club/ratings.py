"""The rating list and the roster, and the cells that all of a club's tables share.

A name's cell points at its member, unless that name is withheld.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from fractions import Fraction
from itertools import takewhile

from django.utils.translation import gettext as _

from tournaments.domain.club.games import SLOW
from tournaments.domain.club.ledger import Ledger
from tournaments.domain.club.rating import signed, whole
from tournaments.models import Member
from tournaments.people.keys import key_of
from tournaments.tables.building import ColumnSpec, tabulate
from tournaments.tables.players import name_column
from tournaments.tables.table import EMPTY, Cell, Column, ColumnKind, Row, Table, column, day_cell, number, text
from tournaments.text.list_fields import FIELDS


def place_column() -> Column:
    return column("rank", _("Place"), ColumnKind.PLACE, "#")


def name_cell(ledger: Ledger, member: str) -> Cell:
    name = ledger.name(member)
    return Cell(name, name, None if ledger.hides(member) else member)


def rating_notes(ledger: Ledger) -> tuple[str, ...]:
    note = _("Games against players whose names are withheld do not count in the public ratings.")
    return (note,) if ledger.leaves_games_out else ()


def change_cell(hundredths: int | None) -> Cell:
    if hundredths is None:
        return EMPTY
    change = whole(hundredths)
    return Cell(signed(100 * change), change)


def shared_places(values: Iterable[Fraction | int]) -> Iterator[int]:
    """Yield the place of each value, given in descending order. Equal values share a place."""
    place = 0
    previous = None
    for position, value in enumerate(values, 1):
        if value != previous:
            place = position
        previous = value
        yield place


def rating_table(ledger: Ledger, pace: str, *, everyone: bool = False) -> Table:
    """Guests and former members are rated like the others, but are in the list only with `everyone`."""
    tracks = ledger.ratings[pace]
    listed = [member.id for member in ledger.roster if everyone or member.status == Member.Status.MEMBER]
    members = [member for member in listed if member in tracks and tracks[member].steps]
    members.sort(key=lambda member: -tracks[member].rating)
    places = dict(zip(members, shared_places(tracks[member].rating for member in members), strict=True))

    def rating(member: str) -> Cell:
        return Cell(tracks[member].text, tracks[member].rating)

    def last_day(member: str) -> date:
        return tracks[member].steps[-1].game.period.day

    def last_change(member: str) -> Cell:
        day = last_day(member)
        steps = takewhile(lambda step: step.game.period.day == day, reversed(tracks[member].steps))
        return change_cell(sum(step.change for step in steps))

    specs: list[ColumnSpec[str]] = [
        ColumnSpec(place_column(), lambda member: number(places[member])),
        ColumnSpec(name_column(), lambda member: name_cell(ledger, member)),
        ColumnSpec(column("rating", _("Club rating"), ColumnKind.POINTS, _("Rating")), rating),
        ColumnSpec(column("change", _("Change on the last day played"), ColumnKind.NUMBER, "±"), last_change),
        ColumnSpec(column("games", _("Games"), ColumnKind.NUMBER), lambda member: number(len(tracks[member].steps))),
        ColumnSpec(column("last", _("Last played"), ColumnKind.TEXT), lambda member: day_cell(last_day(member))),
    ]
    columns, rows = tabulate(members, specs, lambda member, cells: Row(cells, (member,)))

    notes = []
    if any(tracks[member].provisional for member in members):
        wording = _("A question mark means provisional: fewer than %(count)s games.")
        notes.append(wording % {"count": ledger.club.provisional_games})
    return Table(
        key="club-ratings",
        title=_("Slow ratings") if pace == SLOW else _("Fast ratings"),
        columns=columns,
        rows=rows,
        notes=(*notes, *rating_notes(ledger)),
    )


def _personal_spec(field: str) -> ColumnSpec[Member]:
    def cell(member: Member) -> Cell:
        return text(str(getattr(member, field) or ""))

    return ColumnSpec(column(field, FIELDS[field], ColumnKind.TEXT), cell)


def roster_table(members: Sequence[Member]) -> Table:
    """For directors only. The list reader understands its headings, so it can be edited and imported again."""
    specs: list[ColumnSpec[Member]] = [
        ColumnSpec(name_column(), lambda member: text(member.name)),
        *(_personal_spec(field) for field in Member.PERSONAL),
        ColumnSpec(column("status", _("Status"), ColumnKind.TEXT), lambda member: text(member.status)),
        ColumnSpec(column("key", _("Key"), ColumnKind.TEXT), lambda member: text(key_of(member.id))),
    ]
    columns, rows = tabulate(members, specs)
    return Table(key="members", title=_("Members"), columns=columns, rows=rows)

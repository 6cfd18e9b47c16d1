"""The rating list and the roster, and the cells that all of a club's tables share.

A name's cell points at its member, unless that name is withheld.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from fractions import Fraction
from itertools import takewhile

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.domain.club.games import SLOW
from tournaments.domain.club.ledger import Ledger
from tournaments.domain.club.rating import signed, whole
from tournaments.models import Member
from tournaments.people.keys import key_of
from tournaments.tables.table import EMPTY, Cell, Column, ColumnKind, Row, Table, column, number, text
from tournaments.text.list_fields import FIELDS


def lead_columns() -> tuple[Column, Column]:
    return column("rank", _("Place"), ColumnKind.PLACE, "#"), column("name", _("Name"), ColumnKind.NAME)


def name_cell(ledger: Ledger, member: str) -> Cell:
    name = ledger.name(member)
    return Cell(name, name, None if ledger.hides(member) else member)


def rating_notes(ledger: Ledger) -> tuple[str, ...]:
    note = _("Games against players whose names are withheld do not count in the public ratings.")
    return (note,) if ledger.leaves_games_out else ()


def day_cell(day: date | None) -> Cell:
    return Cell(date_format(day, "j M Y"), day.isoformat()) if day else EMPTY


def change_cell(hundredths: int | None) -> Cell:
    return EMPTY if hundredths is None else Cell(signed(100 * whole(hundredths)), whole(hundredths))


def places(values: Iterable[Fraction | int]) -> Iterator[int]:
    """For values in descending order. Equals share a place."""
    place, last = 0, None
    for count, value in enumerate(values, 1):
        place, last = place if value == last else count, value
        yield place


def rating_table(ledger: Ledger, pace: str, *, everyone: bool = False) -> Table:
    """Guests and former members are rated like the others, but are in the list only with `everyone`."""
    tracks = ledger.ratings[pace]
    listed = [member.id for member in ledger.roster if everyone or member.status == Member.Status.MEMBER]
    shown = {member: tracks[member].steps for member in listed if member in tracks and tracks[member].steps}
    members = sorted(shown, key=lambda member: -tracks[member].rating)

    def row(place: int, member: str) -> Row:
        track, steps = tracks[member], shown[member]
        last = steps[-1].game.sitting.day
        lately = sum(step.change for step in takewhile(lambda step: step.game.sitting.day == last, reversed(steps)))
        figures = (Cell(track.text, track.rating), change_cell(lately), number(len(steps)), day_cell(last))
        return Row((number(place), name_cell(ledger, member), *figures), (member,))

    columns = (
        *lead_columns(),
        column("rating", _("Club rating"), ColumnKind.POINTS, _("Rating")),
        column("change", _("Change on the last day played"), ColumnKind.NUMBER, "±"),
        column("games", _("Games"), ColumnKind.NUMBER),
        column("last", _("Last played"), ColumnKind.TEXT),
    )
    note = _("A question mark means provisional: fewer than %(count)s games.") % {
        "count": ledger.club.provisional_games
    }
    provisional = [note] if any(tracks[member].provisional for member in members) else []
    return Table(
        key="club-ratings",
        title=_("Slow ratings") if pace == SLOW else _("Fast ratings"),
        columns=columns,
        rows=tuple(map(row, places(tracks[member].rating for member in members), members)),
        notes=(*provisional, *rating_notes(ledger)),
    )


def roster_table(members: Sequence[Member]) -> Table:
    """For directors only. The list reader understands its headings, so it can be edited and imported again."""
    columns = [
        lead_columns()[1],
        *(column(name, FIELDS[name], ColumnKind.TEXT) for name in Member.PERSONAL),
        column("status", _("Status"), ColumnKind.TEXT),
        column("key", _("Key"), ColumnKind.TEXT),
    ]

    def row(member: Member) -> Row:
        details = (str(getattr(member, name) or "") for name in Member.PERSONAL)
        return Row(tuple(map(text, (member.name, *details, member.status, key_of(member.id)))))

    return Table(key="members", title=_("Members"), columns=tuple(columns), rows=tuple(map(row, members)))

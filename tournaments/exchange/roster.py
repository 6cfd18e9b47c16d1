"""A list of the club's members, as people to be put on its roster."""

from dataclasses import replace

from tournaments.exchange.entrants import entrant_of
from tournaments.exchange.lists import Reading, Row
from tournaments.models import Member
from tournaments.people.entrant import Entrant
from tournaments.text.names import fold


def read_roster(reading: Reading) -> tuple[list[Row], list[Entrant]]:
    """The rows that can be stored, and each as an entrant.

    A column that is not otherwise read gives the status, in the cells that say member, guest or former.
    """
    statuses = {}
    for status in Member.Status:
        statuses[fold(status.value)] = status.value
        statuses[fold(str(status.label))] = status.value
    rows = [row for row in reading.rows if row.name and not row.errors]
    entrants = list(map(entrant_of, rows))
    for index in (index for index, column in enumerate(reading.columns) if not column.field):
        words = [fold(row.cells[index]) for row in rows]
        if any(word in statuses for word in words):
            said = zip(entrants, words, strict=True)
            return rows, [replace(entrant, status=statuses.get(word, "")) for entrant, word in said]
    return rows, entrants

"""Both sides of every game must tell the same story."""

from crosstable.errors import Refusal
from crosstable.i18n import gettext as _
from crosstable.outcomes import FORFEITS, Colour, Outcome
from crosstable.table import Cell
from crosstable.trf.cells import UNOPPOSED
from crosstable.trf.entries import PlayerRecord, PlayerRecords
from crosstable.trf.records import Records

_ONE_WAY = {
    (Outcome.WIN, Outcome.LOSS),
    (Outcome.DRAW, Outcome.DRAW),
    (Outcome.DRAW, Outcome.LOSS),
    (Outcome.LOSS, Outcome.LOSS),
    (Outcome.PENDING, Outcome.PENDING),
    (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
}
_POSSIBLE = _ONE_WAY | {(second, first) for first, second in _ONE_WAY}
_UNPLAYED = {Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS, Outcome.PENDING}


def count_paired_rounds(entries: PlayerRecords) -> int:
    """Up to the last round in which anyone has an opponent or the allocated bye."""
    paired = 0
    for entry in entries.values():
        for index in range(paired, len(entry.cells)):
            cell = entry.cells[index]
            if cell.opponent or cell.outcome is Outcome.ALLOCATED_BYE:
                paired = index + 1
    return paired


def check_games(records: Records, entries: PlayerRecords, *, colours: bool) -> None:
    colourless = ""
    # Round by round, because a large event's cells are then close together in memory.
    for index, cells in enumerate(zip(*(entry.cells for entry in entries.values()), strict=True)):
        by_number = dict(zip(entries, cells, strict=True))
        for number, cell in by_number.items():
            outcome, opponent, colour = cell[:3]
            if not opponent:
                continue
            other = by_number.get(opponent)
            if other is None or opponent == number:
                raise Refusal(entries[number].says(_no_such_opponent(entries[number], cell), index + 1))
            if other.opponent != number or (outcome, other.outcome) not in _POSSIBLE:
                raise Refusal(entries[number].says(_contradiction(number, cell, entries[opponent], other), index + 1))
            if colour is None or colour is other.colour:
                settled = _settle_colour(entries[number], index, other, entries[opponent])
                if colours and not settled and not colourless and outcome not in _UNPLAYED:
                    message = _("This game has no colours; there may be others like it.")
                    colourless = entries[number].says(message, index + 1)
    if colourless:
        records.warn(colourless)


def _settle_colour(entry: PlayerRecord, index: int, other: Cell, opponent: PlayerRecord) -> Colour | None:
    """A missing colour is the opposite of the opponent's. Equal colours are harmless only in a forfeit."""
    cell = entry.cells[index]
    if cell.colour and cell.outcome not in FORFEITS:
        message = _("The opponent, on line %(line)s, has the same colour.")
        raise Refusal(entry.says(message % {"line": opponent.line.number}, index + 1))
    colour = other.colour.opposite if other.colour and not cell.colour else None
    entry.cells[index] = cell._replace(colour=colour)
    return colour


def _no_such_opponent(entry: PlayerRecord, cell: Cell) -> str:
    if cell.opponent == entry.number:
        return _("The player is given as their own opponent.")
    return _("The opponent, number %(opponent)s, is not in the file.") % {"opponent": cell.opponent}


def _contradiction(number: int, cell: Cell, opponent: PlayerRecord, other: Cell) -> str:
    facts = {"opponent": opponent.number, "line": opponent.line.number, "third": other.opponent}
    if other.opponent is None:
        return _("The opponent is number %(opponent)s, but line %(line)s gives that player no game.") % facts
    if other.opponent != number:
        return _("The opponent is number %(opponent)s, but on line %(line)s that player meets %(third)s.") % facts
    if Outcome.PENDING in (cell.outcome, other.outcome):
        return _("Only one side of the game against number %(opponent)s, on line %(line)s, has a result.") % facts
    return _("The result contradicts that of the opponent, number %(opponent)s, on line %(line)s.") % facts


def read_unopposed_as_byes(entries: PlayerRecords) -> None:
    """Older programs write an individual event's allocated bye as “0000 - +”."""
    for entry in entries.values():
        if UNOPPOSED in entry.cells:
            entry.cells[:] = [Cell(Outcome.ALLOCATED_BYE) if cell is UNOPPOSED else cell for cell in entry.cells]


def doubt_byes(records: Records, entries: PlayerRecords) -> None:
    """The kind of a bye matters to later pairings, and programs disagree on the letters."""
    rows = list(entries.values())
    for number, cells in enumerate(zip(*(entry.cells for entry in rows), strict=True), 1):
        outcomes = [cell.outcome for cell in cells]
        allocated = outcomes.count(Outcome.ALLOCATED_BYE)
        if allocated > 1:
            message = _("Round %(round)s has %(count)s pairing-allocated byes, where FIDE's rules allow one.")
            records.warn(message % {"round": number, "count": allocated})
        elif not allocated and outcomes.count(Outcome.FULL_BYE) % 2:
            message = _("The full-point bye (F) was kept, but it may really be the pairing-allocated bye (U).")
            for entry, outcome in zip(rows, outcomes, strict=True):
                if outcome is Outcome.FULL_BYE:
                    records.warn(entry.says(message, number))

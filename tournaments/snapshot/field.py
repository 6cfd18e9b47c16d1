"""Who is to play in a round, and what the engine is told about them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from crosstable import Cell, Crosstable, Outcome, Player, VirtualPoints
from crosstable.table import ABSENT
from pairing.berger import BergerOptions, scheduled
from tournaments.models import Absence, Section

if TYPE_CHECKING:
    from tournaments.snapshot.section import Snapshot


class SitOut(NamedTuple):
    """A round without a game: what it is worth and why."""

    outcome: str
    reason: str = ""


BYE = SitOut(Outcome.ALLOCATED_BYE)
UNSEATED = SitOut(Outcome.ZERO_BYE, Absence.UNSEATED)
HOUSE_IDLE = SitOut(Outcome.ZERO_BYE, Absence.HOUSE)
WITHDRAWN = SitOut(Outcome.ZERO_BYE, Absence.WITHDRAWN)
RESTING = SitOut(Outcome.ZERO_BYE, Absence.REST)

_AWAY = {Absence.WITHDRAWN, Absence.REQUESTED, Absence.EXCUSED, Absence.DUTY, Absence.UNEXCUSED}
_PAIRED_AS = {Section.Postponed.WIN.value: Outcome.WIN, Section.Postponed.LOSS.value: Outcome.LOSS}


def off_schedule(snapshot: "Snapshot") -> dict[str, SitOut]:
    """Who has no position in a round robin. Anyone who has begun keeps theirs, even after withdrawing."""
    if not snapshot.round_robin:
        return {}
    seats = (seat for number in range(1, snapshot.published + 1) for seat in snapshot.seats[number].values())
    begun = {seat.entry for seat in seats if seat.game or seat.reason == Absence.REST}
    gone = {entry.id: WITHDRAWN for entry in snapshot.entries if entry.withdrawn and entry.id not in begun}
    return {entry.id: HOUSE_IDLE for entry in snapshot.entries if entry.house} | gone


def scheduled_games(snapshot: "Snapshot", round_number: int) -> list[tuple[str, str]]:
    """White and Black by the Berger tables, in board order."""
    numbers = [number for entry, number in snapshot.numbers.items() if entry not in snapshot.off_schedule]
    games = scheduled(numbers, snapshot.planned_rounds, round_number, BergerOptions.of(snapshot.options).swap)
    return [(snapshot.entry(white).id, snapshot.entry(black).id) for white, black in games]


def out_of_round_robin(snapshot: "Snapshot", round_number: int) -> dict[str, SitOut]:
    playing = {entry for game in scheduled_games(snapshot, round_number) for entry in game}
    return {entry: RESTING for entry in snapshot.numbers if entry not in playing} | snapshot.off_schedule


def excused(snapshot: "Snapshot", round_number: int) -> dict[str, SitOut]:
    reasons = snapshot.system.excused(snapshot.after(round_number - 1)) if snapshot.system.excused else {}
    return {snapshot.entry(number).id: SitOut(Outcome.ZERO_BYE, reason) for number, reason in reasons.items()}


def out_of_swiss(snapshot: "Snapshot", round_number: int, excused: Mapping[str, SitOut]) -> dict[str, SitOut]:
    out, house = {}, []
    words = snapshot.rows.attendance.get(round_number, {})
    for entry in snapshot.entries:
        word = words.get(entry.id)
        if entry.id in excused:
            out[entry.id] = excused[entry.id]
        elif entry.withdrawn:
            out[entry.id] = WITHDRAWN
        elif word and not word.present:
            out[entry.id] = SitOut(word.outcome, word.reason)
        elif entry.house:
            house.append(entry.id)
        elif snapshot.event.weekly and not word:
            out[entry.id] = SitOut(Outcome.ZERO_BYE, Absence.UNEXCUSED)
    needed = (len(snapshot.entries) - len(out) - len(house)) % 2
    return out | dict.fromkeys(house[needed:], HOUSE_IDLE)


def out_of_knockout(snapshot: "Snapshot", round_number: int) -> dict[str, SitOut]:
    """Whoever is in the draw is paired from then on, to lose by forfeit if they are away."""
    if round_number > 1:
        return snapshot.excused(round_number)
    return out_of_swiss(snapshot, 1, {}) | {entry.id: HOUSE_IDLE for entry in snapshot.entries if entry.house}


def away(snapshot: "Snapshot", round_number: int) -> dict[str, SitOut]:
    """Who has withdrawn or is down as away for a round, wherever its boards may have them."""
    if round_number > snapshot.published:
        return {entry: why for entry, why in snapshot.not_playing(round_number).items() if why.reason in _AWAY}
    words = snapshot.rows.attendance.get(round_number, {})
    excused = {entry: SitOut(word.outcome, word.reason) for entry, word in words.items() if not word.present}
    return excused | {entry.id: WITHDRAWN for entry in snapshot.entries if entry.withdrawn}


def latecomers(snapshot: "Snapshot", round_number: int) -> set[str]:
    """Who came after a round was published without them, and has no game in it. Their seat still says what it earns."""
    if not snapshot.system.swiss or round_number > snapshot.published:
        return set()

    def find() -> set[str]:
        words, seats = snapshot.rows.attendance.get(round_number, {}), snapshot.seats.get(round_number, {})
        here = (seats[entry] for entry, word in words.items() if word.present and entry in seats)
        left_out = (seat.entry for seat in here if not seat.game and seat.reason in {*_AWAY, Absence.LATE})
        return {entry for entry in left_out if not snapshot.by_id[entry].withdrawn}

    return snapshot.remember(("latecomers", round_number), find)


def _house_players_last(snapshot: "Snapshot", round_number: int) -> tuple[VirtualPoints, ...]:
    """With a score below everyone's, a house player meets whoever would have had the bye."""
    house = [entry.id for entry in snapshot.entries if entry.house]
    scores = snapshot.pairing_scores(round_number - 1) if house else {}
    below = min(scores.values(), default=0) - 1
    return tuple(
        VirtualPoints(
            players=frozenset({snapshot.numbers[entry]}), first_round=round_number, points=below - scores[entry]
        )
        for entry in house
    )


def table_to_pair(snapshot: "Snapshot", round_number: int, out: Collection[str]) -> Crosstable:
    stand_in = _PAIRED_AS.get(snapshot.section.postponed_as)  # The engine itself takes a pending game as a draw.

    def provisional(cell: Cell) -> Cell:
        return cell._replace(outcome=stand_in) if stand_in and cell.outcome is Outcome.PENDING else cell

    def prepared(player: Player) -> Player:
        booked: tuple[tuple[int, Cell], ...] = (
            ((round_number, ABSENT),) if snapshot.entry(player.number).id in out else ()
        )
        booked += tuple(later for later in snapshot.table.by_number[player.number].booked if later[0] > round_number)
        if stand_in:
            return replace(player, booked=booked, cells=tuple(map(provisional, player.cells)))
        return player if booked == player.booked else replace(player, booked=booked)

    before = snapshot.after(round_number - 1)
    no_position = {snapshot.numbers[entry] for entry in snapshot.off_schedule if entry in out}
    virtual = before.rules.virtual_points + _house_players_last(snapshot, round_number)
    players = tuple(prepared(player) for player in before.players if player.number not in no_position)
    return replace(before, players=players, rules=replace(before.rules, virtual_points=virtual))

"""The crosstable that the engine is given to pair a round."""

from collections.abc import Collection
from dataclasses import replace

from crosstable import Cell, Crosstable, Outcome, Player, VirtualPoints
from crosstable.table import ABSENT
from tournaments.models import Section
from tournaments.snapshot.facts import SectionFacts

# The engine itself takes a pending game as a draw.
_POSTPONED_AS = {Section.Postponed.WIN.value: Outcome.WIN, Section.Postponed.LOSS.value: Outcome.LOSS}


def _house_players_last(snapshot: SectionFacts, round_number: int) -> tuple[VirtualPoints, ...]:
    """With a score below everyone's, a house player meets whoever would have had the bye."""
    house_players = [entry.id for entry in snapshot.entries if entry.house]
    if not house_players:
        return ()
    scores = snapshot.pairing_scores(round_number - 1)
    below_everyone = min(scores.values()) - 1
    return tuple(
        VirtualPoints(
            players=frozenset({snapshot.numbers[entry]}),
            first_round=round_number,
            points=below_everyone - scores[entry],
        )
        for entry in house_players
    )


def table_to_pair(snapshot: SectionFacts, round_number: int, out: Collection[str]) -> Crosstable:
    """The event before that round, with the entries in `out` booked as absent."""
    stand_in = _POSTPONED_AS.get(snapshot.section.postponed_as)

    def provisional(cell: Cell) -> Cell:
        if stand_in and cell.outcome is Outcome.PENDING:
            return cell._replace(outcome=stand_in)
        return cell

    def prepared(player: Player) -> Player:
        all_booked = snapshot.table.by_number[player.number].booked
        booked = tuple((number, cell) for number, cell in all_booked if number > round_number)
        if snapshot.entry(player.number).id in out:
            booked = ((round_number, ABSENT), *booked)
        if stand_in:
            return replace(player, booked=booked, cells=tuple(map(provisional, player.cells)))
        return player if booked == player.booked else replace(player, booked=booked)

    before = snapshot.after(round_number - 1)
    no_position = {snapshot.numbers[entry] for entry in snapshot.off_schedule if entry in out}
    players = tuple(prepared(player) for player in before.players if player.number not in no_position)
    virtual_points = before.rules.virtual_points + _house_players_last(snapshot, round_number)
    return replace(before, players=players, rules=replace(before.rules, virtual_points=virtual_points))

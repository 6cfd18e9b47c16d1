"""A bracket as it stands: the plan, filled in from the seeds and the results in a crosstable."""

from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from crosstable import Cell, Crosstable, Outcome
from pairing.knockout.plan import BracketPart, KnockoutOptions, PlannedMatch, SeatSource, plan

NOBODY = 0  # In the seat that a double forfeit has left empty. `None` is someone not yet known.

_MERIT = {Outcome.WIN: 2, Outcome.FORFEIT_WIN: 2, Outcome.DRAW: 1}


class MatchState(Enum):
    WAITING = auto()  # For an earlier match.
    READY = auto()
    LEVEL = auto()  # Played, and nobody has said who goes through.
    DECIDED = auto()
    VOID = auto()  # Not needed.


class BracketMatch(NamedTuple):
    fixture: PlannedMatch
    round: int
    players: tuple[int | None, int | None]
    state: MatchState
    winner: int | None = None
    loser: int | None = None
    cells: tuple[Cell, Cell] | None = None  # Once these two have been paired.

    @property
    def pair(self) -> tuple[int, int] | None:
        """Its players, if it is known that they have a game."""
        top, bottom = self.players
        return (top, bottom) if top and bottom and self.state is not MatchState.VOID else None

    @property
    def over(self) -> bool:
        return self.state in (MatchState.DECIDED, MatchState.VOID)


def the_draw(table: Crosstable) -> tuple[int, ...]:
    """The players in order of seed: those with a game or a bye in round 1, or before it all who are there."""
    if table.rounds_paired:
        drawn = (p for p in table.players if p.cells[0].opponent or p.cells[0].outcome is Outcome.ALLOCATED_BYE)
    else:
        drawn = (p for p in table.players if all(round_number != 1 for round_number, _cell in p.booked))
    return tuple(sorted(player.number for player in drawn))


class KnockoutBracket:
    """The matches of a knockout, with their players and results.

    A game counts only if its players are the two that the bracket has there, which a correction can change.
    """

    def __init__(self, table: Crosstable) -> None:
        self.table = table
        self.draw = the_draw(table)
        self.seeds = {number: seed for seed, number in enumerate(self.draw, 1)}
        self.options = KnockoutOptions.of(table.rules.options)
        self.plan = plan(len(self.draw), self.options)
        self.matches: list[BracketMatch] = []
        for fixture in self.plan.fixtures:
            self.matches.append(self._fill(fixture))

    def occupant(self, source: SeatSource) -> int | None:
        if source.kind == "seed":
            return self.draw[source.number - 1]
        match = self.matches[source.number - 1]
        return match.winner if source.kind == "winner" else match.loser

    def _fill(self, fixture: PlannedMatch) -> BracketMatch:
        top, bottom = players = self.occupant(fixture.sources[0]), self.occupant(fixture.sources[1])
        byes = min(fixture.tier - 1, 1)
        ready = max(byes if kind == "seed" else self.matches[n - 1].round for kind, n in fixture.sources)
        if NOBODY in players:
            return BracketMatch(fixture, ready, players, MatchState.VOID, bottom if top == NOBODY else top, NOBODY)
        if top is None or bottom is None:
            return BracketMatch(fixture, ready + 1, players, MatchState.WAITING)
        if fixture.part is BracketPart.SECOND_FINAL and top == self.matches[fixture.sources[0].number - 1].players[0]:
            return BracketMatch(fixture, ready, players, MatchState.VOID, top, bottom)
        match = BracketMatch(fixture, ready + 1, players, MatchState.READY)
        if ready >= self.table.rounds_paired or self.table.by_number[top].cells[ready].opponent != bottom:
            return match
        cells = self.table.by_number[top].cells[ready], self.table.by_number[bottom].cells[ready]
        return self._decide(match._replace(cells=cells), {top: cells[0], bottom: cells[1]})

    def _decide(self, match: BracketMatch, cells: dict[int, Cell]) -> BracketMatch:
        outcomes = {cell.outcome for cell in cells.values()}
        if Outcome.PENDING in outcomes:
            return match
        if outcomes == {Outcome.FORFEIT_LOSS}:
            return match._replace(state=MatchState.DECIDED, winner=NOBODY, loser=NOBODY)
        merit = {number: (_MERIT.get(cell.outcome, 0), cell.advances) for number, cell in cells.items()}
        loser, winner = sorted(cells, key=merit.__getitem__)
        if merit[loser] == merit[winner]:
            return match._replace(state=MatchState.LEVEL)
        return match._replace(state=MatchState.DECIDED, winner=winner, loser=loser)

    @cached_property
    def onward(self) -> dict[SeatSource, BracketMatch]:
        """The match that each winner, and each loser who plays on, goes to."""
        return {source: match for match in self.matches for source in match.fixture.sources}

    def in_round(self, number: int) -> list[BracketMatch]:
        """Return the matches of that round whose players are known."""
        return [match for match in self.matches if match.round == number and match.pair]

    @property
    def byes(self) -> tuple[int, ...]:
        return self.draw[: 2**self.plan.depth - len(self.draw)]

    @property
    def level(self) -> list[BracketMatch]:
        return [match for match in self.matches if match.state is MatchState.LEVEL]

    @property
    def finished(self) -> bool:
        return bool(self.matches) and all(match.over for match in self.matches)

    @property
    def rounds(self) -> int:
        """A second final counts once it is known to be needed."""
        return max(
            (m.round for m in self.matches if m.pair or m.fixture.part is not BracketPart.SECOND_FINAL), default=1
        )

    def _if_all_is_lost(self, match: BracketMatch) -> int:
        source = SeatSource("loser", match.fixture.number)
        return self.plan.ends.get(source) or self._if_all_is_lost(self.onward[source])

    @cached_property
    def _latest(self) -> dict[int, BracketMatch]:
        """The match that ended each player's run, or the one to come."""
        return {player: match for match in self.matches for player in match.players if player}

    @cached_property
    def reached(self) -> dict[int, int]:
        """The worst place that each player can still get: 1 for the winner, 4 for a semi-finalist."""
        reached = dict.fromkeys(self.draw, 1)
        for player, match in self._latest.items():
            end = SeatSource("winner" if player == match.winner else "loser", match.fixture.number)
            reached[player] = self.plan.ends.get(end) or self._if_all_is_lost(match)
        return reached

    def idle(self, round_number: int) -> dict[int, str]:
        """Why each player without a game has none, in a round after the first."""
        playing = {player for match in self.in_round(round_number) for player in match.players}
        still_in = {
            player
            for player, match in self._latest.items()
            if not match.over or match.round >= round_number or match.winner == player
        }
        idle = (number for number in self.table.by_number if number not in playing)
        return {number: "rest" if number in still_in else "eliminated" for number in idle}

"""The teams to be paired, and what the rounds so far mean for each (C.04.6, articles 1 and 2.1)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crosstable import Cell, Colour, Crosstable, Outcome, PairingRules
from crosstable.outcomes import PLAYED
from crosstable.team_rules import Score, TeamSwissOptions
from crosstable.teams import game_points, match_outcome, rules_of
from pairing.colours import Preference, Strength
from pairing.field import Field
from pairing.history import History, PairingRecord

_BAR_THE_BYE = (Outcome.ALLOCATED_BYE, Outcome.FORFEIT_WIN, Outcome.FULL_BYE)


def unfinished_games_drawn(table: Crosstable) -> Crosstable:
    """C.04.2, 3.1 speaks of games, so a match that is won whatever its last game brings counts as won."""
    rules = rules_of(table)

    def drawn(cell: Cell) -> Cell:
        games = (g._replace(outcome=Outcome.DRAW) if g.outcome is Outcome.PENDING else g for g in cell.boards)
        return cell._replace(boards=tuple(games))

    def settled(index: int, cell: Cell) -> Cell:
        if cell.outcome is not Outcome.PENDING or cell.opponent is None:
            return cell
        if not cell.boards:
            return cell._replace(outcome=Outcome.DRAW)
        ours, theirs = drawn(cell), drawn(table.by_number[cell.opponent].cells[index])
        points = game_points(rules, ours) if rules.primary is Score.GAME_POINTS else None
        return ours._replace(outcome=match_outcome(rules, ours.boards, theirs.boards), points=points)

    teams = (replace(team, cells=tuple(settled(*each) for each in enumerate(team.cells))) for team in table.players)
    return replace(table, players=tuple(teams))


def wish(history: History, team: PairingRecord) -> Preference:
    """1.7. Every type A preference counts as strong."""
    kind, own = TeamSwissOptions.of(history.table.rules.options).team_colours, team.preference
    colour, strength = None, Strength.MILD
    if kind == "none" or not team.colours:
        pass
    elif own.difference < -1 or (own.difference <= 0 and own.streak is Colour.BLACK):
        colour, strength = Colour.WHITE, Strength.STRONG
    elif own.difference > 1 or (own.difference >= 0 and own.streak is Colour.WHITE):
        colour, strength = Colour.BLACK, Strength.STRONG
    elif kind == "b" and own.difference:
        colour = Colour.WHITE if own.difference < 0 else Colour.BLACK
    elif kind == "b" and history.round < history.table.rounds:
        colour = team.colours[-1].opposite
    return own._replace(colour=colour, strength=strength if colour else Strength.NONE)


class TeamField(Field):
    def __init__(self, history: History, players: Sequence[PairingRecord], rules: PairingRules) -> None:
        super().__init__(history, players, rules)
        for team in players:  # C2 goes by what happened: a forfeited match need not bring every game point.
            cells = history.table.by_number[team.number].cells
            team.byes = [number for number, cell in enumerate(cells, 1) if cell.outcome in _BAR_THE_BYE]
        self.scoregroups = [group for _score, group in sorted(self.sorted_by(lambda team: -team.score).items())]
        # C7 and C10 do not apply in the last two rounds.
        self.floaters = self.those(self._floated) if history.round <= history.table.rounds - 2 else 0

    def due(self, record: PairingRecord) -> Preference:
        return wish(self.history, record)

    def bye_order(self) -> list[int]:
        """3.4: the lowest score, then the most matches played, then the highest number."""
        keys = [(team.score, team.unplayed, -team.number) for team in self.players]
        return sorted(range(len(keys)), key=keys.__getitem__)

    def _floated(self, record: PairingRecord) -> bool:
        """1.5: only a played match makes a floater."""
        last = self.history.table.by_number[record.number].cells[-1:]
        return bool(record.floats[0] and last[0].opponent is not None and last[0].outcome in PLAYED)

    def scoregroups_with_following(self) -> Iterator[tuple[int, int]]:
        return zip(self.scoregroups, [*self.scoregroups[1:], 0], strict=False)

    def points(self, record: PairingRecord) -> str:
        return str(record.score * self.history.unit)

    def numbers(self, *places: int) -> tuple[int, ...]:
        return tuple(self.players[place].number for place in places)

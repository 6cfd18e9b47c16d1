"""A tournament as the engines see it: players by pairing number, each with one cell a round."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from crosstable.errors import TooLarge
from crosstable.i18n import gettext as _
from crosstable.numbers import add_up
from crosstable.outcomes import Colour, Outcome, Scoring
from crosstable.rules import PairingRules
from crosstable.team_rules import BoardGame, TeamRules

MAX_PLAYERS = 9999
MAX_ROUNDS = 200
TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")  # In seeding order (C.04.2, 2.2).


class MatchScore(NamedTuple):
    """One side's games (or points scored) within a match."""

    won: int
    lost: int
    drawn: int = 0


class Cell(NamedTuple):
    """One player's round. A tuple, because a large event has 100,000 of them."""

    outcome: Outcome
    opponent: int | None = None
    colour: Colour | None = None
    rated: bool = True  # False for a played game that is not to be rated.
    points: Fraction | None = None  # Replaces the scoring's value, as for an absence with its own points.
    match: MatchScore | None = None
    handicap: int = 0  # The stones that Black got, in both players' cells.
    absence: str = ""  # Why there was no game, where it is known: "excused", "duty", "late" and so on.
    games: tuple["Cell", ...] = ()  # With two games a round, each of them; the cell itself is their sum.
    boards: tuple[BoardGame, ...] = ()  # A team's side of its match, from board 1 down.
    advances: bool = False  # In a knockout, this side goes through from a level match.


ABSENT = Cell(Outcome.ZERO_BYE)


class Adjustment(NamedTuple):
    """Bonus or penalty points, part of the score from the end of that round on."""

    round: int
    points: Fraction
    secondary: Fraction = Fraction(0)  # Added to a team's other score.


@dataclass(frozen=True, kw_only=True)
class Player:
    number: int
    name: str = ""
    rating: int | None = None
    cells: tuple[Cell, ...] = ()  # One for every paired round.
    booked: tuple[tuple[int, Cell], ...] = ()  # Rounds yet to be paired that the player sits out, with the bye.
    adjustments: tuple[Adjustment, ...] = ()
    starting_score: Fraction = Fraction(0)  # Where a McMahon player starts; not part of `Crosstable.score`.
    start_correction: int = 0  # What the director adds to the starting score that the grade gives.
    grade: str = ""  # As entered: a Go grade, or a school year.
    title: str = ""
    sex: str = ""  # "m", "w" or unknown.
    federation: str = ""
    fide_id: str = ""
    birth: str = ""  # "YYYY-MM-DD", "YYYY" or unknown.
    roster: tuple["Player", ...] = ()  # A team's players in board order. No two in the event share a number.


@dataclass(frozen=True, kw_only=True)
class Crosstable:
    players: tuple[Player, ...]
    rounds: int  # As announced.
    rounds_paired: int = 0  # The length of every player's `cells`.
    scoring: Scoring = field(default_factory=Scoring)
    rules: PairingRules = field(default_factory=PairingRules)
    round_robin: bool = False  # Pairings fixed in advance, which changes how tie-breaks treat unplayed games.
    teams: TeamRules | None = None  # Set by `crosstable.teams.as_teams` where the players are teams.
    lower_wins: bool = False  # Of the points in a `MatchScore`.
    two_games: bool = False  # Each round is two games, and `scoring` is for both together.

    def __post_init__(self) -> None:
        check_size(len(self.players), max(self.rounds, self.rounds_paired))

    @cached_property
    def by_number(self) -> dict[int, Player]:
        return {player.number: player for player in self.players}

    def points(self, cell: Cell) -> Fraction:
        return self.scoring.points[cell.outcome] if cell.points is None else cell.points

    def score(self, player: Player) -> Fraction:
        """Points in the standings: the paired rounds and adjustments, without booked byes or virtual points."""
        earned = [
            *map(self.points, player.cells),
            *(e.points for e in player.adjustments if e.round <= self.rounds_paired),
        ]
        return add_up(earned)

    def after(self, round_number: int) -> "Crosstable":
        """The event as it stood after that round. Whoever sat out the next one has that bye booked."""
        if round_number >= self.rounds_paired:
            return self

        def rewound(player: Player) -> Player:
            following = player.cells[round_number]
            sat_out = following.opponent is None and following.outcome is not Outcome.ALLOCATED_BYE
            booked = ((round_number + 1, following),) if sat_out else ()
            return replace(player, cells=player.cells[:round_number], booked=booked)

        return replace(self, players=tuple(map(rewound, self.players)), rounds_paired=round_number)


def check_size(players: int, rounds: int) -> None:
    if players > MAX_PLAYERS:
        raise TooLarge(_("A section can have at most %(limit)s players.") % {"limit": f"{MAX_PLAYERS:,}"})
    if rounds > MAX_ROUNDS:
        raise TooLarge(_("A section can have at most %(limit)s rounds.") % {"limit": MAX_ROUNDS})

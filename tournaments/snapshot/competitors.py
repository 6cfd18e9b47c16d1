"""What differs between a section of players and a section of teams. `teams.py` has the teams' answers."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from crosstable import Colour, Crosstable
from pairing.protocol import System
from tournaments.models import TeamPlayer
from tournaments.rules.results import Result
from tournaments.text.findings import Finding


class TeamMatch(NamedTuple):
    """What its boards need to know of a game between two teams."""

    id: str
    round_number: int
    entries: tuple[str, str]
    result: Result


class MatchBoard(NamedTuple):
    """One board of a team match, read from the side of the team that is named first."""

    key: str
    number: int
    players: tuple[TeamPlayer | None, TeamPlayer | None]
    colour: Colour
    result: Result
    stored: bool  # Whether that result is its own, and not the whole match's forfeit or postponement.
    rated: bool


class Competitors:
    """The answers for individual players, who have no rosters and whose games have no boards within them."""

    are_teams = False
    allow_side_games = True
    allow_result_formats = True  # A match between teams is scored by its boards.
    swiss_system = "dutch"
    swiss_tiebreaks = "fide_swiss"
    round_robin_tiebreaks = "fide_round_robin"
    unused_settings: tuple[str, ...] = ("teams",)  # Groups of the Settings page.

    players: Mapping[str, TeamPlayer] = {}  # Everyone on a roster, by id.

    @staticmethod
    def can_be_paired_by(system: System) -> bool:
        return not system.teams

    @staticmethod
    def usual_tiebreaks(system: System) -> str:
        """Return the key of a preset."""
        return system.tiebreaks

    def roster(self, entry: str) -> Sequence[TeamPlayer]:
        return ()

    def boards(self, match: TeamMatch) -> list[MatchBoard]:
        return []

    def score(self, match: TeamMatch) -> tuple[Fraction, Fraction] | None:
        """The game points of a match that has begun."""
        return None

    def out_of_order(self, entry: str, round_number: int) -> list[Finding]:
        """Where a line-up departs from the roster's order."""
        return []

    def tiebreak_codes(self, codes: Sequence[str]) -> list[str]:
        """The codes under which the standings show the section's tie-breaks."""
        return list(codes)

    def in_table(self, table: Crosstable, matches: Iterable[TeamMatch]) -> Crosstable:
        """Add the rosters and boards to a crosstable. `matches` are the games of its rounds."""
        return table


INDIVIDUALS = Competitors()

"""A board of a team match at which a team has nobody. No game was played there, and that team cannot score on it."""

from collections.abc import Sequence

from crosstable import Outcome
from tournaments.rules.results import RESULTS, Result
from tournaments.snapshot.competitors import MatchBoard
from tournaments.snapshot.teams import Teams

_FORFEIT_FOR = {"1-0": RESULTS["1f-0f"], "0-1": RESULTS["0f-1f"]}


def empty_sides(teams: Teams, entries: Sequence[str], board: MatchBoard) -> list[int]:
    """0 for the team named first and 1 for the other. A team without a roster plays with people who are not named."""
    return [side for side, entry in enumerate(entries) if teams.rosters[entry] and board.players[side] is None]


def as_walkover(result: Result, empty: Sequence[int]) -> Result:
    """A win against nobody is a win by forfeit."""
    if len(empty) == 1 and (result.first, result.second)[empty[0]] is Outcome.LOSS:
        return _FORFEIT_FOR.get(result.code, result)
    return result


def is_possible(result: Result, empty: Sequence[int]) -> bool:
    outcomes = (result.first, result.second)
    return not result.final or all(outcomes[side] is Outcome.FORFEIT_LOSS for side in empty)


def impossible_codes(empty: Sequence[int]) -> list[str]:
    return [code for code, result in RESULTS.items() if not is_possible(as_walkover(result, empty), empty)]

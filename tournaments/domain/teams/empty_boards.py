"""A board of a team match at which a team has nobody. No game was played there, and that team cannot score on it."""

from collections.abc import Sequence

from crosstable import Outcome
from tournaments.rules.results import RESULTS, Result
from tournaments.snapshot.competitors import MatchBoard
from tournaments.snapshot.teams import Teams

_FORFEIT_FOR = {"1-0": RESULTS["1f-0f"], "0-1": RESULTS["0f-1f"]}


def empty_sides(teams: Teams, entries: Sequence[str], board: MatchBoard) -> list[int]:
    """Return the sides, 0 or 1, that have nobody on this board.

    A team without a roster is taken to play with unnamed players.
    """
    return [side for side, entry in enumerate(entries) if teams.rosters[entry] and board.players[side] is None]


def as_walkover(result: Result, empty: Sequence[int]) -> Result:
    """Turn a win against an empty board into a win by forfeit."""
    if len(empty) == 1 and (result.first, result.second)[empty[0]] is Outcome.LOSS:
        return _FORFEIT_FOR.get(result.code, result)
    return result


def is_possible(result: Result, empty: Sequence[int]) -> bool:
    """Whether the result has every empty side lose by forfeit, or is not final yet."""
    outcomes = (result.first, result.second)
    return not result.final or all(outcomes[side] is Outcome.FORFEIT_LOSS for side in empty)


def impossible_codes(empty: Sequence[int]) -> list[str]:
    """Return the result codes that cannot be entered for a board with these empty sides."""
    return [code for code, result in RESULTS.items() if not is_possible(as_walkover(result, empty), empty)]

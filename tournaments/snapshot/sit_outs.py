"""A round without a game."""

from typing import NamedTuple

from crosstable import Outcome
from tournaments.models import Absence


class SitOut(NamedTuple):
    """What a round without a game is worth, and why there is none."""

    outcome: str
    reason: str = ""


BYE = SitOut(Outcome.ALLOCATED_BYE)
UNSEATED = SitOut(Outcome.ZERO_BYE, Absence.UNSEATED)
HOUSE_IDLE = SitOut(Outcome.ZERO_BYE, Absence.HOUSE)
WITHDRAWN = SitOut(Outcome.ZERO_BYE, Absence.WITHDRAWN)
RESTING = SitOut(Outcome.ZERO_BYE, Absence.REST)

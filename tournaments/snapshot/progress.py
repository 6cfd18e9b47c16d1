"""How far a section has got. These rules are written once, for a snapshot and for the desk's quicker counts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from pairing import SYSTEMS
from tournaments.models import Section
from tournaments.snapshot.seeding import RoundsAdvice, advise_rounds
from tournaments.snapshot.structures import structure_of


class RoundCounts(NamedTuple):
    number: int
    published: bool
    open_games: int


class Progress(ABC):
    """Which round a section is in, and whether it is finished.

    `players` counts those who are neither withdrawn nor house players. Only the last round can be a draft.
    """

    def __init__(self, section: Section, players: int, rounds: Sequence[RoundCounts]) -> None:
        self.section = section
        self.system = SYSTEMS[section.system]
        self.structure = structure_of(section)
        self.players = players
        self.paired = len(rounds)  # Rounds, a draft included.
        self.published = sum(round_.published for round_ in rounds)
        self._in_play = next((round_ for round_ in rounds if round_.published and round_.open_games), None)

    @abstractmethod
    def _nobody_left_to_pair(self) -> bool:
        """The answer of `Structure.ends_early`. It is asked only between rounds."""

    @property
    @abstractmethod
    def has_level_games(self) -> bool:
        """Whether a knockout waits for the director to say who goes through."""

    @property
    def has_draft(self) -> bool:
        return self.paired > self.published

    @property
    def current(self) -> int:
        """The round that play has reached: the first with an open game, or else the last one published."""
        return self._in_play.number if self._in_play else self.published

    @property
    def open_games(self) -> int:
        """The number of games in the current round that are still being played."""
        return self._in_play.open_games if self._in_play else 0

    @property
    def shown(self) -> int:
        """The round that a director is working on."""
        return self.paired if self.has_draft else self.current

    @property
    def coming(self) -> int:
        """The round to pair or to publish next."""
        return self.published + 1

    @cached_property
    def advice(self) -> RoundsAdvice:
        return advise_rounds(self.players, self.section)

    @property
    def announced_rounds(self) -> int:
        """The number of rounds that was set, or else the suggested number."""
        return self.section.planned_rounds or max(self.advice.rounds, self.paired)

    @cached_property
    def ends_early(self) -> bool:
        """Whether too few players are left for another round. Only a system that excuses players ends so."""
        if not self.system.excused or not self.published or self.has_draft:
            return False
        return self._nobody_left_to_pair()

    @property
    def planned_rounds(self) -> int:
        """The number of rounds that will be played: fewer than announced if the section ends early."""
        return self.published if self.ends_early else self.announced_rounds

    @property
    def finished(self) -> bool:
        """Whether no round is left to pair or to play. A postponed game or a play-off may remain."""
        if self.published < self.planned_rounds or self.open_games:
            return False
        return not self.has_level_games

"""One member's record: events, games, opponents, attendance and form."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from tiebreaks.rating_tables import rating_difference
from tiebreaks.totals import half_up
from tournaments.domain.club.games import PACES, GameSource, RatedGame, RatingPeriod
from tournaments.domain.club.ledger import Ledger
from tournaments.domain.club.rating import RatingStep, whole

FORM = 10  # The games over which the running performance is taken.


class Bout(NamedTuple):
    """A game from one member's side."""

    game: RatedGame
    side: int
    step: RatingStep | None

    @property
    def opponent(self) -> str:
        return self.game.members[1 - self.side]

    @property
    def points(self) -> Fraction:
        return Fraction(self.game.scores[self.side], 100)


@dataclass
class CareerRecord:
    results: Counter[int] = field(default_factory=Counter)  # Games, by their score in hundredths.
    steps: list[RatingStep] = field(default_factory=list)
    present: int = 0
    absent: int = 0
    last: date = date.min

    def add(self, bout: Bout) -> None:
        self.results[bout.game.scores[bout.side]] += 1
        self.steps += [bout.step] if bout.step else []

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def points(self) -> Fraction:
        return Fraction(sum(score * count for score, count in self.results.items()), 100)

    @property
    def split(self) -> str:
        return f"+{self.results[100]} ={self.results[50]} −{self.results[0]}"

    @property
    def rounds(self) -> int:
        return self.present + self.absent


class Moment(NamedTuple):
    day: date
    rating: int
    performance: int | None


def performance(steps: list[RatingStep]) -> int | None:
    """As FIDE's tournament performance (C.07, 10.2), against the opponents' club ratings."""
    if not steps:
        return None
    percent = half_up(sum(step.score for step in steps), len(steps))
    return half_up(sum(step.opponent for step in steps), len(steps)) + rating_difference(percent)


class Career:
    def __init__(self, ledger: Ledger, member: str) -> None:
        self.member = member
        self.tracks = {pace: track for pace in PACES if (track := ledger.ratings[pace].get(member)) and track.steps}
        self.bouts: list[Bout] = []  # In the order of play.
        self.total = CareerRecord()
        self.sources: dict[GameSource, CareerRecord] = defaultdict(CareerRecord)
        self.opponents: dict[str, CareerRecord] = defaultdict(CareerRecord)
        steps = {id(step.game): step for track in self.tracks.values() for step in track.steps}
        for sitting in ledger.sittings:
            if member in sitting.present or member in sitting.absent:
                own = (game for game in sitting.games if member in game.members)
                self._add(sitting, [Bout(game, game.members.index(member), steps.get(id(game))) for game in own])

    def _add(self, sitting: RatingPeriod, bouts: list[Bout]) -> None:
        self.bouts += bouts
        for record in (self.total, self.sources[sitting.source.part_of or sitting.source]):
            record.last = sitting.day
            if sitting.round_number and not sitting.source.part_of:
                record.present += self.member in sitting.present
                record.absent += self.member in sitting.absent
            for bout in bouts:
                record.add(bout)
        for bout in bouts:
            self.opponents[bout.opponent].add(bout)

    def moments(self, pace: str) -> list[Moment]:
        """The rating before the first game and after each, with the performance over the latest few."""
        steps = self.tracks[pace].steps
        moments = [Moment(step.game.sitting.day, whole(step.before), None) for step in steps[:1]]
        for count, step in enumerate(steps, 1):
            form = performance(steps[max(count - FORM, 0) : count]) if count >= 3 else None
            moments.append(Moment(step.game.sitting.day, whole(step.after), form))
        return moments

"""A ladder's order on a day, replayed from what was recorded."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from crosstable import Outcome
from crosstable.outcomes import WINS
from tournaments.models import Ladder, LadderStep
from tournaments.rules.results import RESULTS

SLID = "slid"


class LadderLogItem(NamedTuple):
    """A step or a slide, with the places before and after of whoever it moved."""

    day: date
    kind: str
    step: LadderStep | None
    mover: str = ""
    before: int = 0
    after: int = 0
    gap: int = 0  # How many places apart the players of a game stood, or 0 if one was not on the ladder.


class LadderStanding:
    def __init__(self, ladder: Ladder, steps: Iterable[LadderStep], day: date) -> None:
        """`steps` are the ladder's own, by day and number."""
        self.ladder = ladder
        self.order: list[str] = []
        self.log: list[LadderLogItem] = []
        self.active: dict[str, date] = {}  # When each last played, or else joined.
        self.due: dict[str, date] = {}  # The last day on which a game still keeps each from sliding.
        self.games: Counter[str] = Counter()
        # The ids of games by someone not on the ladder, and of joins by someone on it.
        self.misplaced: set[str] = set()
        self._joined: Counter[str] = Counter()  # More than once, if two members turned out to be one.
        for step in steps:
            if step.day <= day:
                self._slide_until(step.day)
                logged = self._apply(step)
                if logged.mover or step.opponent_id:
                    self.log.append(logged)
        self._slide_until(day)

    def place(self, member: str) -> int:
        return self.order.index(member) + 1

    def _move_to(self, member: str, place: int) -> None:
        self.order.remove(member)
        self.order.insert(place - 1, member)

    def _note_activity(self, member: str, day: date) -> None:
        self.active[member] = day
        if self.ladder.idle_days:
            self.due[member] = day + timedelta(self.ladder.idle_days)

    def _apply(self, step: LadderStep) -> LadderLogItem:
        member = step.member_id
        unmoved = LadderLogItem(step.day, step.kind, step)
        if step.kind == LadderStep.Kind.JOIN:
            self._joined[member] += 1
            if member not in self.active:
                self.order.append(member)
                self._note_activity(member, step.day)
            else:
                self.misplaced.add(step.id)
            return unmoved._replace(mover=member, after=self.place(member))
        if step.kind == LadderStep.Kind.GAME:
            return self._play(step, unmoved)
        if member not in self.active:
            return unmoved
        before = self.place(member)
        if step.kind == LadderStep.Kind.MOVE:
            self._move_to(member, step.place or before)
            return unmoved._replace(mover=member, before=before, after=self.place(member))
        self._joined[member] -= 1
        if not self._joined[member]:
            self.order.remove(member)
            del self.active[member]
            self.due.pop(member, None)
        return unmoved._replace(mover=member, before=before)

    def _play(self, step: LadderStep, unmoved: LadderLogItem) -> LadderLogItem:
        if step.opponent_id is None or not {step.member_id, step.opponent_id} <= self.active.keys():
            self.misplaced.add(step.id)
            return unmoved
        result = RESULTS[step.result]
        outcomes = {step.member_id: result.first, step.opponent_id: result.second}
        for member, outcome in outcomes.items():
            if outcome == Outcome.FORFEIT_LOSS:
                continue
            self._note_activity(member, step.day)
            if outcome != Outcome.FORFEIT_WIN:
                self.games[member] += 1
        defender, challenger = sorted(outcomes, key=self.place)
        high, low = self.place(defender), self.place(challenger)
        if outcomes[challenger] not in WINS:
            return unmoved._replace(gap=low - high)
        self._move_to(challenger, high)
        if self.ladder.swap:
            self._move_to(defender, low)
        return unmoved._replace(mover=challenger, before=low, after=high, gap=low - high)

    def _slide_until(self, day: date) -> None:
        """Move idle players down, for every deadline before `day`.

        It goes from the bottom up, and never past someone who is idle too, so that a summer break
        leaves the order as it is.
        """
        idle_time = timedelta(self.ladder.idle_days or 0)
        while self.due and (due := min(self.due.values())) < day:
            for member in [member for member in reversed(self.order) if self.due[member] == due]:
                self.due[member] += idle_time
                before = after = self.place(member)
                for below in self.order[before : before + self.ladder.slide]:
                    if self.active[below] + idle_time <= due:
                        break
                    after += 1
                if after > before:
                    self._move_to(member, after)
                    self.log.append(LadderLogItem(due + timedelta(1), SLID, None, member, before, after))


def standing_of(ladder: Ladder, day: date) -> LadderStanding:
    return LadderStanding(ladder, ladder.steps.order_by("day", "number"), day)

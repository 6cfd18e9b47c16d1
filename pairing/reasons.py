"""What the reasons of several Swiss systems have in common. Players are places in a `Field`."""

from functools import cached_property

from pairing.field import Field
from pairing.matching.bitsets import members, together
from pairing.results import Reason


class ReasonBuilder:
    def __init__(self, field: Field) -> None:
        self.field = field
        self._points: dict[int, str] = {}

    def reason(self, code: str, *players: int, **facts: str | int) -> Reason:
        return Reason(code, tuple(self.field.players[player].number for player in players), facts)

    def score(self, player: int) -> str:
        """Return the player's exact score, as text that `Fraction` reads."""
        score = self.field.players[player].score
        if score not in self._points:
            self._points[score] = str(score * self.field.history.unit)
        return self._points[score]

    def both_scores(self, *pair: int) -> Reason:
        higher, lower = sorted(pair, key=lambda player: -self.field.players[player].score)
        a, b = self.field.players[higher], self.field.players[lower]
        kind = "pairing_score" if a.virtual or b.virtual else "score"
        if a.score == b.score:
            return self.reason(f"same_{kind}", score=self.score(higher))
        return self.reason(f"different_{kind}s", higher, lower, score=self.score(higher), other_score=self.score(lower))

    def scores(self, *pair: int) -> list[Reason]:
        """Return the reason that gives both scores, or none in a first round where all are level."""
        all_level = self.field.history.round == 1 and len(self.field.scoregroups) == 1
        return [] if all_level else [self.both_scores(*pair)]

    def last_met(self, a: int, b: int) -> int | None:
        return self.field.players[a].met.get(self.field.players[b].number)

    def met_recently(self, a: int, b: int) -> bool:
        return self.field.players[b].number in self.field.recent_opponents(self.field.players[a])

    def wished_apart(self, a: int, b: int) -> bool:
        return a in self._wishes and bool(self._wishes[a] >> b & 1)

    def forbidden(self, a: int, b: int) -> bool:
        return together(self._bans, a, b)

    @cached_property
    def _bans(self) -> list[int]:
        return self.field.groups(self.field.rules.forbidden)

    @cached_property
    def _wishes(self) -> dict[int, int]:
        apart: dict[int, int] = {}
        for group in self.field.groups(self.field.rules.keep_apart):
            for player in members(group):
                apart[player] = apart.get(player, 0) | group
        return apart

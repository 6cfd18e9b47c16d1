"""US Chess player by player: the settings, rank, due colours (29E3 and 29E4) and the bye (28L)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from crosstable import Colour, Outcome, PairingRules, Player
from crosstable.i18n import gettext_noop
from crosstable.options import Options, option
from crosstable.outcomes import PLAYED
from pairing.boards import Seating
from pairing.colours import Colours, Preference, Strength, preference
from pairing.field import Field
from pairing.history import History, PairingRecord
from pairing.matching.bitsets import members
from pairing.results import Reason

_PLUS = {"plus_one": 1, "plus_two": 2, "plus_three": 3}


@dataclass(frozen=True, kw_only=True)
class USChessOptions(Options):
    rating_limits: bool = option(
        True,
        gettext_noop("Switch for colour only within 80 and 200 rating points"),
        gettext_noop("80 to alternate colours, 200 to equalise them. Announce it if you lift the limits."),
    )
    team_mates: str = option(
        "plus_two",
        gettext_noop("Players kept apart meet rather than leave their score group"),
        gettext_noop(
            "Plus two means two more wins than losses. Within a group they are always kept apart if possible."
        ),
        choices={
            "plus_one": gettext_noop("At plus one or better"),
            "plus_two": gettext_noop("At plus two or better"),
            "plus_three": gettext_noop("At plus three or better"),
            "always": gettext_noop("At any score"),
            "never": gettext_noop("Never, while the round can be paired"),
        },
    )


@lru_cache(maxsize=4096)
def due(colours: Colours) -> Preference:
    """29E3: equalising comes before alternating, and no claim is absolute."""
    wish = preference(colours)
    if wish.difference:
        return wish._replace(colour=Colour.BLACK if wish.difference > 0 else Colour.WHITE, strength=Strength.STRONG)
    return wish._replace(strength=min(wish.strength, Strength.MILD))


def by_round(player: Player) -> tuple[Colour | None, ...]:
    return tuple(cell.colour if cell.outcome in PLAYED else None for cell in player.cells)


def first_claim(history: History, higher: PairingRecord, lower: PairingRecord) -> tuple[PairingRecord, str, int]:
    """29E4: which of two players who are due the same colour gets it, by which test, and the round that decides."""
    ours, theirs = due(higher.colours), due(lower.colours)
    if abs(ours.difference) != abs(theirs.difference):
        return (higher if abs(ours.difference) > abs(theirs.difference) else lower), "imbalance", 0
    rounds = zip(*(by_round(history.table.by_number[record.number]) for record in (higher, lower)), strict=True)
    for number, (own, other) in reversed(list(enumerate(rounds, 1))):
        if own is not other:
            colour = own.opposite if own else other
            return (higher if colour is ours.colour else lower), "history", number
    return higher, "higher_rank", 0


class USChessField(Field):
    articles: ClassVar[dict[str, str]] = {"rematch": "US Chess 27A1", "bye": "US Chess 28L3"}
    weighs_floats = False

    def __init__(self, history: History, players: Sequence[PairingRecord], rules: PairingRules) -> None:
        super().__init__(history, players, rules)
        self.topscorers = 0
        self.options = USChessOptions.of(rules.options)
        self.ratings = [history.table.by_number[record.number].rating or 0 for record in players]  # 0: unrated.

    @classmethod
    def ranking(cls, history: History) -> Callable[[PairingRecord], tuple[Any, ...]]:
        """29A: by score, then by rating, with the unrated last."""
        players = history.table.by_number
        return lambda record: (-record.score, -(players[record.number].rating or 0), record.number)

    def due(self, record: PairingRecord) -> Preference:
        return due(record.colours)

    def bye_order(self) -> list[int]:
        """28L: on the lowest score first; there a half-point bye spares a player, and so does having no rating."""

        def claim(place: int) -> tuple[int, bool, bool, int]:
            return self.players[place].score, self.half_bye(place) is not None, not self.ratings[place], -place

        return sorted(members(self.everyone), key=claim)

    def half_bye(self, place: int) -> int | None:
        """Return the round of a half-point bye that the player has taken or booked."""
        player = self.history.table.by_number[self.players[place].number]
        rounds = (*enumerate(player.cells, 1), *player.booked)
        return next((number for number, cell in rounds if cell.outcome is Outcome.HALF_BYE), None)

    def may_meet_team_mates(self, place: int) -> bool:
        """28N1: whether that is better, at this player's score, than a move to another group."""
        if self.options.team_mates not in _PLUS:
            return self.options.team_mates == "always"
        history, scoring = self.history, self.history.table.scoring
        level = (history.round - 1) * (scoring.win + scoring.loss)
        margin = _PLUS[self.options.team_mates] * (scoring.win - scoring.loss)
        return 2 * self.players[place].scores[-1] * history.unit >= level + margin


class USChessSeating(Seating):
    """US Chess colours. Seat the boards from the top, since those without a due colour alternate (28J)."""

    _tossed = 0

    def _colour(self, higher: PairingRecord, lower: PairingRecord) -> tuple[Colour, Reason]:
        ours, theirs = due(higher.colours).colour, due(lower.colours).colour
        favoured, facts = higher, dict[str, str | int]()
        if ours is None and theirs is None:
            initial = self._request.table.rules.initial_colour
            colour, test = initial.opposite if self._tossed % 2 else initial, "by_toss"
            self._tossed += 1
        elif ours is None:
            assert theirs
            favoured, colour, test = lower, theirs, "only_due"
        elif ours is not theirs:
            colour, test = ours, "both_due" if theirs else "only_due"
        else:
            favoured, test, round_number = first_claim(self._request.history, higher, lower)
            colour, facts = ours, {"round": round_number} if round_number else {}
        players = (higher.number, lower.number) if favoured is higher else (lower.number, higher.number)
        why = Reason(f"uschess_colour_{test}", players, {"colour": colour.value, **facts})
        return colour if favoured is higher else colour.opposite, why

    def _seniority(self, record: PairingRecord) -> int:
        return self._places[record.number]

    @cached_property
    def _places(self) -> dict[int, int]:
        history = self._request.history
        ranked = sorted(history.records.values(), key=USChessField.ranking(history))
        return {record.number: place for place, record in enumerate(ranked)}

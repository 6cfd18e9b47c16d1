"""What a pairing system returns. Players are named by pairing number."""

from dataclasses import dataclass, field

from crosstable import Refusal


@dataclass(frozen=True)
class Reason:
    """One fact behind a pairing, as data that may be stored. `describe` puts it into words."""

    code: str
    players: tuple[int, ...] = ()
    facts: dict[str, str | int] = field(default_factory=dict)


@dataclass(frozen=True)
class Board:
    """One board of a pairing. Without colours, `white` is the higher-ranked side."""

    white: int
    black: int
    reasons: tuple[Reason, ...] = ()
    handicap: int = 0


@dataclass(frozen=True)
class Pairing:
    round: int
    boards: tuple[Board, ...]
    bye: int | None = None
    bye_reasons: tuple[Reason, ...] = ()
    more_byes: tuple[int, ...] = ()  # A knockout can have several.

    @property
    def byes(self) -> tuple[int, ...]:
        return (self.bye, *self.more_byes) if self.bye else ()


@dataclass(frozen=True)
class Remedy:
    """One change that is enough to make the round pairable.

    - `rematch`: set `rematch_after` to `value`, the largest that works.
    - `colours`: switch `colour_limits` off.
    - `forbidden`: turn the forbidden groups into keep-apart wishes.
    - `second_bye`: choose the player whose number is `value` for the bye.
    - `free_boards`: leave the fixed boards and the chosen bye to the system.
    - `relax_all`: `colours`, `forbidden` and `rematch` with `value` together; offered only if nothing less will do.
    """

    kind: str
    value: int | None = None


class NoLegalPairing(Refusal):
    """No complete pairing keeps the absolute criteria, so the arbiter decides (C.04.3, 1.9.3)."""

    def __init__(self, message: str, players: tuple[int, ...] = (), remedies: tuple[Remedy, ...] = ()) -> None:
        super().__init__(message)
        self.players = players
        self.remedies = remedies

"""What a reason for a pairing rests on, from which follows who may be told it."""

from enum import Enum, auto


class Basis(Enum):
    SCHEDULE = auto()  # Nothing about any player: a table, a bracket or the director's choice.
    BOARD = auto()  # The scores, colours and ratings of the two players at the board.
    FIELD = auto()  # Also those of other players, or the field's order by rating, if only in whether it is given.
    KEPT_APART = auto()  # That the two it names are kept apart, whether as club-mates or by a personal wish.
    MET_ANYWAY = auto()  # That the two at the board were to be kept apart.
    PRIVATE = auto()


def bases(**codes: str) -> dict[str, Basis]:
    """Return the basis of each reason code. A keyword names a `Basis`, and lists its codes with spaces between."""
    by_code: dict[str, Basis] = {}
    for name, listed in codes.items():
        by_code |= dict.fromkeys(listed.split(), Basis[name.upper()])
    return by_code

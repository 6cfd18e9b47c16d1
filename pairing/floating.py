"""Who leaves a bracket, for systems that give the bye first and judge each bracket together with all lower players."""

from collections.abc import Iterable, Sequence

from pairing.field import Field
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge, Costs

Level = Sequence[Charge]


def give_bye(field: Field, options: PerfectMatchings) -> tuple[int | None, PerfectMatchings]:
    """The first in line without whom the others can be paired, and the ways to pair those."""
    if not field.bye:
        return None, options
    options, stand_in = options.copy(), len(field.players)
    taker = next(place for place in field.bye_order() if options.prefer(stand_in, 1 << place))
    return options.take_first(stand_in, 1 << taker), options


def leaving(field: Field, bracket: int, residents: int) -> list[Level]:
    """As few as possible leave the bracket; then as few as possible of each higher score, from the top."""
    above = field.sorted_by(lambda record: record.score, bracket & ~residents)
    return [[Charge(1, players, ~bracket)] for players in (bracket, *(above[s] for s in sorted(above, reverse=True)))]


def in_turn(levels: Iterable[Level], players: int) -> Costs:
    """One cost in which each level outweighs all that follow it. Only pairs with one of `players` may be charged."""
    charges: list[Charge] = []
    weight = 1
    for level in reversed(list(levels)):
        if level := [charge for charge in level if all(charge)]:
            charges += [charge._replace(amount=charge.amount * weight) for charge in level]
            weight *= players.bit_count() * sum(charge.amount for charge in level) + 1
    return Costs(charges[::-1])

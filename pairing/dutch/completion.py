"""What must remain possible while the brackets are paired: C4 and C5 (C.04.3, 2.2 and 2.3), and the club's wishes."""

from pairing.field import Field
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge, Costs


def keeping_wishes(field: Field, legal: PerfectMatchings) -> PerfectMatchings:
    """Not a FIDE rule: break as few keep-apart wishes as the round allows, usually none."""
    groups = field.groups(field.rules.keep_apart)
    if not groups:
        return legal
    options = legal.copy()
    for group in groups:
        options.forbid(group, group)
    if not options.complete():
        options = legal.copy()
        options.minimise(Costs([Charge(1, group, group) for group in groups]))
    return options


def with_bye_on_lowest_score(field: Field, options: PerfectMatchings) -> PerfectMatchings:
    """C5."""
    if field.bye:
        options = options.copy()
        for scoregroup in reversed(field.scoregroups):
            if options.prefer(len(field.players), scoregroup):
                break
    return options

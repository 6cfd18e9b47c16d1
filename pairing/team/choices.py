"""Who has the bye (C.04.6, 3.4), and who is pulled up into a bracket (3.5)."""

from itertools import islice

from pairing.history import PairingRecord
from pairing.matching.bitsets import bitset, members
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge, Costs
from pairing.results import Reason
from pairing.team.field import TeamField

Stages = list[
    tuple[str, PerfectMatchings]
]  # What was still possible after each criterion, under the code of its reason.


def choose_bye(field: TeamField, options: PerfectMatchings) -> tuple[PairingRecord, list[Reason], PerfectMatchings]:
    """The team, the reasons, and the ways to pair the others."""
    teams, stand_in, eligible = field.players, len(field.players), field.may_get_bye()
    in_line = field.bye_order()
    options = options.copy()
    chosen = next(team for team in in_line if options.prefer(stand_in, 1 << team))
    options.take_first(stand_in, 1 << chosen)
    reasons = [Reason("team_bye", field.numbers(chosen), {"score": field.points(teams[chosen])})]
    for team in in_line[: in_line.index(chosen)][:3]:
        if eligible >> team & 1:
            reasons.append(Reason("team_bye_needed", field.numbers(team)))
        else:
            reasons.append(Reason("team_bye_barred", field.numbers(team), {"round": teams[team].byes[-1]}))
    return teams[chosen], reasons, options


def choose_upfloaters(
    field: TeamField, left: PerfectMatchings, residents: int, following: int, explain: bool
) -> tuple[PerfectMatchings, dict[int, list[Reason]]]:
    """The ways to pair the bracket, and its upfloaters with their reasons.

    With the fewest upfloaters no two of them meet, or both could have stayed below. So they are the residents'
    lower opponents in a complete pairing, and each criterion is a cost of such pairs.
    """
    lower = left.example.vertices & ~residents
    options = left.copy()
    options.forbid(residents, lower)
    upfloaters: dict[int, list[Reason]] = {}
    if residents.bit_count() % 2 or not options.complete():
        stages = _narrow(field, left, residents, following & lower)
        options = stages[-1][1].copy()
        in_line = [team for group in field.scoregroups for team in members(group & lower)]
        chosen = _first_set(field, options, residents)
        upfloaters = {
            team: _reasons(field, stages, residents, in_line, chosen, team) if explain else [] for team in chosen
        }
    bracket = residents | bitset(upfloaters)
    below = options.example.pairs(~bracket)
    # Starting afresh from `left` forgets C6 and C7, which say nothing of how the bracket itself is paired.
    inside = left.containing(below)
    assert inside  # The example shows a way.
    return inside, upfloaters


def _pulled_up(options: PerfectMatchings, residents: int) -> int:
    return bitset(options.example.mate[team] for team in members(residents)) & ~residents


def _narrow(field: TeamField, left: PerfectMatchings, residents: int, following: int) -> Stages:
    lower = left.example.vertices & ~residents
    stages: Stages = []

    def cheapest(charges: list[Charge]) -> PerfectMatchings:
        options = (stages[-1][1] if stages else left).copy()
        options.minimise(Costs(charges))
        return options

    stages.append(("team_up_c4", cheapest([Charge(1, residents, lower)])))
    # C5: with their number fixed, as few as possible from the lowest score, then from the next, and so on.
    base = _pulled_up(stages[-1][1], residents).bit_count() + 1
    groups = [group & lower for group in field.scoregroups if group & lower]
    stages.append(("team_up_c5", cheapest([Charge(base**n, residents, group) for n, group in enumerate(groups)])))
    if below := lower & ~following if following else 0:
        # C6 is met or not: what is left of the following group needs no upfloater, or one if it is odd.
        options = cheapest([Charge(1, following, below)])
        if (_pulled_up(options, following) & below).bit_count() <= 1:
            stages.append(("team_up_c6", options))
    if again := field.floaters & lower:
        stages.append(("team_up_c7", cheapest([Charge(1, residents, again)])))
    return stages


def _first_set(field: TeamField, options: PerfectMatchings, residents: int) -> list[int]:
    """3.5.3 and 3.5.4. C5 has fixed how many come from each score."""
    some = _pulled_up(options, residents)
    chosen: list[int] = []
    for group in field.scoregroups:
        able = (team for team in members(group & options.example.vertices) if options.prefer(team, residents))
        chosen += islice(able, (group & some).bit_count())
    return chosen


def _reasons(
    field: TeamField, stages: Stages, residents: int, in_line: list[int], chosen: list[int], team: int
) -> list[Reason]:
    if len(chosen) == 1:
        reasons = [Reason("team_up_odd", field.numbers(team))]
    else:
        reasons = [Reason("team_up_several", field.numbers(team), {"count": len(chosen)})]
    passed = next((other for other in in_line[: in_line.index(team)] if other not in chosen), None)
    if passed is None:
        return [*reasons, Reason("team_up_first", field.numbers(team))]
    failed = (code for code, options in stages if not options.copy().prefer(passed, residents))
    return [*reasons, Reason(next(failed, "team_up_order"), field.numbers(team, passed))]

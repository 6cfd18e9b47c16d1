"""Pairing a bracket, all of whose teams are paired in it (C.04.6, 3.6)."""

from collections.abc import Iterator
from itertools import islice

from crosstable import Colour
from pairing.colours import Strength
from pairing.matching.bitsets import after, bitset, first, members, together
from pairing.matching.maximum import Pair
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge, Costs
from pairing.results import Reason
from pairing.team.choices import Stages
from pairing.team.field import TeamField


def pair_bracket(
    field: TeamField, legal: PerfectMatchings, upfloaters: dict[int, list[Reason]], explain: bool
) -> dict[Pair, list[Reason]]:
    teams = legal.example.vertices
    stages: Stages = [("team_pair_c1", legal)]
    for code, charges in _criteria(field, teams, bitset(upfloaters)):
        if charges := [charge for charge in charges if charge.these and charge.those]:
            stages.append((code, stages[-1][1].copy()))
            stages[-1][1].minimise(Costs(charges))
    options = stages[-1][1].copy()
    # 3.6.2 to 3.6.4: the smallest numbers on top, and then the smallest opponent for each in turn.
    able = (team for team in members(teams) if options.prefer(team, after(team)))
    tops = list(islice(able, teams.bit_count() // 2))
    free = teams & ~bitset(tops)
    options.forbid(free, free)
    pairs: dict[Pair, list[Reason]] = {}
    for top in tops:
        bottom = options.take_first(top, free)
        reasons = []
        if explain:
            reasons = [*_about(field, top, bottom), *upfloaters.get(top, ()), *upfloaters.get(bottom, ())]
            if teams.bit_count() > 2:
                reasons.append(_why_opponent(field, stages, list(pairs), top, bottom, first(free & after(top))))
        pairs[top, bottom] = reasons
        free ^= 1 << bottom
    return pairs


def _criteria(field: TeamField, teams: int, upfloaters: int) -> Iterator[tuple[str, list[Charge]]]:
    by_wish = field.sorted_by(lambda record: ((due := field.due(record)).colour, due.strength), teams)
    strong = [by_wish.get((colour, Strength.STRONG), 0) for colour in Colour]
    wanting = [group | by_wish.get((colour, Strength.MILD), 0) for colour, group in zip(Colour, strong, strict=True)]
    yield "team_pair_c8", [Charge(1, group, group) for group in wanting]
    if strong != wanting:
        yield "team_pair_c9", [Charge(1, group, group) for group in strong]
    yield "team_pair_c10", [Charge(1, field.floaters & teams & ~upfloaters, upfloaters)]


def _about(field: TeamField, *pair: int) -> Iterator[Reason]:
    higher, lower = sorted((field.players[place] for place in pair), key=lambda record: -record.score)
    virtual = "pairing_" if higher.virtual or lower.virtual else ""
    if higher.score == lower.score:
        yield Reason(f"same_{virtual}score", (), {"score": field.points(higher)})
    else:
        scores: dict[str, str | int] = {"score": field.points(higher), "other_score": field.points(lower)}
        yield Reason(f"different_{virtual}scores", (higher.number, lower.number), scores)
    if lower.number in higher.met:
        yield Reason("rematch", (), {"round": higher.met[lower.number]})
    if together(field.groups(field.rules.keep_apart), *pair):
        yield Reason("wish_broken")


def _why_opponent(field: TeamField, stages: Stages, made: list[Pair], top: int, bottom: int, due: int) -> Reason:
    """`due` is the opponent that the order alone would have given."""
    names = field.numbers(top, due)
    if bottom == due:
        return Reason("team_pair_next", names)
    if names[1] in field.recent_opponents(field.players[top]):
        return Reason("already_met", names, {"round": field.players[top].met[names[1]]})
    if together(field.groups(field.rules.forbidden), top, due):
        return Reason("forbidden_pair", names)
    if together(field.groups(field.rules.keep_apart), top, due):
        return Reason("kept_apart", names)
    failed = (code for code, options in stages if not options.containing([*made, (top, due)]))
    return Reason(next(failed, "team_pair_order"), names)

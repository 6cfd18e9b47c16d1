"""Who moves down, and whom they meet (29D and 28N1): settled for good before colours are looked at."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from pairing.dutch.completion import keeping_wishes
from pairing.floating import in_turn, leaving
from pairing.matching.bitsets import first, members
from pairing.matching.maximum import Pair
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge
from pairing.uschess.rules import USChessField


class ScoreGroup(NamedTuple):
    residents: int
    from_above: list[Pair]  # An odd player of a higher group and a resident, the highest-ranked odd player first.
    dropped: list[int]  # The residents who move down, in the order in which they were chosen.
    remainder: int  # Those who play each other.
    options: PerfectMatchings  # Its example pairs the remainder with as few team-mates meeting as can be.


def dropping_order(field: USChessField, players: int) -> list[int]:
    """The lowest-rated first, but the unrated last."""
    return sorted(members(players), key=lambda place: (not field.ratings[place], -place))


def score_groups(field: USChessField, completions: PerfectMatchings) -> Iterator[ScoreGroup]:
    """Yield the score groups from the top. `completions` holds every legal way to pair all who are left."""
    groups = [left for group in field.scoregroups if (left := group & completions.example.vertices)]
    teams, odd = field.groups(field.rules.keep_apart), 0
    for residents, following in zip_longest(groups, groups[1:], fillvalue=0):
        if teams and not field.may_meet_team_mates(first(residents)):
            # From here down team-mates are parted at any cost in score, but never at the leaders' expense.
            completions, teams = keeping_wishes(field, completions), []
        players = odd | residents
        levels = [*leaving(field, players, residents), [Charge(1, team & players, team & players) for team in teams]]
        if following:
            levels += leaving(field, players | following, following)
            levels.append([Charge(1, team & (players | following), team & (players | following)) for team in teams])
        best = completions.copy()
        best.minimise(in_turn(levels, players | following))
        group = _settle(field, odd, residents, best)
        rest = completions.containing([*group.from_above, *best.example.pairs(group.remainder)])
        assert rest  # Only completions were on offer.
        completions, odd = rest, players & rest.example.vertices
        yield group


def _settle(field: USChessField, odd: int, residents: int, best: PerfectMatchings) -> ScoreGroup:
    from_above = [(p, best.take_first(p, residents)) for p in members(odd) if best.prefer(p, residents)]
    free = residents & best.example.vertices
    count = free.bit_count() - 2 * len(best.example.pairs(free))  # The same in all the best options.
    dropped: list[int] = []
    for player in dropping_order(field, free):
        if len(dropped) < count and best.prefer(player, ~(odd | residents)):
            dropped.append(player)
            free ^= 1 << player
    return ScoreGroup(residents, from_above, dropped, free, best)

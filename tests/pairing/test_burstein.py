"""Burstein, against its rules written out with no thought for speed: no trustworthy checker exists."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from crosstable import Colour, Outcome
from crosstable.outcomes import PLAYED
from pairing import NoLegalPairing, checklist, pair
from pairing.generator import GeneratorConfig, stages
from tests.pairing.events import boards, event, group, pairs, story, wild_event, with_rules


def candidates(players, floaters):
    """Article 4: each pairing of a ranked bracket as its pairs and floaters, in descending order of opponents."""
    if not players:
        yield from [([], [])] if not floaters else []
        return
    head, *rest = players
    for other in reversed(rest):
        for made, down in candidates([p for p in rest if p != other], floaters):
            yield [(head, other), *made], down
    if floaters:
        for made, down in candidates(rest, floaters - 1):
            yield made, [head, *down]


class Literal:
    """Shares nothing with the engine but the crosstable."""

    def __init__(self, table):
        self.table, self.round, self.by_number = table, table.rounds_paired + 1, table.by_number
        self.real = {
            p.number: sum(map(self.points, p.cells)) + sum(a.points for a in p.adjustments if a.round < self.round)
            for p in table.players
        }
        virtual = [v for v in table.rules.virtual_points if v.applies(self.round)]
        self.score = {n: s + sum(v.points for v in virtual if n in v.players) for n, s in self.real.items()}
        self.rank = {p.number: (*(-value for value in self.index(p)), p.number) for p in table.players}
        self.present = sorted((p.number for p in table.players if self.round not in dict(p.booked)), key=self.rank.get)
        self.pairable, self.may_meet, self.wish = cache(self.pairable), cache(self.may_meet), cache(self.wish)

    def points(self, cell):
        return self.table.scoring.draw if cell.outcome is Outcome.PENDING else self.table.points(cell)

    def index(self, player):
        buchholz = berger = 0
        for cell in player.cells:
            against = self.real[player.number]
            if cell.outcome in PLAYED:
                theirs = [c.outcome for c in self.by_number[cell.opponent].cells]
                against = self.real[cell.opponent]
                while theirs.pop() is Outcome.ZERO_BYE:
                    against += self.table.scoring.draw
            buchholz, berger = buchholz + against, berger + against * self.points(cell)
        return buchholz, berger

    def games(self, number):
        return [cell for cell in self.by_number[number].cells if cell.outcome in PLAYED]

    def colours(self, number):
        return [1 if cell.colour is Colour.WHITE else -1 for cell in self.games(number)]

    def wish(self, number):
        """+1 for White, -1 for Black, and the strength."""
        had = self.colours(number)
        if not had:
            return 0, 0
        if abs(sum(had)) > 1:
            return (-1 if sum(had) > 0 else 1), 3
        if had[-2:] == [had[-1]] * 2:
            return -had[-1], 3
        return (-sum(had), 2) if sum(had) else (-had[-1], 1)

    def may_meet(self, a, b):
        forbidden = any({a, b} <= each.players for each in self.table.rules.forbidden)
        clash = self.wish(a) == self.wish(b) and self.wish(a)[1] == 3
        return not (forbidden or clash or b in [cell.opponent for cell in self.games(a)])

    def pairable(self, players):
        head = min(players, default=None)
        return not players or any(
            self.may_meet(head, other) and self.pairable(players - {head, other}) for other in players - {head}
        )

    def bye(self):
        def barred(cell):
            unplayed_win = cell.outcome not in PLAYED and self.points(cell) >= self.table.scoring.win
            return unplayed_win or cell.outcome is Outcome.ALLOCATED_BYE

        eligible = [n for n in reversed(self.present) if not any(map(barred, self.by_number[n].cells))]
        possible = [n for n in eligible if self.pairable(frozenset(self.present) - {n})]
        return min(possible, key=lambda n: (self.score[n], -len(self.games(n))), default=None)

    def legal(self, bracket, lower):
        for floaters in range(len(bracket) % 2, len(bracket) + 1, 2):
            for made, down in candidates(sorted(bracket, key=self.rank.get), floaters):
                if all(self.may_meet(*each) for each in made) and self.pairable(frozenset(down + lower)):
                    yield made, down

    def c5_c6(self, down):
        return len(down), sorted((self.score[n] for n in down), reverse=True)

    def top(self, players):
        best = max((self.score[n] for n in players), default=None)
        return [n for n in players if self.score[n] == best], [n for n in players if self.score[n] != best]

    def best(self, bracket, lower):
        following, beyond = self.top(lower)

        @cache
        def c7(down):
            return min(self.c5_c6(further) for _made, further in self.legal([*down, *following], beyond))

        def c8(made):
            return sum(self.wish(a)[0] == self.wish(b)[0] != 0 for a, b in made)

        return min(self.legal(bracket, lower), key=lambda c: (self.c5_c6(c[1]), c7(tuple(c[1])), c8(c[0])))

    def white_first(self, a, b):
        (ours, strength), (theirs, other_strength) = self.wish(a), self.wish(b)
        differing = [x for x, y in zip(self.colours(a)[::-1], self.colours(b)[::-1], strict=False) if x != y]
        if not ours and not theirs:
            counted = [
                p.number
                for p in self.table.players
                if p.number in self.present or any(c.opponent or c.outcome is Outcome.ALLOCATED_BYE for c in p.cells)
            ]
            colour = (1 if self.table.rules.initial_colour is Colour.WHITE else -1) * (-1) ** counted.index(a)
        elif ours != theirs:
            colour = ours or -theirs
        elif strength != other_strength:
            colour = ours if strength > other_strength else -ours
        else:
            colour = -differing[0] if differing else ours
        return (a, b)[::colour]

    def pairing(self):
        bye = self.bye() if len(self.present) % 2 else None
        lower, down, found = [n for n in self.present if n != bye], [], set()
        if not self.pairable(frozenset(lower)):
            return None
        while lower:
            residents, lower = self.top(lower)
            made, down = self.best(down + residents, lower)
            found |= {self.white_first(*each) for each in made}
        return found, bye


def engine(table):
    try:
        made = pair(table, "burstein")
    except NoLegalPairing:
        return None
    assert all(story(table, board.reasons) for board in made.boards)
    story(table, made.bye_reasons)
    return set(boards(made)), made.bye


def compare_wild(seeds):
    seen = Counter()
    for seed in seeds:
        table = with_rules(wild_event(seed), keep_apart=(), rematch_after=None, colours=True, colour_limits=True)
        table = replace(table, rounds=table.rounds_paired + 1)
        expected = Literal(table).pairing()
        assert engine(table) == expected, seed
        seen["paired" if expected else "refused"] += 1
    return seen


def compare_events(seeds):
    rounds = 0
    for seed in seeds:
        recipe = GeneratorConfig(players=9 + seed % 8, rounds=5 + seed % 2, forfeit_rate=10, accelerated=seed % 5 == 0)
        try:
            for table in stages(recipe, seed, "burstein"):
                if table.rounds // 2 <= table.rounds_paired < table.rounds:
                    assert engine(table) == Literal(table).pairing(), seed
                    rounds += 1
        except NoLegalPairing:  # The enumeration has just agreed.
            continue
    return rounds


def test_the_enumeration_lists_six_players_with_two_floaters_as_the_rules_do():
    listed = list(candidates([1, 2, 3, 4, 5, 6], 2))
    assert len(listed) == 45
    assert listed[:4] == [
        ([(1, 6), (2, 5)], [3, 4]),
        ([(1, 6), (2, 4)], [3, 5]),
        ([(1, 6), (2, 3)], [4, 5]),
        ([(1, 6), (3, 5)], [2, 4]),
    ]


def test_it_pairs_carelessly_run_events_as_the_enumeration_does():
    seen = compare_wild(range(250))
    assert seen["paired"] > 120
    assert seen["refused"] > 10


def test_it_pairs_its_own_events_as_the_enumeration_does():
    assert compare_events(range(6)) > 15


@pytest.mark.parametrize(("rounds", "seeding"), [(5, 2), (7, 3), (11, 4)])
def test_the_seeding_rounds_are_dutch(rounds, seeding):
    tables = list(stages(GeneratorConfig(players=30, rounds=rounds), 3, "burstein"))[: seeding + 1]
    same = [boards(pair(table, "burstein")) == boards(pair(table, "dutch")) for table in tables]
    assert same == [True] * seeding + [False]
    assert f"takes over in round {seeding + 1}." in story(tables[0], pair(tables[0], "burstein").boards[0].reasons)


def test_with_nothing_in_the_way_first_meets_last():
    table = event(8, "1=5 6=2 3=7 8=4", rounds=2, colours=False)
    made = pair(table, "burstein")
    assert pairs(made) == {(1, 8), (2, 7), (3, 6), (4, 5)}
    assert story(table, made.boards[0].reasons) == (
        "Both have ½. Buchholz and Sonneborn-Berger rank Ann (0.5; 0.25) before Hal (0.5; 0.25). "
        "Hal was the last in that order still free in the group, and first meets last (Burstein 4.3)."
    )


def test_an_unplayed_round_is_a_game_against_oneself_and_a_withdrawal_a_run_of_draws():
    table = event(5, "1>2 3>4 5U", "3=1 4>5 2Z", "1H 5<3 2Z 4U", rounds=4)
    index = {row.number: row.index for row in checklist(table, "burstein")}
    assert index[1] == (1 + Fraction(5, 2) + 2, 1 + Fraction(5, 4) + 1)
    assert index[2] == (2, 0)


def test_the_leaders_of_the_last_round_keep_the_colour_limits():
    table = event(6, "1>3 2>4 5=6", "1>5 2>6 3=4", rounds=3)
    assert (1, 2) in pairs(pair(table, "dutch"))
    assert (1, 2) not in pairs(pair(table, "burstein"))
    assert not any(row.topscorer or row.floats for row in checklist(table, "burstein"))


def test_the_directors_choices_and_wishes_are_kept():
    table = event(9, "1=5 6=2 3=7 8=4 9H", rounds=2, colours=False, keep_apart=(group(2, 7),), forbidden=(group(3, 7),))
    made = pair(table, "burstein", fixed=[(8, 1)], bye=4)
    assert (made.bye, (8, 1) in boards(made), len(made.boards)) == (4, True, 4)
    assert not pairs(made) & {(2, 7), (3, 7)}


def test_an_unpairable_round_is_refused_with_remedies_that_work():
    table = event(4, "1>3 2>4", "1>4 2>3", rounds=3)
    with pytest.raises(NoLegalPairing, match="same colour") as refused:
        pair(table, "burstein")
    assert "colours" in [remedy.kind for remedy in refused.value.remedies]
    assert pairs(pair(with_rules(table, colour_limits=False), "burstein")) == {(1, 2), (3, 4)}

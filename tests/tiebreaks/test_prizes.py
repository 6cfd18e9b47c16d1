import random
from itertools import product

import pytest

from tiebreaks.prizes import PrizeCategory, Split, share_out, trophies

ANN, BEN, CY, DAN, EVA = range(1, 6)


def tie(*players):
    """One score group, in tie-break order."""
    return [[player] for player in players]


def prizes(*amounts, only=None):
    return PrizeCategory([amount * 100 for amount in amounts], only)


def payouts(groups, categories, split, least=0):
    pools = share_out(groups, categories, Split(split), least * 100)
    return {player: cents / 100 for pool in pools for player, cents in pool.paid.items()}


def test_equal_shares_add_the_next_places_and_count_missing_ones_as_nothing():
    groups = [tie(ANN), tie(BEN, CY, DAN), tie(EVA)]
    assert payouts(groups, [prizes(600, 400, 200)], "equal") == {ANN: 600, BEN: 200, CY: 200, DAN: 200}


def test_leftover_cents_go_in_the_order_of_the_standings():
    assert payouts([tie(CY, ANN, BEN)], [prizes(100, 100)], "equal") == {CY: 66.67, ANN: 66.67, BEN: 66.66}


def test_hort_pays_half_of_ones_own_place_and_half_of_the_equal_share():
    paid = payouts([tie(ANN, BEN, CY, DAN)], [prizes(600, 400, 200)], "hort")
    assert paid == {ANN: 450, BEN: 350, CY: 250, DAN: 150}


def test_hort_treats_alike_those_whom_no_tie_break_separates():
    paid = payouts([[[ANN], [BEN, CY], [DAN]]], [prizes(600, 400, 200)], "hort")
    assert paid == {ANN: 450, BEN: 300, CY: 300, DAN: 150}


def test_a_least_share_drops_the_last_of_those_beyond_the_prize_list():
    group = [tie(ANN, BEN, CY, DAN, EVA)]
    assert payouts(group, [prizes(80, 40)], "hort", least=20) == {ANN: 60, BEN: 40, CY: 20}
    assert payouts(group, [prizes(80, 40)], "equal", least=500) == {ANN: 60, BEN: 60}


def test_by_tie_break_only_players_who_are_quite_level_share():
    paid = payouts([[[ANN], [BEN, CY], [DAN]]], [prizes(600, 400, 200)], "tiebreak")
    assert paid == {ANN: 600, BEN: 300, CY: 300}


@pytest.mark.parametrize(
    ("players", "categories", "expected"),
    [
        (3, [prizes(200, 100), prizes(120, only={CY})], [140, 140, 140]),
        (3, [prizes(200, 100), prizes(180, only={CY})], [150, 150, 180]),
        (4, [prizes(100, 60), prizes(250, 130, only={BEN, CY, DAN})], [100, 146.67, 146.67, 146.66]),
        # Alone the class would have 170 each: more than a quarter of the pool, but less than the pool pays them.
        (4, [prizes(100, 60), prizes(300, 210, only={BEN, CY, DAN})], [100, 190, 190, 190]),
    ],
)
def test_us_chess_pooling(players, categories, expected):
    paid = payouts([tie(*range(1, players + 1))], categories, "us_chess")
    assert paid == dict(enumerate(expected, 1))


def test_a_pool_takes_one_prize_for_each_player_and_the_rest_pass_down():
    categories = [prizes(200, 100), prizes(120, only={BEN, CY})]
    assert payouts([tie(ANN, BEN), tie(CY)], categories, "us_chess") == {ANN: 160, BEN: 160, CY: 100}


def test_without_pooling_a_player_takes_the_better_of_two_shares():
    assert payouts([tie(ANN, BEN, CY)], [prizes(200, 100), prizes(120, only={CY})], "equal") == {1: 150, 2: 150, 3: 120}
    groups, categories = [tie(ANN, BEN, CY), tie(DAN)], [prizes(200, 100), prizes(90, only={CY, DAN})]
    assert payouts(groups, categories, "equal") == {ANN: 100, BEN: 100, CY: 100, DAN: 90}


@pytest.mark.parametrize("split", Split)
def test_a_clear_winner_takes_the_largest_prize_and_of_equal_ones_the_place(split):
    groups = [tie(ANN), tie(BEN), tie(CY)]
    assert payouts(groups, [prizes(100, 50), prizes(150, only={ANN})], split) == {ANN: 150, BEN: 100, CY: 50}
    assert payouts(groups, [prizes(100), prizes(100, only={ANN, CY})], split) == {ANN: 100, CY: 100}


def test_trophies_go_by_tie_break_one_each_and_name_those_with_as_good_a_claim():
    won = trophies([tie(ANN, BEN), [[CY, DAN]]], [PrizeCategory(trophies=2), PrizeCategory((), {BEN, CY, DAN}, 1)])
    assert won == [(0, 1, ANN, ()), (0, 2, BEN, ()), (1, 1, CY, (DAN,))]


def random_event(chance, players):
    groups = [[[1]]]
    for player in range(2, players + 1):
        roll = chance.random()
        if roll < 0.2:
            groups.append([])
        if roll < 0.8:
            groups[-1].append([])
        groups[-1][-1].append(player)
    classes = [{p for p in range(1, players + 1) if chance.random() < 0.5} for _ in range(chance.randint(0, 4))]
    amounts = (sorted(chance.choices(range(1, 30_000, 997), k=chance.randint(1, 4)), reverse=True) for _ in range(5))
    return groups, [PrizeCategory(cents, only) for cents, only in zip(amounts, [None, *classes], strict=False)]


@pytest.mark.parametrize("split", Split)
def test_the_payouts_equal_the_prizes_awarded(split):
    for seed in range(300):
        chance = random.Random(seed)
        players = chance.randint(1, 16)
        groups, categories = random_event(chance, players)
        pools = share_out(groups, categories, split, chance.choice([0, 0, 4000]))
        awarded = [prize for pool in pools for prize in pool.prizes]
        winners = [player for pool in pools for player in pool.paid]
        assert len(set(awarded)) == len(awarded) and len(set(winners)) == len(winners), seed
        for index, category in enumerate(categories):
            own = sorted(prize for prize in awarded if prize.category == index)
            assert [prize.cents for prize in own] == category.cents[: len(own)], seed
            if len(own) < len(category.cents):  # A prize is left only when all who could win it have won another.
                assert all(player in winners for player in range(1, players + 1) if category.admits(player)), seed
        for pool in pools:
            assert sum(pool.paid.values()) == sum(prize.cents for prize in pool.prizes), seed
            assert len(pool.prizes) <= len(pool.paid), seed
            for player, cents in pool.paid.items():
                assert type(cents) is int and abs(cents - pool.exact[player]) < 1, seed
                assert cents <= max(each.cents[0] for each in categories if each.admits(player)), seed


def unfairly_paid(groups, categories, pools):
    paid = {player: cents for pool in pools for player, cents in pool.paid.items()}
    points = {player: -place for place, group in enumerate(groups) for tier in group for player in tier}
    lists = {player: {index for index, each in enumerate(categories) if each.admits(player)} for player in points}
    return [
        (one, other)
        for one, other in product(points, repeat=2)
        if points[one] > points[other] and lists[other] <= lists[one] and paid.get(one, 0) < paid.get(other, 0)
    ]


@pytest.mark.parametrize("split", Split)
def test_nobody_gets_less_than_a_player_on_fewer_points_who_was_eligible_for_nothing_more(split):
    for seed in range(1000):
        chance = random.Random(seed)
        groups, categories = random_event(chance, chance.randint(2, 16))
        categories = categories[chance.random() < 0.2 :]  # Some funds have no places.
        pools = share_out(groups, categories, split, chance.choice([0, 0, 4000, 15_000]))
        assert not unfairly_paid(groups, categories, pools), seed


@pytest.mark.parametrize(
    ("split", "third_and_fourth", "expected"),
    [
        ("equal", tie(CY, DAN), (225, 225)),
        ("us_chess", tie(CY, DAN), (225, 225)),
        ("hort", tie(CY, DAN), (250, 200)),
        ("hort", [[CY, DAN]], (225, 225)),
        ("tiebreak", tie(CY, DAN), (250, 200)),
        ("tiebreak", [[CY, DAN]], (225, 225)),
    ],
)
def test_a_tie_pools_its_lists_rather_than_pass_down_more_than_it_wins(split, third_and_fourth, expected):
    groups = [tie(ANN), tie(BEN), third_and_fourth, tie(EVA)]
    paid = payouts(groups, [prizes(600, 400, 200), prizes(250, 130, only={CY, DAN})], split)
    assert paid == {ANN: 600, BEN: 400, CY: expected[0], DAN: expected[1]}


def test_a_pool_is_worth_as_much_as_any_way_of_giving_its_players_a_prize_each():
    compared = 0
    for seed in range(150):
        _groups, categories = random_event(random.Random(seed), 4)
        pools = share_out([tie(1, 2, 3, 4)], categories, Split.US_CHESS)
        if len(pools) == 1:
            options = [[index for index, each in enumerate(categories) if each.admits(p)] for p in (1, 2, 3, 4)]
            worth = (sum(sum(c.cents[: way.count(i)]) for i, c in enumerate(categories)) for way in product(*options))
            assert pools[0].total == max(worth), seed
            compared += 1
    assert compared > 50


@pytest.mark.parametrize("split", Split)
def test_a_sixty_way_tie_with_many_overlapping_categories_is_paid_in_full(split):
    chance = random.Random(1)
    classes = [prizes(*range(50 + n, 20, -15), only=set(chance.sample(range(60), 30))) for n in range(12)]
    pools = share_out([tie(*range(60))], [prizes(900, 500, 300), *classes], split)
    assert sum(sum(pool.paid.values()) for pool in pools) == sum(pool.total for pool in pools) >= 170_000

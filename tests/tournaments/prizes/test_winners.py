import random

import pytest

from tests.events import Day
from tests.state import stored
from tests.tournaments.prizes.funds import offer, one_round, winners
from tournaments.actions import prizes as actions
from tournaments.actions.play_offs import start_play_off
from tournaments.domain.prizes import working
from tournaments.domain.prizes.winners import prizes_of
from tournaments.history import describe_changes
from tournaments.models import PrizeFund
from tournaments.people.entrant import Entrant


def rated(**ratings):
    return [Entrant(name, rating) for name, rating in ratings.items()]


def arithmetic(day):
    return [line for each in working.sums(prizes_of(day.snapshot)) for line in (each.heading, *each.lines)]


def test_a_player_tied_with_three_of_a_class_gets_no_more_than_she_could_have_won_alone(make):
    day = one_round(make, rated(Ann=1900, Ben=1790, Cy=1780, Dan=1770, Eva=1, Finn=1, Gus=1, Hal=1))
    offer(day, "100, 60\nUnder 1800: 250, 130", split="us_chess")
    assert winners(day) == {"Ann": "100", "Ben": "146.67", "Cy": "146.67", "Dan": "146.66"}
    assert arithmetic(day)[1:] == [
        "100 + 60 + 250 + 130 = 540",
        "Ann: 100, the most that could have been won without the tie.",
        "440 ÷ 3 = 146.66… each",
        "The cents left over go to Ben and Cy, one each.",
    ]


@pytest.mark.parametrize(("class_prize", "expected"), [(180, ["150", "150", "180"]), (120, ["140"] * 3)])
def test_the_only_one_of_a_class_in_a_tie_takes_its_prize_alone_if_that_pays_more(make, class_prize, expected):
    day = one_round(make, rated(Ann=2000, Ben=1900, Cy=1700, Dan=1, Eva=1, Finn=1))
    offer(day, f"200, 100\nUnder 1800: {class_prize}", split="us_chess")
    assert winners(day) == dict(zip(["Ann", "Ben", "Cy"], expected, strict=True))


def test_four_tied_are_paid_by_each_of_the_ways_to_share(make):
    day = one_round(make, 8, tiebreaks=["PTS", "ARO"])
    paid = {}
    for split in ("equal", "tiebreak", "hort"):
        offer(day, "600, 400, 200, 2 trophies", split=split)
        paid[split] = list(winners(day).values())
        assert winners(day, "trophy") == {"Ann": "1st place", "Ben": "2nd place"}
    assert paid == {"equal": ["300"] * 4, "tiebreak": ["600", "400", "200"], "hort": ["450", "350", "250", "150"]}
    assert "Ann: ½ × 600 + ½ × 300 = 450" in arithmetic(day)


def test_between_equal_amounts_the_higher_class_goes_first_and_a_rating_before_an_age(make):
    day = one_round(make, [Entrant("Ann", 1500, birth="2020"), Entrant("Ben", 1400, birth="2020")])
    offer(day, "Under 60: 50\nUnder 1600: 50\nUnder 1800: 50")
    assert winners(day, "prize") == {"Ann": "Under 1800", "Ben": "Under 1600"}
    assert "Not won from the standings: Under 60 (50)" in next(working.doubts(prizes_of(day.snapshot)))


def test_whoever_left_early_or_never_came_is_passed_over_but_not_who_left_after_the_end(make):
    day = make(6, planned_rounds=2)
    day.play()
    day.withdraw("Ann")
    day.play()
    day.add("Zed")
    day.withdraw("Ben")
    offer(day, "7x10")
    assert set(winners(day)) == {"Ben", "Cy", "Dan", "Eva", "Finn"}
    offer(day, "7x10", withdrawn_win=True)
    assert "Ann" in winners(day) and "Zed" not in winners(day)


@pytest.mark.parametrize(("fund", "paid"), [("400", "100"), ("600", "300")])
def test_a_fund_based_on_more_entries_shrinks_but_a_large_one_not_below_half(make, fund, paid):
    day = one_round(make, 2)
    offer(day, fund, based_on=8)
    assert winners(day) == {"Ann": paid}


def test_a_corrected_result_moves_the_prize(make):
    day = one_round(make, 2)
    offer(day, "€50, trophy")
    day.wins("Ben")
    assert (winners(day), winners(day, "trophy")) == ({"Ben": "€50"}, {"Ben": "1st place"})


def test_a_prize_by_hand_moves_one_players_and_every_step_is_told_and_can_be_undone(make):
    day = one_round(make, 4)
    before = stored()
    changes = [offer(day, "100, 50"), actions.give(day.section, day.by, day.entry("Dan").id, 2500, "Best game")]
    assert winners(day) == {"Ann": "75", "Ben": "75", "Dan": "25"}
    assert "25 more than the fund of 150" in next(working.doubts(prizes_of(day.snapshot)))
    changes.append(actions.give(day.section, day.by, day.entry("Ann").id, 0))
    assert "Ann" not in winners(day)
    changes += [actions.take_back(day.section, day.by, day.entry("Ann").id), offer(day, "")]
    assert [told.sentence for told in describe_changes(changes)] == [
        "Set the prizes of Open.",
        "Gave Dan a prize of 25 by hand.",
        "Took away the prize of Ann by hand.",
        "Let the prize of Ann follow the standings again.",
        "Removed the prizes of Open.",
    ]
    for change in reversed(changes):
        day.undo(change)
    assert stored() == before


def test_a_best_game_prize_adds_to_what_the_winner_wins_and_outlasts_a_correction(make):
    day = one_round(make, 2)
    offer(day, "$600, trophy\nBest game (by hand): $25")
    actions.give(day.section, day.by, day.entry("Ann").id, 2500, "Best game")
    assert (winners(day), winners(day, "prize")) == ({"Ann": "$625"}, {"Ann": "1st place + Best game"})
    assert winners(day, "trophy") == {"Ann": "1st place"} and not list(working.doubts(prizes_of(day.snapshot)))
    assert winners(day, public=True) == {"Ann": "$625"}
    day.wins("Ben")
    assert winners(day) == {"Ben": "$600", "Ann": "$25"}


def test_a_hidden_players_extra_prize_is_not_named_in_public(make):
    day = one_round(make, 4)
    offer(day, "100, 50")
    day.edit("Ann", masked=True)
    for name in ("Ann", "Ben"):
        actions.give(day.section, day.by, day.entry(name).id, 500, "Youngest")
    assert winners(day, "prize", public=True) == {"Player 1": "A prize", "Ben": "Share of 1st–2nd place + Youngest"}
    assert set(winners(day, public=True).values()) == {"80"}


def test_a_tie_whose_lists_are_pooled_has_its_arithmetic(make):
    day = one_round(make, rated(Ann=1700, Ben=1650, Cy=1600, Dan=1500), tiebreaks=["PTS", "ARO"])
    offer(day, "200\nUnder 1800: 250, 130")
    assert winners(day) == {"Ann": "225", "Ben": "225", "Cy": "65", "Dan": "65"}
    assert arithmetic(day)[1].startswith("Their lists are pooled")
    assert arithmetic(day)[2:4] == ["200 + 250 = 450", "450 ÷ 2 = 225 each"]


@pytest.mark.long
def test_every_sharing_has_its_arithmetic_whatever_the_fund(make):
    chance = random.Random(5)
    players = [Entrant(f"P{n}", chance.randrange(1200, 2200), sex=chance.choice("mw")) for n in range(12)]
    day = one_round(make, players, tiebreaks=["PTS", "ARO"])
    joined = set()
    for _fund in range(40):
        lines = [
            f"{name}: " + ", ".join(map(str, sorted(chance.sample(range(1, 300), chance.randint(1, 3)), reverse=True)))
            for name in ("Overall", "U1800", "U1500", "Women")
        ]
        for split in ("equal", "hort"):
            offer(day, "\n".join(lines), split=split)
            assert arithmetic(day)
            joined |= {split for pool in prizes_of(day.snapshot).pools if pool.joined}
    assert joined == {"equal", "hort"}


def test_a_trophy_that_no_tie_break_decides_is_pointed_out(make):
    day = one_round(make, 4, tiebreaks=["PTS"])
    offer(day, "trophy")
    assert "No tie-break separates Ann and Ben" in next(working.doubts(prizes_of(day.snapshot)))


def test_schools_win_by_their_own_standings_beside_their_players(make):
    schools = {"Ann": "Oak", "Ben": "Elm", "Cy": "Elm", "Dan": "Oak", "Eva": "Oak", "Finn": "Ash"}
    day = one_round(make, [Entrant(name, 2000 - n, school) for n, (name, school) in enumerate(schools.items())])
    offer(day, "trophy\nSchools: 40, 3 trophies")
    assert "No school or club has a place" in next(working.doubts(prizes_of(day.snapshot)))
    day.set(school_scores="club")
    assert winners(day, "trophy") == {"Ann": "1st place", "Elm": "1st Schools", "Oak": "2nd Schools"}
    assert winners(day) == {"Elm": "40"}


def test_the_list_pays_exactly_the_prizes_awarded_whatever_the_results(make):
    chance = random.Random(3)
    day = make([Entrant(f"P{n}", chance.randrange(1200, 2200), sex=chance.choice("mw")) for n in range(14)])
    for seed in range(3):
        day.play(seed=seed)
        for split in PrizeFund.Split.values:
            offer(day, "100, 66.67, 10.01\nUnder 1800: 70, 33.33\nUnder 1500: 70\nWomen: 45.55", split=split)
            prizes = prizes_of(day.snapshot)
            awarded = sum(prize.cents for pool in prizes.pools for prize in pool.prizes)
            assert sum(round(float(amount) * 100) for amount in winners(day).values()) == awarded == prizes.total


def test_a_play_off_decides_the_places_and_those_who_got_equally_far_share(make):
    day = make(8, planned_rounds=3)
    day.play(3)
    offer(day, "100, 60, 30, 10, trophy")
    first, second, third, fourth = (name for _rank, name in day.places()[:4])
    start_play_off(day.section, day.by, 4)
    play_off = Day(day.snapshot.play_off.section, day.by)
    assert not prizes_of(day.snapshot).final
    for round_winners in ([fourth, second], [fourth]):
        play_off.pair()
        for name in round_winners:
            play_off.wins(name)
    assert winners(day, public=True) == {fourth: "100", second: "60", first: "20", third: "20"}
    assert winners(day, "trophy") == {fourth: "1st place"}


def test_a_knockouts_losing_semi_finalists_share(make):
    day = make(4, kind="knockout")
    day.play(2)
    offer(day, "100, 60, 30")
    assert winners(day) == {"Ann": "100", "Ben": "60", "Cy": "15", "Dan": "15"}

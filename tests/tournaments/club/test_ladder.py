import random

import pytest

from crosstable import Refusal
from tests.events import NAMES, entrants
from tests.tournaments.club.stories import ago
from tournaments.actions.club import seasons
from tournaments.actions.club.roster_import import import_members
from tournaments.history import describe_changes
from tournaments.models import LadderStep

FIVE = NAMES[:5]


@pytest.fixture(autouse=True)
def five_members(life):
    import_members(life.club, life.by, entrants(5))


@pytest.mark.parametrize(
    ("result", "swap", "order"),
    [
        ("1-0", False, "Dan Ann Ben Cy Eva"),
        ("1-0", True, "Dan Ben Cy Ann Eva"),
        ("1f-0f", False, "Dan Ann Ben Cy Eva"),
        ("h-h", False, "Ann Ben Cy Dan Eva"),
        ("0-1", False, "Ann Ben Cy Dan Eva"),
    ],
)
def test_only_a_challenger_who_wins_moves_up(life, result, swap, order):
    ladder = life.ladder(*FIVE, swap=swap)
    life.challenge(ladder, "Dan", "Ann", result)
    assert life.order(ladder) == order


@pytest.mark.parametrize(
    ("white", "black", "days_ago", "refusal"),
    [
        ("Dan", "Ann", 0, "3 places apart"),
        ("Ann", "Ann", 0, "two different"),
        ("Eva", "Dan", 0, "Eva is not on the ladder"),
        ("Ben", "Ann", 101, "Ben is not on the ladder"),
        ("Ben", "Ann", -1, "up to today"),
    ],
)
def test_a_game_that_cannot_be_is_refused(life, white, black, days_ago, refusal):
    ladder = life.ladder(*FIVE[:4], reach=2)
    with pytest.raises(Refusal, match=refusal):
        life.challenge(ladder, white, black, days_ago=days_ago)
    assert not ladder.steps.filter(kind="game").exists()


def test_a_game_recorded_late_takes_effect_on_its_day(life):
    ladder = life.ladder(*FIVE)
    life.challenge(ladder, "Cy", "Ann", days_ago=1)
    life.challenge(ladder, "Ben", "Ann", days_ago=9)
    assert (life.order(ladder, days_ago=5), life.order(ladder)) == ("Ben Ann Cy Dan Eva", "Ben Cy Ann Dan Eva")


def test_the_idle_slide_past_the_active_but_not_past_each_other(life):
    ladder = life.ladder(*FIVE, since=40, idle_days=30, slide=2)
    life.challenge(ladder, "Ben", "Cy", days_ago=20)
    assert life.order(ladder, days_ago=10) == "Ann Ben Cy Dan Eva"
    assert life.order(ladder, days_ago=9) == "Ben Cy Ann Dan Eva"


def test_a_correction_mends_the_order_and_the_ratings_and_every_step_has_a_sentence_and_an_undo(life):
    ladder = life.ladder(*FIVE)
    life.challenge(ladder, "Ben", "Ann")
    game = LadderStep.objects.get(kind="game").id
    assert life.ratings()["Ben"] == 2172.8
    seasons.correct_game(ladder, life.by, game, "0-1")
    assert (life.order(ladder), life.ratings()["Ben"]) == ("Ann Ben Cy Dan Eva", 2132.8)
    seasons.correct_game(ladder, life.by, game, "")
    seasons.move(ladder, life.by, life.member("Eva").id, 1)
    seasons.move(ladder, life.by, life.member("Cy").id, None)
    assert (life.order(ladder), life.ratings()) == ("Eva Ann Ben Dan", {})
    changes = list(life.club.changes.order_by("id"))[1:]
    assert [told.sentence for told in describe_changes(changes)] == [
        "Created the ladder The Ladder.",
        "Put 5 players on The Ladder.",
        "The Ladder: Ben 1–0 Ann.",
        "The Ladder: corrected a game to Ben 0–1 Ann.",
        "The Ladder: struck out Ben 0–1 Ann.",
        "Moved Eva to place 1 on The Ladder.",
        "Took Cy off The Ladder.",
    ]
    for change in changes[:2:-1]:
        life.undo(change)
    assert life.order(ladder) == "Ben Ann Cy Dan Eva"


def test_whatever_is_played_everyone_keeps_exactly_one_place(life):
    chance = random.Random(1)
    ladder = life.ladder(*FIVE, reach=4, idle_days=7)
    ids = [life.member(name).id for name in FIVE]
    for _ in range(25):
        result, day = chance.choice(seasons.LADDER_RESULTS), ago(chance.randrange(100))
        seasons.record_game(ladder, life.by, *chance.sample(ids, 2), result, day)
    assert all(sorted(life.order(ladder, days).split()) == FIVE for days in range(0, 100, 9))

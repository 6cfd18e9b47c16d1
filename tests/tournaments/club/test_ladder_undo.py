"""Undo leaves no ladder game with a player who is not on the ladder."""

import pytest

from tests.events import NAMES, entrants
from tests.tournaments.club.stories import ago
from tournaments.actions.club import seasons
from tournaments.actions.club.roster_import import import_members
from tournaments.actions.undo import UndoBlocked


@pytest.fixture
def ladder(life):
    import_members(life.club, life.by, entrants(7))
    return life.ladder(*NAMES[:6])


def test_putting_players_on_is_undone_only_after_their_games(life, ladder):
    joined = life.club.changes.latest("id")
    game = life.challenge(ladder, "Ben", "Ann")
    with pytest.raises(UndoBlocked) as refused:
        life.undo(joined)
    assert refused.value.later == game and life.order(ladder) == "Ben Ann Cy Dan Eva Finn"
    life.undo(game)
    life.undo(joined)
    assert life.order(ladder) == ""


def test_the_games_of_others_are_not_in_the_way(life, ladder):
    joined = seasons.join(ladder, life.by, [life.member("Gus").id], ago(5))
    life.challenge(ladder, "Ben", "Ann")
    life.undo(joined)
    assert life.order(ladder) == "Ben Ann Cy Dan Eva Finn"


def test_a_game_is_not_redone_for_players_who_are_no_longer_on(life, ladder):
    joined = life.club.changes.latest("id")
    taken_back = life.undo(life.challenge(ladder, "Ben", "Ann"))
    life.undo(joined)
    with pytest.raises(UndoBlocked):
        life.undo(taken_back)


def test_leaving_is_not_undone_for_someone_who_has_joined_again(life, ladder):
    left = seasons.move(ladder, life.by, life.member("Ann").id, None)
    back = seasons.join(ladder, life.by, [life.member("Ann").id], ago(0))
    with pytest.raises(UndoBlocked) as refused:
        life.undo(left)
    assert refused.value.later == back

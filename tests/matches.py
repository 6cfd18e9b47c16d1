"""Results for a `Day` whose pairings are matches with a score, or two games."""

from random import Random

from tournaments.actions.results import enter_result
from tournaments.rules.results import of_two_games


def any_result(form, chance):
    if form.two_games:
        return of_two_games(chance.choice(form.quick), chance.choice(form.quick))
    return chance.choice(form.quick) if form.quick else form.scored(*chance.sample(range(500), 2))


def finish(day, seed=0):
    snapshot, chance = day.snapshot, Random(seed)
    for board in snapshot.in_play:
        enter_result(snapshot.event, day.by, board.id, any_result(snapshot.format, chance), board.result)


def play(day, count=1, seed=0):
    for number in range(count):
        day.pair()
        finish(day, seed + number)

"""Events with a past, for the tests of files: random ones, and one in which everything happens."""

import contextlib
import random
from fractions import Fraction

from crosstable import Refusal, trf
from tests.events import Day
from tournaments.actions import results, sections, settings, side_games
from tournaments.actions.exchange.report import import_report
from tournaments.actions.journal import Author
from tournaments.actions.players import entries
from tournaments.exchange.exports import FORMATS
from tournaments.rules.results import RESULTS

SCORINGS = [{}, {"win": "3", "draw": "1", "allocated_bye": "2"}, {"allocated_bye": "1/2"}]
ORDERS = [["PTS", "BH/C1", "SB"], ["PTS", "OTHER_LOTS"], ["PTS", "DE", "WIN", "PS"]]


def exported(day, format_="trf"):
    return FORMATS[format_].write(day.snapshot, None)


def imported(club, data):
    """The report's event, ready to be carried on, and the warnings."""
    event, warnings = import_report(club, Author(name="Dana"), trf.read(data, teams=True))
    return Day(event.sections.get(), Author(name="Dana")), warnings


def add_rule(day, kind, *names):
    settings.add_rule(day.section, day.by, kind, day.ids(*names))


def side_game(day, first, second, code="1-0"):
    side_games.add_side_game(day.section, day.by, day.snapshot.published, first.id, second.id)
    game = day.snapshot.rows.side_games[-1]
    results.enter_result(day.event, day.by, game.id, RESULTS[code], game.result)


def random_event(make, seed):
    """Part-way through, with whatever a director may have done meanwhile."""
    chance = random.Random(seed)
    day = make(
        chance.randint(9, 14),
        **chance.choice([{}, {}, {"kind": "school"}, {"colours": False}]),
        planned_rounds=chance.randint(4, 6),
        scoring=chance.choice(SCORINGS),
        tiebreaks=chance.choice(ORDERS),
        baku=chance.random() < 0.3,
        initial_colour=chance.choice(["white", "black", ""]),
        fide_rated=chance.random() < 0.3,
        edition=chance.choice([2024, 2026]),
        postponed_as=chance.choice(["draw", "win"]),
        absence_points=chance.choice([{}, {"excused": "1/2", "duty": "3/4"}]),
    )
    for _round in range(chance.randint(0, 3)):
        _meddle(day, chance)
        day.pair()
        for board in day.snapshot.in_play:
            code = chance.choice(["1-0", "0-1", "h-h"] * 4 + ["1f-0f", "0f-0f", "h-0", "postponed"])
            results.enter_result(day.event, day.by, board.id, RESULTS[code], board.result)
    _meddle(day, chance)
    return day


def _meddle(day, chance):
    for _step in range(3):
        snapshot = day.snapshot
        one, other = chance.sample([entry.name for entry in snapshot.entries if entry.id not in snapshot.superseded], 2)
        coming = chance.randint(snapshot.published + 1, snapshot.planned_rounds)
        deed, *arguments = chance.choice(
            [
                (day.say, one, coming, chance.choice(["half", "zero", "full", "excused", "duty"])),
                (day.withdraw, one),
                (day.add, f"Zoë {chance.randrange(10**6)}", chance.choice([None, 1900])),
                (entries.edit_entry, day.entry(one), day.by, chance.choice([{"house": True}, {"club": "Elm"}])),
                (entries.adjust_points, day.entry(one), day.by, max(snapshot.published, 1), Fraction(-1, 2), "Late"),
                (sections.move_entry, day.entry(one), day.by, day.section, "half_bye"),
                (add_rule, day, chance.choice(["forbidden", "keep_apart"]), one, other),
                (_withdraw_by_mistake, day, one),
            ]
        )
        with contextlib.suppress(Refusal):
            deed(*arguments)


def _withdraw_by_mistake(day, name):
    if change := day.withdraw(name):
        day.undo(change)


def eventful(make):
    """Two sections, and a row in every table that an archive holds."""
    day = make(9, planned_rounds=5, round_times={"1": "2026-03-07T10:00"}, time_control="90+30")
    day.edit("Ann", fide_id="99000001", birth="2011-05-02", email="ann@example.org")
    juniors = sections.add_section(day.event, day.by, "Juniors", like=day.section)
    [zoe] = entries.add_entries(juniors, day.by, [entries.Entrant("Zoë Ölund", 1200)])
    add_rule(day, "forbidden", "Ann", "Eva")
    day.say("Ben", 4, "half")
    day.play(1)
    side_game(day, day.entry("Ida"), zoe)
    entries.adjust_points(day.entry("Cy"), day.by, 1, Fraction(-1, 2), "Phone rang")
    day.draft()
    day.undo()
    day.pair()
    day.wins("Ann")
    return day

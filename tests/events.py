"""Running an event through its real actions, by name, in a line a step."""

import random

from tournaments.actions import events, results, rounds, settings
from tournaments.actions.journal import Author
from tournaments.actions.players import attendance, entries
from tournaments.actions.undo import undo
from tournaments.addresses import url_of
from tournaments.models import Section
from tournaments.people.entrant import Entrant
from tournaments.rules.results import RESULTS, parse_result_code
from tournaments.snapshot import load_snapshot

NAMES = ["Ann", "Ben", "Cy", "Dan", "Eva", "Finn", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou", "Max", "Nia", "Oz", "Pat"]


def entrants(players):
    """A number, names or `Entrant`s. Those without a rating of their own are rated in the order given."""
    if isinstance(players, int):
        players = [*NAMES, *(f"Player {number:04}" for number in range(len(NAMES) + 1, players + 1))][:players]
    step = 50 if len(players) <= 20 else 1
    return [
        player if isinstance(player, Entrant) else Entrant(player, max(2200 - step * place, 1))
        for place, player in enumerate(players)
    ]


def _section(key):
    return list(Section.ever.select_related("event__club").filter(pk=key))


class Day:
    """One section and its director."""

    def __init__(self, section, by):
        self.section_id, self.by = section.id, by

    @classmethod
    def begin(cls, club, account, players=8, *, name="Winter Open", kind="swiss", **section_settings):
        by = Author(account)
        day = cls(events.create_event(club, by, name, kind, entrants(players)), by)
        day.set(**{"initial_colour": "white", **section_settings})
        return day

    @property
    def section(self):
        [section] = _section(self.section_id)
        return section

    @property
    def event(self):
        return self.section.event

    @property
    def snapshot(self):
        return load_snapshot(self.section)

    def url(self, route, *rest, **query):
        return url_of(route, self.section, *rest, **query)

    def entry(self, name):
        snapshot = self.snapshot
        [found] = [entry for entry in snapshot.entries if entry.name == name and entry.id not in snapshot.superseded]
        return found

    def ids(self, *names):
        return [self.entry(name).id for name in names]

    def set(self, **values):
        return settings.edit_section(self.section, self.by, values)

    def set_event(self, **values):
        return events.edit_event(self.event, self.by, values)

    def edit(self, name, /, **values):
        return entries.edit_entry(self.entry(name), self.by, values)

    def add(self, name, rating=None, **options):
        return entries.add_entries(self.section, self.by, [Entrant(name, rating)], **options)[0]

    def withdraw(self, *names, withdrawn=True):
        return entries.set_withdrawn(self.section, self.by, self.ids(*names), withdrawn)

    def say(self, name, round_number, code):
        return attendance.set_attendance(self.entry(name), self.by, round_number, code)

    def draft(self):
        return rounds.pair_rounds(self.event, self.by, [(self.section, self.snapshot.published + 1)])

    def publish(self):
        return rounds.publish_rounds(self.event, self.by, [(self.section, self.snapshot.published + 1)])

    def pair(self):
        """Pair and publish the next round, and return its boards."""
        if not (self.snapshot.structure.has_schedule and self.snapshot.in_play):
            self.draft()
            self.publish()
        return self.boards()

    def boards(self, round_number=None):
        """(White, Black) by name, in board order."""
        snapshot = self.snapshot
        boards = snapshot.boards[round_number or snapshot.shown]
        return [tuple(snapshot.by_id[entry].name for entry in board.entries) for board in boards]

    def out(self, round_number=None):
        """Who has no game, by name, with the outcome and the reason."""
        snapshot = self.snapshot
        return {
            snapshot.by_id[entry].name: why
            for entry, why in snapshot.sitting_out(round_number or snapshot.shown).items()
        }

    def board(self, name, round_number=None):
        snapshot = self.snapshot
        return snapshot.board_of(round_number or snapshot.shown, self.entry(name).id)

    def result(self, name, code, round_number=None):
        """Enter a result, written from White's side, for the board at which that player sits."""
        board = self.board(name, round_number)
        return results.enter_result(self.event, self.by, board.id, parse_result_code(code), board.result)

    def wins(self, name, round_number=None):
        white = self.board(name, round_number).first.entry == self.entry(name).id
        return self.result(name, "1-0" if white else "0-1", round_number)

    def finish(self, seed=None):
        """Enter every missing result: the better seed wins, or with `seed` the results are random."""
        snapshot, chance = self.snapshot, random.Random(seed)
        for board in snapshot.in_play:
            favourite = "1-0" if snapshot.numbers[board.first.entry] < snapshot.numbers[board.second.entry] else "0-1"
            code = favourite if seed is None else chance.choice([favourite, favourite, "h-h", "1-0", "0-1"])
            results.enter_result(snapshot.event, self.by, board.id, RESULTS[code], board.result)

    def play(self, count=1, seed=None):
        for number in range(count):
            self.pair()
            self.finish(None if seed is None else seed + number)

    def scores(self):
        snapshot = self.snapshot
        return {snapshot.by_id[entry].name: score for entry, score in snapshot.scores(snapshot.published).items()}

    def places(self):
        snapshot = self.snapshot
        return [(row.rank, snapshot.entry(row.number).name) for row in snapshot.standings().rows]

    def undo(self, change=None):
        return undo(change or self.event.changes.latest("id"), self.by)

"""A club's doings, by name, in a line a step."""

from datetime import date, timedelta

from django.utils import timezone

from tests.events import Day, entrants
from tournaments.actions import events
from tournaments.actions.club import seasons
from tournaments.actions.journal import Author
from tournaments.actions.undo import undo
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.domain.club.ladder import standing_of
from tournaments.domain.club.public import public_ledger
from tournaments.domain.club.season import season_standings
from tournaments.models import Club, Ladder, Season
from tournaments.people.entrant import Entrant


def ago(days):
    return timezone.localdate() - timedelta(days)


class Life:
    def __init__(self, club, account):
        self.club_id, self.by, self.held = club.id, Author(account), 0

    @property
    def club(self):
        return Club.objects.get(pk=self.club_id)

    @property
    def ledger(self):
        return ledger.load(self.club)

    def url(self, route, *rest, **query):
        return url_of(route, self.club, *rest, **query)

    def member(self, name):
        return self.club.members.get(name=name)

    def event(self, players, name="", kind="swiss", **settings):
        """Each is a week after the last, long ago."""
        self.held += 1
        start = date(2020, 1, 2) + timedelta(weeks=self.held)
        section = events.create_event(self.club, self.by, name or f"Week {self.held}", kind, entrants(players), start)
        day = Day(section, self.by)
        day.set(initial_colour="white", **settings)
        return day

    def game(self, white, black, result="1-0", **settings):
        """An event of one game. A player is a name, a name and a rating, or an `Entrant`."""
        players = [(each,) if isinstance(each, str) else each for each in (white, black)]
        two = [Entrant(*each) if isinstance(each, tuple) else each for each in players]
        day = self.event(two, seeding="hand", **settings)
        day.pair()
        day.result(two[0].name, result)
        return day

    def ratings(self, pace="slow"):
        snapshot = self.ledger
        return {
            snapshot.members[member].name: track.hundredths / 100 for member, track in snapshot.ratings[pace].items()
        }

    def season(self, *days, weights=(), **rules):
        counted = {day.section_id: weight for day, weight in zip(days, weights or ["1"] * len(days), strict=True)}
        return seasons.create(Season, self.club, self.by, {"name": "Grand Prix", "weights": counted, **rules})

    def points(self, season, public=False):
        snapshot = self.ledger
        snapshot = public_ledger(snapshot) if public else snapshot
        return {snapshot.name(tally.member): tally.points for tally in season_standings(snapshot, season).totals}

    def ladder(self, *names, since=100, **rules):
        ladder = seasons.create(Ladder, self.club, self.by, {"name": "The Ladder", **rules})
        seasons.join(ladder, self.by, [self.member(name).id for name in names], ago(since))
        return ladder

    def challenge(self, ladder, white, black, result="1-0", days_ago=0):
        return seasons.record_game(ladder, self.by, self.member(white).id, self.member(black).id, result, ago(days_ago))

    def order(self, ladder, days_ago=0):
        standing = standing_of(Ladder.objects.get(pk=ladder.id), ago(days_ago))
        return " ".join(self.ledger.members[member].name for member in standing.order)

    def undo(self, change=None):
        return undo(change or self.club.changes.latest("id"), self.by)

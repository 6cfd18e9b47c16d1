"""The ledger: a club's games, members and ratings at one revision.

Each process caches the latest, and reloads only the events that have changed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.domain.club import games, rating
from tournaments.domain.club.copies import counted_events
from tournaments.domain.club.games import RatingPeriod
from tournaments.models import Change, Club, Event, LadderStep, Member
from tournaments.models.reading import consistent_read
from tournaments.people.descriptions import marked_names
from tournaments.server import time_zones
from tournaments.server.cache import LatestCache
from tournaments.snapshot import may_cache

T = TypeVar("T")

_CLUBS_CACHED = 8
_EVENTS_PER_QUERY = 400


class ClubRevision(NamedTuple):
    """A club's version. One of the two numbers moves with every change, in any order of commits."""

    of_events: int
    own: int

    def __str__(self) -> str:
        return f"{self.of_events}-{self.own}"


def with_revisions(clubs: QuerySet[Club]) -> Iterator[tuple[Club, ClubRevision]]:
    """Yield each club with its revision, in one query, which is all that a phone's poll may cost."""
    events = Event.ever.filter(club=OuterRef("pk")).order_by().values("club").annotate(sum=Sum("revision"))
    own = Change.objects.filter(event=None, club=OuterRef("pk")).order_by("-id")
    for club in clubs.annotate(summed=Subquery(events.values("sum")), own=Subquery(own.values("id")[:1])):
        yield club, ClubRevision(int(club.summed or 0), club.own or 0)


def revision_of(club: Club) -> ClubRevision:
    [(_club, revision)] = with_revisions(Club.objects.filter(pk=club.id))
    return revision


@dataclass(frozen=True)
class EventGames:
    """The games of one event. A newer ledger reuses them until the event changes."""

    revision: int
    periods: list[RatingPeriod]
    memo: dict[Hashable, Any] = field(default_factory=dict)


class Ledger:
    """A club at one revision. It is shared between threads, so it is never changed."""

    is_public = False  # Only the view that `club.public` makes of it keeps anything back.
    leaves_games_out = False  # Of the ratings.

    def __init__(self, club_id: str, revision: ClubRevision, earlier: "Ledger | None") -> None:
        self.revision = revision
        self.club = Club.objects.get(pk=club_id)
        with time_zones.of_club(self.club):  # The days of games are kept for every later request.
            self.games_by_event: dict[str, EventGames] = self._load_events(earlier.games_by_event if earlier else {})
        ladders = list(self.club.ladders.all())
        self.ladder_steps = list(LadderStep.objects.filter(ladder__in=ladders).order_by("day", "number"))
        periods = [period for event in self.games_by_event.values() for period in event.periods]
        self.periods = sorted([*periods, *games.of_ladders(ladders, self.ladder_steps)], key=attrgetter("order"))
        self.members = {member.id: member for member in Member.ever.filter(club=club_id).order_by("sort_key", "id")}
        self._memo: dict[Hashable, object] = {}

    def _load_events(self, kept: dict[str, EventGames]) -> dict[str, EventGames]:
        """Return the games of each event that counts, reusing those in `kept` that are up to date."""
        current = counted_events(self.club.id).items()
        loaded = {}
        changed = []
        for id_, revision in current:
            if id_ in kept and kept[id_].revision == revision:
                loaded[id_] = kept[id_]
            else:
                changed.append(id_)
        for start in range(0, len(changed), _EVENTS_PER_QUERY):
            events = list(self.club.events.filter(pk__in=changed[start : start + _EVENTS_PER_QUERY]))
            periods = games.of_events(events)
            loaded |= {event.id: EventGames(event.revision, periods[event.id]) for event in events}
        return loaded

    def get_or_build(self, key: Hashable, build: Callable[[], T]) -> T:
        """Return `build()`, cached on this ledger by key and language."""
        key = (key, get_language())
        if key not in self._memo:
            self._memo[key] = build()
        return cast(T, self._memo[key])

    @cached_property
    def ratings(self) -> rating.Ratings:
        return rating.replay(self.club, self.members, self.periods)

    @cached_property
    def roster(self) -> list[Member]:
        return [member for member in self.members.values() if not (member.removed or member.erased or member.is_team)]

    @cached_property
    def attended(self) -> dict[str, list[RatingPeriod]]:
        """The rating periods at which each member was present, in the order of play."""
        attended = defaultdict(list)
        for period in self.periods:
            for member in period.present:
                attended[member].append(period)
        return dict(attended)

    @cached_property
    def game_counts(self) -> Counter[str]:
        return Counter(member for period in self.periods for game in period.games for member in game.members)

    def hides(self, member_id: str) -> bool:
        return self.is_public and self.members[member_id].masked

    @cached_property
    def marked_names(self) -> dict[str, str]:
        """Names by member id, with a mark that tells namesakes apart."""
        return marked_names(self.roster)

    def name(self, member_id: str) -> str:
        if self.hides(member_id):
            return _("Name withheld")
        return self.marked_names.get(member_id) or self.members[member_id].name


_clubs = LatestCache[Ledger](_CLUBS_CACHED)


def forget() -> None:
    _clubs.clear()


def load(club: Club) -> Ledger:
    revision = revision_of(club)
    cached = _clubs.get(club.id)
    if cached and cached.revision == revision:
        return cached
    if not may_cache():
        return Ledger(club.id, revision, cached)

    def bring_up_to_date(cached: Ledger | None) -> Ledger:
        with consistent_read():
            revision = revision_of(club)
            if cached and cached.revision == revision:
                return cached
            return Ledger(club.id, revision, cached)

    return _clubs.update(club.id, bring_up_to_date)

"""A season's points: what each section gave each member, which of those count, and attendance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments import snapshot
from tournaments.checks import age_on_new_year
from tournaments.club.copies import counted_events, counted_weights
from tournaments.club.games import Sitting, Source
from tournaments.club.ledger import Ledger
from tournaments.models import Club, Ladder, Season, Section


class Finish(NamedTuple):
    place: int
    sharing: int  # How many have that place.
    score: Fraction
    rating: int | None


class Line(NamedTuple):
    source: Source
    finish: Finish
    earned: Fraction
    weight: Fraction
    points: Fraction  # Their product.
    counted: bool = True


@dataclass
class Tally:
    member: str
    lines: list[Line] = field(default_factory=list)  # In the order of play.
    results: Counter[int] = field(default_factory=Counter)  # Games, by their score in hundredths.
    visits: set[tuple[object, ...]] = field(default_factory=set)
    absences: int = 0
    rating_change: Counter[str] = field(default_factory=Counter)  # In hundredths, by pace.
    points: Fraction = Fraction(0)


class Category(NamedTuple):
    key: str
    name: str
    admits: Callable[[Tally], bool]


def _finishes(ledger: Ledger, section: Section) -> dict[str, Finish]:
    """By member. The standings of a section are worked out once for each revision of its event."""
    memo = ledger.chapters[section.event_id].memo
    if section.id not in memo:
        now = snapshot.load(section)
        rows, scores = now.standings().rows, now.scores(now.published)
        sharing = Counter(row.rank for row in rows)
        ranked = ((row.rank, now.entry(row.number)) for row in reversed(rows))
        memo[section.id] = {
            entry.member_id: Finish(rank, sharing[rank], scores[entry.id], entry.rating) for rank, entry in ranked
        }
    finishes: dict[str, Finish] = memo[section.id]
    return finishes


def _for_place(scale: list[str], place: int, sharing: int) -> Fraction:
    """Those who share a place share the points of the places that they fill."""
    return sum(map(Fraction, scale[place - 1 : place - 1 + sharing]), Fraction(0)) / sharing


def _visit(section: Section, sitting: Sitting) -> tuple[object, ...]:
    """Each round of club nights is one visit, and so is each day of any other event."""
    return section.event_id, sitting.round_number if section.event.weekly else sitting.day


class Reckoning:
    """For the public, sections of events that are not listed do not exist."""

    def __init__(self, ledger: Ledger, season: Season, public: bool) -> None:
        self.ledger, self.season, self.public = ledger, season, public
        self.each_visit = Fraction(season.attendance_points)
        self.sittings: dict[Source, list[Sitting]] = defaultdict(list)
        self._weights = counted_weights(season.club_id, season.weights)
        counted = [sitting for sitting in ledger.sittings if sitting.source.row.id in self._weights]
        self._began = counted[0].day if counted else date.min  # Listed or not, so that all see the same age classes.
        for sitting in counted:
            if sitting.source.listed or not public:
                self.sittings[sitting.source].append(sitting)
        self._for_place = cache(partial(_for_place, season.place_points))
        self._tallies: dict[str, Tally] = {}
        for source, sittings in self.sittings.items():
            self._add_section(source, sittings)
        self._add_ratings()
        for tally in self._tallies.values():
            self._add_up(tally)
        took_part = (t for t in self._tallies.values() if (t.visits or t.points) and t.member in ledger.members)
        self.tallies = sorted(took_part, key=self._order)

    def _order(self, tally: Tally) -> tuple[Fraction, bool, str, str]:
        """A withheld name comes last among equals, since its place in the alphabet would hint at it."""
        hidden = self.ledger.hides(tally.member, self.public)
        return -tally.points, hidden, "" if hidden else self.ledger.members[tally.member].sort_key, tally.member

    def _of(self, member: str) -> Tally:
        return self._tallies.get(member) or self._tallies.setdefault(member, Tally(member))

    def _add_section(self, source: Source, sittings: list[Sitting]) -> None:
        section = source.row
        assert isinstance(section, Section)
        for sitting in sittings:
            visit = _visit(section, sitting)
            for member in sitting.present:
                self._of(member).visits.add(visit)
            for member in sitting.absent:
                self._of(member).absences += 1
            for game in (game for game in sitting.games if not game.beside):
                for member, score in zip(game.members, game.scores, strict=True):
                    self._of(member).results[score] += 1
        came = set().union(*(sitting.present for sitting in sittings))
        by_place, weight = self.season.method == Season.Method.PLACE, self.weight(source)
        for member, finish in _finishes(self.ledger, section).items():
            if member in came or (finish.score and not by_place):
                earned = self._for_place(finish.place, finish.sharing) if by_place else finish.score
                self._of(member).lines.append(
                    Line(source, finish, earned, weight, earned if weight == 1 else earned * weight)
                )

    def _add_ratings(self) -> None:
        for pace in {source.pace for source in self.sittings if source.pace}:
            for member, track in self.ledger.ratings[pace].items():
                steps = track.steps if member in self._tallies else ()
                if own := [step.change for step in steps if step.game.sitting.source in self.sittings]:
                    self._tallies[member].rating_change[pace] = sum(own)

    def _add_up(self, tally: Tally) -> None:
        by_worth = sorted(range(len(tally.lines)), key=lambda index: tally.lines[index].points, reverse=True)
        for index in by_worth[self.season.best or len(by_worth) :]:
            tally.lines[index] = tally.lines[index]._replace(counted=False)
        tally.points = sum((line.points for line in tally.lines if line.counted), self.for_attending(tally))

    def for_attending(self, tally: Tally) -> Fraction:
        return len(tally.visits) * self.each_visit

    def weight(self, source: Source) -> Fraction:
        return Fraction(self._weights[source.row.id])

    def _age(self, tally: Tally) -> int | None:
        return age_on_new_year(self.ledger.members[tally.member].birth, self._began)

    def categories(self) -> list[Category]:
        """A class holds for the whole season: by the first rating entered in it, and by year of birth, as FIDE's."""

        def rated_under(limit: int) -> Category:
            def admits(tally: Tally) -> bool:
                return next((line.finish.rating for line in tally.lines if line.finish.rating), 0) < limit

            return Category(f"under-{limit}", _("Under %(rating)s") % {"rating": limit}, admits)

        def aged(key: str, name: str, ages: range) -> Category:
            return Category(key, name, lambda tally: self._age(tally) in ages)

        season, members = self.season, self.ledger.members
        women = Category("women", _("Women"), lambda tally: members[tally.member].sex == "w")
        return [
            *map(rated_under, season.rating_classes),
            *(aged(f"junior-{n}", _("Aged under %(age)s") % {"age": n}, range(-1, n)) for n in season.junior_classes),
            *(aged(f"senior-{n}", _("Aged %(age)s+") % {"age": n}, range(n - 1, 200)) for n in season.senior_classes),
            *[women] * season.women,
        ]


def reckon(ledger: Ledger, season: Season, public: bool) -> Reckoning:
    def build() -> Reckoning:  # Its rules are read again, since the caller's copy may be older than the ledger.
        return Reckoning(ledger, Season.ever.get(pk=season.id), public)

    return ledger.remember(("season", season.id, public), build)


def countable_sections(club: Club) -> list[Section]:
    """The latest first. A play-off counts through the places of its section, and a season ranks people, not teams."""
    sections = Section.objects.filter(event__club=club, parent=None, team_boards=None).select_related("event")
    counted = counted_events(club.id)
    return [each for each in sections.order_by("-event__start", "event__slug", "position") if each.event_id in counted]


def newest_first(club: Club) -> list[Season]:
    """By the latest event that counts. One that has none yet is the newest."""
    seasons = list(club.seasons.order_by("name", "slug"))
    starts = dict(Section.objects.filter(event__club=club).values_list("id", "event__start")) if seasons[1:] else {}

    def latest(season: Season) -> date:
        return max((starts[id_] for id_ in season.weights if id_ in starts), default=date.max)

    return sorted(seasons, key=latest, reverse=True)


def listed_in_public(club: Club) -> dict[str, Iterable[Season | Ladder]]:
    seasons = [season for season in newest_first(club) if season.public]
    return {"seasons": seasons, "ladders": club.ladders.filter(public=True).order_by("name", "slug")}

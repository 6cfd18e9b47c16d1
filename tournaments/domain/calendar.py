"""The dates of a club's public events, and the same as an iCalendar feed (RFC 5545)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Prefetch
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.addresses import url_of
from tournaments.domain.round_texts import round_start
from tournaments.models import Club, Event, Section
from tournaments.text.names import listed


class CalendarEntry(NamedTuple):
    """A round, or an event whose first round has no date."""

    key: str  # It stays the same when the date moves.
    event: Event
    start: date  # A `datetime`, on the hall's clock, where the hour is known.
    last_day: date
    what: str = ""

    @property
    def timed(self) -> bool:
        return isinstance(self.start, datetime)

    @property
    def begins(self) -> datetime:
        return self.start if isinstance(self.start, datetime) else datetime.combine(self.start, time.min)


def _fixtures(event: Event, sections: list[Section]) -> Iterator[CalendarEntry]:
    """Sections that play a round at the same time share one."""
    rounds = defaultdict(list)
    for section in sections:
        for number in map(int, section.round_times):
            if number <= (section.planned_rounds or number) and (start := round_start(section, number)):
                rounds[number, start].append(section)
    if not any(number == 1 for number, _start in rounds):
        yield CalendarEntry(
            event.id, event, event.start, event.start if rounds or event.weekly else event.end or event.start
        )
    for (number, start), playing in rounds.items():
        what = _("Round %(round)s") % {"round": number}
        if len(playing) < len(sections):
            what += f" ({listed([section.name for section in playing])})"
        yield CalendarEntry(f"{playing[0].id}-{number}", event, start, date.fromordinal(start.toordinal()), what)


def fixtures(club: Club, since: date) -> list[CalendarEntry]:
    """Those that end on that day or later, in order."""
    sections = Prefetch("sections", Section.objects.only("event", "name", "planned_rounds", "round_times"))
    events = club.events.filter(visibility=Event.Visibility.PUBLIC).prefetch_related(sections)
    every = (each for event in events for each in _fixtures(event, list(event.sections.all())))
    return sorted((each for each in every if each.last_day >= since), key=lambda f: (f.begins, f.event.name, f.key))


def as_icalendar(club: Club, dates: Iterable[CalendarEntry], origin: str) -> bytes:
    """A round has no end, since nobody knows it."""
    import icalendar  # Slow to import, and most installations never serve a feed.

    feed = icalendar.Calendar()
    head = {"version": "2.0", "prodid": "-//Roundkeeper//Calendar//EN", "method": "PUBLISH", "x-wr-calname": club.name}
    for name, value in head.items():
        feed.add(name, icalendar.vText(value))  # Left to itself, it escapes no property that begins with X.
    now = timezone.now()
    for each in dates:
        if not 1900 <= each.start.year <= each.last_day.year < 9000:  # A mistyped year must not break the whole feed.
            continue
        item = icalendar.Event()
        item.add("uid", f"{each.key}@roundkeeper")
        item.add("dtstamp", now)
        item.add("summary", ": ".join(filter(None, [each.event.name, each.what])))
        item.add("url", origin + url_of("public_event", each.event))
        if each.timed:
            item.add("dtstart", timezone.make_aware(each.begins).astimezone(UTC))
        else:
            item.add("dtstart", each.start)
            item.add("dtend", each.last_day + timedelta(days=1))
        if each.event.venue:
            item.add("location", each.event.venue)
        feed.add_component(item)
    return bytes(feed.to_ical())

"""The day on which each round was played: one rule for the club rating, the reports and the event's own dates.

It is the day that the director set for the round. Failing that it is the day on which the round was published or, in a
round robin, on which most of its results came in. Those say nothing of rounds that were typed in afterwards.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from tournaments.history.definition import shared_details
from tournaments.history.kinds import ChangeKind, kind_names, kind_of
from tournaments.models import Change, Event, Round, Section
from tournaments.snapshot.structures import structure_of

_LONG_AFTER = timedelta(days=30)  # An event that is begun this late was played on paper.
_CATCHING_UP = timedelta(days=5)  # What is typed in within this long of a late start was played before it.


class RoundDay(NamedTuple):
    day: date
    known: bool  # Otherwise it is only the day of the round before, or the event's first day.


Days = dict[int, RoundDay]  # By round number.
_Seen = dict[int, date | None]  # For each published round, the day on which the program saw it played, if it did.


def set_day(section: Section, round_number: int) -> date | None:
    stored = section.round_times.get(str(round_number))
    return date.fromisoformat(stored[:10]) if stored else None


def set_days(sections: Iterable[Section]) -> list[date]:
    """Of their planned rounds."""
    days: list[date] = []
    for section in sections:
        planned = (n for n in map(int, section.round_times) if n <= (section.planned_rounds or n))
        days += filter(None, (set_day(section, number) for number in planned))
    return days


def round_days(sections: Sequence[Section], pending: Change | None = None) -> dict[str, Days]:
    """The published rounds of all sections of some events, by section id, in a fixed number of queries.

    Each section has its `event` loaded. `pending` is a change that is being made and not yet stored.
    """
    seen = _days_seen(sections, pending)
    late = {section.event for section in sections if _days_late(section, seen[section.id], section.event.start)}
    chosen = chosen_dates(late)
    days: dict[str, Days] = {}
    for section in sorted(sections, key=lambda section: section.position):
        own, begin = seen[section.id], section.event.start
        if before := days.get(section.parent_id or ""):  # A play-off follows the last round of its section.
            begin, known = before[max(before)]
            live_from = date.min if known and _days_late(section, own, begin) <= _LONG_AFTER else date.max
        else:
            live_from = _live_from(section, own, "start" in chosen[section.event_id])
        days[section.id] = dict(_days(section, own, begin, live_from))
    return days


def _days(section: Section, seen: _Seen, begin: date, live_from: date) -> Iterator[tuple[int, RoundDay]]:
    day, last_day = begin, section.event.end or date.max
    for number, seen_on in seen.items():
        if planned := set_day(section, number):
            day, known = planned, True
        elif seen_on and seen_on >= live_from:
            day, known = max(day, min(seen_on, last_day)), True
        else:
            known = False
        yield number, RoundDay(day, known)


def _days_seen(sections: Sequence[Section], pending: Change | None) -> defaultdict[str, _Seen]:
    events = {section.event_id for section in sections}
    round_robins = {section.id for section in sections if structure_of(section).has_schedule}
    result_days = _result_days(events, round_robins, pending)
    rounds = Round.objects.filter(section__event__in=events, published=True).order_by("number")
    seen: defaultdict[str, _Seen] = defaultdict(dict)
    for section, number, published_at in rounds.values_list("section", "number", "published_at"):
        if section in round_robins:
            seen[section][number] = result_days.get((section, number))
        else:
            seen[section][number] = published_at and timezone.localdate(published_at)
    return seen


def _result_days(events: set[str], sections: set[str], pending: Change | None) -> dict[tuple[str, int], date]:
    """By section and round. A correction, or a game out of turn, does not outweigh the rest of the round."""
    kinds = kind_names(lambda kind: kind.is_result)
    changes = Change.objects.filter(event__in=events, section__in=sections, kind__in=kinds).order_by("id")
    results = list(changes.values_list("section", "round_number", "at"))
    if pending and pending.section_id and kind_of(pending).is_result:
        results.append((pending.section_id, pending.round_number, pending.at))
    counts: defaultdict[tuple[str, int], Counter[date]] = defaultdict(Counter)
    for section, number, at in results:
        counts[section, number or 0][timezone.localdate(at)] += 1
    return {key: days.most_common(1)[0][0] for key, days in counts.items()}


def _first_seen(seen: _Seen) -> tuple[int, date] | None:
    return next(((number, day) for number, day in seen.items() if day), None)


def _days_late(section: Section, seen: _Seen, begin: date) -> timedelta:
    """How long after it was due the program first saw the section played. A weekly event is never late."""
    first = _first_seen(seen)
    if first is None or section.event.weekly:
        return timedelta()
    number, day = first
    due = max(filter(None, (set_day(section, each) for each in range(1, number + 1))), default=begin)
    return max(day - due, timedelta())


def _live_from(section: Section, seen: _Seen, start_is_chosen: bool) -> date:
    """The first day on which a round was entered as it was played."""
    late, first = _days_late(section, seen, section.event.start), _first_seen(seen)
    if late > _LONG_AFTER:
        return date.max
    if first is None or first[0] > 1:  # It goes on from an imported file.
        return date.min
    if late and (start_is_chosen or set_day(section, 1)):
        return first[1] + _CATCHING_UP
    return date.min


def chosen_dates(events: Collection[Event]) -> defaultdict[str, set[str]]:
    """By event id, which of "start" and "end" the director chose. The day of its creation is only a default."""
    chosen: defaultdict[str, set[str]] = defaultdict(set, {event.id: {"start"} for event in events})
    starts = {event.id: event.start for event in events}
    created, edited = ChangeKind.EVENT_CREATED, ChangeKind.EVENT_EDITED
    about_dates = Q(kind__in=(created.name, edited.name)) | Q(details__has_key="dates_followed")
    changes = Change.objects.filter(about_dates, event__in=starts).order_by("id")
    for change in changes.only("event", "kind", "details", "at"):
        event = change.event_id or ""
        if created.matches(change) and timezone.localdate(change.at) == starts[event]:
            chosen[event].clear()
        elif edited.matches(change):
            chosen[event].update({"start", "end"}.intersection(edited.details_of(change).get("fields", ())))
        chosen[event].difference_update(shared_details(change).get("dates_followed", ()))
    return chosen


def days_of_event(event: Event, pending: Change | None = None) -> dict[Section, Days]:
    sections = list(Section.objects.filter(event=event.id))
    for section in sections:
        section.event = event
    days = round_days(sections, pending)
    return {section: days[section.id] for section in sections}


def span(event: Event, sections: Iterable[Days]) -> tuple[date, date]:
    """The first and the last day, which hold these rounds. A first day that nobody chose gives way to round 1."""
    played = [each.day for days in sections for each in days.values()]
    first = min(played, default=event.start)
    if first > event.start and "start" in chosen_dates([event])[event.id]:
        first = event.start
    return first, max([first, event.end or first, *played])

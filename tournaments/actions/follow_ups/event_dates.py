"""An event's first and last day follow its rounds. They move in the same change, so one undo takes back both."""

from copy import copy
from datetime import date

from django.utils import timezone

from tournaments.actions.journal import EventJournal
from tournaments.domain.round_days import Days, chosen_dates, days_of_event, set_day, span
from tournaments.history.definition import shared_details
from tournaments.history.kinds import ChangeKind, kind_of
from tournaments.models import Change, Event, Section
from tournaments.snapshot.structures import structure_of


def follow_rounds(journal: EventJournal) -> None:
    if not journal.steps:
        return
    if _edits_round_times(journal.change):
        _move_dates(journal, *_scheduled(journal.event))
    elif ChangeKind.PUBLISHED.matches(journal.change) or _is_result_on_a_new_day(journal):
        _move_dates(journal, *_played(journal))


def _edits_round_times(change: Change) -> bool:
    edited = ChangeKind.SECTION_EDITED
    return edited.matches(change) and "round_times" in edited.details_of(change)["fields"]


def _is_result_on_a_new_day(journal: EventJournal) -> bool:
    """In a round robin, whose rounds are dated by their results. Within the event's dates this costs no query."""
    event, change = journal.event, journal.change
    if not kind_of(change).is_result or timezone.localdate() <= (event.end or event.start):
        return False
    return structure_of(Section.ever.only("system").get(pk=change.section_id)).has_schedule


def _played(journal: EventJournal) -> tuple[date, date]:
    """Return the first and last day by the rounds played. A chosen last day holds, except in a weekly event."""
    event = copy(journal.event)
    if event.end and (event.weekly or "end" not in chosen_dates([event])[event.id]):
        event.end = None
    first, last = span(event, days_of_event(event, journal.change).values())
    return first, max(last, journal.event.end or last)


def _scheduled(event: Event) -> tuple[date, date]:
    """Return the first and last day by the rounds' dates. A chosen last day stays while a round is undated."""
    sections = days_of_event(event)
    days = []
    for section, played in sections.items():
        days += _all_days(section, played)
    dated = list(filter(None, days)) or [event.start]
    first, last = min(dated), max(dated)
    if not any(set_day(section, 1) for section in sections):
        first = min(first, event.start)
    if event.end and None in days and not _end_has_followed(event):
        last = max(last, event.end)
    return first, last


def _end_has_followed(event: Event) -> bool:
    """Return whether the event's last day was set by its rounds, not by the director."""
    moves = event.changes.filter(details__has_key="dates_followed").only("event", "details")
    if not any("end" in shared_details(move)["dates_followed"] for move in moves):
        return False
    return "end" not in chosen_dates([event])[event.id]


def _all_days(section: Section, played: Days) -> list[date | None]:
    """Return the day of each planned round, played or not."""
    rounds = section.planned_rounds or max(map(int, section.round_times), default=1)
    return [played[number].day if number in played else set_day(section, number) for number in range(1, rounds + 1)]


def _move_dates(journal: EventJournal, first: date, last: date) -> None:
    event = journal.event
    moved: dict[str, date | None] = {}
    if first != event.start:
        moved["start"] = first
    if last != (event.end or first):
        moved["end"] = last if last > first else None
    if moved:
        journal.update(event, **moved)
        journal.shared_details["dates_followed"] = list(moved)

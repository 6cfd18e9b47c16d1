"""Which of an event and its copies counts for the club: the lowest copy number that is not removed."""

from collections.abc import Mapping

from django.db.models import QuerySet

from tournaments.models import Event, Section


def versions(event: Event) -> QuerySet[Event]:
    """Return the event with its original and its copies. The first is the one that counts."""
    group = Event.objects.filter(club=event.club_id, copy_group=event.copy_group).exclude(copy_group="")
    return group.order_by("copy_number", "id")


def counted_instead(event: Event) -> Event | None:
    """Return the version that counts in place of this event, if it does not count itself."""
    if not event.copy_group:
        return None
    first = versions(event).first()
    return None if first == event else first


def counted_events(club_id: str) -> dict[str, int]:
    """Return the revision of each event that counts, by its id."""
    events = Event.objects.filter(club=club_id).order_by("copy_number", "id")
    first: dict[str, tuple[str, int]] = {}
    for id_, revision, group in events.values_list("id", "revision", "copy_group"):
        first.setdefault(group or id_, (id_, revision))
    return dict(first.values())


def counted_weights(club_id: str, weights: Mapping[str, str]) -> dict[str, str]:
    """Move each of a season's weights to the same section in the version of its event that counts."""
    sections = Section.ever.filter(event__club=club_id).exclude(event__copy_group="")
    rows = list(sections.values_list("id", "event", "event__copy_group", "slug"))
    if not rows:
        return dict(weights)
    counted = counted_events(club_id)
    counting = {(group, slug): id_ for id_, event, group, slug in rows if event in counted}
    instead = {id_: counting.get((group, slug), id_) for id_, _event, group, slug in rows}
    passed_on = {instead.get(id_, id_): weight for id_, weight in weights.items()}
    return passed_on | {id_: weight for id_, weight in weights.items() if id_ in passed_on}

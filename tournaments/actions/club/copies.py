"""Which of an event and its copies counts for the club."""

from django.db.models import Max
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.changing import change_club
from tournaments.actions.club.members import lock_events
from tournaments.actions.journal import Author
from tournaments.domain.club.copies import versions
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Event


def join_copies(event: Event, first_change: str) -> None:
    """A new event whose history begins like another's is a copy of it, and comes last among its versions."""
    sharing = Change.objects.filter(club=event.club_id, uuid=first_change).values("event")
    others = Event.ever.filter(pk__in=sharing).exclude(pk=event.id)
    last = others.aggregate(last=Max("copy_number"))["last"]
    if last is not None:
        others.update(copy_group=first_change)
        Event.ever.filter(pk=event.id).update(copy_group=first_change, copy_number=last + 1)


def count_instead(event: Event, by: Author) -> Change | None:
    """It goes before every other version, also those that are removed and may be brought back."""
    with change_club(event.club, by, ChangeKind.COPY_COUNTED) as journal:
        lock_events(event.club)
        if not versions(event).filter(pk=event.id).exists():
            raise Refusal(_("This event has been deleted meanwhile, or has no copy."))
        group = Event.ever.filter(club=event.club_id, copy_group=event.copy_group)
        others = group.exclude(pk=event.id).order_by("copy_number", "id").values_list("id", flat=True)
        journal.update_all(Event, {id_: {"copy_number": number} for number, id_ in enumerate([event.id, *others])})
    return journal.recorded

"""Giving an unlisted event a public address that cannot be guessed."""

from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.changing import change
from tournaments.actions.journal import Author, EventJournal, Values
from tournaments.models import Change, Event
from tournaments.models.events import new_secret_slug


def follow_visibility(journal: EventJournal, values: Values) -> None:
    """For a change that writes these values. An event that is unlisted already stays at the address that it has."""
    event, unlisted = journal.event, Event.Visibility.UNLISTED
    if values.get("visibility") == unlisted and event.visibility != unlisted:
        journal.update(event, secret_slug=event.secret_slug or new_secret_slug())
        journal.about(made_unlisted=True)


def renew_address(event: Event, by: Author) -> Change | None:
    with change(event, by, "address renewed") as journal:
        if journal.event.visibility != Event.Visibility.UNLISTED:
            raise Refusal(_("Only an unlisted event has a secret address. Make it unlisted under Settings first."))
        journal.update(event, secret_slug=new_secret_slug())
    return journal.recorded

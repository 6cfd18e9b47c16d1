"""Giving an unlisted event a public address that cannot be guessed."""

from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.changing import change
from tournaments.actions.journal import Author, EventJournal, Values
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Event
from tournaments.models.events import new_secret_slug


def hide_address_if_unlisted(journal: EventJournal, values: Values) -> bool:
    """Give the event a secret address if these values make it unlisted, and return whether they do.

    An event that is unlisted already stays at the address that it has.
    """
    event, unlisted = journal.event, Event.Visibility.UNLISTED
    if values.get("visibility") != unlisted or event.visibility == unlisted:
        return False
    journal.update(event, secret_slug=event.secret_slug or new_secret_slug())
    return True


def renew_address(event: Event, by: Author) -> Change | None:
    with change(event, by, ChangeKind.ADDRESS_RENEWED) as journal:
        if journal.event.visibility != Event.Visibility.UNLISTED:
            raise Refusal(_("Only an unlisted event has a secret address. Make it unlisted under Settings first."))
        journal.update(event, secret_slug=new_secret_slug())
    return journal.recorded

"""Changes to an event as a whole."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, NoDetails, kind
from tournaments.text.field_labels import fields_named


class EventCreated(TypedDict):
    count: int  # Of players.


@kind("event created")
def event_created(change: NamedChange[EventCreated]) -> str:
    count = change.details["count"]
    if not count:
        return _("Created the event.")
    return change.fill(_("Created the event with %(field)s."), field=change.vocabulary.headcount(count))


class EventEdited(TypedDict):
    made_unlisted: NotRequired[bool]
    fields: list[str]


@kind("event edited")
def event_edited(change: NamedChange[EventEdited]) -> str:
    sentence = _("Changed the event's settings: %(fields)s.")
    if change.details.get("made_unlisted"):
        sentence = _(
            "Changed the event's settings: %(fields)s. It now opens only at its secret address, so share that and "
            "print the QR codes again. Result slips and private links still work."
        )
    return change.fill(sentence, fields=fields_named(change.details["fields"]))


@kind("address renewed")
def address_renewed(change: NamedChange[NoDetails]) -> str:
    return _(
        "Renewed the event's address. The old one no longer works, so share the new one and print the QR codes again."
    )


@kind("event removed")
def event_removed(change: NamedChange[NoDetails]) -> str:
    return _("Deleted the event.")

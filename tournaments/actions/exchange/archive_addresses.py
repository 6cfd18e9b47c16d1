"""The addresses that an archive's event gets on this site."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from tournaments.exchange.archive import Archive
from tournaments.exchange.archive.layout import Record
from tournaments.models import Club, Event
from tournaments.models.events import new_secret_slug
from tournaments.text.names import free_slug


def _secrets_written(change: Record) -> Iterator[Record]:
    """The values before and after, wherever the change wrote the event's secret."""
    for step in change["payload"]:
        for row in step.get("updated", ()):
            if step["table"] == "event" and "secret_slug" in row["after"]:
                yield from (row["before"], row["after"])


def replace_secrets(archive: Archive) -> None:
    """In the history too, or an undo would give this event another's address, or one that can be guessed."""
    fresh: dict[str, str] = defaultdict(new_secret_slug)
    in_history = [values for change in archive.changes for values in _secrets_written(change)]
    for values in (archive.event, *in_history):
        values["secret_slug"] = fresh[values["secret_slug"]]


def find_addresses(club: Club, archive: Archive) -> None:
    """An event that is new here keeps its addresses, unless another event of the club has one of them."""
    taken = {slug for both in Event.ever.filter(club=club).values_list("slug", "secret_slug") for slug in both if slug}
    if taken.isdisjoint((archive.event["slug"], archive.event["secret_slug"])):
        return
    replace_secrets(archive)
    if archive.event["slug"] in taken:
        archive.event["slug"] = free_slug(archive.event["slug"], taken, "event")


def keep_addresses(here: Event, archive: Archive, known_changes: Collection[str]) -> None:
    """An event that is here keeps its own, so an old archive brings back no address that was renewed since.

    Only a renewal that is new to this site is followed.
    """
    archive.event["slug"] = here.slug
    new_changes = [change for change in archive.changes if change["uuid"] not in known_changes]
    if not any(any(_secrets_written(change)) for change in new_changes):
        archive.event["secret_slug"] = here.secret_slug

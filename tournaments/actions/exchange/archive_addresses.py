"""The addresses that an archive's event gets on this site."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from tournaments.exchange.archive import Archive
from tournaments.exchange.archive.layout import Record
from tournaments.models import Club, Event
from tournaments.models.events import new_secret_slug
from tournaments.text.names import free_slug


def _secrets_written(change: Record) -> Iterator[Record]:
    """Yield the values before and after, wherever the change wrote the event's secret address."""
    for step in change["payload"]:
        for row in step.get("updated", ()):
            if step["table"] == "event" and "secret_slug" in row["after"]:
                yield from (row["before"], row["after"])


def replace_secrets(archive: Archive) -> None:
    """Give the event a new secret address. In its history too, or an undo would bring back another event's."""
    fresh: dict[str, str] = defaultdict(new_secret_slug)
    holders = [archive.event]
    for change in archive.changes:
        holders += _secrets_written(change)
    for values in holders:
        values["secret_slug"] = fresh[values["secret_slug"]]


def find_addresses(club: Club, archive: Archive) -> None:
    """Give a new event other addresses if another event of the club has one of its own."""
    taken: set[str] = set()
    for slugs in Event.ever.filter(club=club).values_list("slug", "secret_slug"):
        taken.update(filter(None, slugs))
    if taken.isdisjoint((archive.event["slug"], archive.event["secret_slug"])):
        return
    replace_secrets(archive)
    if archive.event["slug"] in taken:
        archive.event["slug"] = free_slug(archive.event["slug"], taken, "event")


def keep_addresses(here: Event, archive: Archive, known_changes: Collection[str]) -> None:
    """Keep the existing event's addresses, so that an old archive brings back none that was renewed since.

    Only a renewal that is new to this site is followed.
    """
    archive.event["slug"] = here.slug
    new_changes = [change for change in archive.changes if change["uuid"] not in known_changes]
    if not any(any(_secrets_written(change)) for change in new_changes):
        archive.event["secret_slug"] = here.secret_slug

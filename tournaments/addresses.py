"""Addresses of clubs, events and sections. A thing's address ends in a slash; a page about it does not."""

from typing import Protocol

from django.db.models import Q
from django.urls import reverse

from tournaments.models import Event

CLUB = "<slug:club>/"
EVENT = CLUB + "<slug:event>/"
SECTION = EVENT + "<slug:section>/"
OF_CLUB = CLUB + "~"  # Begins the club's own pages. No slug has a tilde, so no event can take or hide their addresses.


class Addressable(Protocol):
    @property
    def address(self) -> list[str]: ...


def is_public_route(name: str) -> bool:
    return name.startswith("public_") or name in ("hall", "sign_up")


def at_public_address(club: str, event: str, prefix: str = "") -> Q:
    """The event that answers at that address. `prefix` leads to it from another table, as "event__" does.

    An unlisted event does not answer to its slug, which follows from its name. Its secret goes on working when it is
    made public, so that what was printed stays good.
    """

    def having(**values: str) -> Q:
        return Q(**{prefix + column: value for column, value in values.items()})

    not_secret = ~having(visibility=Event.Visibility.UNLISTED) | having(secret_slug="")
    return having(club__slug=club) & (having(secret_slug=event) | (having(slug=event) & not_secret))


def url_of(name: str, thing: Addressable, *rest: object, **query: object) -> str:
    """The named page about a club, event or section. Query values that are None are left out."""
    address = thing.address
    if is_public_route(name):
        address = getattr(thing, "public_address", address)  # Only an event and its sections have two.
    return reverse(name, args=[*address, *rest], query={k: v for k, v in query.items() if v is not None})

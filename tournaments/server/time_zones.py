"""Time zones. Django's active zone is the club's from the moment that a request or a command has found its club.

Everything else only asks `django.utils.timezone`. Work that moves to another thread must take the zone along.
"""

import os
from contextlib import AbstractContextManager
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Protocol
from zoneinfo import ZoneInfo

from django.utils import timezone
from tzlocal import get_localzone_name

from crosstable import Refusal


class HasTimeZone(Protocol):
    """A club. The settings import this module, so it cannot import the models."""

    @property
    def time_zone(self) -> str: ...


def _rows(file: str) -> list[list[str]]:
    lines = resources.files("tzdata.zoneinfo").joinpath(file).read_text("utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


@cache
def on_offer() -> list[str]:
    return ["UTC", *sorted(row[2] for row in _rows("zone.tab"))]


@cache
def _by_any_name() -> dict[str, str]:
    rows = _rows("tzdata.zi")
    zones = {row[1]: row[1] for row in rows if row[0] == "Z"}
    aliases = {row[2]: row[1] for row in rows if row[0] == "L"}
    offered = {name: name for name in on_offer()}
    return {name.casefold(): zone for name, zone in (zones | aliases | offered).items()}


def present_name(name: str) -> str:
    """Empty if there is no such zone. Many systems lack old names such as US/Eastern, and browsers still send some."""
    return _by_any_name().get(name.strip().casefold(), "")


def of_site() -> str:
    """`TZ`, or else the computer's. It is that of every club that has not chosen one."""
    given = os.environ.get("TZ", "").removeprefix(":")
    if present_name(given):
        return present_name(given)
    if given and not Path(given).is_file():
        raise Refusal(f"TZ must name a time zone, such as Europe/London or America/New_York. There is no {given!a}.")
    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError):  # The system's zone is missing or contradicts itself.
        return "UTC"


def _zone(club: HasTimeZone) -> ZoneInfo:
    return ZoneInfo(club.time_zone) if club.time_zone else timezone.get_default_timezone()


def activate(club: HasTimeZone) -> None:
    """For the rest of the request."""
    timezone.activate(_zone(club))


def of_club(club: HasTimeZone) -> AbstractContextManager[None]:
    return timezone.override(_zone(club))

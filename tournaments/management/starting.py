"""What the laptop's server and the hosted one both do before the first request."""

import gc
import os
import socket
import sys
from contextlib import suppress
from threading import Thread

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments import sheets
from tournaments.actions.club.clubs import setup_token
from tournaments.views.public import editions

_SPARE_FILES = 200


def listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port), backlog=2048)
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else str(error)
        text = _(
            "Port %(port)s cannot be used: %(cause)s. Is Roundkeeper running already? If not, try --port %(other)s."
        )
        raise Refusal(text % {"port": port, "cause": cause, "other": 8001 if port == 8000 else 8000}) from None


def room_for_connections(wanted: int) -> int:
    """Every phone keeps one open, and a process starts with as few as 256 files. Returns how many it may have."""
    if sys.platform == "win32":
        return min(wanted, 500)  # Its select() takes 512, and it has no poll().
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + _SPARE_FILES
    if 0 <= soft < needed:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed if hard < 0 else min(needed, hard), hard))
        return max(resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _SPARE_FILES, 50)
    return wanted


def first_page(port: int) -> tuple[str, str]:
    """Its address, and the lines that announce it."""
    token = setup_token()
    path = reverse("set_up", query={"token": token}) if token else reverse("events")
    address = (settings.PUBLIC_URL or f"http://127.0.0.1:{port}") + path
    lead = _("Open this link to make the first account:") if token else _("Roundkeeper is running at")
    return address, f"{lead}\n\n    {address}\n"


def application() -> WSGIHandler:
    """Loaded whole, with no connection open, so that it can be forked."""
    handler = get_wsgi_application()
    connection.close()
    gc.freeze()  # The collector stops every thread while it works, and need not go through the program itself.
    return handler


def begin_serving() -> None:
    """In each process that answers requests."""
    # A thread that computes may keep Python's lock for this long each time that another comes back from the database
    # or a socket. At the usual 5 ms, a save with its dozens of queries would wait for a third of a second.
    sys.setswitchinterval(0.0002)
    # A full collection stops every thread for a tenth of a second, and by default each new snapshot would bring one.
    # Snapshots have no cycles, so they go without it.
    gc.set_threshold(*gc.get_threshold()[:2], 200)
    editions.begin()
    Thread(target=sheets.warm_up, daemon=True).start()

"""A director's click goes first. Python's threads have no priorities, so work for the crowd steps aside by itself."""

import gc
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse

from tournaments.server.middleware import Handler

# Seconds from its start for which a click has the way. Never for longer, since it may need a lock that a waiter holds.
HEAD_START = 0.12

# Django looks up the language there, under one lock for all threads. To pause inside it would stop the click too.
_LOCKING = "asgiref.local"

_clicks: dict[threading.Event, float] = {}  # Those under way, and when each one's head start ends.


def clicks_first(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not request.path.startswith("/manage/"):
            return get_response(request)
        done = threading.Event()
        _clicks[done] = time.monotonic() + HEAD_START
        try:
            return get_response(request)
        finally:
            del _clicks[done]
            done.set()

    return middleware


def give_way() -> None:
    for done, ends in _clicks.copy().items():
        if (left := ends - time.monotonic()) > 0:
            done.wait(left)


@contextmanager
def giving_way() -> Iterator[None]:
    """This thread gives way throughout a long computation that knows nothing of it.

    The collector is the one hook that Python calls every few milliseconds of such work without slowing it.
    """
    thread = threading.get_ident()

    def pause(_phase: str, _info: object) -> None:
        if _clicks and threading.get_ident() == thread and sys._getframe(1).f_globals.get("__name__") != _LOCKING:
            give_way()

    gc.callbacks.append(pause)
    try:
        yield
    finally:
        gc.callbacks.remove(pause)

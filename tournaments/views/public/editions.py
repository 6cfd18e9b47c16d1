"""Serving a crowd while results pour in.

A large event's pages take longer to work out than the gap between two results. So while many phones follow an event,
they are served from an edition: the event as it was a moment ago. One thread prepares the next edition, with the pages
that are in demand, and only then puts it in the old one's place. No phone waits for it.

Only the routine of play may show late. Any other change may have hidden a name or closed the event, perhaps in another
process, so the database is asked about those before a page leaves an edition.
"""

import logging
import time
from collections import deque
from collections.abc import Hashable
from contextlib import suppress
from threading import Lock, Thread
from typing import Any, NamedTuple

from django.conf import settings
from django.db import close_old_connections, connection
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import ResolverMatch

from tournaments.addresses import at_public_address
from tournaments.models import Change, Event
from tournaments.models.prepared import prepared
from tournaments.server import time_zones
from tournaments.server.cache import LatestCache
from tournaments.server.middleware import BRIEFLY_SHARED, Handler
from tournaments.server.right_of_way import give_way, giving_way
from tournaments.snapshot.public import load_all_public

CROWD = 25  # Polls within `_WINDOW`, which is as many phones.
_WINDOW = 5  # Seconds, like the next three.
_LOOK_EVERY = 0.2
_LONGEST_REST = 3
_TRUSTED_FOR = 15  # Should the thread hang, requests go back to the database.
_PAGES_PREPARED = 24
_ANSWERS_KEPT = 1024
_AUDIENCES_KEPT = 128
_ANSWER_DEPENDS_ON = ("QUERY_STRING", "HTTP_HOST", "HTTP_X_FORWARDED_PROTO", "HTTP_ACCEPT_ENCODING")
_MAY_SHOW_LATE = (
    *("result", "result reported", "reports confirmed", "forfeited", "games postponed", "line-up set", "match called"),
    *("attendance", "attendance settled", "paid", "withdrawn", "returned", "paired", "published"),
)

_log = logging.getLogger(__name__)
_begun = False


class _Answer(NamedTuple):
    kind: Hashable
    status: int
    headers: dict[str, str]
    content: bytes


@prepared
def _with_only_play_since(event: str, revision: int) -> QuerySet[Event, Any]:
    """All of the club's changes count, since a name that is hidden in one event is hidden in each."""
    later = Change.objects.filter(club=OuterRef("club"), pk__gt=revision, pk__lte=OuterRef("revision"))
    events = Event.objects.filter(pk=event, revision__gte=revision)
    return events.exclude(Exists(later.exclude(kind__in=_MAY_SHOW_LATE))).values_list("pk")


class Edition:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.sections = {snapshot.section.slug: snapshot for snapshot in load_all_public(event)}
        self.pages = LatestCache[Any](_ANSWERS_KEPT)
        self.answers: dict[Hashable, _Answer] = {}

    def may_be_shown(self) -> bool:
        return bool(_with_only_play_since(self.event.id, self.event.revision))


def _kind(request: HttpRequest) -> Hashable:
    """One player's page stands for all of them: the slow part is what they share."""
    match = request.resolver_match
    return match and (match.route, match.kwargs.get("section"), request.GET.get("round"), request.GET.get("show"))


class _Rerun(HttpRequest):
    """A visitor's request without the visitor, to be answered again from the next edition."""

    def __init__(self, request: HttpRequest, match: ResolverMatch) -> None:
        super().__init__()
        self.method, self.path, self.match, self._scheme = "GET", request.path, match, request.scheme or "http"
        self.META |= {"HTTP_HOST": request.get_host(), "HTTP_ACCEPT_ENCODING": "gzip"}
        self.GET.update({name: request.GET.get(name, "") for name in request.GET if name != "since"})
        self.asked_at = time.monotonic()
        self.edition: Edition | None = None

    def _get_scheme(self) -> str:
        return self._scheme

    def run(self, edition: Edition) -> None:
        self.edition = edition
        with suppress(Http404), time_zones.of_club(edition.event.club):
            self.match.func(self, *self.match.args, **self.match.kwargs)
        self.edition = None


class Audience:
    """Those who follow one event through this process."""

    def __init__(self, club: str, event: str) -> None:
        self._events = Event.objects.select_related("club").filter(at_public_address(club, event))
        self._polls: deque[float] = deque(maxlen=CROWD)
        self._wanted: dict[Hashable, _Rerun] = {}
        self._working = Lock()
        self._edition: Edition | None = None
        self._checked_at = 0.0

    @property
    def edition(self) -> Edition | None:
        return self._edition if time.monotonic() - self._checked_at < _TRUSTED_FOR else None

    def is_crowd(self, within: float) -> bool:
        return len(self._polls) == CROWD and time.monotonic() - self._polls[0] < within

    def note(self, request: HttpRequest, kind: Hashable, *, poll: bool) -> None:
        if known := self._wanted.get(kind):
            known.asked_at = time.monotonic()
        elif request.resolver_match and len(self._wanted) < _PAGES_PREPARED:
            self._wanted[kind] = _Rerun(request, request.resolver_match)
        if poll:
            self._polls.append(time.monotonic())
            if self.is_crowd(_WINDOW) and self._working.acquire(blocking=False):
                Thread(target=self._work, name="editions", daemon=True).start()

    def renew(self) -> None:
        event = self._events.exclude(visibility=Event.Visibility.PRIVATE).first()
        if event is None:
            self._edition = None
        elif self._edition is None or self._edition.event.revision != event.revision:
            edition = Edition(event)
            # Until there is one to show, each result makes the phones' requests start afresh.
            if self._edition is None or not self._edition.may_be_shown():
                self._edition, self._checked_at = edition, time.monotonic()
            for kind, rerun in self._wanted.copy().items():
                if time.monotonic() - rerun.asked_at < 2 * _WINDOW:
                    rerun.run(edition)
                else:
                    del self._wanted[kind]
            self._edition = edition
        self._checked_at = time.monotonic()

    def _work(self) -> None:
        try:
            while self.is_crowd(2 * _WINDOW):
                close_old_connections()
                began = time.thread_time()
                with giving_way():
                    self.renew()
                # Three quarters of the time are left to the requests, and above all to the director's.
                time.sleep(min(max(3 * (time.thread_time() - began), _LOOK_EVERY), _LONGEST_REST))
        except Exception:
            self._edition = None
            _log.exception("The public pages could not be prepared.")
            time.sleep(_WINDOW)
        finally:
            self._edition = None
            self._wanted.clear()
            connection.close()
            self._working.release()


_audiences: dict[tuple[str, ...], Audience] = {}


def begin() -> None:
    """Only a server has editions. Elsewhere another thread might not see the same data."""
    global _begun
    _begun = True


def of(request: HttpRequest) -> Edition | None:
    """The edition that this request may be answered from, if its event has a crowd."""
    return getattr(request, "edition", None)


def used_by(request: HttpRequest) -> Edition | None:
    """A view that fetches its event by itself does not use the edition."""
    return of(request) if hasattr(request, "counted") else None


def _takes_part(request: HttpRequest) -> bool:
    """Staff do not, since they expect to see their last click."""
    return _begun and not isinstance(request, _Rerun) and settings.SESSION_COOKIE_NAME not in request.COOKIES


def count(request: HttpRequest, event: Event) -> None:
    """Note a visit to a page that can be made from an edition."""
    request.counted = True  # type: ignore[attr-defined]
    if _takes_part(request):
        slugs = tuple(event.public_address)
        audience = _audiences.get(slugs) or _audiences.setdefault(slugs, Audience(*slugs))
        audience.note(request, _kind(request), poll="since" in request.GET)
        if len(_audiences) > _AUDIENCES_KEPT:
            for key in [key for key, each in _audiences.copy().items() if not each.is_crowd(2 * _WINDOW)]:
                _audiences.pop(key, None)


def serve_crowds(get_response: Handler) -> Handler:
    """Gives a request its edition. A poll that the edition has answered before gets the same answer at once."""

    def middleware(request: HttpRequest) -> HttpResponse:
        audience = _audiences.get(tuple(request.path.split("/")[1:3]))
        edition = audience.edition if audience and request.method == "GET" and _takes_part(request) else None
        if not (audience and edition):
            return get_response(request)
        key = request.path, *map(request.META.get, _ANSWER_DEPENDS_ON)
        known = edition.answers.get(key)
        shows_nothing = known is not None and known.status == 204
        if not (shows_nothing or edition.may_be_shown()):
            return get_response(request)
        if known:
            audience.note(request, known.kind, poll=True)
            return HttpResponse(known.content, status=known.status, headers=known.headers)
        give_way()
        time_zones.activate(edition.event.club)
        request.edition = edition  # type: ignore[attr-defined]
        response = get_response(request)
        shared = response.get("Cache-Control") == BRIEFLY_SHARED and response.status_code in (200, 204)
        poll = used_by(request) and "since" in request.GET
        del request.edition  # type: ignore[attr-defined]  # A request refers to itself, so it lingers until collected.
        # Only compressed ones, which share their bytes with the page, so that the memory that they take is small.
        small = response.status_code == 204 or response.has_header("Content-Encoding")
        if shared and poll and small and len(edition.answers) < _ANSWERS_KEPT:
            edition.answers[key] = _Answer(
                _kind(request), response.status_code, dict(response.items()), response.content
            )
        return response

    return middleware

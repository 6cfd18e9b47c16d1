"""Serving a public page: built and compressed once for each revision, however many phones ask for it."""

import gzip
import hashlib
import re
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.models import Event
from tournaments.models.reading import consistent_read
from tournaments.server.cache import LatestCache
from tournaments.server.middleware import BRIEFLY_SHARED
from tournaments.snapshot.public import PublicSnapshot, load_all_public, load_public
from tournaments.text.direction import isolate_directions
from tournaments.views.common.directs import View
from tournaments.views.public.access import public_event, public_section, restrict

_PAGES_KEPT = 1024
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


class BuiltPage(NamedTuple):
    template: str
    context: dict[str, Any]


class _Built(NamedTuple):
    revision: str
    packed: bytes
    etag: str


_pages = LatestCache[_Built](_PAGES_KEPT)


def is_up_to_date(request: HttpRequest, revision: object) -> bool:
    """Whether this is a poll from a page that already shows that revision."""
    return request.GET.get("since") == str(revision)


def no_news() -> HttpResponse:
    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})


def origin(request: HttpRequest) -> str:
    return str(settings.PUBLIC_URL) or request.build_absolute_uri("/").removesuffix("/")


def _build(request: HttpRequest, revision: str, page: BuiltPage) -> _Built:
    """The template does not get the request, so nothing about one visitor can end up in a shared page."""
    frame = {"revision": revision, "origin": origin(request), "path": request.path}
    html = isolate_directions(render_to_string(page.template, frame | page.context)).encode()
    return _Built(revision, gzip.compress(html, 6, mtime=0), f'W/"{hashlib.sha256(html).hexdigest()[:24]}"')


def _answer(request: HttpRequest, built: _Built) -> HttpResponseBase:
    if _TAKES_GZIP.search(request.headers.get("Accept-Encoding", "")):
        response = HttpResponse(built.packed, headers={"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(built.packed))
    response["ETag"], response["Cache-Control"] = built.etag, BRIEFLY_SHARED
    patch_vary_headers(response, ["Accept-Encoding"])
    return get_conditional_response(request, etag=built.etag, response=response) or response


def serve(request: HttpRequest, revision: object, key: Hashable, page: Callable[[], BuiltPage]) -> HttpResponseBase:
    """`key` is all that the page depends on besides its path and the revision. Without a key it is not kept."""
    if is_up_to_date(request, revision):
        return HttpResponse(status=204, headers={"Cache-Control": BRIEFLY_SHARED})

    def bring_up_to_date(cached: _Built | None) -> _Built:
        if cached and cached.revision == str(revision):
            return cached
        with consistent_read():
            return _build(request, str(revision), page())

    if key is None:
        return _answer(request, bring_up_to_date(None))
    return _answer(request, _pages.update((request.path, key, origin(request), get_language()), bring_up_to_date))


def _restricted(response: HttpResponseBase, event: Event) -> HttpResponseBase:
    restrict(response, event)
    return response


def serve_event(request: HttpRequest, event: Event, key: Hashable, page: Callable[[], BuiltPage]) -> HttpResponseBase:
    if is_up_to_date(request, event.revision):
        return _restricted(no_news(), event)
    return _restricted(serve(request, event.revision, None if key is None else (event.id, key), page), event)


def event_and_sections(request: HttpRequest, club: str, event: str) -> tuple[Event, Callable[[], list[PublicSnapshot]]]:
    """The event, and a way to get its sections' public views should the page have to be built."""
    shown = public_event(request, club, event)
    return shown, lambda: load_all_public(shown)


def about_section(view: View) -> View:
    """The view gets the section's public view in place of its slugs. A poll that finds nothing never reaches it."""

    @wraps(view)
    def fetching(request: HttpRequest, club: str, event: str, section: str, **rest: Any) -> HttpResponseBase:
        found = public_section(request, club, event, section)
        if is_up_to_date(request, found.event.revision):
            return _restricted(no_news(), found.event)
        return view(request, load_public(found), **rest)

    return require_safe(fetching)

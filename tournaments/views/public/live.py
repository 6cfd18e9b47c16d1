"""Answering with a public page: 204 while nothing has changed, or else the page, compressed."""

import gzip
import hashlib
import re
from collections.abc import Callable, Hashable
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.translation import get_language

from tournaments.models import Event
from tournaments.server.cache import LatestCache
from tournaments.server.middleware import BRIEFLY_SHARED
from tournaments.site.page import PageContent, render_page
from tournaments.views.public.access import restrict

_PAGES_KEPT = 256
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


class _Built(NamedTuple):
    revision: str
    packed: bytes
    etag: str


# The pages of clubs. Those of events are kept by the web server's front.
_pages = LatestCache[_Built](_PAGES_KEPT)


def is_up_to_date(request: HttpRequest, revision: object) -> bool:
    """Whether this is a poll from a page that already shows that revision."""
    return request.GET.get("since") == str(revision)


def no_news() -> HttpResponse:
    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})


def origin(request: HttpRequest) -> str:
    return str(settings.PUBLIC_URL) or request.build_absolute_uri("/").removesuffix("/")


def _build(request: HttpRequest, revision: str, page: PageContent) -> _Built:
    html = render_page(page, revision=revision, origin=origin(request), path=request.path).encode()
    return _Built(revision, gzip.compress(html, 6, mtime=0), f'W/"{hashlib.sha256(html).hexdigest()[:24]}"')


def _answer(request: HttpRequest, built: _Built) -> HttpResponseBase:
    if _TAKES_GZIP.search(request.headers.get("Accept-Encoding", "")):
        response = HttpResponse(built.packed, headers={"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(built.packed))
    response["ETag"], response["Cache-Control"] = built.etag, BRIEFLY_SHARED
    patch_vary_headers(response, ["Accept-Encoding"])
    return get_conditional_response(request, etag=built.etag, response=response) or response


def serve(request: HttpRequest, revision: object, key: Hashable, page: Callable[[], PageContent]) -> HttpResponseBase:
    """`key` is all that the page depends on besides its path and the revision. Without a key it is not kept."""
    if is_up_to_date(request, revision):
        return HttpResponse(status=204, headers={"Cache-Control": BRIEFLY_SHARED})

    def bring_up_to_date(cached: _Built | None) -> _Built:
        if cached and cached.revision == str(revision):
            return cached
        return _build(request, str(revision), page())

    if key is None:
        return _answer(request, bring_up_to_date(None))
    return _answer(request, _pages.update((request.path, key, origin(request), get_language()), bring_up_to_date))


def serve_event(request: HttpRequest, event: Event, page: Callable[[], PageContent]) -> HttpResponseBase:
    response = serve(request, event.revision, None, page)
    restrict(response, event)
    return response

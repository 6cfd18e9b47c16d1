"""The front decides who answers each request.

phone    -> finished pages in memory, or else a worker process of low priority
director -> Django, in a pool of threads that nobody else uses
a visitor's form, or a static file for the first time -> Django, in a smaller pool
"""

import asyncio
from collections.abc import Callable
from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.server.front.bodies import SMALL, BodyLimit, BodyRefused, ClientLeft, may_be_large, read_body
from tournaments.server.front.connections import Connections
from tournaments.server.front.django_calls import DjangoThreads
from tournaments.server.front.messages import Receive, Request, Response, Scope, Send
from tournaments.server.front.page_cache import PageCache

# Each thread may hold a connection to Postgres, which allows 100 unless told otherwise.
_STAFF_THREADS = 8
_VISITOR_THREADS = 3
_MOST_HEADER_BYTES = 32 * 1024
_BYTES_IN_MEMORY = 1024 * 1024  # A larger body goes to a temporary file.
_ANSWERS_AT_A_TIME = 8
_DRAWN = (".pdf", ".png")


def _has_session(request: Request) -> bool:
    """Whether it has the cookie. Only Django knows whether the session is good."""
    return settings.SESSION_COOKIE_NAME.encode() + b"=" in request.header(b"cookie")


def _refusal(request: Request) -> Response | None:
    size = len(request.path) + len(request.query) + sum([len(name) + len(value) for name, value in request.headers])
    if size > _MOST_HEADER_BYTES:
        return Response.of_text(431, _("This address or its cookies are too long."), (b"connection", b"close"))
    if not request.query.isascii():
        return Response.of_text(400, _("This address holds a character that is not allowed."))
    return None


class Front:
    """`body_limit` may query the database. `pages` has the public pages, and `drawings` their PDFs and pictures."""

    def __init__(
        self,
        connections: Connections,
        body_limit: Callable[[Request], BodyLimit],
        pages: PageCache,
        drawings: PageCache,
    ) -> None:
        self._connections = connections
        self._body_limit = body_limit
        self._pages = pages
        self._drawings = drawings
        self._staff = DjangoThreads("staff", _STAFF_THREADS)
        self._visitors = DjangoThreads("visitors", _VISITOR_THREADS)
        self._static_files: dict[tuple[str, bool], Response] = {}
        self._turns = asyncio.Semaphore(_ANSWERS_AT_A_TIME)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request.of(scope)
        try:
            response = _refusal(request) or await self._answer(request, receive)
        except BodyRefused as refusal:
            response = refusal.response
        except ClientLeft:
            return
        await response.send(send)

    def _threads_for(self, request: Request) -> DjangoThreads:
        if request.path.startswith("/manage/") and _has_session(request):
            return self._staff
        return self._visitors

    async def _answer(self, request: Request, receive: Receive) -> Response:
        if request.method != "GET":
            return await self._with_body(request, receive)
        with self._connections.answering(request.client):
            if request.path.startswith("/manage/") or request.path == "/healthz":
                return await self._threads_for(request).answer(request)
            if request.path.startswith(str(settings.STATIC_URL)):
                return await self._static_file(request)
            return await self._public_page(request)

    async def _with_body(self, request: Request, receive: Receive) -> Response:
        threads = self._threads_for(request)
        limit = SMALL
        if may_be_large(request) and threads is self._staff:
            with self._connections.answering(request.client):
                limit = await asyncio.get_running_loop().run_in_executor(threads.executor, self._body_limit, request)
        with SpooledTemporaryFile(_BYTES_IN_MEMORY) as body:
            if limit == SMALL:  # While a stranger's form trickles in, its connection counts as idle.
                await read_body(request, receive, limit, body)
            with self._connections.answering(request.client):
                if limit != SMALL:
                    await read_body(request, receive, limit, body)
                return await threads.answer(request, body)

    async def _static_file(self, request: Request) -> Response:
        key = (request.path, b"gzip" in request.header(b"accept-encoding"))
        response = self._static_files.get(key)
        if response is None:
            response = await self._threads_for(request).answer(request)
            if response.status == 200 and b"immutable" in response.header(b"cache-control"):
                self._static_files[key] = response
        return response.unless_unchanged(request)

    async def _public_page(self, request: Request) -> Response:
        cache = self._drawings if request.path.endswith(_DRAWN) else self._pages
        response = await cache.answer(request, may_lag=not _has_session(request))
        # A new page releases a thousand phones at once. They take turns, so that a director's request gets in between.
        async with self._turns:
            await asyncio.sleep(0)
        return response.unless_unchanged(request)

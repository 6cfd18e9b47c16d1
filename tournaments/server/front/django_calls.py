"""Having Django answer a whole request, in a thread of this process or in a worker."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from io import BytesIO
from typing import IO, Any, cast

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from tournaments.server.front.messages import Request, Response

_WITHOUT_BODY = (204, 304)


@cache
def handler() -> WSGIHandler:
    return WSGIHandler()


def _environ(request: Request, body: IO[bytes]) -> Any:
    scope = {
        "method": request.method,
        "path": request.path,
        "query_string": request.query,
        "http_version": "1.1",
        "headers": request.headers,
        "client": request.client,
        "server": request.server,
    }
    environ = build_environ(cast(Any, scope), cast(Any, body))
    environ["CONTENT_LENGTH"] = str(body.seek(0, 2))  # A body that came in chunks had no such header.
    body.seek(0)
    return environ


def call_django(request: Request, body: IO[bytes] | None = None) -> Response:
    started: list[tuple[str, list[tuple[str, str]]]] = []
    chunks = handler()(_environ(request, body or BytesIO()), cast(Any, lambda *facts: started.append(facts)))
    try:
        content = b"".join(cast(Any, chunks))
    finally:
        chunks.close()
    [(status_line, lines)] = started
    status = int(status_line[:3])
    headers = [(name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in lines]
    headers = [header for header in headers if header[0] != b"content-length"]
    if status not in _WITHOUT_BODY:
        headers.append((b"content-length", b"%d" % len(content)))
    return Response(status, headers, content)


class DjangoThreads:
    """A bounded pool. A request reaches it only once it has arrived whole, so no client can hold a thread."""

    def __init__(self, name: str, threads: int) -> None:
        self.executor = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def answer(self, request: Request, body: IO[bytes] | None = None) -> Response:
        return await asyncio.get_running_loop().run_in_executor(self.executor, call_django, request, body)

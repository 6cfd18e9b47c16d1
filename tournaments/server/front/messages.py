"""Whole requests and responses as plain values, which can be cached or sent to another process."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]  # The names are in lower case.

_OF_A_BODY = (b"content-length", b"content-type", b"content-encoding", b"content-disposition")


@dataclass(frozen=True)
class Request:
    """A request without its body."""

    method: str
    path: str
    query: bytes
    headers: Headers
    client: tuple[str, int] | None = None
    server: tuple[str, int] | None = None

    @classmethod
    def of(cls, scope: Scope) -> "Request":
        # WSGI spells "-" as "_", so a header with an underscore could pass for one that a proxy set.
        headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        method = "GET" if scope["method"] == "HEAD" else scope["method"]  # The server leaves out the body.
        return cls(method, scope["path"], scope["query_string"], headers, scope.get("client"), scope.get("server"))

    def header(self, name: bytes) -> bytes:
        return b",".join([value for each, value in self.headers if each == name])

    def without_headers(self, *names: bytes) -> "Request":
        return replace(self, headers=[header for header in self.headers if header[0] not in names])


@dataclass(frozen=True)
class Response:
    status: int
    headers: Headers
    body: bytes = b""

    @classmethod
    def of_text(
        cls, status: int, text: str, *headers: tuple[bytes, bytes], media_type: bytes = b"text/plain"
    ) -> "Response":
        body = f"{text}\n".encode()
        usual = [
            (b"content-type", media_type + b"; charset=utf-8"),
            (b"content-length", b"%d" % len(body)),
            (b"cache-control", b"no-store"),
        ]
        return cls(status, [*usual, *headers], body)

    @cached_property
    def _by_name(self) -> dict[bytes, bytes]:
        return dict(self.headers)

    def header(self, name: bytes) -> bytes:
        return self._by_name.get(name, b"")

    def without_body(self, status: int) -> "Response":
        return Response(status, [header for header in self.headers if header[0] not in _OF_A_BODY])

    def unless_unchanged(self, request: Request) -> "Response":
        """304, if the browser has this very version."""
        tag = self.header(b"etag").removeprefix(b"W/")
        if self.status == 200 and tag and tag in request.header(b"if-none-match"):
            return self.without_body(304)
        return self

    async def send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})

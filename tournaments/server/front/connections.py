"""Keeping room for new connections, however many others are open and silent."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

Peer = tuple[str, int]

_MOST_UNANSWERED_BYTES = 128 * 1024  # Headers and a small body. The parser itself sets no limit.


class Connections:
    """When there are too many, the one that has been idle longest is closed. A browser simply connects again."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._by_peer: dict[Peer, Connection] = {}
        self._idle: OrderedDict[Connection, None] = OrderedDict()

    def protocol(self) -> Callable[..., asyncio.Protocol]:
        """For uvicorn's `http` option."""
        return lambda **options: Connection(self, HttpToolsProtocol(**options))

    def add(self, connection: "Connection") -> None:
        self._by_peer[connection.peer] = connection
        if len(self._by_peer) > self._most and self._idle:
            oldest = next(iter(self._idle))
            self.remove(oldest)
            oldest.transport.abort()
        self._idle[connection] = None

    def remove(self, connection: "Connection") -> None:
        self._idle.pop(connection, None)
        if self._by_peer.get(connection.peer) is connection:
            del self._by_peer[connection.peer]

    def is_idle(self, connection: "Connection") -> bool:
        return connection in self._idle

    @contextmanager
    def answering(self, peer: Peer | None) -> Iterator[None]:
        """Meanwhile that client's connection is not idle."""
        connection = self._by_peer.get(peer) if peer else None
        if connection is None:
            yield
            return
        self._idle.pop(connection, None)
        try:
            yield
        finally:
            connection.unanswered_bytes = 0
            if self._by_peer.get(connection.peer) is connection:
                self._idle[connection] = None


class Connection(asyncio.Protocol):
    """It hands everything on to uvicorn's protocol, and tells `Connections` what it needs to know."""

    def __init__(self, connections: Connections, http: asyncio.Protocol) -> None:
        self._connections = connections
        self._http = http
        self.unanswered_bytes = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        address: Any = transport.get_extra_info("peername") or ("", 0)
        self.peer: Peer = (address[0], address[1])
        self._connections.add(self)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self._connections.is_idle(self):
            if self.unanswered_bytes > _MOST_UNANSWERED_BYTES:
                self.transport.abort()
                return
            self.unanswered_bytes += len(data)
        self._http.data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.remove(self)
        self._http.connection_lost(error)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

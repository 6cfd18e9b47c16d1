"""Asking the database how far each event has got, once for all the phones that ask at about the same time."""

import asyncio
import time
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from cachetools import LRUCache

# The pause after a reading grows with the crowd, so that a lone phone hardly waits and thousands cost few queries.
_PAUSE_FOR_EACH = 0.002
_LONGEST_PAUSE = 0.006
_EVENTS_REMEMBERED = 4096


class EventRevision(NamedTuple):
    number: int
    urgent_changes: tuple[int, ...]  # The ids of the club's latest changes that no page may lag behind.


class Freshness(NamedTuple):
    revision: EventRevision
    stale_before: float  # On the monotonic clock. A page of another revision that was begun earlier is never shown.


# Given event ids and what was known of them, it returns the revisions of those that exist.
ReadRevisions = Callable[[Collection[str], Mapping[str, EventRevision]], Mapping[str, EventRevision]]


class RevisionWatch:
    """Every answer comes from a reading that began after the question. Another process may have hidden a name."""

    def __init__(self, read: ReadRevisions) -> None:
        self._read = read
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="revisions")
        self._known: LRUCache[str, Freshness] = LRUCache(_EVENTS_REMEMBERED)
        self._asking: dict[str, list[asyncio.Future[Freshness | None]]] = {}
        self._reading: asyncio.Task[None] | None = None

    async def freshness(self, event: str) -> Freshness | None:
        """None if the event is gone, or the database does not answer."""
        answer: asyncio.Future[Freshness | None] = asyncio.get_running_loop().create_future()
        self._asking.setdefault(event, []).append(answer)
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read_while_asked())
        return await answer

    async def _read_while_asked(self) -> None:
        while self._asking:
            asking, self._asking = self._asking, {}
            known = {event: self._known[event].revision for event in asking if event in self._known}
            found: Mapping[str, EventRevision] = {}
            try:
                found = await asyncio.get_running_loop().run_in_executor(self._thread, self._read, list(asking), known)
            finally:
                for event, answers in asking.items():
                    freshness = self._note(event, found[event]) if event in found else None
                    for answer in answers:
                        if not answer.done():
                            answer.set_result(freshness)
            crowd = sum(map(len, asking.values()))
            await asyncio.sleep(min(crowd * _PAUSE_FOR_EACH, _LONGEST_PAUSE))

    def _note(self, event: str, revision: EventRevision) -> Freshness:
        before = self._known.get(event)
        only_play_since = (
            before is not None
            and revision.urgent_changes == before.revision.urgent_changes
            and revision.number >= before.revision.number  # A restore takes it back.
        )
        stale_before = before.stale_before if before and only_play_since else time.monotonic()
        self._known[event] = freshness = Freshness(revision, stale_before)
        return freshness

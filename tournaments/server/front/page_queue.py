"""The requests that wait for a worker process. Those for the same page are answered once."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from django.utils.translation import gettext as _

from tournaments.server.front.messages import Request, Response
from tournaments.server.workers import WorkerDied

_log = logging.getLogger(__name__)

_WEIGHT_WITHOUT_PAGE = 500  # A client that has nothing to show counts as that many that have an older page.
_FEW = 4  # Jobs in a short queue, and clients of a job.


def try_again() -> Response:
    text = _("The server is busy. This page will try again in a few seconds.")
    return Response.of_text(503, text, (b"retry-after", b"5"), (b"refresh", b"5"))


class PageJob:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.begun_at = 0.0  # On the monotonic clock.
        self._response = Response(503, [])
        self._done = asyncio.Event()
        self.clients = 0
        self._weight = 0
        self._weighted_arrivals = 0.0

    def add_client(self, *, has_older_page: bool) -> None:
        weight = 1 if has_older_page else _WEIGHT_WITHOUT_PAGE
        self.clients += 1
        self._weight += weight
        self._weighted_arrivals += weight * time.monotonic()

    def urgency(self, now: float) -> float:
        """The seconds since each client asked, weighted and added up."""
        return self._weight * now - self._weighted_arrivals

    def finish(self, response: Response) -> None:
        self._response = response
        self._done.set()

    async def response(self) -> Response:
        await self._done.wait()
        return self._response


class PageQueue:
    """The job that has been waited for longest goes first: a page for a thousand phones at once, and any in the end.

    `make` blocks until the worker has answered. `on_made` hears of each answer before its clients do. With several
    jobs handed over `at_a_time`, the worker need not stand idle while a busy front finds the next.
    """

    def __init__(
        self,
        make: Callable[[Request], Response],
        on_made: Callable[[Hashable, PageJob, Response], None],
        room: int,
        at_a_time: int,
    ) -> None:
        self._make = make
        self._on_made = on_made
        self._room = room
        self._at_a_time = at_a_time
        self._jobs: dict[Hashable, PageJob] = {}
        self._waiting: dict[Hashable, PageJob] = {}  # Those of them that have not been handed over.
        self._handed_over: set[asyncio.Task[None]] = set()
        self._threads = ThreadPoolExecutor(at_a_time, thread_name_prefix="page queue")

    def is_worth_waiting_for(self, job: PageJob) -> bool:
        """Not behind a long queue. Nor in a crowd, which the new page would release all at once."""
        return len(self._jobs) <= _FEW and job.clients <= _FEW

    def join(self, key: Hashable, request: Callable[[], Request], *, has_older_page: bool = False) -> PageJob:
        """The job for that key. Only if there is none is the request made into a new one."""
        job = self._jobs.get(key)
        if job is None:
            job = PageJob(request())
            if len(self._jobs) >= self._room:
                job.finish(try_again())
                return job
            self._jobs[key] = self._waiting[key] = job
        job.add_client(has_older_page=has_older_page)
        self._hand_over()
        return job

    def _hand_over(self) -> None:
        while self._waiting and len(self._jobs) - len(self._waiting) < self._at_a_time:
            now = time.monotonic()
            key = max(self._waiting, key=lambda key: self._waiting[key].urgency(now))
            job = self._waiting.pop(key)
            job.begun_at = now
            task = asyncio.create_task(self._work(key, job))
            self._handed_over.add(task)  # The loop itself keeps no task alive.
            task.add_done_callback(self._handed_over.discard)

    async def _work(self, key: Hashable, job: PageJob) -> None:
        response = await asyncio.get_running_loop().run_in_executor(self._threads, self._answer, job.request)
        del self._jobs[key]
        self._on_made(key, job, response)
        job.finish(response)
        self._hand_over()

    def _answer(self, request: Request) -> Response:
        try:
            return self._make(request)
        except WorkerDied:
            return try_again()
        except Exception:
            _log.exception("A worker could not answer a request.")
            return try_again()

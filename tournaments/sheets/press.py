"""Documents waiting to be drawn, and the processes that draw them. The server's own threads never run WeasyPrint.

There are three lanes with a process each, so a director's short sheet waits behind neither a long one nor the public.
"""

import atexit
import logging
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from queue import Empty, Full, Queue

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone, translation
from django.utils.safestring import SafeString

from tournaments.sheets.document import Document
from tournaments.sheets.measure import advances

_log = logging.getLogger(__name__)

_STUCK = 120  # Seconds for one batch, after which its process is ended.
_JOBS_KEPT = 64
_BYTES_KEPT = 64 * 1024 * 1024


class Busy(Exception):
    """The lane has as much waiting as it takes."""


class JobState(Enum):
    WAITING = auto()
    DONE = auto()
    UNAVAILABLE = auto()  # WeasyPrint's system library is missing; the document can still be shown as a page.
    FAILED = auto()


class Job:
    def __init__(self, format_: str, compose: Callable[[], Document]) -> None:
        self.format = format_
        self.compose: Callable[[], Document] | None = compose
        self.language = translation.get_language()
        self.time_zone = timezone.get_current_timezone()
        self.asked_at = time.monotonic()
        self.state = JobState.WAITING
        self.finished = threading.Event()
        self.drawn, self.batches = 0, 1
        self.file = b""
        self.missing = ""  # The letters that no font had.
        self.document: Document | None = None  # Kept only where it could not be drawn.

    @property
    def size(self) -> int:
        return len(self.file) + (sum(map(len, self.document.pages)) if self.document else 0)


class WorkerQueue:
    def __init__(self, niceness: int, room: int, idle: float | None) -> None:
        """The process gives its memory back after `idle` seconds without work."""
        self._niceness, self._idle = niceness, idle
        self._queue: Queue[Job] = Queue(room)
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._run, name="press", daemon=True)

    def take(self, job: Job) -> None:
        try:
            self._queue.put_nowait(job)
        except Full:
            raise Busy from None
        if not self._thread.ident:
            self._thread.start()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _run(self) -> None:
        while True:
            try:
                job = self._queue.get(timeout=self._idle)
            except Empty:
                self.stop()
                continue
            try:
                close_old_connections()  # As a request does, so that a restart of Postgres is got over.
                self._make(job)
            except Exception:
                if threading.main_thread().is_alive():  # Otherwise the server is stopping, and has ended the process.
                    _log.exception("A sheet could not be made.")
                job.state = JobState.FAILED
                self.stop()
            job.compose = None
            job.finished.set()

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            worker, static = Path(__file__).with_name("worker.py"), settings.ASSETS / "static"
            command = [sys.executable, "-P", str(worker), str(static), str(self._niceness)]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        return self._process

    def _make(self, job: Job) -> None:
        process = self._running()
        assert process.stdin and process.stdout and job.compose
        with translation.override(job.language), timezone.override(job.time_zone):
            document = job.compose()
            batches = document.batches()
        job.batches = len(batches)
        pickle.dump((job.format, batches), process.stdin)
        process.stdin.flush()
        while job.state is JobState.WAITING:
            watch = threading.Timer(_STUCK, process.kill)
            watch.daemon = True
            watch.start()
            try:
                answer = pickle.load(process.stdout)
            finally:
                watch.cancel()
            match answer:
                case ("drawn",):
                    job.drawn += 1
                case ("done", job_file, missing):
                    job.file, job.missing, job.state = job_file, missing, JobState.DONE
                case ("unavailable", _why):
                    job.document, job.state = document, JobState.UNAVAILABLE
                case _:
                    raise RuntimeError(answer[-1])


class PdfQueue:
    def __init__(self) -> None:
        self.short = WorkerQueue(niceness=0, room=32, idle=None)
        self.long = WorkerQueue(niceness=10, room=8, idle=30)
        self.public = WorkerQueue(niceness=15, room=8, idle=600)
        self._jobs: dict[Hashable, Job] = {}  # The one asked for longest ago comes first.
        self._lock = threading.Lock()
        atexit.register(self.stop)

    def find(self, key: Hashable) -> Job | None:
        with self._lock:
            if job := self._jobs.pop(key, None):
                self._jobs[key] = job
            return job

    def start(self, key: Hashable, lane: WorkerQueue, format_: str, compose: Callable[[], Document]) -> Job:
        """However many ask for the same thing, it is made once."""
        with self._lock:
            if key not in self._jobs:
                job = Job(format_, compose)
                lane.take(job)
                self._make_room()
                self._jobs[key] = job
            return self._jobs[key]

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop(key, None)

    def stop(self) -> None:
        for lane in (self.short, self.long, self.public):
            lane.stop()

    def _make_room(self) -> None:
        for key in [key for key, job in self._jobs.items() if job.finished.is_set()]:
            if len(self._jobs) >= _JOBS_KEPT or sum(job.size for job in self._jobs.values()) > _BYTES_KEPT:
                del self._jobs[key]


PRESS = PdfQueue()


def warm_up() -> bool:
    """Load WeasyPrint and the fonts, so that the first sheet of the day is as quick as the rest.

    Waits until that is done, and returns whether PDFs can be made.
    """
    page = SafeString("<table><tr><th>1</th><td>½</td></tr></table>")
    job = PRESS.start("warm up", PRESS.short, "pdf", lambda: Document("", SafeString(), [page]))
    for bold in (False, True):
        advances(bold)
    job.finished.wait()
    return job.state is JobState.DONE

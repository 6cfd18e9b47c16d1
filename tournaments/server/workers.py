"""Worker processes, for whatever must not hold up the desk: public pages, sheets, rating lists and workbooks.

Python's threads share one lock and have no priorities. Another process has its own lock, and at a low priority the
operating system puts the director first. This module needs no Django.
"""

import faulthandler
import os
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from functools import partial
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakSet

if TYPE_CHECKING:
    from loky import ProcessPoolExecutor

T = TypeVar("T")

_NICENESS = 10  # At the lowest priority, any other busy program would stop the work altogether.

_workers: "WeakSet[Worker]" = WeakSet()


class WorkerDied(Exception):
    """The process ended before it had answered. The next job gets a new one."""


class WorkerTimedOut(WorkerDied):
    """The job took too long, so its process was ended."""


class WorkerStopped(WorkerDied):
    """The process was ended on purpose, as when the server stops."""


def _exit_with_parent(parent_id: int) -> None:
    """A server that is killed cannot stop its workers."""
    import psutil

    with suppress(psutil.Error):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(max(_NICENESS - os.nice(0), 0))


def _start_process(parent_id: int, low_priority: bool, set_up: Callable[[], None] | None) -> None:
    # Ctrl+C and a closed terminal are for the server, which then stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if low_priority:
        _lower_priority()
    Thread(target=_exit_with_parent, args=[parent_id], daemon=True).start()
    if set_up:
        set_up()


class Worker:
    """One process, which does one job at a time. It starts with its first job, and is replaced if it dies.

    `set_up` runs first in each new process. After `idle_seconds` without a job the process ends, to free its memory.
    """

    def __init__(
        self, *, low_priority: bool, set_up: Callable[[], None] | None = None, idle_seconds: float | None = None
    ) -> None:
        self._low_priority = low_priority
        self._set_up = set_up
        self._idle_seconds = idle_seconds
        self._executor: ProcessPoolExecutor | None = None
        self._lock = Lock()
        _workers.add(self)

    def _running(self) -> "ProcessPoolExecutor":
        # Unlike the standard library's, loky's processes do not run the caller's main module again.
        from loky import ProcessPoolExecutor

        with self._lock:
            if self._executor is None:
                start = partial(_start_process, os.getpid(), self._low_priority, self._set_up)
                self._executor = ProcessPoolExecutor(1, timeout=self._idle_seconds, initializer=start)
            return self._executor

    def run(self, function: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        """Call the function in the process, and wait for it. The function's own exception is raised here."""
        from loky.process_executor import ShutdownExecutorError

        executor = self._running()
        try:
            try:
                job = executor.submit(function, *arguments)
            except BrokenExecutor:  # It died between two jobs, which is no fault of this one.
                self._discard(executor)
                executor = self._running()
                job = executor.submit(function, *arguments)
            result: T = job.result(seconds)
        except TimeoutError:
            self._discard(executor)
            raise WorkerTimedOut from None
        except (CancelledError, ShutdownExecutorError):
            raise WorkerStopped from None
        except BrokenExecutor:
            self._discard(executor)
            raise WorkerDied from None
        return result

    def stop(self) -> None:
        """End the process at once, whatever it is doing."""
        if executor := self._executor:
            self._discard(executor)

    def _discard(self, executor: "ProcessPoolExecutor") -> None:
        """Another thread may have replaced it already."""
        with self._lock:
            if self._executor is None or self._executor is not executor:
                return
            self._executor = None
        executor.shutdown(kill_workers=True)


class ThisProcess(Worker):
    """For a process that is itself a worker of low priority, and so need not start another."""

    def __init__(self) -> None:
        super().__init__(low_priority=True)

    def run(self, function: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        """A job that takes too long ends the process, which is then replaced."""
        if seconds:
            faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            return function(*arguments)
        finally:
            faulthandler.cancel_dump_traceback_later()


def stop_workers() -> None:
    """Python would otherwise wait for their jobs before it exits."""
    for worker in list(_workers):
        worker.stop()

"""Measuring a request: CPU time with the workers', queries, and peak memory."""

import os
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psutil
from django.db import connection


@dataclass
class Cost:
    seconds: float = 0
    queries: int = 0  # Of the request's own thread.
    peak_bytes: int = 0  # Of this process.


def _workers_seconds() -> float:
    """Return the CPU time of this process's children, running or ended."""
    own = os.times()
    seconds = own.children_user + own.children_system
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            times = child.cpu_times()
            seconds += times.user + times.system
    return seconds


@contextmanager
def measured(*, memory: bool) -> Iterator[Cost]:
    """Yield a cost, which is filled in when the block ends."""
    cost = Cost()

    def count(execute: Callable[..., Any], *arguments: Any) -> Any:
        cost.queries += 1
        return execute(*arguments)

    workers_before = _workers_seconds()
    if memory:
        tracemalloc.start()
    before = time.process_time()
    with connection.execute_wrapper(count):
        yield cost
    cost.seconds = time.process_time() - before
    if memory:
        _now, cost.peak_bytes = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    cost.seconds += _workers_seconds() - workers_before

"""What the director waits for: whole requests, without the network.

Exits with 1 if a result takes over 30 ms on the clock, or if at 400 players it takes over 10 ms of CPU.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any
from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks import site

RESULT_LIMIT_MS = 30  # On the clock, at the 95th percentile.
RESULT_CPU_LIMIT_MS = 10  # At the median, with 400 players.


def timed(request: Callable[[], Any]) -> tuple[float, float]:
    """Milliseconds on the clock, which include the wait for the disk, and of CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    response = request()
    if response.status_code >= 400:
        sys.exit(f"The request failed with {response.status_code}.")
    return 1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - cpu)


def count_queries(request: Callable[[], Any]) -> int:
    """Return the number of queries that a request makes, BEGIN and COMMIT included."""
    with CaptureQueriesContext(connection) as queries:
        timed(request)
    return len(queries)


def percentile_95(times: tuple[float, ...]) -> float:
    return sorted(times)[len(times) * 95 // 100]


def report(players: int, label: str, clock: float, cpu: float, queries: int | None = None) -> None:
    print(f"{f'{players} players: {label}':58}{clock:7.1f}ms{cpu:7.1f}ms{queries or '':>9}")


def main() -> None:
    client = site.start()
    from django.urls import reverse

    from tournaments.addresses import url_of
    from tournaments.snapshot import read_snapshot

    print(f"{'':58}{'clock':>9}{'CPU':>9}{'queries':>9}")
    too_slow = False
    for players, played in ((400, 8), (1000, 9)):
        section, number = site.section_after(players, played), played + 1
        rounds = {"rounds": f"{section.id}:{number}"}
        for route, label in (("pair", f"pair round {number} and show it"), ("publish", "publish it and show it")):
            report(players, label, *timed(partial(client.post, url_of(route, section), rounds, follow=True)))

        slips = [  # As static/js/outbox.js sends them.
            {"game": board.id, "result": "1-0", "seen": "open", "round": number, "id": uuid4().hex}
            for board in read_snapshot(section.id).in_play
        ]
        ways = (
            ("a result at the desk", url_of("result", section), slips[::2]),
            ("a result from another page", reverse("send_result"), slips[1::2]),
        )
        for label, url, its_slips in ways:
            *requests, counted = (partial(client.post, url, slip) for slip in its_slips)
            clocks, cpus = zip(*map(timed, requests), strict=True)
            report(players, f"{label}, median", median(clocks), median(cpus), count_queries(counted))
            report(players, f"{label}, 95th percentile", percentile_95(clocks), percentile_95(cpus))
            if percentile_95(clocks) > RESULT_LIMIT_MS or (players == 400 and median(cpus) > RESULT_CPU_LIMIT_MS):
                too_slow = True
    sys.exit(too_slow)


if __name__ == "__main__":
    main()

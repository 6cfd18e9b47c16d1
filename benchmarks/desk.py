"""What the director waits for: whole requests, without the network. Exits with 1 if a result takes over 30 ms."""

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from benchmarks import site

RESULT_LIMIT_MS = 30


def timed(request: Callable[[], Any]) -> tuple[float, float]:
    """Milliseconds on the clock, which include the wait for the disk, and of CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    response = request()
    if response.status_code >= 400:
        sys.exit(f"The request failed with {response.status_code}.")
    return 1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - cpu)


def main() -> None:
    client = site.start()
    from tournaments.addresses import url_of
    from tournaments.snapshot import read_snapshot

    print(f"{'':44}{'clock':>8}{'CPU':>8}")
    slowest = 0.0
    for players, played in ((400, 8), (1000, 9)):
        section, number = site.section_after(players, played), played + 1
        rounds = {"rounds": f"{section.id}:{number}"}
        times = {
            f"pair round {number} and show it": timed(
                partial(client.post, url_of("pair", section), rounds, follow=True)
            ),
            "publish it and show it": timed(partial(client.post, url_of("publish", section), rounds, follow=True)),
        }
        slips = (
            {"game": board.id, "result": "1-0", "seen": "open", "round": number}
            for board in read_snapshot(section.id).in_play
        )
        results = [timed(partial(client.post, url_of("result", section), slip)) for slip in slips]
        clocks, cpus = zip(*results, strict=True)
        times["a result, median"] = median(clocks), median(cpus)
        times["a result, 95th percentile"] = (
            sorted(clocks)[len(clocks) * 95 // 100],
            sorted(cpus)[len(cpus) * 95 // 100],
        )
        slowest = max(slowest, times["a result, 95th percentile"][0])
        for label, (clock, cpu) in times.items():
            print(f"{f'{players} players: {label}':44}{clock:6.0f}ms{cpu:6.0f}ms")
    sys.exit(slowest > RESULT_LIMIT_MS)


if __name__ == "__main__":
    main()

"""Time the sheets as whole requests, from the database to the PDF, and result entry while a long one is drawn.

python -m benchmarks.sheets
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from statistics import median

import django

from benchmarks.tiebreaks_events import swiss
from crosstable.trf import Report

RUNS = 7
TARGETS = {"pairings": 0.6, "crosstable": 1.5}  # Seconds, for 150 players and 9 rounds.
AGAIN = 0.02


def _cpu() -> float:
    """Of this process and of those that it has ended."""
    return sum(os.times()[:4])


def _seconds(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


class Bench:
    """An invented event with ratings and full names, and its director."""

    def __init__(self, players: int) -> None:
        from django.test import Client

        from tournaments.actions.exchange.report import import_report
        from tournaments.actions.journal import Author
        from tournaments.models import Account, Club

        table = swiss(1, players, 9, mishaps=0)
        named = tuple(replace(each, name=f"Wiśniewska {each.number}, Alexandra") for each in table.players)
        self.by = Author(account := Account.objects.get())
        self.event = import_report(Club.objects.get(), self.by, Report(table=replace(table, players=named))).event
        self.client = Client(headers={"Host": "localhost"})
        self.client.force_login(account)
        self.codes = cycle(["0f-0f", "h-h"])

    def enter_result(self) -> float:
        """Returns the seconds that the write took."""
        from tournaments.actions.results import enter_result
        from tournaments.rules.results import RESULTS
        from tournaments.snapshot import load_snapshot

        self.event.refresh_from_db()
        board = load_snapshot(self.event.sections.get()).boards[9][0]
        return _seconds(lambda: enter_result(self.event, self.by, board.id, RESULTS[next(self.codes)], board.result))

    def get(self, key: str) -> None:
        from tournaments.addresses import url_of

        response = self.client.get(url_of("sheet", self.event.sections.get(), key, "pdf"))
        if not response.content.startswith(b"%PDF"):
            sys.exit("No PDF came. Is Pango installed?")


def _sheet(bench: Bench, key: str) -> bool:
    from tournaments.sheets.pdf_queue import PDF_QUEUE

    def cpu_of(runs: int) -> tuple[float, list[float]]:
        """The drawing process has to end before its time is counted, so its start is measured too and taken off."""
        PDF_QUEUE.stop()
        start, times, entering = _cpu(), [], 0.0
        for _run in range(runs + 1):
            before = time.process_time()
            bench.enter_result()
            entering += time.process_time() - before
            times.append(_seconds(lambda: bench.get(key)))
        PDF_QUEUE.stop()
        return _cpu() - start - entering, times[1:]

    cpu_of(0)
    (first, _none), (whole, times) = cpu_of(0), cpu_of(RUNS)
    cpu, again = (whole - first) / RUNS, median(_seconds(lambda: bench.get(key)) for _run in range(RUNS))
    print(f"{key}: {median(times):.2f} s, {cpu:.2f} s of CPU (target {TARGETS[key]} s); again {again * 1000:.0f} ms")
    return cpu <= TARGETS[key] and again <= AGAIN


def _beside_a_long_sheet(bench: Bench) -> None:
    from tournaments.addresses import url_of

    alone = median(bench.enter_result() for _run in range(RUNS))
    start, beside = time.perf_counter(), []
    bench.event.refresh_from_db()
    address = url_of("sheet", bench.event.sections.get(), "crosstable", "pdf", revision=bench.event.revision)
    while bench.client.get(address, headers={"Accept": "text/html"}).status_code == 202:
        beside.append(bench.enter_result())
    print(f"1,000 by 9 crosstable: {time.perf_counter() - start:.1f} s")
    if beside:
        print(f"saving a result: {alone * 1000:.0f} ms alone, {median(beside) * 1000:.0f} ms meanwhile")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            ROUNDKEEPER_DATA=folder,
            ROUNDKEEPER_URL="http://192.0.2.1:8000",  # So that the pages have their QR codes.
            DJANGO_SETTINGS_MODULE="tournaments.settings",
        )
        django.setup()
        from django.core.management import call_command

        from tournaments.actions.club.clubs import set_up

        call_command("migrate", verbosity=0)
        set_up("Director", "a password for the benchmark", "Club")
        bench = Bench(150)
        met = [_sheet(bench, key) for key in TARGETS]
        _beside_a_long_sheet(Bench(1000))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Time the sheets as whole requests, from the database to the PDF, and result entry while a long one is drawn.

python -m benchmarks.sheets [--players 400] [--only pack slips ...]
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle
from statistics import median
from typing import TYPE_CHECKING

import psutil

from benchmarks import site
from benchmarks.tiebreaks_events import swiss
from crosstable.trf import Report

if TYPE_CHECKING:
    from django.test import Client

    from tournaments.models import Section

RUNS = 7
# In seconds.
TARGETS = {"pairings": 0.6, "crosstable": 1.5}  # For 150 players and 9 rounds.
AGAIN = 0.02
PACK_TARGET = 2  # For 400 players.
SHEET_TARGET = 5


def _cpu() -> float:
    """Return the CPU time of this process and of its workers, running or ended."""
    times = [psutil.Process().cpu_times(), *(child.cpu_times() for child in psutil.Process().children())]
    return float(sum(each.user + each.system + each.children_user + each.children_system for each in times))


def _seconds(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


class Bench:
    """An invented event with ratings and full names, and its director."""

    def __init__(self, client: "Client", players: int) -> None:
        from tournaments.actions.events import edit_event
        from tournaments.actions.exchange.report import import_report
        from tournaments.actions.journal import Author
        from tournaments.models import Account, Club

        table = swiss(1, players, 9, mishaps=0)
        named = tuple(replace(each, name=f"Wiśniewska {each.number}, Alexandra") for each in table.players)
        self.by = Author(Account.objects.get())
        self.event = import_report(Club.objects.get(), self.by, Report(table=replace(table, players=named))).event
        edit_event(self.event, self.by, {"reporting": "confirm", "visibility": "public"})  # For slips and QR codes.
        self.client = client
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
        if response["Content-Type"] != "application/pdf":
            sys.exit("No PDF came. Is Pango installed?")


def _sheet(bench: Bench, key: str) -> bool:
    times, cpu_times = [], []
    for _run in range(RUNS):
        bench.enter_result()
        start = _cpu()
        times.append(_seconds(lambda: bench.get(key)))
        cpu_times.append(_cpu() - start)
    cpu = median(cpu_times)
    again = median(_seconds(lambda: bench.get(key)) for _run in range(RUNS))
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


def _published(kind: str, players: int) -> "Section":
    from tournaments.actions.events import create_event
    from tournaments.actions.journal import Author
    from tournaments.actions.rounds import pair_rounds, publish_rounds
    from tournaments.models import Club
    from tournaments.people.entrant import Entrant

    entrants = [Entrant(f"Wiśniewska {number}, Alexandra", 2800 - number % 1800) for number in range(players)]
    section = create_event(Club.objects.get(), Author(), f"{kind} of {players}", kind, entrants)
    pair_rounds(section.event, Author(), [(section, 1)])
    publish_rounds(section.event, Author(), [(section, 1)])
    return section


def _swiss_files(client: "Client", players: int) -> dict[str, str]:
    from tournaments.addresses import url_of
    from tournaments.sheets.registry import SHEETS
    from tournaments.snapshot import load_snapshot

    event = Bench(client, players).event
    event.refresh_from_db()
    section = event.sections.get()
    snapshot = load_snapshot(section)
    sheets = {key: url_of("sheet", section, key, "pdf") for key, sheet in SHEETS.items() if sheet.suits(snapshot)}
    return {"pack": url_of("pack", event, round=9), "workbook": url_of("workbook", event), **sheets}


def _addresses(client: "Client", players: int, only: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the name and address of each file of a Swiss, of a knockout's bracket and of a round robin's workbook."""
    from tournaments.addresses import url_of

    if not only or set(only) - {"bracket", "round-robin-workbook"}:
        for name, address in _swiss_files(client, players).items():
            if not only or name in only:
                yield name, address
    if not only or "bracket" in only:
        yield "bracket", url_of("sheet", _published("knockout", players), "bracket", "pdf")
    if not only or "round-robin-workbook" in only:
        yield "round-robin-workbook", url_of("workbook", _published("round_robin", min(players // 2, 200)).event)


def _every_sheet(client: "Client", players: int, only: list[str]) -> bool:
    """Print each file's CPU time. Return whether all are within the targets, which are for 400 players."""
    from django.conf import settings

    from tournaments.sheets.drawing import draw_pdf
    from tournaments.sheets.pdf_queue import PDF_QUEUE

    met = True
    for name, address in _addresses(client, players, only):
        PDF_QUEUE.long.worker.run(draw_pdf, settings.ASSETS / "static", "Its start is not timed.")
        start = _cpu()
        response = client.get(address, headers={"Accept-Encoding": "identity"})
        cpu = _cpu() - start
        if response.status_code != 200:
            sys.exit(f"{name}: status {response.status_code}")
        target = PACK_TARGET if name == "pack" else SHEET_TARGET
        missed = players <= 400 and cpu > target
        remark = f"  over {target} s" if missed else ""
        print(f"{name:24}{cpu:6.2f} s of CPU{len(response.content) // 1000:7,} kB{remark}", flush=True)
        met = met and not missed
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--only", nargs="+", default=[], help="time just these files")
    arguments = parser.parse_args()

    os.environ["ROUNDKEEPER_URL"] = "http://192.0.2.1:8000"  # Only printed, so that the pages have their QR codes.
    client = site.start()
    from tournaments.sheets.pdf_queue import warm_up

    if not warm_up():
        sys.exit("No PDF came. Is Pango installed?")
    met = [_every_sheet(client, arguments.players, arguments.only)]
    if not arguments.only:
        bench = Bench(client, 150)
        met += [_sheet(bench, key) for key in TARGETS]
        _beside_a_long_sheet(Bench(client, 1000))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

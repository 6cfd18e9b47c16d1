"""The worst steps, the missed targets, and what grows faster than the games."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from benchmarks.walk.figures import RESULT, RESULT_QUERIES, TARGET_SIZE, Figure

_GROWTH = 1.2  # Twelve times the cost for ten times the games.
_NOISE_SECONDS = 0.3  # A full garbage collection can add nearly this to any request.
_NOISE_BYTES = 1_000_000
_SPARE_QUERIES = 10
_GAMES_IN_A_BATCH = 50


def _line(figure: Figure) -> str:
    line = f"{figure.seconds * 1000:7.0f} ms {figure.queries:5} queries"
    if figure.peak_bytes:
        line += f" {figure.peak_bytes / 1e6:7.1f} MB"
    return f"{line}  {figure.kind} {figure.size}: {figure.name}"


def _worst_first(figures: Iterable[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: figure.seconds / figure.target, reverse=True)


def wrapped(names: Iterable[str]) -> list[str]:
    return textwrap.wrap(", ".join(names), 110)


def print_list(heading: str, lines: list[str]) -> None:
    print(f"\n{heading}:" if lines else f"\n{heading}: none")
    for line in lines:
        print(f"  {line}")


def print_worst(figures: list[Figure], count: int) -> None:
    for size in sorted({figure.size for figure in figures}):
        ranked = _worst_first(figure for figure in figures if figure.size == size)
        heading = f"Size {size}, the worst of {len(ranked)} in proportion to their targets"
        print_list(heading, [_line(figure) for figure in ranked[:count]])


def misses(figures: list[Figure]) -> list[str]:
    lines = []
    for figure in _worst_first(figures):
        if figure.size > TARGET_SIZE:
            continue
        if figure.seconds > figure.target and not figure.peak_bytes:
            lines.append(f"{_line(figure)} (target {figure.target * 1000:.0f} ms)")
        if figure.target == RESULT and figure.queries > RESULT_QUERIES:
            lines.append(f"{_line(figure)} (target {RESULT_QUERIES} queries)")
    return lines


def _excesses(small: Figure, large: Figure) -> Iterator[str]:
    allowed = _GROWTH * large.games / small.games
    if small.peak_bytes and large.peak_bytes > max(allowed * small.peak_bytes, _NOISE_BYTES):
        yield f"{large.peak_bytes / small.peak_bytes:.0f} times the memory"
    is_timed = not small.peak_bytes and not large.peak_bytes
    if is_timed and large.seconds > max(allowed * small.seconds, _NOISE_SECONDS):
        yield f"{large.seconds / max(small.seconds, 0.001):.0f} times the time"
    batches = (large.games - small.games) / _GAMES_IN_A_BATCH
    if large.queries > small.queries + _SPARE_QUERIES + batches:
        yield f"up from {small.queries} queries"


def growth(figures: list[Figure]) -> list[str]:
    """Compare each step with itself at the next smaller size."""
    by_step = defaultdict(list)
    for figure in sorted(figures):
        by_step[figure.kind, figure.name].append(figure)
    lines = []
    for same_step in by_step.values():
        for small, large in pairwise(same_step):
            if excesses := ", ".join(_excesses(small, large)):
                lines.append(f"{_line(large)} ({excesses}, for {large.games / small.games:.1f} times the games)")
    return lines

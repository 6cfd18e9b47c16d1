"""A step of the walk, its target, and what it was measured to cost."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

# Seconds of CPU, for up to TARGET_SIZE players.
TARGET_SIZE = 400
RESULT = 0.010
PAIRING = 0.15
PAGE = 0.3
ROUND_SHEET = 2.0
OTHER_SHEET = 5.0
RESULT_QUERIES = 10


class Step(NamedTuple):
    """One request. With `data` it is a POST."""

    name: str
    url: str
    data: Mapping[str, Any] | None = None
    target: float = PAGE
    follow: bool = False  # The page that it redirects to is timed with it.
    writes: bool = False  # It counts as refused unless it records a change.
    needed: bool = False  # Later steps build on it, so it is sent even if it is not to be timed.


class Figure(NamedTuple):
    """What a step cost in one event."""

    kind: str
    size: int
    name: str
    games: int  # In the event, for judging growth.
    target: float
    seconds: float
    queries: int
    peak_bytes: int  # 0 unless memory was traced.

    @property
    def key(self) -> tuple[str, int, str]:
        return self.kind, self.size, self.name


def read(path: Path) -> list[Figure]:
    if not path.exists():
        return []
    return [Figure(**row) for row in json.loads(path.read_text(encoding="utf-8"))]


def write(path: Path, figures: list[Figure]) -> None:
    path.write_text(json.dumps([figure._asdict() for figure in figures], indent=1), encoding="utf-8")

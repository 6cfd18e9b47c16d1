"""Long lists of ids, in pieces that a query can take."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def chunks(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Split a list into pieces that stay within any SQLite's limit on query parameters."""
    return (items[start : start + 900] for start in range(0, len(items), 900))

"""Where a process keeps the latest of something that is slow to make: a snapshot, a ledger, a page."""

from collections.abc import Hashable
from functools import lru_cache
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class Slot(Generic[T]):
    """Whoever fills it holds its lock, so that a hall full of phones waits for one making."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.kept: T | None = None


class Slots(Generic[T]):
    """One for each key, for as many of the keys used last as given."""

    def __init__(self, most: int) -> None:
        self._slots = lru_cache(maxsize=most)(lambda _key: Slot[T]())

    def __getitem__(self, key: Hashable) -> Slot[T]:
        return self._slots(key)

    def clear(self) -> None:
        self._slots.cache_clear()

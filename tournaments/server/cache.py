"""An LRU cache for things that are slow to make and go out of date: snapshots, ledgers and pages."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

T = TypeVar("T")


class LatestCache(Generic[T]):
    """It holds one value for each key, so a new revision takes the place of the old one. Threads may share it."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[Hashable, T] = LRUCache(size)
        self._key_locks: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._values.get(key)

    def update(self, key: Hashable, bring_up_to_date: Callable[[T | None], T]) -> T:
        """Store what the function makes of the cached value. Threads take turns, so concurrent misses compute once."""
        with self._lock:
            key_lock = self._key_locks.setdefault(key, Lock())
        with key_lock:
            value = bring_up_to_date(self.get(key))
            with self._lock:
                self._values[key] = value
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
            self._key_locks.clear()

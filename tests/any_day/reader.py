"""Someone who is in the middle of loading a page, in another thread, whenever the director saves something."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from threading import Event

from django.db import connection
from django.test import Client
from django.urls import reverse

from tournaments.access.private_links import link_path
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.snapshot import clear_snapshot_cache

_OF_A_SECTION = ("desk", "players", "standings", "history", "public_pairings", "public_standings", "public_crosstable")
_MOST_QUERIES = 20


def _forget():
    clear_snapshot_cache()
    ledger.forget()


def pages_of(event, ladder):
    pages = [reverse("events"), url_of("public_club", event.club), url_of("ladder", ladder)]
    pages += [url_of(route, event) for route in ("public_event", "hall", "workbook")]
    for section in event.sections.all():
        pages += [url_of(route, section) for route in _OF_A_SECTION]
        pages += [url_of("export", section, "archive"), url_of("sheet", section, "entries", "json")]
        for entry in section.entries.order_by("arrival")[:1]:
            pages += [url_of("player", event, entry.id), url_of("public_player", section, entry.id), link_path(entry)]
    return pages


class Reader:
    def __init__(self, account, seed):
        self.client, self.chance = Client(), random.Random(seed)
        self.client.force_login(account)
        self._thread = ThreadPoolExecutor(1)

    def _read(self, page, queries, halted, go_on):
        """The client raises what a view raised."""
        counted = count(1)

        def halt(execute, *query):
            if next(counted) == queries:
                halted.set()
                go_on.wait()
            return execute(*query)

        try:
            with connection.execute_wrapper(halt):
                return self.client.get(page).status_code
        finally:
            halted.set()

    @contextmanager
    def in_the_middle_of(self, pages):
        """The block runs between two of a page's queries, which free threads would manage only now and then.

        The two share no cache, like two processes. So the reader has rows to read, and holds no lock of the writer's.
        """
        page, halted, go_on = self.chance.choice(pages), Event(), Event()
        _forget()
        read = self._thread.submit(self._read, page, self.chance.randint(3, _MOST_QUERIES), halted, go_on)
        halted.wait()
        _forget()
        try:
            yield
        finally:
            go_on.set()
        assert read.result() in (200, 302, 404), page  # Sections and entries come and go.

    def close(self):
        self._thread.submit(lambda: connection.close()).result()
        self._thread.shutdown()

"""Loading and removing rating lists. They belong to no event, so they have no history."""

import logging
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from threading import Thread
from typing import IO, Any, NamedTuple

from django.db import DatabaseError, connection, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.exchange.ratings.source import RatingListFile
from tournaments.exchange.ratings.store import INDEXES, Store
from tournaments.models import Club, RatingList
from tournaments.rules.time_controls import PACES
from tournaments.server.django_workers import django_as_here
from tournaments.server.workers import Worker, WorkerStopped

_log = logging.getLogger(__name__)

_BATCH = 20_000
_READING = 80  # The share of the progress bar; the rest is for the indexes.


class _Cancelled(Exception):
    pass


def begin(club: Club, filename: str, pace: str = "") -> RatingList:
    """Create the record of a list that is about to be loaded, in place of those of earlier failures.

    `pace` says which rating it has, in case it is one of FIDE's single lists.
    """
    kind = RatingList.kind_for(pace) if pace in PACES else ""
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).get(pk=club.id)
        unfinished = list(club.rating_lists.exclude(state=RatingList.State.READY))
        if any(each.loading for each in unfinished):
            raise Refusal(_("A rating list is being loaded already. Wait for it, or cancel it."))
        for each in unfinished:
            forget(each)
        printable = "".join(filter(str.isprintable, filename))
        return club.rating_lists.create(kind=kind, filename=printable[-200:])


def forget(rating_list: RatingList) -> None:
    """Remove a list. One that is still loading stops at its next step."""
    RatingList.objects.filter(pk=rating_list.id).delete()
    Store(rating_list.id).drop()


def load(
    list_id: str, path: Path, show: Callable[[int], None] = lambda _percent: None, *, encoding: str | None = None
) -> None:
    """Load a list. Its record then says whether it is ready, or why not. Until then the one before stays in use."""
    record = RatingList.objects.filter(pk=list_id)
    store = Store(list_id)

    def save_progress(percent: float, **values: Any) -> None:
        if not record.update(percent=int(percent), players=store.count, at=timezone.now(), **values):
            raise _Cancelled
        show(int(percent))

    try:
        begun = record.get()
        source = RatingListFile(path, begun.filename, encoding)
        _fill(store, source, save_progress, begun.pace)
        begun.kind = _kind(source, begun.pace)
        with transaction.atomic():
            replaced = list(filter(begun.replaces, begun.club.rating_lists.ready()))
            save_progress(100, state=RatingList.State.READY, kind=begun.kind, message=str(source.skipped))
            RatingList.objects.filter(pk__in=[each.id for each in replaced]).delete()
    except (_Cancelled, RatingList.DoesNotExist):
        replaced = [RatingList(id=list_id)]
    except (Refusal, OSError, sqlite3.Error, DatabaseError) as error:
        message = str(error)
        if not isinstance(error, Refusal):
            message = _("The list could not be stored: %(cause)s") % {"cause": error}
        record.update(state=RatingList.State.FAILED, message=message)
        replaced = [RatingList(id=list_id)]
    for each in replaced:
        Store(each.id).drop()


def _kind(source: RatingListFile, chosen_pace: str) -> RatingList.Kind:
    """Return the list's kind. Which rating a single FIDE list has is told by the director or by its name."""
    if not source.one_rating:
        return source.kind
    if pace := chosen_pace or source.named_pace:
        return RatingList.kind_for(pace)
    raise Refusal(
        _(
            "This FIDE list has one rating, and its name does not say which. "
            "Load it again and choose standard, rapid or blitz, or put that word in the file's name."
        )
    )


def _fill(store: Store, source: RatingListFile, save_progress: Callable[[float], None], chosen_pace: str) -> None:
    """Write the players in batches, then build the indexes."""
    store.create()
    players = iter(source)
    while batch := list(islice(players, _BATCH)):
        _kind(source, chosen_pace)  # Asks before a long wait rather than after it.
        store.add(batch)
        save_progress(_READING * min(source.share_read, 1))
    if store.count <= source.skipped.count:
        raise Refusal(_("Most of this file was not understood as a rating list, so it was not loaded."))
    for done, name in enumerate(INDEXES):
        save_progress(_READING + (100 - _READING) * done / len(INDEXES))
        store.index(name)
    store.finish()


class _Job(NamedTuple):
    list_id: str
    path: Path
    encoding: str | None
    language: str


def load_in_background(
    club: Club, upload: IO[bytes], filename: str, pace: str = "", encoding: str | None = None
) -> RatingList:
    """Begin to load an uploaded list in a process of its own, and return its record."""
    rating_list = begin(club, filename, pace)
    with tempfile.NamedTemporaryFile(prefix="roundkeeper-ratings-", delete=False) as copy:
        try:
            shutil.copyfileobj(upload, copy)
        except OSError as error:
            forget(rating_list)
            Path(copy.name).unlink()
            raise Refusal(_("The list could not be stored: %(cause)s") % {"cause": error.strerror}) from None
    job = _Job(rating_list.id, Path(copy.name), encoding, translation.get_language())
    Thread(target=_wait_for_worker, args=[job, _("Loading stopped unexpectedly. Try again.")]).start()
    return rating_list


def _load_in_worker(job: _Job) -> None:
    with translation.override(job.language):
        load(job.list_id, job.path, encoding=job.encoding)


def _wait_for_worker(job: _Job, crashed: str) -> None:
    worker = Worker(low_priority=True, set_up=django_as_here())
    try:
        worker.run(_load_in_worker, job)
    except Exception as error:
        if not isinstance(error, WorkerStopped):
            _log.exception("A rating list could not be loaded.")
        loading = RatingList.objects.filter(pk=job.list_id, state=RatingList.State.LOADING)
        loading.update(state=RatingList.State.FAILED, message=crashed)
        connection.close()
    finally:
        worker.stop()
        job.path.unlink(missing_ok=True)

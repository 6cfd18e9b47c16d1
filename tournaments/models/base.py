"""What the tables have in common."""

import uuid
from typing import ClassVar, Self, TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


def new_id() -> str:
    return uuid.uuid4().hex


class StoredRow(models.Model):
    """A row that can travel in an archive and be written by a change.

    Its UUID is kept as text, so that it is the same value in both databases, in JSON and in addresses.
    """

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)

    class Meta:
        abstract = True


class PresentManager(models.Manager[M]):
    """Leaves out the removed rows."""

    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(removed=False)


class HideableRow(StoredRow):
    """A soft-deleted row: removing it only hides it, so the history can store its id instead of its name.

    `objects` leaves out the removed rows, and `ever` includes them.
    """

    removed = models.BooleanField(default=False)

    objects: ClassVar[PresentManager[Self]] = PresentManager()
    ever: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

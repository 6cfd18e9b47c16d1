"""The change that takes back another."""

from typing import TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, kind


class UndoDetails(TypedDict):
    first: str  # The uuid of the change with which this chain of undos and redos began.
    redo: bool


@kind("undo")
def undo(change: NamedChange[UndoDetails]) -> str:
    sentence = _("Redone: %(change)s") if change.details["redo"] else _("Undone: %(change)s")
    return sentence % {"change": change.original_sentence}

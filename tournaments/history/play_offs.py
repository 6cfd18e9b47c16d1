"""Starting and removing a play-off."""

from typing import TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, NoDetails, kind


class PlayOffStarted(TypedDict):
    source: str  # The section that it decides.


@kind("play-off started")
def play_off_started(change: NamedChange[PlayOffStarted]) -> str:
    sentence = _("Started a play-off of the top %(count)s of %(source)s.")
    source = change.section_name(change.details["source"])
    return change.fill(sentence, count=len(change.entries), source=source)


@kind("play-off removed")
def play_off_removed(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Removed the play-off of %(section)s."))

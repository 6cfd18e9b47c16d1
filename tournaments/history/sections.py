"""Changes to sections, and moves between them."""

from typing import TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, NoDetails, kind
from tournaments.text.names import join_with_and


@kind("section added")
def section_added(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Added the section %(section)s."))


@kind("section removed")
def section_removed(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Removed the section %(section)s."))


class SectionSplit(TypedDict):
    limits: list[int]


@kind("section split")
def section_split(change: NamedChange[SectionSplit]) -> str:
    return change.fill(_("Split %(section)s by rating at %(limits)s."), limits=join_with_and(change.details["limits"]))


class SectionsMerged(TypedDict):
    source: str  # The section that is gone.


@kind("sections merged")
def sections_merged(change: NamedChange[SectionsMerged]) -> str:
    source = change.section_name(change.details["source"])
    return change.fill(_("Merged %(source)s into %(section)s."), source=source)


class Moved(TypedDict):
    source: str  # The section that the player left.
    played: bool


@kind("moved")
def moved(change: NamedChange[Moved]) -> str:
    if change.details["source"] == change.section_id:
        return change.fill(_("Entered %(first)s again, with a fresh score."))
    if change.details["played"]:
        sentence = _("Moved %(first)s from %(source)s to %(section)s. The games played stay in %(source)s.")
    else:
        sentence = _("Moved %(first)s from %(source)s to %(section)s.")
    return change.fill(sentence, source=change.section_name(change.details["source"]))

"""Changes that only a round robin has."""

from typing import TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, NoDetails, kind


class SplitIntoGroups(TypedDict):
    groups: int


@kind("split into groups")
def split_into_groups(change: NamedChange[SplitIntoGroups]) -> str:
    return change.fill(_("Split the list into %(groups)s groups."), groups=change.details["groups"])


@kind("replaced")
def replaced(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("%(second)s took the place of %(first)s."))

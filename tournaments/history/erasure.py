"""Erasures of personal details, the only changes that cannot be undone."""

from typing import Literal, TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, NoDetails, kind


class MemberErased(TypedDict, total=False):
    members: list[str]
    after: Literal["restore", "import"]  # Absent when a director asked for it.


@kind("member erased", can_be_undone=False)
def member_erased(change: NamedChange[MemberErased]) -> str:
    if change.details.get("after") == "restore":
        return _("Erased again the details that a restored backup had brought back.")
    if change.details.get("after") == "import":
        return _("Erased details as an imported archive asked.")
    return _("Erased a member's details.")


@kind("sign-ups erased", can_be_undone=False)
def sign_ups_erased(change: NamedChange[NoDetails]) -> str:
    return _("Erased the declined and withdrawn sign-ups.")

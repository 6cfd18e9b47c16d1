"""Changes to a club and its members."""

from typing import Any, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.definition import NamedChange, NoDetails, kind
from tournaments.text.field_labels import fields_named


class ClubEdited(TypedDict):
    fields: list[str]


@kind("club edited")
def club_edited(change: NamedChange[ClubEdited]) -> str:
    return change.fill(_("Changed the club's settings: %(fields)s."), fields=fields_named(change.details["fields"]))


class AboutMembers(TypedDict):
    members: list[str]


def fill_with_members(change: NamedChange[Any], sentence: str, **values: object) -> str:
    """Also fill in the placeholders member and other, and name for the season or ladder."""
    members = change.shared_details.get("members", [])
    return change.fill(
        sentence,
        member=change.name_at(members, 0),
        other=change.name_at(members, 1),
        name=change.name_of(change.shared_details.get("series", "")),
        **values,
    )


class MembersAdded(AboutMembers):
    count: int
    updated: int


@kind("members added")
def members_added(change: NamedChange[MembersAdded]) -> str:
    count, updated = change.details["count"], change.details["updated"]
    if (count, updated) == (1, 0):
        return fill_with_members(change, _("Added %(member)s to the members."))
    sentence = _("Imported members: %(count)s added and %(updated)s updated.")
    return change.fill(sentence, count=count, updated=updated)


class MemberEdited(AboutMembers):
    fields: list[str]


@kind("member edited")
def member_edited(change: NamedChange[MemberEdited]) -> str:
    fields = fields_named(change.details["fields"])
    return fill_with_members(change, _("Changed the details of %(member)s: %(fields)s."), fields=fields)


@kind("member removed")
def member_removed(change: NamedChange[AboutMembers]) -> str:
    return fill_with_members(change, _("Removed %(member)s from the members."))


@kind("members merged")
def members_merged(change: NamedChange[AboutMembers]) -> str:
    return fill_with_members(change, _("Merged %(other)s into %(member)s."))


class StatusSet(AboutMembers):
    count: int
    status: str  # A `Member.Status`.


@kind("status set")
def status_set(change: NamedChange[StatusSet]) -> str:
    count = change.details["count"]
    sentences = {
        "member": ngettext("Made %(count)s person a member.", "Made %(count)s people members.", count),
        "guest": ngettext("Made %(count)s person a guest.", "Made %(count)s people guests.", count),
        "former": ngettext("Made %(count)s person a former member.", "Made %(count)s people former members.", count),
    }
    return change.fill(sentences[change.details["status"]], count=count)


@kind("club ratings used")
def club_ratings_used(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Gave %(who)s their club rating."))


@kind("copy counted")
def copy_counted(change: NamedChange[NoDetails]) -> str:
    return _("Chose which version of a copied event counts for the club.")

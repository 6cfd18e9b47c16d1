"""Changes to who is who."""

from typing import TypedDict

from django.utils.translation import gettext as _

from tournaments.history.club import AboutMembers, fill_with_members
from tournaments.history.definition import NamedChange, kind


class DoubtsAnswered(AboutMembers):
    joined: int  # How many were known already.
    apart: int  # How many are new.


@kind("doubts answered")
def doubts_answered(change: NamedChange[DoubtsAnswered]) -> str:
    joined, apart = change.details["joined"], change.details["apart"]
    if (joined, apart) == (1, 0):
        return fill_with_members(change, _("Said that a newcomer is %(member)s."))
    if (joined, apart) == (0, 1):
        return fill_with_members(change, _("Said that %(member)s is someone new."))
    sentence = _("Said who is who. Known already: %(joined)s. New: %(apart)s.")
    return change.fill(sentence, joined=joined, apart=apart)


@kind("members told apart")
def members_told_apart(change: NamedChange[AboutMembers]) -> str:
    return fill_with_members(change, _("Said that %(member)s and %(other)s are two people."))


class MemberSplit(TypedDict):
    in_team: bool


@kind("member split")
def member_split(change: NamedChange[MemberSplit]) -> str:
    if change.details["in_team"]:
        return change.fill(_("Said that a player of %(who)s is someone else."))
    return change.fill(_("Said that %(who)s is someone else."))

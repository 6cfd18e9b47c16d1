"""A handicap set by hand."""

from typing import TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, kind


class HandicapSet(TypedDict):
    stones: int


@kind("handicap set")
def handicap_set(change: NamedChange[HandicapSet]) -> str:
    sentence = _("Set the handicap of %(first)s – %(second)s in round %(round)s to %(stones)s.")
    return change.fill(sentence, stones=change.details["stones"])

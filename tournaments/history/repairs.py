"""Repairs of a published round, and forfeits."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, kind


class Repaired(TypedDict):
    come: list[str]
    gone: list[str]
    waits: NotRequired[list[str]]  # Those who have come and have no opponent yet.


@kind("repaired")
def repaired(change: NamedChange[Repaired]) -> str:
    waits = change.details.get("waits", [])
    gone = change.details["gone"]
    come = [entry for entry in change.details["come"] if entry not in waits]
    waiting = change.fill(
        _("%(waits)s has come, and waits for an opponent in round %(round)s."), waits=change.names_of(waits)
    )
    if come and gone:
        sentence = _("Mended round %(round)s with %(come)s and without %(gone)s.")
    elif gone:
        sentence = _("Mended round %(round)s without %(gone)s.")
    elif come:
        sentence = _("Mended round %(round)s to seat %(come)s.")
    elif waits:
        return waiting
    else:
        sentence = _("Mended round %(round)s.")
    sentence = change.fill(sentence, come=change.names_of(come), gone=change.names_of(gone))
    return f"{sentence} {waiting}" if waits else sentence


class Forfeited(TypedDict):
    withdrawn: bool


@kind("forfeited", may_show_late=True)
def forfeited(change: NamedChange[Forfeited]) -> str:
    if change.details["withdrawn"]:
        who = change.names_of(change.entries)
        return change.vocabulary("forfeited_and_withdrew", who=who, round=change.round_number)
    return change.fill(_("Forfeited %(who)s in round %(round)s."))

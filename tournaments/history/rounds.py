"""Pairing, publishing and unpairing rounds."""

from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.definition import NamedChange, NoDetails, kind
from tournaments.text.names import join_with_and


class RoundsDetails(TypedDict):
    rounds: dict[str, int]  # The round's number, by section.


def _rounds_named(change: NamedChange[RoundsDetails]) -> str:
    rounds = change.details["rounds"]
    if len(rounds) == 1:
        return change.fill(_("round %(round)s"))
    each = _("round %(round)s of %(section)s")
    named = [change.fill(each, round=number, section=change.section_name(id_)) for id_, number in rounds.items()]
    return join_with_and(named)


@kind("paired", may_show_late=True)
def paired(change: NamedChange[RoundsDetails]) -> str:
    return change.fill(_("Paired %(rounds)s."), rounds=_rounds_named(change))


@kind("published")
def published(change: NamedChange[RoundsDetails]) -> str:
    if change.shared_details.get("whole") and change.section_id:
        return change.fill(_("Published the schedule of %(section)s."))
    return change.fill(_("Published %(rounds)s."), rounds=_rounds_named(change))


@kind("started by hand")
def started_by_hand(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Began to pair round %(round)s by hand."))


class Unpaired(TypedDict):
    last: int  # The last round that was unpaired. The change's own round is the first.
    results: int  # How many were discarded.


@kind("unpaired", discards_results=True)
def unpaired(change: NamedChange[Unpaired]) -> str:
    last, results = change.details["last"], change.details["results"]
    if change.round_number is None:
        raise ValueError("The change does not say which round was unpaired.")
    if last > change.round_number:
        sentence = change.fill(_("Unpaired rounds %(round)s to %(last)s."), last=last)
    else:
        sentence = change.fill(_("Unpaired round %(round)s."))
    discarded = ngettext("%(results)s result was discarded.", "%(results)s results were discarded.", results)
    if results:
        sentence += " " + change.fill(discarded, results=results)
    return sentence

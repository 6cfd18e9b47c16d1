"""Imports, and the details for rating reports."""

from typing import TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, NoDetails, kind


class ReportImported(TypedDict):
    count: int  # Of players.
    rounds: int


@kind("report imported")
def report_imported(change: NamedChange[ReportImported]) -> str:
    sentence = _("Imported the event from a report. Players: %(count)s; rounds: %(rounds)s.")
    return change.fill(sentence, count=change.details["count"], rounds=change.details["rounds"])


class ListImported(TypedDict):
    added: int
    updated: int


@kind("list imported")
def list_imported(change: NamedChange[ListImported]) -> str:
    if not change.details["updated"]:
        return change.fill(_("Entered %(who)s from a list."))
    if not change.details["added"]:
        return change.fill(_("Updated %(who)s from a list."))
    sentence = _("Imported a list: %(added)s entered and %(updated)s updated.")
    return change.fill(sentence, added=change.details["added"], updated=change.details["updated"])


@kind("ratings refreshed")
def ratings_refreshed(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Refreshed %(who)s from the rating list."))


@kind("report details edited")
def report_details_edited(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Changed the details for rating reports."))

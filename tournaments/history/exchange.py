"""Sentences for imports."""

from django.utils.translation import gettext as _

from tournaments.history.teller import Teller, tells


@tells("report imported")
def report_imported(say: Teller) -> str:
    return say(_("Imported the event from a report. Players: %(count)s; rounds: %(rounds)s."))


@tells("list imported")
def list_imported(say: Teller) -> str:
    if not say.details["updated"]:
        return say(_("Entered %(who)s from a list."))
    if not say.details["added"]:
        return say(_("Updated %(who)s from a list."))
    return say(_("Imported a list: %(added)s entered and %(updated)s updated."))


@tells("ratings refreshed")
def ratings_refreshed(say: Teller) -> str:
    return say(_("Refreshed %(who)s from the rating list."))


@tells("report details edited")
def report_details_edited(say: Teller) -> str:
    return say(_("Changed the details for rating reports."))


@tells("copy counted")
def copy_counted(say: Teller) -> str:
    return _("Chose which version of a copied event counts for the club.")

"""Renewing a player's private link."""

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, NoDetails, kind


@kind("link renewed")
def link_renewed(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Made a new private link for %(who)s. The old one no longer works."))

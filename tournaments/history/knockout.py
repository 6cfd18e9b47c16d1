"""Changes to a knockout's bracket."""

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, NoDetails, kind


@kind("sent through", is_previewed=True)
def sent_through(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Round %(round)s: %(first)s goes through against %(second)s."))


@kind("seeds swapped")
def seeds_swapped(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Swapped %(who)s in the bracket."))


@kind("drawn in")
def drawn_in(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Put %(who)s into the bracket as its last seed."))

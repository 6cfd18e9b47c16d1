"""Sentences for changes to brackets and play-offs."""

from django.utils.translation import gettext as _

from tournaments.history.teller import Teller, tells


@tells("sent through")
def sent_through(say: Teller) -> str:
    return say(_("Round %(round)s: %(first)s goes through against %(second)s."))


@tells("seeds swapped")
def seeds_swapped(say: Teller) -> str:
    return say(_("Swapped %(who)s in the bracket."))


@tells("drawn in")
def drawn_in(say: Teller) -> str:
    return say(_("Put %(who)s into the bracket as its last seed."))


@tells("play-off started")
def play_off_started(say: Teller) -> str:
    sentence = _("Started a play-off of the top %(count)s of %(source)s.")
    return say(sentence, source=say.sections.get(say.details["source"], "?"))


@tells("play-off removed")
def play_off_removed(say: Teller) -> str:
    return say(_("Removed the play-off of %(section)s."))

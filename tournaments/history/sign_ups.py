"""Sentences for sign-ups and private links. Until it has an entry, a sign-up's own id stands for its player."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.teller import Teller, tells
from tournaments.text.names import listed


@tells("signed up")
def signed_up(say: Teller) -> str:
    return say(_("%(who)s signed up for %(section)s."))


@tells("sign-up byes")
def byes(say: Teller) -> str:
    rounds = say.details["rounds"]
    if not rounds:
        return say(_("%(who)s no longer asks for a bye."))
    sentence = ngettext(
        "%(who)s asked for a bye in round %(rounds)s.", "%(who)s asked for byes in rounds %(rounds)s.", len(rounds)
    )
    return say(sentence, rounds=listed(rounds))


@tells("sign-up withdrawn")
def withdrawn(say: Teller) -> str:
    return say(_("%(who)s withdrew their sign-up."))


@tells("sign-up declined")
def declined(say: Teller) -> str:
    return say(ngettext("Declined the sign-up of %(who)s.", "Declined the sign-ups of %(who)s.", len(say.entries)))


@tells("sign-up approved")
def approved(say: Teller) -> str:
    return say(ngettext("Approved the sign-up of %(who)s.", "Approved the sign-ups of %(who)s.", len(say.entries)))


@tells("sign-ups erased")
def erased(say: Teller) -> str:
    return _("Erased the declined and withdrawn sign-ups.")


@tells("link renewed")
def link_renewed(say: Teller) -> str:
    return say(_("Made a new private link for %(who)s. The old one no longer works."))

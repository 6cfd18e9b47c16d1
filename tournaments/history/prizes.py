"""Sentences for changes to prizes."""

from django.utils.translation import gettext as _

from tournaments.history.teller import Teller, tells
from tournaments.text.money import as_money


@tells("prizes set")
def prizes_set(say: Teller) -> str:
    return say(
        _("Removed the prizes of %(section)s.") if say.details["removed"] else _("Set the prizes of %(section)s.")
    )


@tells("prize given")
def prize_given(say: Teller) -> str:
    sentence = {
        (True, True): _("Gave %(who)s a prize of %(amount)s and a trophy by hand."),
        (True, False): _("Gave %(who)s a prize of %(amount)s by hand."),
        (False, True): _("Gave %(who)s a trophy by hand, and no money."),
        (False, False): _("Took away the prize of %(who)s by hand."),
    }[bool(say.details["cents"]), say.details["trophy"]]
    if say.details.get("extra") and not say.details["cents"]:
        sentence = _("Gave %(who)s a trophy by hand.")
    return say(sentence, amount=as_money(say.details["cents"]))


@tells("prize taken back")
def prize_taken_back(say: Teller) -> str:
    if say.details.get("extra"):
        return say(_("Took back a prize that %(who)s was given by hand."))
    return say(_("Let the prize of %(who)s follow the standings again."))

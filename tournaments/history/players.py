"""Sentences for changes to players and their attendance."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.setup import fields_named
from tournaments.history.teller import Teller, tells
from tournaments.text.money import as_money


@tells("entered")
def entered(say: Teller) -> str:
    return say(_("Made a late entry for %(who)s.") if say.details["late"] else _("Entered %(who)s."))


@tells("entry edited")
def entry_edited(say: Teller) -> str:
    if say.details["fields"] == ["rating"]:
        old, new = (rating or _("unrated") for rating in say.details["rating"])
        return say(_("Changed the rating of %(who)s from %(old)s to %(new)s."), old=old, new=new)
    return say(_("Changed the details of %(who)s: %(fields)s."), fields=fields_named(say.details["fields"], say.words))


@tells("entry removed")
def entry_removed(say: Teller) -> str:
    return say(_("Removed %(who)s from the list."))


@tells("withdrawn")
def withdrawn(say: Teller) -> str:
    after = say.details["after"]
    return say.words("withdrew_after" if after else "withdrew", who=say.who(say.entries), after=after)


@tells("returned")
def returned(say: Teller) -> str:
    return say(_("Brought %(who)s back for round %(round)s."), round=say.details["after"] + 1)


@tells("moved")
def moved(say: Teller) -> str:
    source = say.sections.get(say.details["source"], "?")
    if say.details["source"] == say.section_id:
        return say(_("Entered %(first)s again, with a fresh score."))
    if say.details["played"]:
        return say(
            _("Moved %(first)s from %(source)s to %(section)s. The games played stay in %(source)s."), source=source
        )
    return say(_("Moved %(first)s from %(source)s to %(section)s."), source=source)


@tells("seed moved")
def seed_moved(say: Teller) -> str:
    return say(_("Made %(who)s number %(number)s."))


@tells("order set")
def order_set(say: Teller) -> str:
    return say(_("Set the order of %(who)s by hand."))


@tells("points adjusted")
def points_adjusted(say: Teller) -> str:
    return say(_("Adjusted the score of %(who)s by %(points)s in round %(round)s: %(reason)s."))


@tells("adjustment removed")
def adjustment_removed(say: Teller) -> str:
    return say(_("Took back the adjustment of %(points)s for %(who)s."))


@tells("paid")
def paid(say: Teller) -> str:
    return say(_("Noted that %(who)s has paid %(amount)s."), amount=as_money(say.details["cents"]))


@tells("attendance")
def attendance(say: Teller) -> str:
    sentences = {
        "present": _("Checked in %(who)s for round %(round)s."),
        "": _("Took back the check-in or bye of %(who)s for round %(round)s."),
        "half": _("Gave %(who)s a half-point bye in round %(round)s."),
        "zero": _("Gave %(who)s a zero-point bye in round %(round)s."),
        "full": _("Gave %(who)s a full-point bye in round %(round)s."),
        "excused": _("Excused %(who)s from round %(round)s."),
        "duty": _("Marked %(who)s as away at a team match in round %(round)s."),
        "unexcused": _("Marked %(who)s as absent from round %(round)s."),
    }
    if say.details.get("instead"):
        return say(_("Checked in %(who)s for round %(round)s, who had been down as away."))
    return say(sentences[say.details["word"]])


@tells("attendance settled")
def attendance_settled(say: Teller) -> str:
    present, gone = say.details["present"], say.details["withdrawn"]
    if present == len(say.entries):
        return say(_("Checked in %(who)s for round %(round)s."))
    sentence = ngettext(
        "Round %(round)s, %(count)s player: %(present)s to play, %(away)s left out, %(withdrawn)s withdrawn.",
        "Round %(round)s, %(count)s players: %(present)s to play, %(away)s left out, %(withdrawn)s withdrawn.",
        len(say.entries),
    )
    return say(sentence, away=len(say.entries) - present - gone)

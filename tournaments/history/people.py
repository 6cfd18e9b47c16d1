"""Sentences for changes to who is who."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.club import said
from tournaments.history.teller import Teller, tells


@tells("doubts answered")
def doubts_answered(say: Teller) -> str:
    counts = say.details["joined"], say.details["apart"]
    if counts == (1, 0):
        return said(say, _("Said that a newcomer is %(member)s."))
    if counts == (0, 1):
        return said(say, _("Said that %(member)s is someone new."))
    return say(_("Said who is who. Known already: %(joined)s. New: %(apart)s."))


@tells("members told apart")
def members_told_apart(say: Teller) -> str:
    return said(say, _("Said that %(member)s and %(other)s are two people."))


@tells("member split")
def member_split(say: Teller) -> str:
    if say.details["in_team"]:
        return say(_("Said that a player of %(who)s is someone else."))
    return say(_("Said that %(who)s is someone else."))


@tells("status set")
def status_set(say: Teller) -> str:
    count = say.details["count"]
    sentences = {
        "member": ngettext("Made %(count)s person a member.", "Made %(count)s people members.", count),
        "guest": ngettext("Made %(count)s person a guest.", "Made %(count)s people guests.", count),
        "former": ngettext("Made %(count)s person a former member.", "Made %(count)s people former members.", count),
    }
    return say(sentences[say.details["status"]])

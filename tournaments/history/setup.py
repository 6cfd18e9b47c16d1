"""Sentences for changes to events, sections and their settings."""

from collections.abc import Iterable
from itertools import chain

from django.utils.translation import gettext as _

from tournaments.history.teller import Teller, tells
from tournaments.models import Rule, Section
from tournaments.text.field_labels import label_of
from tournaments.text.names import listed
from tournaments.text.vocabulary import CHESS, Vocabulary


def fields_named(fields: Iterable[str], words: Vocabulary = CHESS) -> str:
    return listed([label_of(name, words) for name in fields])


@tells("club edited")
def club_edited(say: Teller) -> str:
    return say(_("Changed the club's settings: %(fields)s."), fields=fields_named(say.details["fields"]))


@tells("event created")
def event_created(say: Teller) -> str:
    count = say.details["count"]
    if not count:
        return _("Created the event.")
    return say(_("Created the event with %(field)s."), field=say.words.headcount(count))


@tells("event edited")
def event_edited(say: Teller) -> str:
    sentence = _("Changed the event's settings: %(fields)s.")
    if say.details.get("made_unlisted"):
        sentence = _(
            "Changed the event's settings: %(fields)s. It now opens only at its secret address, so share that and "
            "print the QR codes again. Result slips and private links still work."
        )
    return say(sentence, fields=fields_named(say.details["fields"]))


@tells("address renewed")
def address_renewed(say: Teller) -> str:
    return _(
        "Renewed the event's address. The old one no longer works, so share the new one and print the QR codes again."
    )


@tells("event removed")
def event_removed(say: Teller) -> str:
    return _("Deleted the event.")


@tells("section added")
def section_added(say: Teller) -> str:
    return say(_("Added the section %(section)s."))


@tells("section removed")
def section_removed(say: Teller) -> str:
    return say(_("Removed the section %(section)s."))


@tells("section edited")
def section_edited(say: Teller) -> str:
    def named(sections: Iterable[str]) -> str:
        return listed([say.sections.get(section, "?") for section in sections], most=4)

    sentence = say(
        _("Changed the settings of %(section)s: %(fields)s."),
        section=named(say.details.get("edited", ())) or say.section,
        fields=fields_named(say.details["fields"], say.words),
    )
    if kept := say.details.get("kept"):
        fields = fields_named(dict.fromkeys(chain(*kept.values())), say.words)
        exception = _("This does not suit %(section)s, where it stays as it was: %(fields)s.")
        sentence += " " + say(exception, section=named(kept), fields=fields)
    return sentence


@tells("section split")
def section_split(say: Teller) -> str:
    return say(_("Split %(section)s by rating at %(limits)s."), limits=listed(say.details["limits"]))


@tells("split into groups")
def split_into_groups(say: Teller) -> str:
    return say(_("Split the list into %(groups)s groups."))


@tells("replaced")
def replaced(say: Teller) -> str:
    return say(_("%(second)s took the place of %(first)s."))


@tells("sections merged")
def sections_merged(say: Teller) -> str:
    return say(_("Merged %(source)s into %(section)s."), source=say.sections.get(say.details["source"], "?"))


@tells("reseeded")
def reseeded(say: Teller) -> str:
    return {
        Section.Seeding.RATING.value: _("Seeded the players by rating."),
        Section.Seeding.HAND.value: _("Set the seeding to be changed by hand."),
        Section.Seeding.LOT.value: _("Seeded the players by lot."),
    }[say.details["seeding"]]


@tells("rule added")
def rule_added(say: Teller) -> str:
    sentences = {
        Rule.Kind.FORBIDDEN: _("Ruled that %(who)s never meet."),
        Rule.Kind.KEEP_APART: _("Asked for %(who)s to be kept apart."),
        Rule.Kind.VIRTUAL: _("Gave %(who)s virtual points for pairing: %(points)s."),
    }
    return say(sentences[say.details["rule"]])


@tells("rule removed")
def rule_removed(say: Teller) -> str:
    if say.details["rule"] == Rule.Kind.VIRTUAL:
        return say(_("Took away the virtual points of %(who)s."))
    return say(_("Let %(who)s meet after all."))


@tells("rules relaxed")
def rules_relaxed(say: Teller) -> str:
    rules = [*map(label_of, say.details["fields"]), *[_("Players who never meet")] * say.details["forbidden"]]
    return say(_("Relaxed the rules so that round %(round)s can be paired: %(rules)s."), rules=listed(rules))

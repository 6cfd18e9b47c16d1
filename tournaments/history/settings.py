"""Changes to a section's settings and its rules for pairing."""

from collections.abc import Iterable
from itertools import chain
from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, kind, points_named
from tournaments.models import Rule
from tournaments.text.field_labels import fields_named, label_of
from tournaments.text.names import join_with_and


class SectionEdited(TypedDict):
    fields: list[str]
    # When all sections are edited at once: by section, the fields that changed and those that did not suit it.
    edited: NotRequired[dict[str, list[str]]]
    kept: NotRequired[dict[str, list[str]]]


@kind("section edited")
def section_edited(change: NamedChange[SectionEdited]) -> str:
    def sections_named(sections: Iterable[str]) -> str:
        return join_with_and([change.section_name(section) for section in sections], most=4)

    values = {"fields": fields_named(change.details["fields"], change.vocabulary)}
    if edited := change.details.get("edited"):
        values["section"] = sections_named(edited)
    sentence = change.fill(_("Changed the settings of %(section)s: %(fields)s."), **values)
    if kept := change.details.get("kept"):
        kept_fields = dict.fromkeys(chain(*kept.values()))
        sentence += " " + change.fill(
            _("This does not suit %(section)s, where it stays as it was: %(fields)s."),
            section=sections_named(kept),
            fields=fields_named(kept_fields, change.vocabulary),
        )
    return sentence


class RuleDetails(TypedDict):
    rule: str  # A `Rule.Kind`.
    points: str  # A fraction for virtual points, or else "".


@kind("rule added")
def rule_added(change: NamedChange[RuleDetails]) -> str:
    if change.details["rule"] == Rule.Kind.VIRTUAL:
        points = points_named(change.details["points"])
        return change.fill(_("Gave %(who)s virtual points for pairing: %(points)s."), points=points)
    sentences = {
        Rule.Kind.FORBIDDEN.value: _("Ruled that %(who)s never meet."),
        Rule.Kind.KEEP_APART.value: _("Asked for %(who)s to be kept apart."),
    }
    return change.fill(sentences[change.details["rule"]])


@kind("rule removed")
def rule_removed(change: NamedChange[RuleDetails]) -> str:
    if change.details["rule"] == Rule.Kind.VIRTUAL:
        return change.fill(_("Took away the virtual points of %(who)s."))
    return change.fill(_("Let %(who)s meet after all."))


class RulesRelaxed(TypedDict):
    fields: list[str]
    forbidden: bool  # Forbidden pairs became wishes.


@kind("rules relaxed")
def rules_relaxed(change: NamedChange[RulesRelaxed]) -> str:
    rules = [label_of(name) for name in change.details["fields"]]
    if change.details["forbidden"]:
        rules.append(_("Players who never meet"))
    sentence = _("Relaxed the rules so that round %(round)s can be paired: %(rules)s.")
    return change.fill(sentence, rules=join_with_and(rules))

"""Changes as sentences. They hold ids, so the names are looked up when they are told."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.history import club, exchange, knockout, people, play, players, prizes, setup, sign_ups, teams
from tournaments.history.teller import SENTENCES, Teller
from tournaments.models import Change, Entry, Section, SignUp
from tournaments.models.batches import chunks
from tournaments.models.prepared import prepared
from tournaments.text.findings import Finding
from tournaments.text.names import spoken
from tournaments.text.vocabulary import CHESS, Vocabulary, vocabulary_of

__all__ = [
    "Told",
    "club",
    "exchange",
    "knockout",
    "people",
    "play",
    "players",
    "prizes",
    "setup",
    "sign_ups",
    "teams",
    "tell",
]

NAMED = 10  # A sentence names no more people than this.


class Told(NamedTuple):
    change: Change
    sentence: str
    warnings: list[str]


def _originals(changes: Sequence[Change]) -> dict[int, Change]:
    """The changes that the undos among these go back to. An undo notes where its chain began."""
    ids = {change.details["first"] for change in changes if change.kind == "undo"}
    if not ids:
        return {}
    found = Change.objects.filter(club__in={change.club_id for change in changes}, uuid__in=ids).defer("payload")
    by_uuid = {(original.event_id, original.uuid): original for original in found}
    return {change.id: by_uuid[change.event_id, change.details["first"]] for change in changes if change.kind == "undo"}


@prepared
def _entries(ids: list[str]) -> QuerySet[Entry, tuple[str, str]]:
    return Entry.ever.filter(pk__in=ids).values_list("id", "name")


@prepared
def _sections(events: list[str]) -> QuerySet[Section]:
    sections = Section.ever.filter(event__in=events).select_related("event")
    return sections.only("name", "colours", "event__kind", "event__courts")


def tell(changes: Sequence[Change], namesakes: Mapping[str, str] | None = None) -> list[Told]:
    """`namesakes` has, by entry, the names to use for those whose own would not say who is meant."""
    originals = _originals(changes)
    everything = [*changes, *originals.values()]
    findings = {change.id: [Finding(*item) for item in change.details.get("warnings", ())] for change in changes}
    people_ids = {entry for change in everything for entry in change.entries.split()[:NAMED]}
    people_ids.update(entry for found in findings.values() for finding in found for entry in finding.entries[:NAMED])
    names = club.names_in(everything)
    for some in chunks(list(people_ids)):
        names |= {id_: spoken(name) for id_, name in _entries(list(some))}
    for some in chunks(list(people_ids - names.keys())):
        names |= {id_: spoken(name) for id_, name in SignUp.ever.filter(pk__in=some).values_list("id", "name")}
    names |= {id_: spoken(name) for id_, name in (namesakes or {}).items()}
    found_sections = _sections(list({change.event_id for change in everything if change.event_id}))
    sections = {section.id: section.name for section in found_sections}
    vocabularies = {key: vocabulary_of(section) for section in found_sections for key in (section.id, section.event_id)}

    def words(change: Change) -> Vocabulary:
        return vocabularies.get(change.section_id or change.event_id or "", CHESS)

    def sentence(change: Change) -> str:
        if change.kind != "undo":
            return SENTENCES[change.kind](Teller(change, names, sections, words(change)))
        frame = _("Redone: %(change)s") if change.details["redo"] else _("Undone: %(change)s")
        return frame % {"change": sentence(originals[change.id])}

    def warnings(change: Change) -> list[str]:
        return [found.text(names, words(change)) for found in findings[change.id]]

    return [Told(change, sentence(change), warnings(change)) for change in changes]

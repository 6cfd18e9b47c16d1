"""The kinds of change, and changes as sentences.

`kinds.py` lists the kinds, and each feature's module defines its own. A change holds ids, so names are looked up
when it is shown.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tournaments.history.definition import NamedChange, shared_details
from tournaments.history.kinds import ChangeKind, kind_of
from tournaments.models import Change, Entry, Ladder, Member, Season, Section, SignUp
from tournaments.models.batches import chunks
from tournaments.text.findings import Finding
from tournaments.text.names import first_name_first
from tournaments.text.vocabulary import CHESS, Vocabulary, vocabulary_of

MOST_NAMED = 10  # A sentence names no more people than this.


class DescribedChange(NamedTuple):
    """A change as the history shows it."""

    change: Change
    sentence: str
    warnings: list[str]

    @property
    def can_be_undone(self) -> bool:
        return kind_of(self.change).can_be_undone

    @property
    def is_undo_or_redo(self) -> bool:
        return ChangeKind.UNDO.matches(self.change)

    @property
    def offers_redo(self) -> bool:
        return self.is_undo_or_redo and not ChangeKind.UNDO.details_of(self.change)["redo"]


def _originals(changes: Sequence[Change]) -> dict[int, Change]:
    """Return, by the id of each undo or redo, the change with which its chain began."""
    undos = [change for change in changes if ChangeKind.UNDO.matches(change)]
    if not undos:
        return {}
    uuids = {undo.id: ChangeKind.UNDO.details_of(undo)["first"] for undo in undos}
    clubs = {undo.club_id for undo in undos}
    found = Change.objects.filter(club__in=clubs, uuid__in=set(uuids.values())).defer("payload")
    by_uuid = {(original.event_id, original.uuid): original for original in found}
    return {undo.id: by_uuid[undo.event_id, uuids[undo.id]] for undo in undos}


def _findings(change: Change) -> list[Finding]:
    return [Finding(*stored) for stored in shared_details(change).get("warnings", ())]


def _sections(changes: Sequence[Change], loaded: Sequence[Section]) -> Sequence[Section]:
    """Return the sections that the changes may name. A result names only its own, which may be `loaded`."""
    loaded_ids = {section.id for section in loaded}
    if all(kind_of(change).is_single_result and change.section_id in loaded_ids for change in changes):
        return loaded
    events = {change.event_id for change in changes if change.event_id}
    sections = Section.ever.filter(event__in=events).select_related("event")
    return list(sections.only("name", "colours", "event__kind", "event__courts"))


def _club_names(changes: Sequence[Change]) -> dict[str, str]:
    """Return, by id, the names of the members, seasons and ladders that changes to a club mention."""
    of_clubs = [shared_details(change) for change in changes if change.event_id is None]
    if not of_clubs:
        return {}
    member_ids: set[str] = set()
    for details in of_clubs:
        member_ids.update(details.get("members", ()))
    members = Member.ever.filter(pk__in=member_ids).values_list("id", "name")
    names = {id_: first_name_first(name) for id_, name in members}
    series_ids = {details["series"] for details in of_clubs if "series" in details}
    for model in (Season, Ladder):
        names.update(model.ever.filter(pk__in=series_ids).values_list("id", "name"))
    return names


def _player_names(changes: Sequence[Change]) -> dict[str, str]:
    """Return, by id, the names of the entries and sign-ups that the changes and their warnings mention."""
    ids: set[str] = set()
    for change in changes:
        ids.update(change.entries.split()[:MOST_NAMED])
        for finding in _findings(change):
            ids.update(finding.entries[:MOST_NAMED])
    names: dict[str, str] = {}
    for some in chunks(list(ids)):
        names.update(Entry.ever.filter(pk__in=some).values_list("id", "name"))
    for some in chunks(list(ids - names.keys())):
        names.update(SignUp.ever.filter(pk__in=some).values_list("id", "name"))
    return {id_: first_name_first(name) for id_, name in names.items()}


def describe_changes(
    changes: Sequence[Change], namesakes: Mapping[str, str] | None = None, sections: Sequence[Section] = ()
) -> list[DescribedChange]:
    """Return each change with its sentence and warnings.

    `namesakes` has, by entry, the names to use for those whose own would not say who is meant.
    `sections` are any that the caller has loaded, with their event; they may save a query.
    """
    originals = _originals(changes)
    everything = [*changes, *originals.values()]
    names = _club_names(everything) | _player_names(everything)
    if namesakes:
        names |= {id_: first_name_first(name) for id_, name in namesakes.items()}
    section_names = {}
    vocabularies = {}  # By the id of each section and event.
    for section in _sections(everything, sections):
        section_names[section.id] = section.name
        vocabularies[section.id] = vocabularies[section.event_id] = vocabulary_of(section)

    def vocabulary(change: Change) -> Vocabulary:
        return vocabularies.get(change.section_id or change.event_id or "", CHESS)

    def sentence(change: Change) -> str:
        original = sentence(originals[change.id]) if ChangeKind.UNDO.matches(change) else ""
        named: NamedChange[Any] = NamedChange(change, names, section_names, vocabulary(change), original)
        return kind_of(change).sentence(named)

    def warnings(change: Change) -> list[str]:
        return [finding.text(names, vocabulary(change)) for finding in _findings(change)]

    return [DescribedChange(change, sentence(change), warnings(change)) for change in changes]

"""Bringing in an archive. It comes with a history of its own, so these writes replace the journal's."""

from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from django.db import IntegrityError, transaction
from django.db.models import DateField, Model
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.club.copies import join_copies
from tournaments.actions.erasure.erasing import Erasures
from tournaments.actions.exchange import archive_addresses, archive_ids
from tournaments.actions.exchange.archive_erasures import carry_out_erasures, erasures_due, with_local_erasures
from tournaments.actions.exchange.archive_members import join_members
from tournaments.actions.exchange.archive_trial import try_out
from tournaments.exchange.archive import Archive, archive_of, damaged
from tournaments.exchange.archive.layout import BY_NAME, TABLES, Record, columns_of
from tournaments.history.payload import touched
from tournaments.models import Change, Club, Entry, Event, Member, Section
from tournaments.models.batches import chunks
from tournaments.text.names import free_slug

M = TypeVar("M", bound=Model)


class Choice(StrEnum):
    """What to do about an event that is here already."""

    UPDATE = "update"  # Only if the archive has every change that was made here.
    REPLACE = "replace"  # Whatever was done here. If the archive lacks any of it, the event is first kept as a copy.
    COPY = "copy"


class AlreadyHere(Refusal):
    def __init__(self, event: Event, only_here: list[Change], only_there: int, erasures: Erasures) -> None:
        self.erases = str(erasures)  # Whom importing it would erase, if anyone.
        if only_here:
            text = _("“%(name)s” is here already, with changes that the archive lacks: %(here)s.")
        elif only_there:
            text = _("“%(name)s” is here already. Newer changes in the archive: %(there)s.")
        elif self.erases:
            text = _("“%(name)s” is here already. The archive brings the erasure of %(who)s.")
        else:
            text = _("“%(name)s” is here already, and the archive has nothing new.")
        super().__init__(text % {"name": event.name, "here": len(only_here), "there": only_there, "who": self.erases})
        self.event, self.only_here, self.only_there = event, only_here, only_there


class Restored(NamedTuple):
    event: Event
    kept: Event | None = None  # The copy of what was replaced.
    erased: Erasures = Erasures()  # Those whom the club had, and the archive's site has erased.


def import_archive(club: Club, archive: Archive, choice: Choice | None = None) -> Restored:
    """All of it or nothing. Raises `AlreadyHere` where a choice is needed, or an update would lose something."""
    try:
        with transaction.atomic():
            Club.objects.select_for_update(no_key=True).get(pk=club.id)
            due = erasures_due(club, archive)
            return _import(club, with_local_erasures(club, archive), choice)._replace(erased=due)
    except IntegrityError:
        raise damaged(_("Two of its rows claim the same place.")) from None


def _import(club: Club, archive: Archive, choice: Choice | None) -> Restored:
    here = Event.ever.select_for_update().filter(pk=archive_ids.event_id(club, archive), club=club).first()
    if here is None:
        archive = archive_ids.settled(club, archive)
        join_members(club, archive)
        return Restored(_store(club, archive))
    if choice is Choice.COPY:
        return Restored(_copy(club, archive, _("%(name)s (copy)")))
    return _overwrite(club, here, archive, Choice.REPLACE if here.removed else choice)


def _copy(club: Club, archive: Archive, naming: str, **values: Any) -> Event:
    copy = archive_ids.settled(club, archive, afresh=True)
    name = naming % {"name": copy.event["name"][:75].strip()}
    copy.event.update(name=name[:100], slug=free_slug(name, (), "event"), **values)
    archive_addresses.replace_secrets(copy)
    join_members(club, copy)
    return _store(club, copy)


def _overwrite(club: Club, here: Event, archive: Archive, choice: Choice | None) -> Restored:
    keys = {change["uuid"] for change in archive.changes}
    local = list(here.changes.defer("payload").order_by("-id"))
    only_here = [change for change in local if change.uuid not in keys]
    if choice is None or (only_here and choice is Choice.UPDATE):
        raise AlreadyHere(here, only_here, len(keys) - len(local) + len(only_here), erasures_due(club, archive))
    kept = None
    if only_here:
        kept = _copy(club, archive_of(here), _("%(name)s (before the import)"), visibility=Event.Visibility.PRIVATE)
    archive = archive_ids.settled(club, archive)
    join_members(club, archive)
    _empty(here)
    event = _store(club, archive, here, {change.uuid: change.account_id for change in local})
    return Restored(event, None if here.removed else kept)


def _empty(event: Event) -> None:
    changes = Change.objects.filter(event=event.id)
    changes.update(undoes=None)
    changes.only("id").delete()
    Entry.ever.filter(section__event=event.id).update(follows=None, parent=None)
    Section.ever.filter(event=event.id).update(parent=None)
    for model, path in reversed(TABLES.items()):
        if model not in (Member, Event):
            model._base_manager.filter(**{path: event.id}).delete()


def _instance(model: type[M], row: Record, **more: Any) -> M:
    days = {c: field.to_python(row[c]) for c, field in columns_of(model).items() if isinstance(field, DateField)}
    return model(**(row | days | more))


def _store(
    club: Club, archive: Archive, here: Event | None = None, accounts: dict[str, int | None] | None = None
) -> Event:
    """`accounts` has who made each change that was known here before, by its key."""
    if here:
        archive_addresses.keep_addresses(here, archive, accounts or {})
    else:
        archive_addresses.find_addresses(club, archive)
    event = _instance(Event, archive.event, club=club)
    if here:
        here.refresh_from_db(fields=["copy_group", "copy_number"])
        event.copy_group, event.copy_number = here.copy_group, here.copy_number
    event.save(force_insert=here is None, force_update=here is not None)
    edited = _store_members(club, archive, None if here is None else accounts)
    for name, model in BY_NAME.items():
        if model not in (Member, Event):
            model._base_manager.bulk_create([_instance(model, row) for row in archive.tables[name]], batch_size=500)
    event.revision = _store_history(event, archive.changes, accounts or {})
    Event.ever.filter(pk=event.id).update(revision=event.revision)
    for some in chunks(edited):
        Event.ever.filter(sections__entries__member__in=some).update(revision=event.revision)
        Event.ever.filter(sections__entries__roster__member__in=some).update(revision=event.revision)
    if here is None:
        join_copies(event, archive.changes[0]["uuid"])
    carry_out_erasures(club, archive)
    event.refresh_from_db()
    try_out(event)
    return event


def _gaps(local: Member, arriving: Member) -> set[str]:
    """The columns that an archive may fill. A doubt that was answered here is not raised again."""
    of_a_doubt = {"may_be", "masked_for_doubt", *(["masked"] if arriving.masked_for_doubt else [])}
    return {column for column in columns_of(Member) if not getattr(local, column)} - of_a_doubt


def _store_members(club: Club, archive: Archive, known_changes: dict[str, int | None] | None) -> list[str]:
    """A member who is here already plays in other events too, so an archive fills in only what is not known of them.

    An update also brings what its new changes edited. Returns the ids of those whose details changed.
    """
    new_changes = [change for change in archive.changes if known_changes and change["uuid"] not in known_changes]
    edits = touched(step for change in new_changes for step in change["payload"] if "updated" in step)
    listed = [_instance(Member, row, club=club) for row in archive.tables["member"]]
    for member in listed:
        if member.merged_into_id and member.id in edits:
            edits.setdefault(member.merged_into_id, set()).update(edits[member.id])
    known = Member.ever.filter(club=club).in_bulk([member.id for member in listed])
    Member.ever.bulk_create([member for member in listed if member.id not in known], batch_size=500)
    edited = []
    for member in listed:
        local = known.get(member.id)
        if local and local.erased:
            # Only until the erasure that ends this import, which finds their other rows by these details.
            details = {column: getattr(member, column) for column in ("name", "sort_key", *Member.PERSONAL)}
            Member.ever.filter(pk=member.id).update(**details)
        elif local and not member.erased:
            open_ = _gaps(local, member) | edits.get(member.id, set()) & columns_of(Member).keys()
            values = {column: getattr(member, column) for column in open_}
            values["removed"] = local.removed and member.removed
            if any(getattr(local, column) != value for column, value in values.items()):
                Member.ever.filter(pk=member.id).update(**values)
                edited.append(member.id)
    return edited


def _store_history(event: Event, changes: list[Record], accounts: dict[str, int | None]) -> int:
    """Returns the id of the last change."""
    own = {"club_id": event.club_id, "event_id": event.id, "undoes_id": None}
    records = [_instance(Change, change, account_id=accounts.get(change["uuid"]), **own) for change in changes]
    ids = {record.uuid: record.id for record in Change.objects.bulk_create(records, batch_size=200)}
    for change in changes:
        if change["undoes_id"]:
            Change.objects.filter(pk=ids[change["uuid"]]).update(undoes=ids[change["undoes_id"]])
    return int(records[-1].id)

"""The journal of a change: it writes the rows, and notes each write.

A change's payload (version 1) is a list of steps in the order they were made, each for one table:

    {"table": "seat", "created": [id, ...]}
    {"table": "seat", "deleted": [{column: value}, ...]}     only the id for a row that is merely hidden
    {"table": "seat", "updated": [{"id": id, "before": {column: value}, "after": {column: value}}, ...]}

That is enough to undo any change without knowing what it meant.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import chain, groupby
from typing import Any, Generic, NamedTuple

from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.history import describe_changes
from tournaments.history.definition import Details, SharedDetails, shared_details
from tournaments.history.payload import Step, table_name
from tournaments.models import Account, Change, Entry, Event, HideableRow, Section, StoredRow
from tournaments.models.batches import chunks, insert_rows, insert_values, update_rows
from tournaments.snapshot import Snapshot, load_snapshot, read_snapshot

Values = Mapping[str, Any]


class Author(NamedTuple):
    """Who asks for a change, and from which page."""

    account: Account | None = None
    since: int | None = None  # The revision that their page showed: they may not overwrite what came after it.
    once: str = ""  # Their form's key: the same form sent again does nothing.
    name: str = ""  # For someone without an account.
    desk: str = ""  # Stands for their browser.


class Repeated(Exception):
    """This very form has been carried out already."""

    def __init__(self, change: Change) -> None:
        self.change = change


class Stale(Refusal):
    """Someone else has changed the same thing since the page was shown."""

    def __init__(self, change: Change) -> None:
        text = _("%(who)s changed this a moment ago: “%(change)s” Nothing was saved, so check it and try again.")
        super().__init__(
            text % {"who": change.author or _("Someone"), "change": describe_changes([change])[0].sentence}
        )
        self.change = change


def _stored(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else value


def _stored_columns(values: Values) -> dict[str, Any]:
    return {column: _stored(value) for column, value in values.items()}


def _differs(row: Values, values: Values) -> bool:
    return any(row[column] != value for column, value in values.items())


def _current_values(
    model: type[StoredRow], values: Mapping[str, Values], held: Iterable[StoredRow]
) -> dict[str, Values]:
    """Return, by row id, what the columns that are about to be set hold now."""
    columns = set(chain.from_iterable(values.values()))
    current: dict[str, Values] = {}
    for instance in held:
        if instance.id in values:
            current[instance.id] = {column: getattr(instance, column) for column in columns}
    for some in chunks([id_ for id_ in values if id_ not in current]):
        for row in model._base_manager.filter(pk__in=some).values("id", *columns):
            current[row["id"]] = row
    return current


class Journal:
    """Writes rows and notes each write. It never alters the instances it is given, which may be shared or stale."""

    def __init__(self) -> None:
        self.change = Change()
        self.steps: list[Step] = self.change.payload

    @property
    def recorded(self) -> Change | None:
        """The saved change after the `with` block, or None if nothing needed writing."""
        return self.change if self.change.pk else None

    @property
    def shared_details(self) -> SharedDetails:
        """The details that any step may write, whatever the kind of change."""
        return shared_details(self.change)

    def about(self, *entries: str, section: str | None = None, round_number: int | None = None) -> None:
        """Note which entries, section and round the change concerns."""
        self.change.entries = " ".join(dict.fromkeys([*self.change.entries.split(), *entries]))
        self.change.section_id = section or self.change.section_id
        self.change.round_number = round_number or self.change.round_number

    def warn(self, *findings: Iterable[Any]) -> None:
        """Record what was allowed although it goes against a rule (see `text/findings.py`)."""
        if findings:
            self.shared_details.setdefault("warnings", []).extend(map(list, findings))

    def create(self, *rows: StoredRow) -> None:
        for _model, group in groupby(rows, type):
            batch = list(group)
            model = type(batch[0])
            insert_rows(model, batch)
            self.steps.append({"table": table_name(model), "created": [row.id for row in batch]})

    def create_from_values(self, model: type[StoredRow], rows: Sequence[Values]) -> None:
        """Like `create`, for many rows: making an instance takes longer than storing it. Each row has its id."""
        if rows:
            insert_values(model, rows)
            self.steps.append({"table": table_name(model), "created": [row["id"] for row in rows]})

    def restore(self, model: type[HideableRow], ids: list[str]) -> None:
        """Bring back rows that were hidden."""
        for some in chunks(ids):
            model._base_manager.filter(pk__in=some).update(removed=False)
        self.steps.append({"table": table_name(model), "created": ids})

    def delete(self, model: type[StoredRow], ids: Iterable[str]) -> None:
        """Delete or hide rows. The caller first deletes whatever refers to them."""
        deleted: list[dict[str, Any]] = []
        for some in chunks(list(ids)):
            rows = model._base_manager.filter(pk__in=some)
            if issubclass(model, HideableRow):
                deleted += [{"id": id_} for id_ in rows.values_list("id", flat=True)]
                rows.update(removed=True)
            else:
                deleted += [_stored_columns(row) for row in rows.values()]
                rows.only("id").delete()
        if deleted:
            self.steps.append({"table": table_name(model), "deleted": deleted})

    def update(self, row: StoredRow, **values: Any) -> None:
        self.update_all(type(row), {row.id: values})

    def update_all(self, model: type[StoredRow], values: Mapping[str, Values], held: Iterable[StoredRow] = ()) -> None:
        """Set columns by row id. If any differs all are noted, so that they can only be undone together.

        `held` are instances that were read under this change's lock and not written since. They are not read again.
        """
        self.update_groups(model, [values], held)

    def update_groups(
        self, model: type[StoredRow], groups: Sequence[Mapping[str, Values]], held: Iterable[StoredRow] = ()
    ) -> None:
        """Do what `update_all` would do for each group of rows, as one step. No row may be in two groups."""
        values: dict[str, Values] = {}
        for group in groups:
            values |= group
        if not any(values.values()):
            return
        current = _current_values(model, values, held)
        to_write: dict[str, Values] = {}
        for group in groups:
            if any(_differs(current[id_], after) for id_, after in group.items() if after):
                to_write |= group
        if not to_write:
            return
        updated = []
        for id_, after in to_write.items():
            before = {column: current[id_][column] for column in after}
            updated.append({"id": id_, "before": _stored_columns(before), "after": _stored_columns(after)})
        update_rows(model, to_write)
        self.steps.append({"table": table_name(model), "updated": updated})


class EventJournal(Journal):
    """The journal of a change to one event, whose row is locked."""

    def __init__(self, event: Event) -> None:
        super().__init__()
        self.event = event
        self.change.event_id = event.id

    def snapshot(self, section: Section | str) -> Snapshot:
        """Return the section's snapshot, with what this change has written so far."""
        section_id = section if isinstance(section, str) else section.id
        current = self.event.sections.filter(pk=section_id).first()
        if current is None:
            raise Refusal(_("That section no longer exists."))
        return read_snapshot(current.id) if self.steps else load_snapshot(current)

    def snapshot_of(self, entry: Entry) -> tuple[Snapshot, Entry]:
        """Return the snapshot of the section that the entry is in now, and the entry as it is there."""
        section = Entry.objects.filter(pk=entry.id).values_list("section", flat=True).first()
        if section is None:
            raise Refusal(_("%(name)s is no longer entered.") % {"name": entry.name})
        current = self.snapshot(section)
        return current, current.by_id[entry.id]


class JournalOf(Journal, Generic[Details]):
    """A journal as its own action holds it: only that knows the kind of change, and so the type of its details."""

    def set_details(self, details: Details) -> None:
        self.change.details.update(details)


class EventJournalOf(EventJournal, JournalOf[Details]):
    """The same for a change to an event."""

"""What the forms for a section's settings share."""

from typing import Any

from django import forms

from tournaments.forms.base import EditForm
from tournaments.snapshot import Snapshot


def optional_integer(most: int, least: int = 1, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=most, required=False, **kwargs)


class SectionForm(EditForm):
    """A form for one group of a section's settings. `columns` holds the values to save."""

    FURTHER_COLUMNS: tuple[str, ...] = ()  # Columns that it saves without a field of that name.

    def __init__(self, *args: Any, snapshot: Snapshot, **kwargs: Any) -> None:
        self.snapshot = snapshot
        super().__init__(*args, initial=dict(vars(snapshot.section)), **kwargs)

    @property
    def columns(self) -> dict[str, Any]:
        return self.edits

    @property
    def columns_shown(self) -> list[str]:
        with_fields = [name for name in self.fields if name in vars(self.snapshot.section)]
        return [*with_fields, *self.FURTHER_COLUMNS]

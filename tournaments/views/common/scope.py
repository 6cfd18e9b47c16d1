"""The choice above a Save button: which sections the page's settings apply to."""

from collections.abc import Collection

from django.http import HttpRequest

from tournaments.actions.journal import Author, Values
from tournaments.actions.settings import edit_all_sections, edit_section
from tournaments.domain.shared_settings import OWN, differences, siblings
from tournaments.models import Change, Section
from tournaments.text.field_labels import fields_named

ALL, ALIKE, ONLY_THIS = "all", "alike", "only"


class SettingsScope:
    """Shown by settings/scope.html. `columns` are the section's settings that the page holds."""

    def __init__(self, request: HttpRequest, section: Section, columns: Collection[str]) -> None:
        self.section = section
        self.columns = [column for column in columns if column not in OWN]
        self.others = siblings(section) if self.columns else []
        self.chosen = request.POST.get("scope", ALL)

    @property
    def differing(self) -> list[tuple[str, str]]:
        """The other sections whose settings differ, each with the names of those settings."""
        sections = []
        for other in self.others:
            if columns := differences(self.section, other, self.columns):
                sections.append((other.name, fields_named(columns)))
        return sections

    def save(self, by: Author, values: Values) -> Change | None:
        if not self.others or self.chosen not in (ALL, ALIKE):
            return edit_section(self.section, by, values)
        if self.chosen == ALIKE:
            return edit_all_sections(self.section, by, values, alike=self.columns)
        return edit_all_sections(self.section, by, values, alike=())

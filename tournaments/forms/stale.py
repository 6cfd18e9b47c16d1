"""A form that was refused because someone else changed the same thing first."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.actions.journal import Stale
from tournaments.forms.base import EditForm
from tournaments.text.names import join_with_and


def _stored_value_text(field: forms.BoundField) -> str:
    """Return the stored value as the field would show it."""
    value = field.field.prepare_value(field.initial)
    widget = field.field.widget
    if isinstance(field.field, forms.BooleanField):
        return _("ticked") if value else _("not ticked")
    if isinstance(widget, forms.widgets.ChoiceWidget):
        labels = []
        for _group, options, _index in widget.optgroups("", widget.format_value(value)):
            labels += [str(option["label"]) for option in options if option["selected"]]
        return join_with_and(labels)
    return str(widget.format_value(value) or "")


def _changed_since_shown(field: forms.BoundField, data: QueryDict) -> bool:
    """Return whether the stored value differs from what the page showed, if the page says."""
    if not field.field.show_hidden_initial:
        return False
    widget = field.field.hidden_widget()
    shown = widget.value_from_datadict(data, field.form.files, field.html_initial_name)
    return field.field.has_changed(field.initial, shown)


def _hidden_values(field: forms.BoundField) -> list[str]:
    value: Any = field.field.prepare_value(field.initial)
    if isinstance(value, list | tuple):
        return [str(each) for each in value]
    return ["" if value is None else str(value)]


def show_what_changed(form: forms.BaseForm, posted: QueryDict, stale: Stale) -> None:
    """Add an error with its current value to each field in conflict. Resubmitting overwrites it."""
    change = stale.change
    data = posted.copy()
    data["since"] = str(change.event.revision if change.event else change.id)
    for field in form.visible_fields():
        would_be_saved = field.name in form.changed_data or not isinstance(form, EditForm)
        if not (would_be_saved and _changed_since_shown(field, posted)):
            continue
        who = change.author or _("Someone")
        if value := _stored_value_text(field):
            error = _("%(who)s has set this to “%(value)s”.") % {"who": who, "value": value}
        else:
            error = _("%(who)s has emptied this.") % {"who": who}
        form.add_error(field.name, error)
        data.setlist(field.html_initial_name, _hidden_values(field))
    form.data = data

"""A form that was refused because someone else changed the same thing first."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.actions.journal import Stale
from tournaments.forms.base import EditForm
from tournaments.text.names import listed


def _in_words(field: forms.BoundField) -> str:
    """The stored value, as the field would show it."""
    value, widget = field.field.prepare_value(field.initial), field.field.widget
    if isinstance(field.field, forms.BooleanField):
        return _("ticked") if value else _("not ticked")
    if isinstance(widget, forms.widgets.ChoiceWidget):
        options = [option for _group, own, _index in widget.optgroups("", widget.format_value(value)) for option in own]
        return listed([str(option["label"]) for option in options if option["selected"]])
    return str(widget.format_value(value) or "")


def _changed_since_shown(field: forms.BoundField, data: QueryDict) -> bool:
    """Not every field sends back what its page showed."""
    if not field.field.show_hidden_initial:
        return False
    shown = field.field.hidden_widget().value_from_datadict(data, field.form.files, field.html_initial_name)
    return field.field.has_changed(field.initial, shown)


def _hidden_values(field: forms.BoundField) -> list[str]:
    value: Any = field.field.prepare_value(field.initial)
    if isinstance(value, list | tuple):
        return [str(each) for each in value]
    return ["" if value is None else str(value)]


def show_what_changed(form: forms.BaseForm, posted: QueryDict, stale: Stale) -> None:
    """Say at each field what it holds now. Having seen that, the sender may send the form again as a choice."""
    change, data = stale.change, posted.copy()
    data["since"] = str(change.event.revision if change.event else change.id)
    for field in form.visible_fields():
        would_be_saved = field.name in form.changed_data or not isinstance(form, EditForm)
        if not (would_be_saved and _changed_since_shown(field, posted)):
            continue
        facts = {"who": change.author or _("Someone"), "value": _in_words(field)}
        text = _("%(who)s has set this to “%(value)s”.") if facts["value"] else _("%(who)s has emptied this.")
        form.add_error(field.name, text % facts)
        data.setlist(field.html_initial_name, _hidden_values(field))
    form.data = data

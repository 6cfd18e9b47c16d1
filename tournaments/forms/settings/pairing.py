"""The settings of a section's pairing system."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

import pairing
from crosstable import Colour
from crosstable.options import stored
from crosstable.table import MAX_ROUNDS
from pairing.protocol import SWISS_SETTINGS
from tournaments.domain.shared_settings import PART_OF
from tournaments.forms.base import Fold
from tournaments.forms.settings.base import SectionForm, optional_integer
from tournaments.forms.system_options import field_for
from tournaments.models import Section
from tournaments.snapshot.structures import structure_of_system

OPTION = "option_"


class PairingForm(SectionForm):
    system = forms.ChoiceField(
        choices=lambda: [(key, gettext(system.name)) for key, system in pairing.SYSTEMS.items()],
        help_text=_("Save another system to see its own settings."),
    )
    result_format = forms.ChoiceField(required=False)
    draws = forms.BooleanField(required=False, help_text=_("Switch it off where every match has a winner."))
    initial_colour = forms.ChoiceField(
        choices=[("", _("By lot")), (Colour.WHITE.value, _("White")), (Colour.BLACK.value, _("Black"))],
        required=False,
        help_text=_("The other boards alternate from it."),
    )
    postponed_as = forms.ChoiceField(choices=Section.Postponed.choices, help_text=_("Until its result is in."))
    fide_rated = forms.BooleanField(
        required=False,
        help_text=_(
            "Fixes the pairing numbers after round 4, and warns of and records every departure from FIDE's rules."
        ),
    )
    colours = forms.BooleanField(required=False, help_text=_("Switch it off for games in which the sides are alike."))
    baku = forms.BooleanField(
        required=False,
        help_text=_("For large fields: the upper half gets virtual points early on, so the strong meet sooner."),
    )
    keep_apart = forms.ChoiceField(
        choices=Section.KeepApart.choices, required=False, help_text=_("They meet only when nothing else works.")
    )
    keep_apart_until = optional_integer(MAX_ROUNDS, help_text=_("Leave it empty for every round."))
    rematch_after = optional_integer(
        MAX_ROUNDS,
        0,
        help_text=_(
            "The same two may meet again after this many other rounds, and byes go round evenly. Empty means never."
        ),
    )
    colour_limits = forms.BooleanField(
        required=False, help_text=_("Never one colour three times running, nor three more of one than of the other.")
    )

    DEPARTURES = ("keep_apart", "keep_apart_until", "rematch_after", "colour_limits")

    def adapt(self) -> None:
        cast(forms.ChoiceField, self.fields["system"]).choices = self._system_choices()
        self.fields["result_format"] = forms.ChoiceField(
            choices=self._result_format_choices(),
            required=False,
            help_text=gettext("It decides which results you can enter."),
        )
        for name in self._unused_fields():
            self.fields.pop(name, None)
        if self.snapshot.system.grades:
            self.fields["keep_apart"].help_text = gettext("Where that widens no gap in score, and not at the bar.")
        option_fields = self._option_fields()
        self.fields.update(option_fields)
        self.order_fields(["system", "result_format", "draws", *option_fields])

    def _system_choices(self) -> list[tuple[str, str]]:
        choices = []
        for key, system in pairing.SYSTEMS.items():
            if self.snapshot.competitors.can_be_paired_by(system):
                choices.append((key, gettext(system.name)))
        return choices

    def _result_format_choices(self) -> list[tuple[str, Any]]:
        snapshot = self.snapshot
        choices = dict(Section.ResultFormat.choices)
        can_play_two_games = snapshot.system.two_games and snapshot.section.colours
        if not can_play_two_games and not snapshot.format.two_games:
            del choices[Section.ResultFormat.TWO_GAMES]
        return list(choices.items())

    def _unused_fields(self) -> list[str]:
        """Return the fields that mean nothing in this section."""
        snapshot = self.snapshot
        system = snapshot.system
        unused = []
        for name in self.fields:
            setting = PART_OF.get(name, name)
            if setting in SWISS_SETTINGS and setting not in system.settings:
                unused.append(name)
        if structure_of_system(system).has_schedule or system.scores:
            unused.append("initial_colour")  # Their first colours follow from their own rules.
        if snapshot.format.two_games:  # Both have both colours, whatever came before.
            unused += ["initial_colour", "colours", "colour_limits"]
        if not system.report_code and not snapshot.section.fide_rated:
            unused.append("fide_rated")
        if system.by_margin or not snapshot.format.has_score:
            unused.append("draws")
        if system.by_margin or not snapshot.competitors.allow_result_formats:
            unused.append("result_format")
        return unused

    def _option_fields(self) -> dict[str, forms.Field]:
        """Return a field for each of the pairing system's own options."""
        begun = bool(self.snapshot.rounds)
        fields = {}
        for option in self.snapshot.system.options.declared():
            value = getattr(self.snapshot.options, option.name)
            fields[OPTION + option.name] = field_for(option, value, begun=begun)
        return fields

    @property
    def columns(self) -> dict[str, Any]:
        columns = {}
        options = {}
        for name, value in self.edits.items():
            if name.startswith(OPTION):
                options[name.removeprefix(OPTION)] = stored(value)
            else:
                columns[name] = value
        if options:
            columns["options"] = self.snapshot.section.options | options
        return columns

    def folds(self) -> list[Fold]:
        unrated: Any = ""
        if self.snapshot.system.fide_checks:
            unrated = _("For unrated club play: these depart from FIDE's rules.")
        return [
            Fold(_("Who may meet"), self.DEPARTURES, usually_on=("colour_limits",), help=unrated),
            Fold(_("For rated or large events"), ("fide_rated", "baku")),
        ]

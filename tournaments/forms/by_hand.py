"""Changing a round by hand."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crosstable import Refusal
from tournaments.domain.round_texts import board_label, why_no_game
from tournaments.forms.base import Form
from tournaments.models import Entry
from tournaments.people.names import Likeness, likeness, parse
from tournaments.people.search import Query, WordIndex
from tournaments.rules.results import OPEN, RESULTS, Result, of_two_games
from tournaments.snapshot import Snapshot

Choices = list[tuple[str, str]]
GONE = {"invalid_choice": _("That player is no longer in this section.")}


def _board_or_reason(snapshot: Snapshot, round_number: int, entry: Entry) -> str:
    """Return the player's board in that round, or why they have none."""
    if board := snapshot.board_of(round_number, entry.id):
        return snapshot.words("within", board=board_label(snapshot.event, board.number))
    label = why_no_game(snapshot, round_number, entry.id)
    return label[:1].lower() + label[1:]


def seat_choices(snapshot: Snapshot, round_number: int, entries: Iterable[Entry] | None = None) -> Choices:
    """Return players as choices, each labelled with where they are in that round."""
    if entries is None:
        entries = snapshot.alphabetical
    choices = []
    for entry in entries:
        where = _board_or_reason(snapshot, round_number, entry)
        choices.append((entry.id, f"{snapshot.names[entry.id]} · {where}"))
    return choices


class PlayersForm(Form):
    """Chooses a player for each of `labels`."""

    def __init__(self, *args: Any, labels: dict[str, str], choices: list[Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label in labels.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=[("", ""), *choices], error_messages=GONE)
        for name in labels:
            if len(labels) == 1 or not self.initial.get(name):
                self.fields[name].widget.attrs["autofocus"] = True
                break


_SIDE = r"(1|0|½|1/2|0[.,]5|\+|-|[01]F)"
_RESULT = re.compile(rf"\s+{_SIDE}\s*[-–:]\s*{_SIDE}$", re.IGNORECASE)
_DRAW = re.compile(r"\s+(?:½|1/2|0[.,]5|=|=\s*[-–:]\s*=)$")
_SCORE = re.compile(r"\s+([0-9]{1,5})[-–:]([0-9]{1,5})(?:[-–:]([0-9]))?$")
_SIDE_CODES = {"½": "h", "1/2": "h", "0.5": "h", "0,5": "h", "+": "1f", "-": "0f"}
_PLAYER_SEPARATOR = re.compile(r"\s+(?:[-–—]|vs?\.?)\s+|\t+|\s*;\s*|(?<=\d)\s*[-–]\s*(?=\d)")


def _find_after_players(pattern: re.Pattern[str], line: str) -> re.Match[str] | None:
    """Search for a result that follows two players, so that "1 - 0" alone is not read as one."""
    match = pattern.search(line)
    if match and _PLAYER_SEPARATOR.search(line[: match.start()]):
        return match
    return None


class GamesPlayedForm(Form):
    games = forms.CharField(
        label=_("Games"),
        max_length=100_000,
        help_text=_("One a line: White, a dash, Black, then the result if there is one. Use names or pairing numbers."),
        widget=forms.Textarea({"rows": 6, "autofocus": True, "placeholder": _("Okafor - Novak 1-0\n7 - 12 ½-½")}),
    )

    def __init__(self, *args: Any, snapshot: Snapshot, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.snapshot = snapshot
        if snapshot.format.code or not snapshot.section.colours:
            if snapshot.format.two_games:
                example = "1-0, ½-½"
            elif snapshot.format.to_win > 1:
                example = "2-1"
            else:
                example = "1-0"
            games = self.fields["games"]
            games.help_text = gettext(
                "One a line: two names or pairing numbers with a dash between them, then any result."
            )
            games.widget.attrs["placeholder"] = f"7 - 12 {example}"

    @cached_property
    def _names(self) -> WordIndex:
        superseded = self.snapshot.superseded
        return WordIndex({entry.id: entry.name for entry in self.snapshot.entries if entry.id not in superseded})

    def _player(self, typed: str) -> str:
        """Return the id of the entry with this pairing number or name."""
        entries = self.snapshot.entries
        if typed.isascii() and typed.isdigit() and 1 <= int(typed[:9]) <= len(entries):
            return self.snapshot.entry(int(typed)).id

        partial_matches = list(Query(typed).whole_words_in(self._names))
        full_matches = []
        for entry_id in partial_matches:
            if likeness(parse(typed), parse(self.snapshot.by_id[entry_id].name)) >= Likeness.REORDERED:
                full_matches.append(entry_id)

        found = full_matches or partial_matches
        if len(found) == 1:
            return found[0]
        if found:
            text = _("Several players are called “%(name)s”. Use the pairing number.")
        else:
            text = _("Nobody here is called “%(name)s”.")
        raise forms.ValidationError(text % {"name": typed[:40]})

    def _result(self, line: str) -> tuple[str, Result]:
        """Split a line into the text before its result, and that result."""
        result_format = self.snapshot.format
        if result_format.has_score and (match := _find_after_players(_SCORE, line)):
            figures = [int(figure or 0) for figure in match.groups()]
            return line[: match.start()], result_format.scored(*figures)

        if match := _find_after_players(_RESULT, line):
            code = "-".join(_SIDE_CODES.get(side, side.lower()) for side in match.groups())
            if code not in RESULTS:
                text = _("“%(result)s” is not a possible result.")
                raise forms.ValidationError(text % {"result": match[0].strip()})
            return line[: match.start()], RESULTS[code]

        if match := _DRAW.search(line):
            return line[: match.start()], RESULTS["h-h"]
        return line, OPEN

    def _game(self, line: str) -> tuple[str, str, Result]:
        line, result = self._result(line)
        try:
            if self.snapshot.format.two_games and result.final and line.endswith(","):
                line, first_game = self._result(line[:-1])
                result = of_two_games(first_game, result)
            self.snapshot.format.check(result)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        sides = _PLAYER_SEPARATOR.split(line)
        if len(sides) != 2:
            raise forms.ValidationError(_("Write two players with a dash between them."))
        return self._player(sides[0].strip()), self._player(sides[1].strip()), result

    def clean_games(self) -> list[tuple[str, str, Result]]:
        games = []
        for number, line in enumerate(self.cleaned_data["games"].splitlines(), 1):
            if not line.strip():
                continue
            try:
                games.append(self._game(line.strip()[:300]))
            except forms.ValidationError as error:
                raise forms.ValidationError(
                    _("Line %(line)s: %(error)s") % {"line": number, "error": error.messages[0]}
                ) from None
        return games

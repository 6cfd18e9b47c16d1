"""Changing a round by hand."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crosstable import Refusal
from tournaments.domain.round_texts import board_label, why_no_game
from tournaments.forms.base import Form
from tournaments.models import Entry
from tournaments.people.names import Likeness, likeness, parse
from tournaments.people.search import Query, searchable
from tournaments.rules.results import OPEN, RESULTS, Result, of_two_games
from tournaments.snapshot import Snapshot

Choices = list[tuple[str, str]]
GONE = {"invalid_choice": _("That player is no longer in this section.")}


def whereabouts(snapshot: Snapshot, round_number: int, entry: Entry) -> str:
    if board := snapshot.board_of(round_number, entry.id):
        return snapshot.words("within", board=board_label(snapshot.event, board.number))
    label = why_no_game(snapshot, round_number, entry.id)
    return label[:1].lower() + label[1:]


def seat_choices(snapshot: Snapshot, round_number: int, entries: Iterable[Entry] | None = None) -> Choices:
    """Players by name, each with where they are in that round."""
    listed = snapshot.alphabetical if entries is None else entries
    return [
        (entry.id, f"{snapshot.names[entry.id]} · {whereabouts(snapshot, round_number, entry)}") for entry in listed
    ]


class PlayersForm(Form):
    """Chooses a player for each of `labels`."""

    def __init__(self, *args: Any, labels: dict[str, str], choices: list[Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label in labels.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=[("", ""), *choices], error_messages=GONE)
        self.fields[next(name for name in labels if not self.initial.get(name) or len(labels) == 1)].widget.attrs[
            "autofocus"
        ] = True


_RESULT = re.compile(r"\s+(1|0|½|1/2|0[.,]5|\+|-|[01]F)\s*[-–:]\s*(1|0|½|1/2|0[.,]5|\+|-|[01]F)$", re.IGNORECASE)
_DRAW = re.compile(r"\s+(?:½|1/2|0[.,]5|=|=\s*[-–:]\s*=)$")
_SCORE = re.compile(r"\s+([0-9]{1,5})[-–:]([0-9]{1,5})(?:[-–:]([0-9]))?$")
_SIDES = {"½": "h", "1/2": "h", "0.5": "h", "0,5": "h", "+": "1f", "-": "0f"}
_BETWEEN = re.compile(r"\s+(?:[-–—]|vs?\.?)\s+|\t+|\s*;\s*|(?<=\d)\s*[-–]\s*(?=\d)")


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
            example = "1-0, ½-½" if snapshot.format.two_games else "2-1" if snapshot.format.to_win > 1 else "1-0"
            games = self.fields["games"]
            games.help_text = gettext(
                "One a line: two names or pairing numbers with a dash between them, then any result."
            )
            games.widget.attrs["placeholder"] = f"7 - 12 {example}"

    def _player(self, typed: str) -> str:
        if typed.isascii() and typed.isdigit() and 1 <= int(typed[:9]) <= len(self.snapshot.entries):
            return self.snapshot.entry(int(typed)).id
        query = Query(typed)
        current = [entry for entry in self.snapshot.entries if entry.id not in self.snapshot.superseded]
        named = [entry for entry in current if query and query.is_words_of(searchable(entry.name))]
        exact = [entry for entry in named if likeness(parse(typed), parse(entry.name)) >= Likeness.REORDERED]
        found = exact or named
        if len(found) != 1:
            text = (
                _("Several players are called “%(name)s”. Use the pairing number.")
                if found
                else _("Nobody here is called “%(name)s”.")
            )
            raise forms.ValidationError(text % {"name": typed[:40]})
        return found[0].id

    def _result(self, line: str) -> tuple[str, Result]:
        """The line without the result at its end, and that result."""
        form = self.snapshot.format
        if form.has_score and (score := _SCORE.search(line)) and _BETWEEN.search(line[: score.start()]):
            return line[: score.start()], form.scored(*(int(figure or 0) for figure in score.groups()))
        if not (score := _RESULT.search(line)) or not _BETWEEN.search(line[: score.start()]):
            draw = _DRAW.search(line)
            return (line[: draw.start()], RESULTS["h-h"]) if draw else (line, OPEN)
        code = "-".join(_SIDES.get(side, side.lower()) for side in score.groups())
        if code not in RESULTS:
            raise forms.ValidationError(_("“%(result)s” is not a possible result.") % {"result": score[0].strip()})
        return line[: score.start()], RESULTS[code]

    def _game(self, line: str) -> tuple[str, str, Result]:
        line, result = self._result(line)
        try:
            if self.snapshot.format.two_games and result.final and line.endswith(","):
                line, first_game = self._result(line[:-1])
                result = of_two_games(first_game, result)
            self.snapshot.format.check(result)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        sides = _BETWEEN.split(line)
        if len(sides) != 2:
            raise forms.ValidationError(_("Write two players with a dash between them."))
        return self._player(sides[0].strip()), self._player(sides[1].strip()), result

    def clean_games(self) -> list[tuple[str, str, Result]]:
        games = []
        for number, line in enumerate(self.cleaned_data["games"].splitlines(), 1):
            try:
                games += [self._game(line.strip()[:300])] if line.strip() else []
            except forms.ValidationError as error:
                raise forms.ValidationError(
                    _("Line %(line)s: %(error)s") % {"line": number, "error": error.messages[0]}
                ) from None
        return games

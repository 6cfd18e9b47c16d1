"""What the director is asked about a typed result that was not saved. `static/js/outbox.js` keeps it until answered."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable import Refusal
from tournaments.actions.results import Conflict, StoredGame
from tournaments.addresses import url_of
from tournaments.domain.results.find_game import FoundGame
from tournaments.models import Entry
from tournaments.rules.results import OPEN, POSTPONED, Result
from tournaments.text.vocabulary import vocabulary_of


@dataclass(frozen=True)
class Question:
    """Without `current` the result was refused, and can only be discarded."""

    text: str
    current: Result | None = None  # What the board holds.
    correction: str = ""  # The address of the dialog that shows the effects first.
    discards: int = 0  # How many boards of a team match would lose their results.


def refused(refusal: Refusal) -> Question:
    return Question(str(refusal))


def unknown_game() -> Question:
    return Question(_("This game is in none of your events, so the result was not saved."))


def conflict(found: Conflict) -> Question:
    return Question(str(found), found.sitting.result)


def correction(found: FoundGame, sitting: StoredGame, wanted: Result, *, helping: bool) -> Question:
    if sitting.later_rounds():
        why = _("Later rounds were paired from this result.")
        for_helper = _("Later rounds were paired from this result, so a director has to correct it.")
    else:
        why = _("This result counts for a play-off, or in another section.")
        for_helper = _("This result counts for a play-off or in another section, so a director has to correct it.")
    if helping:
        return Question(for_helper)
    address = url_of("correct", found.section, found.round_number, found.key, result=wanted.code)
    return Question(why, sitting.result, correction=address)


def discarding(sitting: StoredGame, boards: int) -> Question:
    text = ngettext(
        "That would discard the result of %(count)s board.",
        "That would discard the results of %(count)s boards.",
        boards,
    )
    return Question(text % {"count": boards}, sitting.result, discards=boards)


def unsaved(found: FoundGame, sitting: StoredGame) -> Question:
    """Nothing stands in its way, but it is not saved without a yes."""
    if found.paired_afresh:
        return Question(
            _("The round was unpaired after this result was typed, and these two meet again."), sitting.result
        )
    return Question(_("This result was typed earlier, and has not been saved."), sitting.result)


def button_labels(question: Question, wanted: Result) -> tuple[str, str]:
    """For no and for yes."""
    if question.current is None:
        return _("Discard"), ""
    if question.discards:
        keep = _("Keep the results")
    elif question.current is OPEN:
        keep = _("Leave it open")
    elif question.current is POSTPONED:
        keep = _("Leave it postponed")
    else:
        keep = _("Keep %(result)s") % {"result": question.current.in_full}

    if wanted is OPEN:
        return keep, _("Clear it")
    if wanted is POSTPONED:
        return keep, _("Postpone it")
    change = _("Change to %(result)s") if question.current.begun else _("Save %(result)s")
    return keep, change % {"result": wanted.in_full}


def game_title(found: FoundGame) -> str:
    """Such as "Table 3, Ann – Ben"."""
    names = dict(Entry.ever.filter(pk__in=found.entries).values_list("id", "name"))
    place = vocabulary_of(found.section)("numbered", board=found.board) if found.board else _("Side game")
    if found.match_board:
        place += f".{found.match_board}"
    first, second = (names.get(entry, "?") for entry in found.entries)
    return _("%(place)s, %(first)s – %(second)s") % {"place": place, "first": first, "second": second}

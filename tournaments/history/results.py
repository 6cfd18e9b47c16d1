"""Entering, reporting and confirming results, and side games."""

from typing import NotRequired, TypedDict, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.definition import NamedChange, NoDetails, kind
from tournaments.rules.results import OPEN, POSTPONED, parse_result_code
from tournaments.text.names import join_with_and
from tournaments.text.vocabulary import Vocabulary


class GameDetails(TypedDict):
    game: str
    board: int | None  # None for a side game.
    result: str  # A result's code.
    was: str  # The code of the result before.
    match_board: NotRequired[int]  # Within a match between teams.
    words: NotRequired[list[str]]  # The section's vocabularies at the time, unless it spoke of chess.


AnyGameDetails = TypeVar("AnyGameDetails", bound=GameDetails)


def fill_with_game(change: NamedChange[AnyGameDetails], sentence: str, **values: object) -> str:
    """Also fill in the placeholders where, result and was."""
    details: GameDetails = change.details
    vocabulary = Vocabulary(*details.get("words", ()))
    place = vocabulary("within", board=details["board"])
    if "match_board" in details:
        place = change.fill(_("%(place)s, board %(match_board)s"), place=place, match_board=details["match_board"])
    if details["board"]:
        where = change.fill(_("Round %(round)s, %(place)s"), place=place)
    else:
        where = change.fill(_("Side game in round %(round)s"))
    new = parse_result_code(details["result"]).in_full
    old = parse_result_code(details["was"]).in_full
    return change.fill(sentence, where=where, result=new, was=old, **values)


@kind("result", is_result=True, is_single_result=True, is_previewed=True, helper_may_undo=True, may_show_late=True)
def result(change: NamedChange[GameDetails]) -> str:
    new = parse_result_code(change.details["result"])
    old = parse_result_code(change.details["was"])
    if new is OPEN:
        sentence = _("%(where)s: cleared the result of %(first)s – %(second)s.")
    elif new is POSTPONED:
        sentence = _("%(where)s: postponed %(first)s – %(second)s.")
    elif old.final and old != new:
        sentence = _("%(where)s: corrected %(first)s – %(second)s from %(was)s to %(result)s.")
    else:
        sentence = _("%(where)s: %(first)s %(result)s %(second)s.")
    return fill_with_game(change, sentence)


@kind("result for rating")
def result_for_rating(change: NamedChange[GameDetails]) -> str:
    return fill_with_game(change, _("%(where)s: %(first)s %(result)s %(second)s, for the rating report only."))


@kind("result reported", is_result=True, is_single_result=True, may_show_late=True)
def result_reported(change: NamedChange[GameDetails]) -> str:
    return fill_with_game(change, _("%(where)s: reported %(first)s %(result)s %(second)s."))


class AboutBoards(TypedDict):
    boards: list[int]


def _boards_named(change: NamedChange[AboutBoards]) -> str:
    return join_with_and([change.vocabulary("within", board=number) for number in change.details["boards"]])


@kind("reports confirmed", is_result=True, helper_may_undo=True, may_show_late=True)
def reports_confirmed(change: NamedChange[AboutBoards]) -> str:
    sentence = ngettext(
        "Confirmed the reported result of %(boards)s.",
        "Confirmed the reported results of %(boards)s.",
        len(change.details["boards"]),
    )
    return change.fill(sentence, boards=_boards_named(change))


@kind("games postponed", may_show_late=True)
def games_postponed(change: NamedChange[AboutBoards]) -> str:
    return change.fill(_("Postponed %(boards)s of round %(round)s."), boards=_boards_named(change))


@kind("side game added")
def side_game_added(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Added a side game in round %(round)s: %(first)s – %(second)s."))


@kind("side game removed")
def side_game_removed(change: NamedChange[GameDetails]) -> str:
    return change.fill(_("Removed the side game %(first)s – %(second)s."))

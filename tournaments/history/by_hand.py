"""Changes to a round by hand."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.definition import NamedChange, NoDetails, kind


class PairedAgain(TypedDict):
    come: NotRequired[list[str]]  # As for a repair.
    gone: NotRequired[list[str]]
    kept: int  # How many pairings stayed.


@kind("paired again")
def paired_again(change: NamedChange[PairedAgain]) -> str:
    kept = change.details["kept"]
    if not kept:
        return change.fill(_("Paired round %(round)s again."))
    sentence = ngettext(
        "Paired round %(round)s again around %(kept)s pairing.",
        "Paired round %(round)s again around %(kept)s pairings.",
        kept,
    )
    return change.fill(sentence, kept=kept)


@kind("players swapped", seats_by_hand=True)
def players_swapped(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Swapped %(who)s in round %(round)s."))


class AboutBoard(TypedDict):
    board: int | None


@kind("colours swapped", keeps_results=True, allowed_in_bracket=True)
def colours_swapped(change: NamedChange[AboutBoard]) -> str:
    return change.fill(_("Swapped the colours of %(who)s in round %(round)s."))


@kind("board broken")
def board_broken(change: NamedChange[AboutBoard]) -> str:
    place = change.vocabulary("within", board=change.details["board"])
    return change.fill(_("Broke up %(place)s of round %(round)s: %(who)s."), place=place)


class BoardMoved(AboutBoard):
    to: int


@kind("board moved", keeps_results=True, allowed_in_bracket=True)
def board_moved(change: NamedChange[BoardMoved]) -> str:
    old = change.vocabulary("within", board=change.details["board"])
    new = change.vocabulary("within", board=change.details["to"])
    return change.fill(_("Moved %(who)s from %(old)s to %(new)s in round %(round)s."), old=old, new=new)


@kind("boards made", seats_by_hand=True, discards_results=True)
def boards_made(change: NamedChange[NoDetails]) -> str:
    if len(change.entries) == 2:
        return change.fill(_("Paired %(who)s by hand in round %(round)s."))
    boards = len(change.entries) // 2
    return change.fill(_("Set %(boards)s pairings of round %(round)s by hand."), boards=boards)


@kind("bye chosen")
def bye_chosen(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Gave %(who)s the bye in round %(round)s."))

"""Correcting an earlier game, after seeing what that does."""

from itertools import product

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions import by_hand, results
from tournaments.actions.previews import effects_of
from tournaments.addresses import url_of
from tournaments.domain.results.find_game import FoundGame, find_game
from tournaments.models import Change, Round, Section, Staff
from tournaments.rules.result_formats import ResultFormat
from tournaments.rules.results import OPEN, POSTPONED, Result, of_two_games, result_named
from tournaments.snapshot.teams import board_key
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.desk.page import paired_round
from tournaments.views.desk.teams import board_and_names


@directs("GET", "POST")
def correct(request: DirectorRequest, section: Section, number: int, game: str) -> HttpResponse:
    """With `?result=`, the result; without, the colours."""
    snapshot, by = paired_round(section, number), author(request)
    board, current, names = board_and_names(snapshot, number, game)
    wanted = result_named(request.GET["result"]) if "result" in request.GET else None
    seen = result_named(request.POST["seen"]) if "seen" in request.POST else current

    def apply() -> Change | None:
        if wanted is None:
            return by_hand.swap_colours(section, by, number, game)
        if "for_rating" in request.POST:
            return results.correct_for_rating(section.event, by, game, wanted, seen)
        return results.enter_result(section.event, by, game, wanted, seen)

    if request.method == "POST":
        return replies.done(request, apply())
    context = {
        "snapshot": snapshot,
        "event": snapshot.event,
        "section": snapshot.section,
        "board": board,
        "current": current,
        "names": names,
        "wanted": wanted,
        "discards": results.StoredGame(snapshot.event, game).boards_discarded_by(wanted) if wanted else 0,
        "effects": effects_of(snapshot, apply),
        "late": snapshot.section.fide_rated
        and snapshot.structure.pairs_from_results
        and len(snapshot.rounds) > number + 1,
    }
    return render(request, "results/correct.html", context)


def _usual_results(form: ResultFormat) -> list[Result]:
    if form.two_games:
        return [of_two_games(one, two) for one, two in product(form.quick, repeat=2)]
    return list(form.quick)


@directs("GET")
def choose(request: DirectorRequest, section: Section, number: int, game: str) -> HttpResponse:
    """The results that an earlier game could have instead. Each leads to `correct`."""
    board, current, names = board_and_names(paired_round(section, number), number, game)
    sitting = results.StoredGame(section.event, game)
    choices = []
    for result in (*_usual_results(sitting.format), *sitting.format.others, POSTPONED):
        if result.code != current.code and sitting.can_have(result):
            choices.append((result, url_of("correct", section, number, game, result=result.code)))
    context = {
        "section": section,
        "board": board,
        "key": game,
        "current": current,
        "names": names,
        "choices": choices,
        "has_score": sitting.format.has_score,
    }
    return render(request, "results/choose_correction.html", context)


def _games_decided_by(change: Change) -> list[str]:
    while change.undoes:
        change = change.undoes
    if change.kind == "reports confirmed":
        return [row["id"] for step in change.payload if step["table"] == "game" for row in step.get("updated", ())]
    if change.kind not in ("result", "result reported"):
        return []
    game, board = change.details["game"], change.details.get("match_board")
    return [board_key(game, board) if board else game]


def needs_a_preview(change: Change) -> bool:
    """Whether its undo would reopen a board, or alter a result from which a round has been published since.

    Nothing would refuse such an undo of a correction, of one board of a team match, or of a result before a play-off.
    """
    if change.kind != "result" or hasattr(change, "undone_by"):
        return False
    if change.details["was"] == OPEN.code:
        return True
    following = Q(section=change.section_id, number__gt=change.round_number) | Q(section__parent=change.section_id)
    return Round.objects.filter(following, published_at__gt=change.at).exists()


def _has_later_rounds(found: FoundGame | None) -> bool:
    """Those of its section's play-off count too."""
    if not (found and found.key):
        return False
    if found.board and Section.objects.filter(parent=found.section).exists():
        return True
    return bool(results.StoredGame(found.section.event, found.key).later_rounds())


def offer_instead_of_undo(request: DirectorRequest, change: Change) -> HttpResponse | None:
    """Where later rounds were paired from the result that this change entered, the way to its correction."""
    keys = _games_decided_by(change)
    found = find_game(request.user, keys[0]) if keys else None
    if not (found and _has_later_rounds(found)):
        return None
    if found.role == Staff.Role.HELPER:
        raise Refusal(_("Later rounds were paired from this result, so a director has to correct it."))
    if len(keys) > 1:
        messages.warning(
            request, _("Later rounds were paired from these results. To correct one, click the right result.")
        )
        return replies.go(request, url_of("desk", found.section, round=found.round_number))
    return replies.go(request, url_of("desk", found.section, round=found.round_number, correct=found.key))

"""Results from the desk, one request a board. Each is saved, or answered with a question."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render

from crosstable import Refusal
from tournaments.actions import results
from tournaments.actions.journal import Repeated
from tournaments.actions.results import Conflict, Gone, StoredGame
from tournaments.domain.results.find_game import FoundGame, find_game
from tournaments.models import Section, Staff
from tournaments.models.reading import consistent_read
from tournaments.rules.results import OPEN, Result, result_named
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs, form_key, whole_number
from tournaments.views.desk.page import panels
from tournaments.views.desk.teams import stored_scores
from tournaments.views.results import questions
from tournaments.views.results.questions import Question


class SaveAnswer(NamedTuple):
    found: FoundGame | None
    wanted: Result  # With the players in the order in which the board names them now.
    question: Question | None = None


def _ask_first(
    request: DirectorRequest, found: FoundGame, wanted: Result, seen: Result, *, only_ask: bool
) -> Question | None:
    """The question that must be answered before this result may be saved, if there is one."""
    sitting = StoredGame(found.section.event, found.key)
    if only_ask and sitting.holds(wanted):
        return None
    wanted = sitting.as_stored(wanted)
    sitting.check(wanted)
    corrects = seen.final and sitting.result.final and sitting.result != wanted
    if corrects and (sitting.later_rounds() or sitting.counts_elsewhere()):
        return questions.correction(found, sitting, wanted, helping=found.role == Staff.Role.HELPER)
    boards = sitting.boards_discarded_by(wanted)
    if boards and (only_ask or boards != whole_number(request.POST.get("discards"))):
        return questions.discarding(sitting, boards)
    if only_ask:
        sitting.check_seen(wanted, seen)
        return questions.unsaved(found, sitting)
    return None


def _save(request: DirectorRequest, found: FoundGame, wanted: Result, seen: Result) -> Question | None:
    if not found.key:
        raise Gone
    only_ask = "ask" in request.POST or found.paired_afresh
    whole_match = found.section.team_boards and not found.match_board
    question = None
    if only_ask or seen.final or whole_match:
        question = _ask_first(request, found, wanted, seen, only_ask=only_ask)
    if not (question or only_ask):
        by = author(request)._replace(once=form_key(request.POST.get("id", "")))
        results.enter_result(found.section.event, by, found.key, wanted, seen)
    return question


def _receive(request: DirectorRequest, *, second_try: bool = False) -> SaveAnswer:
    """The fields are `game`, `result`, and `seen`: what the sender knew the board to hold.

    With `id`, the same result is saved only once however often it is sent. With `ask` nothing is saved. `discards` is
    the number of a team match's board results that the sender has agreed to lose.
    """
    found, wanted = find_game(request.user, request.POST.get("game", "")), OPEN
    try:
        wanted, seen = (result_named(request.POST.get(name, "")) for name in ("result", "seen"))
        if found is None:
            return SaveAnswer(None, wanted, questions.unknown_game())
        if found.turned:
            wanted, seen = wanted.mirrored, seen.mirrored
        return SaveAnswer(found, wanted, _save(request, found, wanted, seen))
    except Repeated:
        return SaveAnswer(found, wanted)
    except Conflict as conflict:
        return SaveAnswer(found, wanted, questions.conflict(conflict))
    except Refusal as refusal:
        if isinstance(refusal, Gone) and found and found.key and not second_try:  # It moved just as it was found.
            return _receive(request, second_try=True)
        return SaveAnswer(found, wanted, questions.refused(refusal))


def _reply(request: DirectorRequest, answer: SaveAnswer, template: str, context: dict[str, Any]) -> HttpResponse:
    """409 with a question. Otherwise a header names the game and its result, which no other page's 200 would."""
    found, wanted, question = answer
    if question:
        keep, change = questions.button_labels(question, wanted)
        asked = {"question": question, "found": found, "wanted": wanted, "keep": keep, "change": change}
        asked["game_title"] = questions.game_title(found) if found else ""
        return render(request, template, context | asked, status=409)
    assert found
    response = render(request, template, context)
    response["Saved-Result"] = f"{found.key} {wanted.code}"
    return response


@directs("POST")
def send_result(request: DirectorRequest) -> HttpResponse:
    """From any page. This address names no event, so it holds whatever becomes of the event's own."""
    return _reply(request, _receive(request), "results/question.html", {})


@directs("POST")
def result(request: DirectorRequest, section: Section) -> HttpResponse:
    """From this section's desk, which also gets the board as it is stored and what stands beside the boards."""
    answer = _receive(request)
    number = whole_number(request.POST.get("round"))
    keys = [answer.found.key] if answer.found else []
    with consistent_read():
        section.event.refresh_from_db(fields=["revision"])
        context = panels(request, section, number) | {"scores": stored_scores(section, keys, number)}
        return _reply(request, answer, "desk/update.html", context)


@directs("POST")
def confirm(request: DirectorRequest, section: Section) -> HttpResponse:
    seen = dict(report.partition(":")[::2] for report in request.POST.getlist("report"))
    return replies.done(request, results.confirm_reports(section, author(request), seen))


@directs("POST")
def postpone(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    return replies.done(request, results.postpone_open_games(section, author(request), number))

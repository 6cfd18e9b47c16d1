"""The director's desk: a round's boards, kept up to date."""

import json
from collections import defaultdict
from typing import Any

from django.core.validators import slug_re
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

import pairing
from crosstable import Outcome
from tournaments import snapshot
from tournaments.actions.seating import boards_in_use_elsewhere
from tournaments.addresses import url_of
from tournaments.checks import check_round
from tournaments.desks import last_change_at, overruling
from tournaments.figures import headings
from tournaments.findings import MENDABLE, Finding
from tournaments.formats import format_of
from tournaments.history import tell
from tournaments.models import Game, Section
from tournaments.progress import Progress
from tournaments.snapshot import BYE, UNSEATED, Board, Snapshot
from tournaments.snapshot.public_reasons import public_reasons
from tournaments.snapshot.seeding import is_round_robin
from tournaments.snapshot.teams import split_key
from tournaments.tables.boards import side_names
from tournaments.views.access import Request, as_seen, desk_of, directs, whole_number
from tournaments.views.courts import called_from_later_rounds, overview
from tournaments.views.lines import lines_of
from tournaments.views.matches import match_lines, stored_scores
from tournaments.views.pages import section_page
from tournaments.wording import board_label, notice_lines, reason_sentences, round_time, why_no_game

# Changes that alter nothing on the desk but one board's result.
RESULT_KINDS = {"result", "result reported"}
MOST_PATCHED = 40


def panels(request: Request, section: Section, round_number: int | None) -> dict[str, Any]:
    """What stands beside the boards. It changes with every result."""
    event = section.event
    progress = Progress(event, section)
    return {
        "event": event,
        "section": section,
        "format": format_of(section),
        "courts": overview(section) if event.courts else None,
        "number": round_number,
        "progress": progress,
        "stages": progress.stages,
        "switch_to": "desk",
        "revision": event.revision,
        "last": tell(last_change_at(desk_of(request), event.id)),
    }


def _boards_elsewhere(others: list[Snapshot]) -> dict[int, tuple[str, str]]:
    """The other sections' current games by board, so that one pile of slips can be typed on one page."""
    return {
        board.number: (
            board.id,
            f"{now.section.name}: {now.names[board.first.entry]} – {now.names[board.second.entry]}",
        )
        for now in sorted(others, key=lambda other: bool(other.in_play))
        if not (now.format.code or now.teams)  # One key is not enough for the others.
        for board in now.boards.get(now.current, ())
    }


def _findings(now: Snapshot, number: int) -> list[Finding]:
    return check_round(now, number, frozenset(boards_in_use_elsewhere(now, number)))


def _warnings(now: Snapshot) -> int:
    return len(_findings(now, now.draft.number)) if now.draft else 0


def _round(now: Snapshot, number: int) -> dict[str, Any]:
    round_ = now.rounds[number]
    out = defaultdict(list)
    for entry, _why in sorted(now.sitting_out(number).items(), key=lambda item: item[1] != BYE):
        out[why_no_game(now, number, entry)].append(now.names[entry])
    latest = number == len(now.rounds) or now.round_robin
    findings = _findings(now, number) if latest else []
    others = [other for other in snapshot.load_all(now.event) if other.section.id != now.section.id]
    return {
        "round": round_,
        "side_names": side_names(now),
        "score_heading": headings(now)[1],
        "latest": latest,
        "time": round_time(now.section, number),
        "lines": lines_of(now, number, now.boards[number]),
        "matches": match_lines(now, number),
        "called_rounds": called_from_later_rounds(now, number),
        "side_games": lines_of(
            now, number, [game for game in now.rows.side_games if min(game.round_number, len(now.rounds)) == number]
        ),
        "sitting_out": list(out.items()),
        "forfeit_winner": any(Outcome.FORFEIT_WIN in (b.first.outcome, b.second.outcome) for b in now.boards[number]),
        "has_bye": BYE in now.sitting_out(number).values(),
        "unseated": UNSEATED in now.sitting_out(number).values() or len(now.seats[number]) < len(now.entries),
        "findings": [finding.text(now.names, now.words) for finding in findings],
        "mendable": any(finding.code in MENDABLE for finding in findings),
        "chosen_bye": now.chosen_bye(number),
        "notice": notice_lines(now, round_.notice),
        "elsewhere": json.dumps(_boards_elsewhere(others) if now.event.boards_run_on else {}, ensure_ascii=False),
        "draft_warnings": [(other.section, count) for other in others if (count := _warnings(other))]
        if now.draft
        else [],
        "round_base": url_of("why", now.section, number).removesuffix("why"),
    }


def _desk(request: Request, section: Section) -> dict[str, Any]:
    now = as_seen(request, snapshot.load(section))
    wanted = whole_number(request.GET.get("round"))
    number = wanted if wanted in now.rounds else now.shown or None
    context = {"now": now, "overruled": tell(overruling(desk_of(request), now.event))}
    return context | panels(request, now.section, number) | (_round(now, number) if number else {})


@directs("GET")
def front(request: Request, section: Section) -> HttpResponse:
    if request.helping:
        return redirect(url_of("desk" if section.rounds.filter(published=True).exists() else "check_in", section))
    return redirect(url_of("desk" if section.rounds.exists() else "players", section))


@directs("GET")
def desk(request: Request, section: Section) -> HttpResponse:
    context = _desk(request, section)
    now = context["now"]
    if now.is_playing(leaving := request.GET.get("leaving", "")):
        context["open_now"] = url_of("repair", section, now.published, gone=leaving, why="withdraw")
    elif context["number"] and slug_re.match(game := request.GET.get("correct", "")) and not request.helping:
        context["open_now"] = url_of("choose_correction", section, context["number"], game)
    return section_page(request, now, "desk", "desk/desk.html", context)


@directs("GET")
def live(request: Request, section: Section) -> HttpResponse:
    """Nothing if the page is current, the boards concerned if only results came in, and otherwise the whole desk."""
    seen, number = whole_number(request.GET.get("revision")) or 0, whole_number(request.GET.get("round"))
    if seen == section.event.revision:
        return HttpResponse(status=204)
    news = list(
        section.event.changes.filter(pk__gt=seen, pk__lte=section.event.revision).defer("payload")[: MOST_PATCHED + 1]
    )
    only_results = all(
        change.kind in RESULT_KINDS and (change.section_id != section.id or change.round_number == number)
        for change in news
    )
    only_results &= not any(change.details.get("warnings") for change in news)  # As when carried points followed.
    calls_ahead = section.event.courts and is_round_robin(section)  # A result may bring a later round's match here.
    if only_results and not calls_ahead and 0 < len(news) <= MOST_PATCHED:
        games = [change.details["game"] for change in news if change.round_number == number]
        context = {
            "scores": stored_scores(section, games, number),
            "overruled": tell(overruling(desk_of(request), section.event, since=seen)),
            "polled": True,
        }
        return render(request, "desk/update.html", panels(request, section, number) | context)
    return render(request, "desk/desk.html#whole", _desk(request, section))


def paired_round(section: Section, number: int) -> Snapshot:
    now = snapshot.load(section)
    if number not in now.rounds:
        raise Http404
    return now


def reasons_for(request: Request, now: Snapshot, board: Board) -> list[str]:
    """A helper is not told whom the director keeps from meeting."""
    stored = Game.objects.filter(pk=board.id).values_list("reasons", flat=True).first() or []
    if request.helping and stored and not board.by_hand:
        told = public_reasons(now, stored, board.entries, board.round_number).told
        return reason_sentences(told, now.names) if told else []
    return reason_sentences(stored, now.names, board.by_hand)


@directs("GET")
def why(request: Request, section: Section, number: int) -> HttpResponse:
    now = paired_round(section, number)
    board = next((board for board in now.boards[number] if board.id == split_key(request.GET.get("game", ""))[0]), None)
    if board:
        context = {
            "section": section,
            "label": board_label(now.event, board.number),
            "sentences": reasons_for(request, now, board),
        }
        return render(request, "desk/why.html", context)
    if request.GET.get("game") == "bye":
        stored = now.rounds[number].bye_reasons
        if request.helping:
            stored = public_reasons(now, stored, [], number).told
        return render(
            request, "desk/reasons.html", {"sentences": reason_sentences(stored, now.names) if stored else []}
        )
    return HttpResponse(status=204)


@directs("GET")
def checklist(request: Request, section: Section, number: int) -> HttpResponse:
    """For a round that is paired, or for the next."""
    now = snapshot.load(section)
    if not 1 <= number <= now.published + 1:
        raise Http404
    table = now.for_pairing(number, now.left_out(number) if number in now.rounds else now.not_playing(number))
    rows = [(row, now.names[now.entry(row.number).id]) for row in pairing.checklist(table, now.section.system)]
    context = {"number": number, "rows": rows, "virtual": any(row.virtual_points for row, _name in rows)}
    return section_page(request, now, "desk", "desk/checklist.html", context)

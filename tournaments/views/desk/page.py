"""The director's desk: a round's boards, kept up to date."""

import json
from collections import defaultdict
from typing import Any

from django.core.validators import slug_re
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

import pairing
from crosstable import Outcome
from tournaments.actions.writers.seating import boards_in_use_elsewhere
from tournaments.addresses import url_of
from tournaments.domain.checks import check_round
from tournaments.domain.desks import last_change_at, overruling
from tournaments.domain.progress import DeskProgress
from tournaments.domain.round_texts import board_label, notice_lines, reason_sentences, round_time, why_no_game
from tournaments.domain.system_scores import headings
from tournaments.history import tell
from tournaments.models import Game, Section
from tournaments.rules.result_formats import format_of
from tournaments.snapshot import BYE, UNSEATED, Board, Snapshot, load_snapshot, load_snapshots
from tournaments.snapshot.public_reasons import public_reasons
from tournaments.snapshot.structures import structure_of
from tournaments.snapshot.teams import split_key
from tournaments.tables.pairings import side_names
from tournaments.text.findings import MENDABLE, Finding
from tournaments.views.common.directs import DirectorRequest, as_seen, desk_of, directs, whole_number
from tournaments.views.common.frames import section_page
from tournaments.views.desk.courts import called_from_later_rounds, overview
from tournaments.views.desk.lines import lines_of
from tournaments.views.desk.teams import match_lines, stored_scores

# Changes that alter nothing on the desk but one board's result.
RESULT_KINDS = {"result", "result reported"}
MOST_PATCHED = 40


def panels(request: DirectorRequest, section: Section, round_number: int | None) -> dict[str, Any]:
    """What stands beside the boards. It changes with every result."""
    event = section.event
    progress = DeskProgress(event, section)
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
            f"{snapshot.section.name}: {snapshot.names[board.first.entry]} – {snapshot.names[board.second.entry]}",
        )
        for snapshot in sorted(others, key=lambda other: bool(other.in_play))
        if not (snapshot.format.code or snapshot.teams)  # One key is not enough for the others.
        for board in snapshot.boards.get(snapshot.current, ())
    }


def _findings(snapshot: Snapshot, number: int) -> list[Finding]:
    return check_round(snapshot, number, frozenset(boards_in_use_elsewhere(snapshot, number)))


def _warnings(snapshot: Snapshot) -> int:
    return len(_findings(snapshot, snapshot.draft.number)) if snapshot.draft else 0


def _round(snapshot: Snapshot, number: int) -> dict[str, Any]:
    round_ = snapshot.rounds[number]
    out = defaultdict(list)
    for entry, _why in sorted(snapshot.sitting_out(number).items(), key=lambda item: item[1] != BYE):
        out[why_no_game(snapshot, number, entry)].append(snapshot.names[entry])
    latest = not snapshot.structure.is_overtaken(snapshot, number)
    findings = _findings(snapshot, number) if latest else []
    others = [other for other in load_snapshots(snapshot.event) if other.section.id != snapshot.section.id]
    return {
        "round": round_,
        "side_names": side_names(snapshot),
        "score_heading": headings(snapshot)[1],
        "latest": latest,
        "time": round_time(snapshot.section, number),
        "lines": lines_of(snapshot, number, snapshot.boards[number]),
        "matches": match_lines(snapshot, number),
        "called_rounds": called_from_later_rounds(snapshot, number),
        "side_games": lines_of(
            snapshot,
            number,
            [game for game in snapshot.rows.side_games if min(game.round_number, len(snapshot.rounds)) == number],
        ),
        "sitting_out": list(out.items()),
        "forfeit_winner": any(
            Outcome.FORFEIT_WIN in (b.first.outcome, b.second.outcome) for b in snapshot.boards[number]
        ),
        "has_bye": BYE in snapshot.sitting_out(number).values(),
        "unseated": UNSEATED in snapshot.sitting_out(number).values()
        or len(snapshot.seats[number]) < len(snapshot.entries),
        "findings": [finding.text(snapshot.names, snapshot.words) for finding in findings],
        "mendable": any(finding.code in MENDABLE for finding in findings),
        "chosen_bye": snapshot.chosen_bye(number),
        "notice": notice_lines(snapshot, round_.notice),
        "elsewhere": json.dumps(_boards_elsewhere(others) if snapshot.event.boards_run_on else {}, ensure_ascii=False),
        "draft_warnings": [(other.section, count) for other in others if (count := _warnings(other))]
        if snapshot.draft
        else [],
        "round_base": url_of("why", snapshot.section, number).removesuffix("why"),
    }


def _desk(request: DirectorRequest, section: Section) -> dict[str, Any]:
    snapshot = as_seen(request, load_snapshot(section))
    wanted = whole_number(request.GET.get("round"))
    number = wanted if wanted in snapshot.rounds else snapshot.shown or None
    context = {"snapshot": snapshot, "overruled": tell(overruling(desk_of(request), snapshot.event))}
    return context | panels(request, snapshot.section, number) | (_round(snapshot, number) if number else {})


@directs("GET")
def front(request: DirectorRequest, section: Section) -> HttpResponse:
    if request.helping:
        return redirect(url_of("desk" if section.rounds.filter(published=True).exists() else "check_in", section))
    return redirect(url_of("desk" if section.rounds.exists() else "players", section))


@directs("GET")
def desk(request: DirectorRequest, section: Section) -> HttpResponse:
    context = _desk(request, section)
    snapshot = context["snapshot"]
    if snapshot.is_playing(leaving := request.GET.get("leaving", "")):
        context["open_now"] = url_of("repair", section, snapshot.published, gone=leaving, why="withdraw")
    elif context["number"] and slug_re.match(game := request.GET.get("correct", "")) and not request.helping:
        context["open_now"] = url_of("choose_correction", section, context["number"], game)
    return section_page(request, snapshot, "desk", "desk/desk.html", context)


@directs("GET")
def live(request: DirectorRequest, section: Section) -> HttpResponse:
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
    calls_ahead = (
        section.event.courts and structure_of(section).has_schedule
    )  # A result may bring a later round's match here.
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
    snapshot = load_snapshot(section)
    if number not in snapshot.rounds:
        raise Http404
    return snapshot


def reasons_for(request: DirectorRequest, snapshot: Snapshot, board: Board) -> list[str]:
    """A helper is not told whom the director keeps from meeting."""
    stored = Game.objects.filter(pk=board.id).values_list("reasons", flat=True).first() or []
    if request.helping and stored and not board.by_hand:
        told = public_reasons(snapshot, stored, board.entries, board.round_number).told
        return reason_sentences(told, snapshot.names) if told else []
    return reason_sentences(stored, snapshot.names, board.by_hand)


@directs("GET")
def why(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    snapshot = paired_round(section, number)
    board = next(
        (board for board in snapshot.boards[number] if board.id == split_key(request.GET.get("game", ""))[0]), None
    )
    if board:
        context = {
            "section": section,
            "label": board_label(snapshot.event, board.number),
            "sentences": reasons_for(request, snapshot, board),
        }
        return render(request, "desk/why.html", context)
    if request.GET.get("game") == "bye":
        stored = snapshot.rounds[number].bye_reasons
        if request.helping:
            stored = public_reasons(snapshot, stored, [], number).told
        return render(
            request, "desk/reasons.html", {"sentences": reason_sentences(stored, snapshot.names) if stored else []}
        )
    return HttpResponse(status=204)


@directs("GET")
def checklist(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    """For a round that is paired, or for the next."""
    snapshot = load_snapshot(section)
    if not 1 <= number <= snapshot.published + 1:
        raise Http404
    table = snapshot.for_pairing(
        number, snapshot.left_out(number) if number in snapshot.rounds else snapshot.not_playing(number)
    )
    rows = [
        (row, snapshot.names[snapshot.entry(row.number).id])
        for row in pairing.checklist(table, snapshot.section.system)
    ]
    context = {"number": number, "rows": rows, "virtual": any(row.virtual_points for row, _name in rows)}
    return section_page(request, snapshot, "desk", "desk/checklist.html", context)

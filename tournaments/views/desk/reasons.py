"""Why a round was paired as it was: each board's reasons, and the checklist."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

import pairing
from tournaments.domain.round_texts import board_label, reason_sentences
from tournaments.models import Game, Section
from tournaments.snapshot import Board, Snapshot, load_snapshot
from tournaments.snapshot.public_reasons import public_reasons
from tournaments.snapshot.teams import split_key
from tournaments.views.common.directs import DirectorRequest, directs
from tournaments.views.common.lookups import board_with_id, snapshot_with_round
from tournaments.views.common.rendering import section_page


def pairing_reasons(request: DirectorRequest, snapshot: Snapshot, board: Board) -> list[str]:
    """Return why a board was paired. A helper is not told whom the director keeps apart."""
    stored = Game.objects.filter(pk=board.id).values_list("reasons", flat=True).first() or []
    if request.helping and stored and not board.by_hand:
        public = public_reasons(snapshot, stored, board.entries, board.round_number).told
        return reason_sentences(public, snapshot.names) if public else []
    return reason_sentences(stored, snapshot.names, board.by_hand)


def _bye_reasons(request: DirectorRequest, snapshot: Snapshot, number: int) -> list[str]:
    reasons = snapshot.rounds[number].bye_reasons
    if request.helping:
        reasons = public_reasons(snapshot, reasons, [], number).told
    if not reasons:
        return []
    return reason_sentences(reasons, snapshot.names)


@directs("GET")
def why(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    """Explain one board's pairing, or the bye with `?game=bye`."""
    snapshot = snapshot_with_round(section, number)
    key = request.GET.get("game", "")
    if key == "bye":
        sentences = _bye_reasons(request, snapshot, number)
        return render(request, "desk/reasons.html", {"sentences": sentences})

    game_id, _match_board = split_key(key)
    board = board_with_id(snapshot.boards[number], game_id)
    if board is None:
        return HttpResponse(status=204)
    context = {
        "section": section,
        "label": board_label(snapshot.event, board.number),
        "sentences": pairing_reasons(request, snapshot, board),
    }
    return render(request, "desk/why.html", context)


@directs("GET")
def checklist(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    """Show the pairing checklist of a paired round, or of the next one."""
    snapshot = load_snapshot(section)
    if not 1 <= number <= snapshot.published + 1:
        raise Http404
    is_paired = number in snapshot.rounds
    absent = snapshot.left_out(number) if is_paired else snapshot.not_playing(number)
    table = snapshot.for_pairing(number, absent)

    rows = []
    for row in pairing.checklist(table, snapshot.section.system):
        entry = snapshot.entry(row.number)
        rows.append((row, snapshot.names[entry.id]))
    has_virtual_points = any(row.virtual_points for row, _name in rows)
    context = {"number": number, "rows": rows, "virtual": has_virtual_points}
    return section_page(request, snapshot, "desk", "desk/checklist.html", context)

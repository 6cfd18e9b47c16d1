"""Repairing a published round after a latecomer, a no-show or a withdrawal."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions import repairs
from tournaments.actions.journal import Author
from tournaments.actions.repairs import FieldChange
from tournaments.actions.writers.seating import RoundSeating, notice
from tournaments.addresses import url_of
from tournaments.domain.attendance import AWAY_LABELS, WITHDRAW
from tournaments.domain.round_texts import notice_lines, sit_out_label
from tournaments.forms.by_hand import seat_choices
from tournaments.forms.players import NewPlayerForm
from tournaments.models import Change, Entry, Section
from tournaments.snapshot import BYE, Snapshot
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.lookups import bye_holders, snapshot_with_round
from tournaments.views.common.rendering import form_dialog, post_data
from tournaments.views.players.listing import enter_player


def _without_a_game(snapshot: Snapshot, number: int) -> list[Entry]:
    """Return the entries with neither a board nor the bye, except those entered again since."""
    sitting_out = snapshot.sitting_out(number)
    entries = []
    for entry in snapshot.alphabetical:
        is_paired = snapshot.board_of(number, entry.id) or sitting_out.get(entry.id) == BYE
        if not is_paired and entry.id not in snapshot.rows.followed:
            entries.append(entry)
    return entries


@directs("GET", "POST")
def latecomer(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    """Enter a new player, or choose one who has no game, and go on to seat them."""
    snapshot = snapshot_with_round(section, number)

    def act(form: NewPlayerForm) -> HttpResponse:
        seat_now = "seat" in request.POST
        entry = enter_player(request, section, form, waiting=seat_now)
        if seat_now:
            return redirect(url_of("repair", section, number, come=entry.id))
        return replies.redirect_or_back(request)

    absent = _without_a_game(snapshot, number)
    form = NewPlayerForm(post_data(request), snapshot=snapshot)
    form.fields["name"].widget.attrs["autofocus"] = True
    return form_dialog(
        request,
        form,
        act,
        "repairs/latecomer.html",
        snapshot=snapshot,
        event=snapshot.event,
        club=snapshot.event.club,
        section=snapshot.section,
        number=number,
        planned=snapshot.planned_rounds,
        in_play=bool(snapshot.in_play),
        absent=seat_choices(snapshot, number, absent),
    )


@directs("GET", "POST")
def no_show(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    """Ask who is missing, then forfeit their games or go on to repair the round."""
    snapshot = snapshot_with_round(section, number)
    context: dict[str, Any] = {"event": snapshot.event, "section": section, "number": number}
    status = 200
    if request.method == "POST":
        absent = request.POST.getlist("gone")
        if absent and "mend" in request.POST:
            return redirect(url_of("repair", section, number, gone=absent))
        if absent:
            withdraw = "withdraw" in request.POST
            change = repairs.forfeit(section, author(request), number, absent, withdraw)
            return replies.success(request, change)
        context["refusal"] = _("Tick who is missing.")
        status = 422

    open_boards = []
    playing: set[str] = set()
    for board in snapshot.boards[number]:
        if not board.result.final:
            sides = [(entry, snapshot.names[entry]) for entry in board.entries]
            open_boards.append((board, sides))
            playing.update(board.entries)
    context |= {
        "structure": snapshot.structure,
        "boards": open_boards,
        "annulled": snapshot.annulled_if_withdrawn() & playing,
        "byes": bye_holders(snapshot, number),
    }
    return render(request, "repairs/no_show.html", context, status=status)


def _field_change(query: QueryDict) -> FieldChange:
    """Read who has come, who has gone and why from the query string."""
    reason = query.get("why") or "unexcused"
    gone = dict.fromkeys(query.getlist("gone"), reason)
    return FieldChange(query.getlist("come"), gone)


def _save_repair(
    data: QueryDict, section: Section, by: Author, number: int, field_change: FieldChange
) -> Change | None:
    """Carry out the button that was pressed in the repair dialog."""
    if "afresh" in data:
        return repairs.pair_afresh(section, by, number, field_change)
    if "forfeit" in data:
        return repairs.forfeit(section, by, number, field_change.gone, False)
    return repairs.apply_repair(section, by, number, field_change, data.get("signature", ""))


def _reason_choices(snapshot: Snapshot) -> list[tuple[str, Any]]:
    codes = ("unexcused", "half", "zero")
    if snapshot.event.weekly:
        codes = ("excused", "duty", "unexcused")
    absences = [(code, AWAY_LABELS[code]) for code in codes]
    return [*absences, (WITHDRAW, snapshot.words("withdrawn"))]


@directs("GET", "POST")
def repair(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    """Propose the smallest change that repairs the round, and save it or an alternative."""
    snapshot = snapshot_with_round(section, number)
    field_change = _field_change(request.GET)
    by = author(request)
    context: dict[str, Any] = {"event": snapshot.event, "section": section, "number": number}
    if request.method == "POST":
        try:
            change = _save_repair(request.POST, section, by, number, field_change)
            return replies.success(request, change, url_of("desk", section))
        except Refusal as refusal:
            context["refusal"] = refusal

    try:
        proposal = repairs.propose(snapshot, number, field_change)
        context["waits"] = snapshot.names.get(proposal.waits)
        differences = notice(RoundSeating.of(snapshot, number), proposal.seating)
        context["lines"] = notice_lines(snapshot, differences)
        context["proposal"] = proposal
    except Refusal as refusal:
        context["refusal"] = refusal
    context |= {
        "upset": field_change,
        "bye": sit_out_label(snapshot, BYE),
        "why": next(iter(field_change.gone.values()), ""),
        "whys": _reason_choices(snapshot),
        "gone": [snapshot.names.get(entry, "?") for entry in field_change.gone],
    }
    return render(request, "repairs/repair.html", context)

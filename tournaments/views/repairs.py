"""Something changed after the round was published: a latecomer, a no-show, a withdrawal."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions import repairs
from tournaments.actions.repairs import FieldChange
from tournaments.actions.writers.seating import Seating, notice
from tournaments.addresses import url_of
from tournaments.domain.attendance import AWAY_LABELS, WITHDRAW
from tournaments.domain.round_texts import notice_lines, sit_out_label
from tournaments.forms.by_hand import seat_choices
from tournaments.forms.players import NewPlayerForm
from tournaments.models import Section
from tournaments.snapshot import BYE
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import form_dialog, posted
from tournaments.views.desk.page import paired_round
from tournaments.views.players.listing import enter_player


@directs("GET", "POST")
def latecomer(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    """Someone new, or someone on the list who has no game."""
    snapshot = paired_round(section, number)

    def act(form: NewPlayerForm) -> HttpResponse:
        seat_now = "seat" in request.POST
        entry = enter_player(request, section, form, waiting=seat_now)
        return redirect(url_of("repair", section, number, come=entry.id)) if seat_now else replies.go(request)

    out = snapshot.sitting_out(number)
    absent = [
        e
        for e in snapshot.alphabetical
        if not snapshot.board_of(number, e.id) and out.get(e.id) != BYE and e.id not in snapshot.rows.followed
    ]
    form = NewPlayerForm(posted(request), snapshot=snapshot)
    form.fields["name"].widget.attrs["autofocus"] = True
    return form_dialog(
        request,
        form,
        act,
        "repairs/latecomer.html",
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
    snapshot = paired_round(section, number)
    context: dict[str, Any] = {"event": snapshot.event, "section": section, "number": number}
    if request.method == "POST":
        absent = request.POST.getlist("gone")
        if not absent:
            context["refusal"] = _("Tick who is missing.")
        elif "mend" in request.POST:
            return redirect(url_of("repair", section, number, gone=absent))
        else:
            return replies.done(
                request, repairs.forfeit(section, author(request), number, absent, "withdraw" in request.POST)
            )
    context["structure"] = snapshot.structure
    waiting = [board for board in snapshot.boards[number] if not board.result.final]
    context["boards"] = [(board, [(entry, snapshot.names[entry]) for entry in board.entries]) for board in waiting]
    context["annulled"] = snapshot.annulled_if_withdrawn() & {entry for board in waiting for entry in board.entries}
    context["byes"] = [
        (entry, snapshot.names[entry]) for entry, why in snapshot.sitting_out(number).items() if why == BYE
    ]
    return render(request, "repairs/no_show.html", context, status=422 if "refusal" in context else 200)


def _upset(query: QueryDict) -> FieldChange:
    return FieldChange(query.getlist("come"), dict.fromkeys(query.getlist("gone"), query.get("why") or "unexcused"))


@directs("GET", "POST")
def repair(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    """Shows the smallest change that would do, and applies it or one of the other ways."""
    snapshot, upset, by = paired_round(section, number), _upset(request.GET), author(request)
    context: dict[str, Any] = {"event": snapshot.event, "section": section, "number": number}
    desk = url_of("desk", section)
    try:
        if "afresh" in request.POST:
            return replies.done(request, repairs.pair_afresh(section, by, number, upset), desk)
        if "forfeit" in request.POST:
            return replies.done(request, repairs.forfeit(section, by, number, upset.gone, False), desk)
        if request.method == "POST":
            return replies.done(
                request, repairs.apply_repair(section, by, number, upset, request.POST.get("signature", "")), desk
            )
    except Refusal as refusal:
        context["refusal"] = refusal
    try:
        proposal = repairs.propose(snapshot, number, upset)
        context["waits"] = snapshot.names.get(proposal.waits)
        context |= {
            "proposal": proposal,
            "lines": notice_lines(snapshot, notice(Seating.of(snapshot, number), proposal.seating)),
        }
    except Refusal as refusal:
        context["refusal"] = refusal
    reasons = ("excused", "duty", "unexcused") if snapshot.event.weekly else ("unexcused", "half", "zero")
    context |= {
        "upset": upset,
        "bye": sit_out_label(snapshot, BYE),
        "why": next(iter(upset.gone.values()), ""),
        "whys": [*((code, AWAY_LABELS[code]) for code in reasons), (WITHDRAW, snapshot.words("withdrawn"))],
        "gone": [snapshot.names.get(entry, "?") for entry in upset.gone],
    }
    return render(request, "repairs/repair.html", context)

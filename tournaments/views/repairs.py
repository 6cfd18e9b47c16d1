"""Something changed after the round was published: a latecomer, a no-show, a withdrawal."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions import repairs
from tournaments.actions.attendance import WITHDRAW, WORDS
from tournaments.actions.repairs import Upset
from tournaments.actions.seating import Seating, notice
from tournaments.addresses import url_of
from tournaments.forms.boards import seat_choices
from tournaments.forms.players import NewPlayerForm
from tournaments.models import Section
from tournaments.snapshot import BYE
from tournaments.snapshot.ranked import annulled_if_withdrawn
from tournaments.views import replies
from tournaments.views.access import Request, author, directs
from tournaments.views.desk import paired_round
from tournaments.views.pages import form_dialog, posted
from tournaments.views.players import enter_player
from tournaments.wording import notice_lines, sit_out_label


@directs("GET", "POST")
def latecomer(request: Request, section: Section, number: int) -> HttpResponse:
    """Someone new, or someone on the list who has no game."""
    now = paired_round(section, number)

    def act(form: NewPlayerForm) -> HttpResponse:
        seat_now = "seat" in request.POST
        entry = enter_player(request, section, form, waiting=seat_now)
        return redirect(url_of("repair", section, number, come=entry.id)) if seat_now else replies.go(request)

    out = now.sitting_out(number)
    absent = [
        e
        for e in now.alphabetical
        if not now.board_of(number, e.id) and out.get(e.id) != BYE and e.id not in now.rows.followed
    ]
    form = NewPlayerForm(posted(request), now=now)
    form.fields["name"].widget.attrs["autofocus"] = True
    return form_dialog(
        request,
        form,
        act,
        "desk/latecomer.html",
        event=now.event,
        club=now.event.club,
        section=now.section,
        number=number,
        planned=now.planned_rounds,
        in_play=bool(now.in_play),
        absent=seat_choices(now, number, absent),
    )


@directs("GET", "POST")
def no_show(request: Request, section: Section, number: int) -> HttpResponse:
    now = paired_round(section, number)
    context: dict[str, Any] = {"event": now.event, "section": section, "number": number}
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
    context["knockout"] = now.knockout
    waiting = [board for board in now.boards[number] if not board.result.final]
    context["boards"] = [(board, [(entry, now.names[entry]) for entry in board.entries]) for board in waiting]
    context["annulled"] = annulled_if_withdrawn(now) & {entry for board in waiting for entry in board.entries}
    context["byes"] = [(entry, now.names[entry]) for entry, why in now.sitting_out(number).items() if why == BYE]
    return render(request, "desk/no_show.html", context, status=422 if "refusal" in context else 200)


def _upset(query: QueryDict) -> Upset:
    return Upset(query.getlist("come"), dict.fromkeys(query.getlist("gone"), query.get("why") or "unexcused"))


@directs("GET", "POST")
def repair(request: Request, section: Section, number: int) -> HttpResponse:
    """Shows the smallest change that would do, and applies it or one of the other ways."""
    now, upset, by = paired_round(section, number), _upset(request.GET), author(request)
    context: dict[str, Any] = {"event": now.event, "section": section, "number": number}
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
        proposal = repairs.propose(now, number, upset)
        context["waits"] = now.names.get(proposal.waits)
        context |= {"proposal": proposal, "lines": notice_lines(now, notice(Seating.of(now, number), proposal.seating))}
    except Refusal as refusal:
        context["refusal"] = refusal
    reasons = ("excused", "duty", "unexcused") if now.event.weekly else ("unexcused", "half", "zero")
    context |= {
        "upset": upset,
        "bye": sit_out_label(now, BYE),
        "why": next(iter(upset.gone.values()), ""),
        "whys": [*((code, WORDS[code]) for code in reasons), (WITHDRAW, now.words("withdrawn"))],
        "gone": [now.names.get(entry, "?") for entry in upset.gone],
    }
    return render(request, "desk/repair.html", context)

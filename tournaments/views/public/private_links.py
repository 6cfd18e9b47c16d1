"""The page behind a player's private link."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from crosstable import Refusal
from crosstable.table import MAX_ROUNDS
from tournaments.access.private_links import Holder, holder_of
from tournaments.access.report_links import report_path
from tournaments.actions import private_links, sign_ups
from tournaments.actions.journal import Author
from tournaments.domain.attendance import AWAY_LABELS, NOTHING, PRESENT, attendance_code
from tournaments.domain.round_texts import round_time
from tournaments.domain.sign_ups.choices import can_withdraw, choices, coming_rounds, half_bye_rounds
from tournaments.domain.sign_ups.places import Places
from tournaments.models import Entry, Event, SignUp
from tournaments.models.reading import consistent_read
from tournaments.snapshot import Snapshot
from tournaments.snapshot.public import load_public
from tournaments.text.money import owed_by
from tournaments.views.common.directs import whole_number
from tournaments.views.public import rate_limits
from tournaments.views.public.access import admit
from tournaments.views.public.live import is_up_to_date, no_news, origin
from tournaments.views.public.whereabouts import whereabouts


class Coming(NamedTuple):
    number: int
    time: str
    said: str  # The code.
    in_words: str
    choices: list[tuple[str, str]]


def _coming(snapshot: Snapshot, entry: Entry, number: int) -> Coming:
    weekly, said = snapshot.event.weekly, attendance_code(snapshot, entry.id, number)
    labels = {
        NOTHING: _("Take back") if weekly else _("I play"),
        "half": _("½ bye"),
        "zero": _("0 bye"),
        "excused": _("I'm away this week")
        if number == snapshot.published + 1 and not snapshot.in_play
        else _("I'm away"),
    }
    offered = [(code, labels[code]) for code in choices(snapshot, entry, number) if code != PRESENT]
    if weekly:
        offered = [(code, label) for code, label in offered if code != said and (code or said != PRESENT)]
    in_words = _("Checked in") if said == PRESENT else str(AWAY_LABELS.get(said, ""))
    return Coming(number, round_time(snapshot.section, number), NOTHING if said == PRESENT else said, in_words, offered)


def _of_an_entry(entry: Entry) -> dict[str, Any]:
    """`entry` is the holder's own row, with their name and fee. Of everyone else they see what the public does."""
    snapshot = load_public(entry.section)
    card, coming = whereabouts(snapshot, entry), snapshot.published + 1
    games = (game for game in (card.sitting, *card.also) if game and game.board and not game.board.result.final)
    reports = snapshot.event.reporting != Event.Reporting.OFF
    rounds = [] if entry.withdrawn or card.final else coming_rounds(snapshot)
    here = attendance_code(snapshot, entry.id, coming) == PRESENT and not entry.withdrawn
    return {
        "name": entry.name,
        "entry": entry,
        "section": snapshot.section,
        "card": card if snapshot.published else None,
        "reports": [(game, report_path(game.board.id)) for game in games if reports and game.board],
        "coming": coming,
        "here": here,
        "can_check_in": not here and PRESENT in choices(snapshot, entry, coming),
        "rounds": [_coming(snapshot, entry, number) for number in rounds],
        "can_withdraw": can_withdraw(snapshot, entry),
        "playing": snapshot.is_playing(entry.id),
        "owed": 0 if entry.withdrawn else owed_by(snapshot.event, entry),
    }


def _of_a_sign_up(row: SignUp, event: Event) -> dict[str, Any]:
    is_pending = row.status == SignUp.Status.PENDING
    section = event.sections.filter(pk=row.section_id).first()
    open_to_byes = is_pending and section and section.planned_rounds
    return {
        "name": row.name,
        "sign_up": row,
        "section": section,
        "position": Places.of(event).waiting.get(row.id),
        "bye_rounds": half_bye_rounds(load_public(section)) if section and open_to_byes else [],
        "can_withdraw": is_pending,
    }


def _round_number(text: str) -> int:
    return min(whole_number(text) or 0, MAX_ROUNDS + 1)


def _act(request: HttpRequest, holder: Holder) -> None:
    by, data = Author(name=_("The player")), request.POST
    if entry := holder.entry:
        rate_limits.count(rate_limits.CHANGES_BY_LINK, entry.id)
        if "withdraw" in data:
            private_links.withdraw_own(entry, by)
        else:
            number, _colon, code = data.get("word", "").partition(":")
            private_links.say_own(entry, by, _round_number(number), code)
    elif row := holder.sign_up:
        rate_limits.count(rate_limits.CHANGES_BY_LINK, row.id)
        if "withdraw" in data and row.status != SignUp.Status.WITHDRAWN:
            sign_ups.close(holder.event, by, [row.id], SignUp.Status.WITHDRAWN)
        elif "save_byes" in data:
            sign_ups.ask_for_byes(row, by, {_round_number(text) for text in data.getlist("byes")})
        elif "withdraw" not in data:
            raise Refusal(_("That can be done once the director has approved your sign-up."))


def _void(request: HttpRequest) -> HttpResponse:
    explanation = _("It is mistyped or has been replaced, or the entry was removed. The director can give you another.")
    return render(
        request, "error.html", {"heading": _("This link does not work"), "explanation": explanation}, status=404
    )


@csrf_exempt  # The token in the address is the only authority, and a messenger's browser may keep no cookies.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def private_link(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        return _answer(request, token)
    with consistent_read():
        return _answer(request, token)


def _answer(request: HttpRequest, token: str) -> HttpResponse:
    if (holder := holder_of(token)) is None:
        return _void(request)
    event, status = holder.event, 200
    admit(request, event)
    context = {"event": event, "revision": event.revision, "link": origin(request) + request.path}
    if request.method == "POST":
        try:
            _act(request, holder)
            return redirect(request.path)
        except Refusal as refusal:
            context["refusal"], status = str(refusal), rate_limits.status_for(refusal)
    elif is_up_to_date(request, event.revision):
        return no_news()
    if holder.entry:
        context |= _of_an_entry(holder.entry)
    elif holder.sign_up:
        context |= _of_a_sign_up(holder.sign_up, event)
    response = render(request, "private_links/page.html", context, status=status)
    response["X-Robots-Tag"] = "noindex"
    return response

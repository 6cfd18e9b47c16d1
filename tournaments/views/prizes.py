"""The director's Prizes tab, and the public prize list."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions import prizes as actions
from tournaments.addresses import url_of
from tournaments.domain.prizes import working
from tournaments.domain.prizes.winners import Prizes, prizes_of
from tournaments.forms.prizes import AwardForm, FundForm
from tournaments.models import PrizeFund, Section
from tournaments.snapshot import Snapshot, load_snapshot
from tournaments.tables.prizes import prize_list
from tournaments.text.names import listed, spoken
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import form_dialog, posted, section_page, submitted
from tournaments.views.public.live import BuiltPage, about_section, serve_event
from tournaments.views.public.sections import frame


def _on_offer(prizes: Prizes) -> list[dict[str, Any]]:
    return [
        {
            "title": each.title or _("Places"),
            "who": each.who.in_words(prizes.snapshot.event.start) if each.name else "",
            "amounts": each.amounts(prizes.fund.currency),
        }
        for each in prizes.lists
    ]


def _outcome(prizes: Prizes) -> dict[str, Any]:
    snapshot = prizes.snapshot
    offers = _on_offer(prizes)
    for offer, each, eligible in zip(offers, prizes.lists, prizes.eligible, strict=True):
        if offer["who"] and not (each.who.by_hand or each.who.schools):
            offer |= {
                "counted": True,
                "eligible": len(eligible),
                "unknown": sum(map(each.who.unknown, prizes.contenders)),
            }
    left = [snapshot.names[entry.id] for entry in snapshot.alphabetical if entry.id in prizes.passed_over]
    return {
        "offers": offers,
        "table": prize_list(snapshot, public=False),
        "by_hand": [
            (award, winner, snapshot.names[winner.entry], working.trophy_name(prizes, winner.trophy))
            for winner in prizes.winners
            for award in (winner.by_hand, *winner.extras)
            if award
        ],
        "changeable": {winner.entry for winner in prizes.winners if winner.pool or winner.trophy or winner.by_hand},
        "sums": working.sums(prizes),
        "doubts": list(working.doubts(prizes)) if snapshot.published else [],
        "passed_over": listed([spoken(name) for name in left]),
    }


@directs("GET", "POST")
def prizes_page(request: DirectorRequest, section: Section) -> HttpResponse:
    snapshot = load_snapshot(section)
    prizes = prizes_of(snapshot)
    form = FundForm(
        posted(request),
        fund=prizes.fund if prizes else PrizeFund(),
        words=snapshot.words,
        since=snapshot.event.revision,
    )

    def act(valid: FundForm) -> HttpResponse:
        return replies.done(request, actions.set_fund(section, author(request), valid.columns), request.path)

    if response := submitted(request, form, act):
        return response
    context = {"form": form, "prizes": prizes} | (_outcome(prizes) if prizes else {})
    return section_page(request, snapshot, "prizes", "prizes/manage.html", context, 422 if form.errors else 200)


def _as_won(prizes: Prizes, entry: str) -> dict[str, Any]:
    for winner in prizes.winners:
        if winner.entry == entry:
            prize = winner.by_hand.prize if winner.by_hand else ""
            return {"cents": winner.own_cents, "trophy": working.own_trophy(prizes, winner), "prize": prize}
    return {}


def _next_to_give(prizes: Prizes) -> dict[str, Any]:
    """The first of the fund's prizes by hand that nobody has yet."""
    awards = [award for winner in prizes.winners for award in (winner.by_hand, *winner.extras) if award]
    for each in prizes.lists:
        given = sum(each.title in (award.prize, award.trophy) for award in awards)
        if each.who.by_hand and given < max(len(each.cents), each.trophies):
            cents = each.cents[given] if given < len(each.cents) else None
            return {"cents": cents, "prize": each.title, "trophy": each.title if given < each.trophies else ""}
    return {}


@directs("GET", "POST")
def give(request: DirectorRequest, section: Section) -> HttpResponse:
    """With `?entry=`, it changes what that player wins from the standings. Without, it adds a prize."""
    snapshot = load_snapshot(section)
    prizes, changed = prizes_of(snapshot), request.GET.get("entry")
    initial: dict[str, Any] = {"entry": changed}
    if prizes:
        initial |= _as_won(prizes, changed) if changed else _next_to_give(prizes)
    if changed:
        heading = _("Change a prize")
        explanation = _(
            "This replaces what the player wins from the standings. To add one, as for the best game, use "
            "“Give a prize by hand”. Nobody else's prize changes."
        )
    else:
        heading = _("A prize by hand")
        explanation = _("This is added to whatever the player wins from the standings. Nobody else's prize changes.")

    def act(form: AwardForm) -> HttpResponse:
        entry, cents, prize, trophy = (form.values[name] for name in ("entry", "cents", "prize", "trophy"))
        if not (changed or cents or trophy):
            raise Refusal(_("Give an amount or a trophy."))
        change = actions.give(section, author(request), entry, cents or 0, prize, trophy, instead=bool(changed))
        return replies.done(request, change, url_of("prizes", section))

    form = AwardForm(posted(request), snapshot=snapshot, initial=initial, since=snapshot.event.revision)
    return form_dialog(
        request, form, act, event=snapshot.event, heading=heading, explanation=explanation, verb=_("Save")
    )


@directs("POST")
def take_back(request: DirectorRequest, section: Section) -> HttpResponse:
    entry, _colon, award = request.POST.get("entry", "").partition(":")
    change = actions.take_back(section, author(request), entry, award) if (entry + award).isalnum() else None
    return replies.done(request, change, url_of("prizes", section))


@about_section
def public(request: HttpRequest, snapshot: Snapshot) -> HttpResponseBase:
    prizes = prizes_of(snapshot)
    if prizes is None or not prizes.fund.public:
        raise Http404

    def page() -> BuiltPage:
        table = prize_list(snapshot, public=True)
        context = {"table": table, "offers": _on_offer(prizes), "prizes": prizes}
        files = {"file_key": "prizes", "picture": url_of("public_file", snapshot.section, "prizes", "png")}
        context["switch_to"] = "public_section"  # Another section may have no prizes.
        return BuiltPage(
            "prizes/public.html", frame(snapshot, "public_prizes") | context | (files if table.rows else {})
        )

    return serve_event(request, snapshot.event, (), page)

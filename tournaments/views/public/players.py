"""A player's public page, the working of one of their figures, and the reasons for a pairing."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from tournaments.addresses import url_of
from tournaments.domain.round_texts import reason_sentences
from tournaments.models import Section
from tournaments.snapshot import BYE, Snapshot
from tournaments.snapshot.public import PublicSnapshot
from tournaments.snapshot.public_reasons import PublicReasons
from tournaments.tables.players import PlayerCells
from tournaments.text.names import one_full_stop
from tournaments.views.common.directs import View
from tournaments.views.public.cards import player_card, player_round
from tournaments.views.public.live import BuiltPage, about_section, serve_event
from tournaments.views.public.player_record import record_context
from tournaments.views.public.rounds import chosen_round
from tournaments.views.public.sections import frame
from tournaments.views.public.working import Question, working_context

_ARTICLE = re.compile(r"\(C?[0-9.]+\)")


def _about_player(view: Callable[[HttpRequest, PublicSnapshot, str], HttpResponseBase]) -> View:
    """Decorate a view of one player. Redirect if the player has moved to another section."""

    @wraps(view)
    def wrapper(request: HttpRequest, snapshot: PublicSnapshot, entry: str) -> HttpResponseBase:
        if entry in snapshot.numbers:
            return view(request, snapshot, entry)
        others = Section.objects.filter(event=snapshot.event).exclude(pk=snapshot.section.id)
        others = others.select_related("event__club")
        new_section = get_object_or_404(others, entries=entry, entries__removed=False)
        return HttpResponseRedirect(url_of("public_player", new_section, entry))

    return about_section(wrapper)


@_about_player
def player(request: HttpRequest, snapshot: PublicSnapshot, entry: str) -> HttpResponseBase:
    def page() -> BuiltPage:
        return BuiltPage("public/player.html", frame(snapshot) | record_context(snapshot, entry))

    return serve_event(request, snapshot.event, (), page)


@_about_player
def working(request: HttpRequest, snapshot: PublicSnapshot, entry: str) -> HttpResponseBase:
    chosen = chosen_round(request, snapshot)
    query = Question.read(request.GET)

    def page() -> BuiltPage:
        context = frame(snapshot)
        context |= working_context(PlayerCells(snapshot), entry, chosen.number, query)
        context |= {"entry": entry, "chosen": chosen}
        return BuiltPage("public/working.html", context)

    return serve_event(request, snapshot.event, (chosen, query), page)


def _in_words(snapshot: Snapshot, reasons: PublicReasons) -> list[str]:
    sentences = []
    if reasons.told or not reasons.recorded:
        sentences = reason_sentences(reasons.told, snapshot.names)
    if reasons.by_private_rule:
        sentences.append(_("A rule that the director set for this event also played a part."))
    if reasons.recorded and snapshot.without_rating and snapshot.structure.pairs_by_score:
        sentences.append(_("Reasons that could tell something of a player who is not named are left out."))
    return list(map(one_full_stop, sentences))


def _reasons(snapshot: PublicSnapshot, entry: str, round_number: int) -> list[str]:
    """Return the sentences that explain a player's pairing or bye."""
    board = snapshot.board_of(round_number, entry)
    if board and board.by_hand:
        return reason_sentences([], snapshot.names, by_hand=True)
    if board:
        return _in_words(snapshot, snapshot.reasons(board))
    if snapshot.sitting_out(round_number).get(entry) != BYE:
        return [_("This player was not among those to be paired in this round.")]
    reasons = snapshot.bye_reasons(round_number, entry)
    if not reasons.recorded:
        return [_("No reasons were recorded for this bye.")]
    return _in_words(snapshot, reasons)


def _cites_articles(snapshot: Snapshot, reasons: list[str]) -> bool:
    """Return whether the reasons cite articles of the pairing rules."""
    if snapshot.structure.has_schedule or snapshot.system.figures:
        return False
    return any(_ARTICLE.search(reason) for reason in reasons)


@_about_player
def why(request: HttpRequest, snapshot: PublicSnapshot, entry: str) -> HttpResponseBase:
    chosen = chosen_round(request, snapshot, seating=True)

    def page() -> BuiltPage:
        context: dict[str, Any] = {"player": player_card(snapshot, entry), "chosen": chosen}
        if chosen.number:
            reasons = _reasons(snapshot, entry, chosen.number)
            context["sitting"] = player_round(snapshot, entry, chosen.number)
            context["reasons"] = reasons
            context["cites"] = _cites_articles(snapshot, reasons)
        return BuiltPage("public/why.html", frame(snapshot) | context)

    return serve_event(request, snapshot.event, chosen, page)

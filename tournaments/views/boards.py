"""Changing a round's boards by hand."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from crosstable import Outcome, Refusal
from tournaments import snapshot
from tournaments.actions import hand, side_games
from tournaments.actions.results import Gone
from tournaments.formats import format_of
from tournaments.forms.boards import Choices, GamesPlayedForm, PlayersForm, seat_choices
from tournaments.models import Section
from tournaments.results import OPEN
from tournaments.snapshot import BYE, Snapshot
from tournaments.snapshot.field import away
from tournaments.views import replies
from tournaments.views.access import Request, author, directs, whole_number
from tournaments.views.desk import paired_round, reasons_for
from tournaments.views.pages import form_dialog, posted
from tournaments.wording import board_label


def _players_form(request: Request, now: Snapshot, labels: dict[str, str], choices: list[Any]) -> PlayersForm:
    initial = {"first": request.GET.get("first", "")} if len(labels) > 1 else {}
    return PlayersForm(posted(request), labels=labels, choices=choices, initial=initial, since=now.event.revision)


def _sides(now: Snapshot) -> dict[str, str]:
    return (
        {"first": _("White"), "second": _("Black")}
        if now.section.colours
        else {"first": now.words("side"), "second": _("Opponent")}
    )


@directs("GET", "POST")
def board(request: Request, section: Section, number: int, game: str) -> HttpResponse:
    """Everything about one board: the rarer results, its reasons, and changes to it."""
    now, by = paired_round(section, number), author(request)
    found = next((board for board in (*now.boards[number], *now.rows.side_games) if board.id == game), None)
    if found is None:
        raise Gone
    beside = found.first.round_id is None
    if request.method == "POST":
        if beside:
            return replies.done(request, side_games.remove_side_game(section.event, by, game))
        if "colours" in request.POST:
            return replies.done(request, hand.swap_colours(section, by, number, game))
        if "break" in request.POST:
            return replies.done(request, hand.break_board(section, by, number, game))
        if not 1 <= (to := whole_number(request.POST.get("to")) or 0) <= 99_999:
            raise Refusal(_("Write the number to move to."))
        return replies.done(request, hand.move_board(section, by, number, game, to))
    context = {
        "event": now.event,
        "section": now.section,
        "knockout": now.knockout,
        "round": now.rounds[number],
        "latest": number == len(now.rounds) or now.round_robin,
        "board": found,
        "beside": beside,
        "handicaps": bool(now.system.handicaps) and not beside,
        "label": board_label(now.event, found.number),
        "sides": [(entry, now.names[entry]) for entry in found.entries],
        "format": format_of(now.section, side_game=beside),
        "sentences": [] if beside else reasons_for(request, now, found),
    }
    return render(request, "desk/board.html", context)


@directs("GET", "POST")
def swap(request: Request, section: Section, number: int) -> HttpResponse:
    def act(form: PlayersForm) -> HttpResponse:
        return replies.done(
            request, hand.swap_players(section, author(request), number, form.values["first"], form.values["second"])
        )

    now = paired_round(section, number)
    form = _players_form(
        request, now, {"first": now.words("side"), "second": _("Changes places with")}, seat_choices(now, number)
    )
    return form_dialog(request, form, act, heading=now.words("swap"), verb=_("Swap"))


@directs("GET", "POST")
def make_board(request: Request, section: Section, number: int) -> HttpResponse:
    def act(form: PlayersForm) -> HttpResponse:
        game = (form.values["first"], form.values["second"], OPEN)
        return replies.done(request, hand.make_boards(section, author(request), number, [game]))

    now = paired_round(section, number)
    free_first = sorted(now.alphabetical, key=lambda entry: now.board_of(number, entry.id) is not None)
    form = _players_form(request, now, _sides(now), seat_choices(now, number, free_first))
    explanation = _("If either is already paired, their opponent is left without a game.")
    return form_dialog(
        request, form, act, heading=now.words("make"), explanation=explanation, verb=now.words("make_it")
    )


@directs("GET", "POST")
def games_played(request: Request, section: Section, number: int) -> HttpResponse:
    def act(form: GamesPlayedForm) -> HttpResponse:
        return replies.done(request, hand.make_boards(section, author(request), number, form.values["games"]))

    now = paired_round(section, number)
    return form_dialog(
        request,
        GamesPlayedForm(posted(request), now=now, since=now.event.revision),
        act,
        heading=_("Enter the games that were really played"),
        explanation=_("They replace the pairings of those named. All other pairings stay."),
        verb=_("Record these games"),
    )


@directs("GET", "POST")
def choose_bye(request: Request, section: Section, number: int) -> HttpResponse:
    now = paired_round(section, number)
    draft = not now.rounds[number].published

    def act(form: PlayersForm) -> HttpResponse:
        by, entry = author(request), form.values["first"]
        if draft and BYE in now.sitting_out(number).values():
            fixed = [board.id for board in now.boards[number] if board.by_hand]
            return replies.done(request, hand.pair_the_rest(section, by, number, fixed, bye=entry))
        return replies.done(request, hand.give_bye(section, by, number, entry))

    return form_dialog(
        request,
        _players_form(request, now, {"first": now.words("side")}, seat_choices(now, number)),
        act,
        heading=_("Choose who has the bye"),
        explanation=_("The others are paired again.") if draft else _("Whoever has the bye now takes their seat."),
        verb=_("Give the bye"),
    )


@directs("GET", "POST")
def pair_again(request: Request, section: Section, number: int) -> HttpResponse:
    """Keep some boards, and let the engine pair everyone else."""
    now = paired_round(section, number)
    context: dict[str, Any] = {"event": now.event, "section": section, "number": number}
    if request.method == "POST":
        keep, bye = request.POST.getlist("keep"), request.POST.get("bye") or None
        try:
            return replies.done(request, hand.pair_the_rest(section, author(request), number, keep, bye))
        except Refusal as refusal:
            if not request.htmx:
                raise
            context |= {"refusal": refusal, "kept": keep}
    chosen, gone = now.chosen_bye(number), away(now, number).keys()
    context |= {
        "cannot_stay": {board.id for board in now.boards[number] if not gone.isdisjoint(board.entries)},
        "boards": [(board, [now.names[entry] for entry in board.entries]) for board in now.boards[number]],
        "byes": [(entry, now.names[entry], chosen) for entry, why in now.sitting_out(number).items() if why == BYE][:1],
    }
    return render(request, "desk/pair_again.html", context)


@directs("GET", "POST")
def side_game(request: Request, section: Section, number: int) -> HttpResponse:
    def act(form: PlayersForm) -> HttpResponse:
        return replies.done(
            request,
            side_games.add_side_game(section, author(request), number, form.values["first"], form.values["second"]),
        )

    now = paired_round(section, number)
    idle: Choices = []
    busy: Choices = []
    for each in snapshot.load_all(section.event):
        current = number if each.section.id == section.id else each.published
        for entry in each.alphabetical:
            seat = each.seats.get(current, {}).get(entry.id)
            free = (seat is not None and seat.outcome in (BYE.outcome, Outcome.FORFEIT_WIN)) or entry.house
            label = (
                each.names[entry.id]
                if each.section.id == section.id
                else f"{each.names[entry.id]} · {each.section.name}"
            )
            (idle if free else busy).append((entry.id, label))
    groups = [(heading, group) for heading, group in ((_("Without a game"), idle), (_("Everyone else"), busy)) if group]
    form = _players_form(request, now, _sides(now), groups)
    if len(idle) == 2 and not form.initial.get("first"):
        form.initial = {"first": idle[0][0], "second": idle[1][0]}
    explanation = _("It is rated, and leaves the standings alone: both keep the points of their bye or forfeit.")
    return form_dialog(
        request, form, act, heading=_("Add a side game"), explanation=explanation, verb=_("Add the game")
    )

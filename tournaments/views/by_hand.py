"""Changing a round's boards by hand."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from crosstable import Outcome, Refusal
from tournaments.actions import by_hand, side_games
from tournaments.actions.results import Gone
from tournaments.domain.round_texts import board_label
from tournaments.forms.by_hand import Choices, GamesPlayedForm, PlayersForm, seat_choices
from tournaments.models import Section
from tournaments.rules.result_formats import format_of
from tournaments.rules.results import OPEN
from tournaments.snapshot import BYE, Snapshot, load_snapshots
from tournaments.snapshot.absences import away
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs, whole_number
from tournaments.views.common.frames import form_dialog, posted
from tournaments.views.desk.page import paired_round, reasons_for


def _players_form(
    request: DirectorRequest, snapshot: Snapshot, labels: dict[str, str], choices: list[Any]
) -> PlayersForm:
    initial = {"first": request.GET.get("first", "")} if len(labels) > 1 else {}
    return PlayersForm(posted(request), labels=labels, choices=choices, initial=initial, since=snapshot.event.revision)


def _sides(snapshot: Snapshot) -> dict[str, str]:
    return (
        {"first": _("White"), "second": _("Black")}
        if snapshot.section.colours
        else {"first": snapshot.words("side"), "second": _("Opponent")}
    )


@directs("GET", "POST")
def board(request: DirectorRequest, section: Section, number: int, game: str) -> HttpResponse:
    """Everything about one board: the rarer results, its reasons, and changes to it."""
    snapshot, by = paired_round(section, number), author(request)
    found = next((board for board in (*snapshot.boards[number], *snapshot.rows.side_games) if board.id == game), None)
    if found is None:
        raise Gone
    beside = found.first.round_id is None
    if request.method == "POST":
        if beside:
            return replies.done(request, side_games.remove_side_game(section.event, by, game))
        if "colours" in request.POST:
            return replies.done(request, by_hand.swap_colours(section, by, number, game))
        if "break" in request.POST:
            return replies.done(request, by_hand.break_board(section, by, number, game))
        if not 1 <= (to := whole_number(request.POST.get("to")) or 0) <= 99_999:
            raise Refusal(_("Write the number to move to."))
        return replies.done(request, by_hand.move_board(section, by, number, game, to))
    context = {
        "event": snapshot.event,
        "section": snapshot.section,
        "structure": snapshot.structure,
        "round": snapshot.rounds[number],
        "latest": not snapshot.structure.is_overtaken(snapshot, number),
        "board": found,
        "beside": beside,
        "handicaps": bool(snapshot.system.handicaps) and not beside,
        "label": board_label(snapshot.event, found.number),
        "sides": [(entry, snapshot.names[entry]) for entry in found.entries],
        "format": format_of(snapshot.section, side_game=beside),
        "sentences": [] if beside else reasons_for(request, snapshot, found),
    }
    return render(request, "by_hand/board.html", context)


@directs("GET", "POST")
def swap(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    def act(form: PlayersForm) -> HttpResponse:
        return replies.done(
            request, by_hand.swap_players(section, author(request), number, form.values["first"], form.values["second"])
        )

    snapshot = paired_round(section, number)
    form = _players_form(
        request,
        snapshot,
        {"first": snapshot.words("side"), "second": _("Changes places with")},
        seat_choices(snapshot, number),
    )
    return form_dialog(request, form, act, heading=snapshot.words("swap"), verb=_("Swap"))


@directs("GET", "POST")
def make_board(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    def act(form: PlayersForm) -> HttpResponse:
        game = (form.values["first"], form.values["second"], OPEN)
        return replies.done(request, by_hand.make_boards(section, author(request), number, [game]))

    snapshot = paired_round(section, number)
    free_first = sorted(snapshot.alphabetical, key=lambda entry: snapshot.board_of(number, entry.id) is not None)
    form = _players_form(request, snapshot, _sides(snapshot), seat_choices(snapshot, number, free_first))
    explanation = _("If either is already paired, their opponent is left without a game.")
    return form_dialog(
        request, form, act, heading=snapshot.words("make"), explanation=explanation, verb=snapshot.words("make_it")
    )


@directs("GET", "POST")
def games_played(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    def act(form: GamesPlayedForm) -> HttpResponse:
        return replies.done(request, by_hand.make_boards(section, author(request), number, form.values["games"]))

    snapshot = paired_round(section, number)
    return form_dialog(
        request,
        GamesPlayedForm(posted(request), snapshot=snapshot, since=snapshot.event.revision),
        act,
        heading=_("Enter the games that were really played"),
        explanation=_("They replace the pairings of those named. All other pairings stay."),
        verb=_("Record these games"),
    )


@directs("GET", "POST")
def choose_bye(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    snapshot = paired_round(section, number)
    draft = not snapshot.rounds[number].published

    def act(form: PlayersForm) -> HttpResponse:
        by, entry = author(request), form.values["first"]
        if draft and BYE in snapshot.sitting_out(number).values():
            fixed = [board.id for board in snapshot.boards[number] if board.by_hand]
            return replies.done(request, by_hand.pair_the_rest(section, by, number, fixed, bye=entry))
        return replies.done(request, by_hand.give_bye(section, by, number, entry))

    return form_dialog(
        request,
        _players_form(request, snapshot, {"first": snapshot.words("side")}, seat_choices(snapshot, number)),
        act,
        heading=_("Choose who has the bye"),
        explanation=_("The others are paired again.") if draft else _("Whoever has the bye now takes their seat."),
        verb=_("Give the bye"),
    )


@directs("GET", "POST")
def pair_again(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    """Keep some boards, and let the engine pair everyone else."""
    snapshot = paired_round(section, number)
    context: dict[str, Any] = {"event": snapshot.event, "section": section, "number": number}
    if request.method == "POST":
        keep, bye = request.POST.getlist("keep"), request.POST.get("bye") or None
        try:
            return replies.done(request, by_hand.pair_the_rest(section, author(request), number, keep, bye))
        except Refusal as refusal:
            if not request.htmx:
                raise
            context |= {"refusal": refusal, "kept": keep}
    chosen, gone = snapshot.chosen_bye(number), away(snapshot, number).keys()
    context |= {
        "cannot_stay": {board.id for board in snapshot.boards[number] if not gone.isdisjoint(board.entries)},
        "boards": [(board, [snapshot.names[entry] for entry in board.entries]) for board in snapshot.boards[number]],
        "byes": [
            (entry, snapshot.names[entry], chosen) for entry, why in snapshot.sitting_out(number).items() if why == BYE
        ][:1],
    }
    return render(request, "by_hand/pair_again.html", context)


@directs("GET", "POST")
def side_game(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    def act(form: PlayersForm) -> HttpResponse:
        return replies.done(
            request,
            side_games.add_side_game(section, author(request), number, form.values["first"], form.values["second"]),
        )

    snapshot = paired_round(section, number)
    idle: Choices = []
    busy: Choices = []
    for each in load_snapshots(section.event):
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
    form = _players_form(request, snapshot, _sides(snapshot), groups)
    if len(idle) == 2 and not form.initial.get("first"):
        form.initial = {"first": idle[0][0], "second": idle[1][0]}
    explanation = _("It is rated, and leaves the standings alone: both keep the points of their bye or forfeit.")
    return form_dialog(
        request, form, act, heading=_("Add a side game"), explanation=explanation, verb=_("Add the game")
    )

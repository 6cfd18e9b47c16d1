"""Pairing, publishing and unpairing."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import pairing
from crosstable import Refusal
from tournaments.actions import by_hand as hand
from tournaments.actions import rounds, settings
from tournaments.actions.players import attendance
from tournaments.actions.rounds import Unpairable
from tournaments.addresses import url_of
from tournaments.history.definition import shared_details
from tournaments.models import Section
from tournaments.snapshot import Snapshot, load_snapshot
from tournaments.text.numbers import whole_number
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.lookups import snapshot_with_round
from tournaments.views.common.rendering import section_page


def _posted_rounds(request: DirectorRequest, section: Section) -> list[tuple[Section, int]]:
    """Return the rounds that the form names as "section:number".

    The number keeps a second click from reaching the round after.
    """
    numbers = {}
    for item in request.POST.get("rounds", "").split():
        section_id, _colon, number = item.partition(":")
        numbers[section_id] = whole_number(number) or 0
    if list(numbers) == [section.id]:
        return [(section, numbers[section.id])]
    sections = section.event.sections.all()
    wanted = [(each, numbers[each.id]) for each in sections if each.id in numbers]
    if not wanted:
        raise Refusal(_("That section no longer exists."))
    return wanted


class UnconfirmedPlayer(NamedTuple):
    """A player who may not be here: a no-show in the last round, or one not checked in."""

    snapshot: Snapshot
    entry: str
    name: str
    no_show: bool


def _unconfirmed_players(wanted: list[tuple[Section, int]]) -> list[UnconfirmedPlayer]:
    players = []
    for section, number in wanted:
        snapshot = load_snapshot(section)
        if number in snapshot.rounds or not snapshot.structure.needs_check_in(snapshot.published):
            continue
        if rounds.obstacle(snapshot, number):
            continue
        no_shows = attendance.no_shows(snapshot)
        others = [entry for entry in attendance.not_checked_in(snapshot) if entry not in no_shows]
        for entry in (*no_shows, *others):
            name = snapshot.names[entry]
            players.append(UnconfirmedPlayer(snapshot, entry, name, entry in no_shows))
    return players


def _posted_attendance(
    request: DirectorRequest, players: list[UnconfirmedPlayer]
) -> dict[Section, dict[str, str]] | None:
    """Return the attendance codes by section and entry, or None unless every player has one."""
    codes: dict[Section, dict[str, str]] = {}
    for player in players:
        code = request.POST.get(player.entry)
        if not code:
            return None
        codes.setdefault(player.snapshot.section, {})[player.entry] = code
    return codes


@directs("POST")
def pair(request: DirectorRequest, section: Section) -> HttpResponse:
    """Pair the posted rounds as drafts, after asking about any player who may not be here."""
    wanted = _posted_rounds(request, section)
    by = author(request)
    if unconfirmed := _unconfirmed_players(wanted):
        codes = _posted_attendance(request, unconfirmed)
        if codes is None:
            snapshot = load_snapshot(section)
            context = {"doubts": unconfirmed, "rounds": request.POST["rounds"], "several": len(wanted) > 1}
            return section_page(request, snapshot, "desk", "rounds/before_pairing.html", context)
        replies.announce(request, attendance.settle(section.event, by, codes))
        section.event.refresh_from_db(fields=["revision"])
    try:
        rounds.pair_rounds(section.event, by, wanted)
    except Unpairable as failure:
        return redirect(url_of("unpairable", failure.section))
    except Refusal as refusal:
        return replies.refused(request, refusal, url_of("section", section))
    return redirect(url_of("desk", section))


@directs("POST")
def publish(request: DirectorRequest, section: Section) -> HttpResponse:
    wanted = _posted_rounds(request, section)
    change = rounds.publish_rounds(section.event, author(request), wanted)
    if change and shared_details(change).get("warnings"):
        replies.announce(request, change)
    return redirect(url_of("desk", section))


@directs("POST")
def by_hand(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    rounds.start_by_hand(section, author(request), number)
    return redirect(url_of("desk", section))


@directs("GET", "POST")
def unpair(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    if request.method == "POST":
        return replies.success(request, rounds.unpair_from(section, author(request), number), url_of("desk", section))
    snapshot = snapshot_with_round(section, number)
    lost = []
    for round_number, round_ in snapshot.rounds.items():
        if round_number >= number:
            boards = snapshot.boards[round_number]
            finished = [board for board in boards if board.result.final]
            lost.append((round_, len(boards), len(finished)))
    context = {"event": snapshot.event, "section": section, "number": number, "lost": lost}
    return render(request, "rounds/unpair.html", context)


def _remedy_label(snapshot: Snapshot, remedy: pairing.Remedy) -> str:
    """Return the label of a remedy's button, or "" if the desk cannot apply it."""
    if remedy.kind == "rematch":
        gap = remedy.value
        if not gap:
            return _("Allow rematches at any time")
        text = ngettext("Allow a rematch after %(count)s round", "Allow a rematch after %(count)s rounds", gap)
        return text % {"count": gap}
    if remedy.kind == "second_bye":
        entry = snapshot.entry(remedy.value or 0)
        return _("Give %(name)s another bye") % {"name": snapshot.names[entry.id]}
    if remedy.kind == "colours":
        return _("Lift the colour limits")
    if remedy.kind == "relax_all":
        if "colour_limits" in snapshot.system.settings:
            return _("Allow rematches, lift the colour limits and let anyone meet where they must")
        return _("Allow rematches and let anyone meet where they must")
    has_forbidden_pairs = any(rule.kind == rule.Kind.FORBIDDEN for rule in snapshot.rows.rules)
    if remedy.kind == "forbidden" and has_forbidden_pairs:
        return _("Let players who were never to meet do so where they must")
    return ""


def _pair_with_remedy(request: DirectorRequest, snapshot: Snapshot, number: int, remedy: pairing.Remedy) -> None:
    by = author(request)
    section = snapshot.section
    if remedy.kind == "second_bye":
        rounds.start_by_hand(section, by, number)
        hand.pair_the_rest(section, by, number, bye=snapshot.entry(remedy.value or 0).id)
        return

    values: dict[str, Any] = {}
    if remedy.kind in ("rematch", "relax_all"):
        values["rematch_after"] = remedy.value
    if remedy.kind in ("colours", "relax_all"):
        values["colour_limits"] = False
    relax_forbidden = remedy.kind in ("forbidden", "relax_all")
    replies.announce(request, settings.relax(section, by, values, forbidden=relax_forbidden))
    relaxed = Section.objects.select_related("event").get(pk=section.id)
    rounds.pair_rounds(relaxed.event, by, [(relaxed, number)])


def _pairing_failure(snapshot: Snapshot, number: int) -> pairing.NoLegalPairing | None:
    """Try to pair the round without saving it, and return why that fails."""
    table = snapshot.for_pairing(number, snapshot.not_playing(number))
    try:
        pairing.pair(table, snapshot.section.system, explain=False)
    except pairing.NoLegalPairing as failure:
        return failure
    return None


@directs("GET", "POST")
def unpairable(request: DirectorRequest, section: Section) -> HttpResponse:
    """Show why the next round cannot be paired, and apply the remedy that the director chooses."""
    snapshot = load_snapshot(section)
    number = snapshot.published + 1
    if snapshot.draft or rounds.obstacle(snapshot, number):
        return redirect(url_of("desk", section))
    failure = _pairing_failure(snapshot, number)
    if failure is None:
        return redirect(url_of("desk", section))

    labels = {}
    for remedy in failure.remedies:
        label = _remedy_label(snapshot, remedy)
        if not label:
            continue
        key = f"{remedy.kind}:{remedy.value}"
        if key == request.POST.get("remedy"):
            _pair_with_remedy(request, snapshot, number, remedy)
            return redirect(url_of("desk", section))
        labels[key] = label
    context = {"number": number, "failure": failure, "remedies": list(labels.items())}
    return section_page(request, snapshot, "desk", "rounds/unpairable.html", context)

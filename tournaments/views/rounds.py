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
from tournaments.models import Section
from tournaments.snapshot import Snapshot, load_snapshot
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs, whole_number
from tournaments.views.common.frames import section_page
from tournaments.views.desk.page import paired_round


def _wanted(request: DirectorRequest, section: Section) -> list[tuple[Section, int]]:
    """The form names each round as "section:number", so that a second click cannot reach the round after it."""
    named = dict(item.partition(":")[::2] for item in request.POST.get("rounds", "").split())
    wanted = [(each, whole_number(named[each.id]) or 0) for each in section.event.sections.all() if each.id in named]
    if not wanted:
        raise Refusal(_("That section no longer exists."))
    return wanted


class Doubt(NamedTuple):
    snapshot: Snapshot
    entry: str
    name: str
    no_show: bool


def _doubts(wanted: list[tuple[Section, int]]) -> list[Doubt]:
    doubts = []
    for snapshot, number in ((load_snapshot(section), number) for section, number in wanted):
        if (
            number not in snapshot.rounds
            and snapshot.structure.needs_check_in(snapshot.published)
            and not rounds.obstacle(snapshot, number)
        ):
            missing = attendance.no_shows(snapshot)
            unticked = [entry for entry in attendance.not_checked_in(snapshot) if entry not in missing]
            doubts += [
                Doubt(snapshot, entry, snapshot.names[entry], entry in missing) for entry in (*missing, *unticked)
            ]
    return doubts


@directs("POST")
def pair(request: DirectorRequest, section: Section) -> HttpResponse:
    wanted, by = _wanted(request, section), author(request)
    if doubts := _doubts(wanted):
        answers: dict[Section, dict[str, str]] = {}
        for doubt in doubts:
            if answer := request.POST.get(doubt.entry):
                answers.setdefault(doubt.snapshot.section, {})[doubt.entry] = answer
        if sum(map(len, answers.values())) < len(doubts):
            context = {"doubts": doubts, "rounds": request.POST["rounds"], "several": len(wanted) > 1}
            return section_page(request, load_snapshot(section), "desk", "rounds/before_pairing.html", context)
        replies.announce(request, attendance.settle(section.event, by, answers))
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
    change = rounds.publish_rounds(section.event, author(request), _wanted(request, section))
    if change and change.details.get("warnings"):
        replies.announce(request, change)
    return redirect(url_of("desk", section))


@directs("POST")
def by_hand(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    rounds.start_by_hand(section, author(request), number)
    return redirect(url_of("desk", section))


@directs("GET", "POST")
def unpair(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    if request.method == "POST":
        return replies.done(request, rounds.unpair_from(section, author(request), number), url_of("desk", section))
    snapshot = paired_round(section, number)
    lost = [
        (round_, len(snapshot.boards[n]), sum(board.result.final for board in snapshot.boards[n]))
        for n, round_ in snapshot.rounds.items()
        if n >= number
    ]
    return render(
        request, "rounds/unpair.html", {"event": snapshot.event, "section": section, "number": number, "lost": lost}
    )


def _remedy(snapshot: Snapshot, remedy: pairing.Remedy) -> str:
    """What its button says, or nothing if the desk has no way to apply it."""
    gap = remedy.value or 0
    if remedy.kind == "rematch":
        text = ngettext("Allow a rematch after %(count)s round", "Allow a rematch after %(count)s rounds", gap)
        return text % {"count": gap} if gap else _("Allow rematches at any time")
    if remedy.kind == "second_bye":
        return _("Give %(name)s another bye") % {"name": snapshot.names[snapshot.entry(gap).id]}
    if remedy.kind == "relax_all" and "colour_limits" not in snapshot.system.settings:
        return _("Allow rematches and let anyone meet where they must")
    own_bans = any(rule.kind == rule.Kind.FORBIDDEN for rule in snapshot.rows.rules)
    return {
        "colours": _("Lift the colour limits"),
        "forbidden": _("Let players who were never to meet do so where they must") if own_bans else "",
        "relax_all": _("Allow rematches, lift the colour limits and let anyone meet where they must"),
    }.get(remedy.kind, "")


def _apply(request: DirectorRequest, snapshot: Snapshot, number: int, remedy: pairing.Remedy) -> None:
    by, section = author(request), snapshot.section
    if remedy.kind == "second_bye":
        rounds.start_by_hand(section, by, number)
        hand.pair_the_rest(section, by, number, bye=snapshot.entry(remedy.value or 0).id)
        return
    values: dict[str, Any] = {"rematch_after": remedy.value} if remedy.kind in ("rematch", "relax_all") else {}
    values |= {"colour_limits": False} if remedy.kind in ("colours", "relax_all") else {}
    replies.announce(request, settings.relax(section, by, values, forbidden=remedy.kind in ("forbidden", "relax_all")))
    current = Section.objects.select_related("event").get(pk=section.id)
    rounds.pair_rounds(current.event, by, [(current, number)])


@directs("GET", "POST")
def unpairable(request: DirectorRequest, section: Section) -> HttpResponse:
    """What is in the way of the next round, and what would help."""
    snapshot = load_snapshot(section)
    number = snapshot.published + 1
    if snapshot.draft or rounds.obstacle(snapshot, number):
        return redirect(url_of("desk", section))
    try:
        pairing.pair(snapshot.for_pairing(number, snapshot.not_playing(number)), section.system, explain=False)
    except pairing.NoLegalPairing as failure:
        remedies = {f"{remedy.kind}:{remedy.value}": remedy for remedy in failure.remedies if _remedy(snapshot, remedy)}
        if chosen := remedies.get(request.POST.get("remedy", "")):
            _apply(request, snapshot, number, chosen)
            return redirect(url_of("desk", section))
        offered = [(key, _remedy(snapshot, remedy)) for key, remedy in remedies.items()]
        context = {"number": number, "failure": failure, "remedies": offered}
        return section_page(request, snapshot, "desk", "rounds/unpairable.html", context)
    return redirect(url_of("desk", section))

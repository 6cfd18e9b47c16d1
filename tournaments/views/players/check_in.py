"""Check-in for the whole event, from any number of desks."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.players import attendance
from tournaments.addresses import url_of
from tournaments.domain.attendance import AWAY_LABELS, PRESENT, attendance_code
from tournaments.domain.checks import check_entry
from tournaments.domain.progress import DeskProgress
from tournaments.forms.players import NewPlayerForm
from tournaments.models import Entry, Section
from tournaments.people.names import sort_key
from tournaments.snapshot import Snapshot, load_snapshot, load_snapshots
from tournaments.text.money import fee_of, owed_by
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, as_seen, author, directs, whole_number
from tournaments.views.common.frames import section_page
from tournaments.views.players.listing import enter_player, player_base


class Arrival(NamedTuple):
    entry: Entry
    name: str
    section: Section
    round_number: int
    here: bool
    away: str
    warnings: list[str]
    owed: int


def _arrivals(snapshot: Snapshot) -> list[Arrival]:
    coming = snapshot.published + 1
    words = {entry.id: attendance_code(snapshot, entry.id, coming) for entry in snapshot.entries}
    return [
        Arrival(
            entry,
            snapshot.names[entry.id],
            snapshot.section,
            coming,
            words[entry.id] == PRESENT and not entry.withdrawn,
            snapshot.words("withdrawn") if entry.withdrawn else str(AWAY_LABELS.get(words[entry.id], "")),
            [finding.text(snapshot.names) for finding in check_entry(snapshot, entry)],
            0 if entry.withdrawn else owed_by(snapshot.event, entry),
        )
        for entry in snapshot.entries
        if coming <= snapshot.planned_rounds
        and entry.id not in snapshot.rows.followed
        and snapshot.structure.needs_check_in(snapshot.published)
        and not entry.parent_id
    ]


def _context(request: DirectorRequest, section: Section) -> dict[str, Any]:
    section.event.refresh_from_db(fields=["revision"])
    everything = [as_seen(request, each) for each in load_snapshots(section.event)]
    snapshot = next(snapshot for snapshot in everything if snapshot.section.id == section.id)
    arrivals = [arrival for each in everything for arrival in each.remember("arrivals", lambda: _arrivals(each))]  # noqa: B023
    codes = ("excused", "duty", "unexcused") if snapshot.event.weekly else ("half", "zero")
    return {
        "snapshot": snapshot,
        "event": snapshot.event,
        "section": snapshot.section,
        "revision": section.event.revision,
        "arrivals": sorted(arrivals, key=lambda arrival: (sort_key(arrival.entry.name), arrival.entry.arrival)),
        "here": sum(arrival.here for arrival in arrivals),
        "owed": sum(arrival.owed for arrival in arrivals),
        "several": len(everything) > 1,
        "words": [(code, AWAY_LABELS[code]) for code in codes],
        "progress": DeskProgress(snapshot.event, section),
        "player_base": player_base(snapshot),
    }


@directs("GET", "POST")
def check_in(request: DirectorRequest, section: Section) -> HttpResponse:
    """A POST adds a newcomer by name and ticks them."""
    if request.method == "POST":
        form = NewPlayerForm(request.POST, snapshot=load_snapshot(section))
        if not form.is_valid():  # The full form can ask whether this is a namesake.
            return redirect(url_of("players", section), preserve_request=True)
        enter_player(request, section, form)
        return replies.go(request)
    if whole_number(request.GET.get("revision")) == section.event.revision:
        return HttpResponse(status=204)
    context = _context(request, section)
    if "revision" in request.GET:
        return render(request, "players/check_in.html#update", context)
    return section_page(request, context["snapshot"], "check_in", "players/check_in.html", context)


@directs("POST")
def tick(request: DirectorRequest, section: Section) -> HttpResponse:
    """Each button says what it wants, never "the opposite", so two desks ticking one player agree."""
    by, ids = author(request), request.POST.getlist("entry")
    found = list(
        Entry.objects.filter(section__event=section.event_id, pk__in=ids[:5000]).select_related("section__event")
    )
    word = request.POST.get("word", "")
    if not found:
        raise Refusal(_("Nobody is chosen."))
    if word == "paid":
        attendance.record_payment(found[0], by, fee_of(section.event, found[0]))
    elif "round" in request.POST:
        if request.helping and whole_number(request.POST["round"]) != load_snapshot(found[0].section).published + 1:
            raise Refusal(_("A helper checks players in for the coming round only."))
        change = attendance.say(found[0], by, whole_number(request.POST["round"]) or 0, word)
        if change and (change.details.get("warnings") or change.details["instead"]):
            return replies.done(request, change)
    else:
        away = {arrival.entry.id for arrival in _context(request, section)["arrivals"] if arrival.away}
        answers: dict[Section, dict[str, str]] = {}
        for entry in (
            entry for entry in found if entry.id not in away
        ):  # Their word stands until they are ticked alone.
            answers.setdefault(entry.section, {})[entry.id] = PRESENT
        attendance.settle(section.event, by, answers)
    context = _context(request, section)
    context["changed"] = [arrival for arrival in context["arrivals"] if arrival.entry.id in ids]
    return render(request, "players/check_in.html#ticked", context)

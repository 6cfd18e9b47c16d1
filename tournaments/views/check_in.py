"""Check-in for the whole event, from any number of desks."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments import snapshot
from tournaments.actions import attendance
from tournaments.actions.attendance import PRESENT, WORDS, word_of
from tournaments.addresses import url_of
from tournaments.checks import check_entry
from tournaments.forms.players import NewPlayerForm
from tournaments.models import Entry, Section
from tournaments.money import fee_of, owed_by
from tournaments.people.names import sort_key
from tournaments.progress import Progress
from tournaments.snapshot import Snapshot
from tournaments.views import replies
from tournaments.views.access import Request, as_seen, author, directs, whole_number
from tournaments.views.pages import section_page
from tournaments.views.players import enter_player, player_base


class Arrival(NamedTuple):
    entry: Entry
    name: str
    section: Section
    round_number: int
    here: bool
    away: str
    warnings: list[str]
    owed: int


def _arrivals(now: Snapshot) -> list[Arrival]:
    coming = now.published + 1
    words = {entry.id: word_of(now, entry.id, coming) for entry in now.entries}
    return [
        Arrival(
            entry,
            now.names[entry.id],
            now.section,
            coming,
            words[entry.id] == PRESENT and not entry.withdrawn,
            now.words("withdrawn") if entry.withdrawn else str(WORDS.get(words[entry.id], "")),
            [finding.text(now.names) for finding in check_entry(now, entry)],
            0 if entry.withdrawn else owed_by(now.event, entry),
        )
        for entry in now.entries
        if coming <= now.planned_rounds
        and entry.id not in now.rows.followed
        and not (now.knockout and (now.published or entry.parent_id))
    ]


def _context(request: Request, section: Section) -> dict[str, Any]:
    section.event.refresh_from_db(fields=["revision"])
    everything = [as_seen(request, each) for each in snapshot.load_all(section.event)]
    now = next(now for now in everything if now.section.id == section.id)
    arrivals = [arrival for each in everything for arrival in each.remember("arrivals", lambda: _arrivals(each))]  # noqa: B023
    codes = ("excused", "duty", "unexcused") if now.event.weekly else ("half", "zero")
    return {
        "now": now,
        "event": now.event,
        "section": now.section,
        "revision": section.event.revision,
        "arrivals": sorted(arrivals, key=lambda arrival: (sort_key(arrival.entry.name), arrival.entry.arrival)),
        "here": sum(arrival.here for arrival in arrivals),
        "owed": sum(arrival.owed for arrival in arrivals),
        "several": len(everything) > 1,
        "words": [(code, WORDS[code]) for code in codes],
        "progress": Progress(now.event, section),
        "player_base": player_base(now),
    }


@directs("GET", "POST")
def check_in(request: Request, section: Section) -> HttpResponse:
    """A POST adds a newcomer by name and ticks them."""
    if request.method == "POST":
        form = NewPlayerForm(request.POST, now=snapshot.load(section))
        if not form.is_valid():  # The full form can ask whether this is a namesake.
            return redirect(url_of("players", section), preserve_request=True)
        enter_player(request, section, form)
        return replies.go(request)
    if whole_number(request.GET.get("revision")) == section.event.revision:
        return HttpResponse(status=204)
    context = _context(request, section)
    if "revision" in request.GET:
        return render(request, "players/check_in.html#update", context)
    return section_page(request, context["now"], "check_in", "players/check_in.html", context)


@directs("POST")
def tick(request: Request, section: Section) -> HttpResponse:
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
        if request.helping and whole_number(request.POST["round"]) != snapshot.load(found[0].section).published + 1:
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

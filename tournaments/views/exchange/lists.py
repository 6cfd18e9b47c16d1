"""A player list: paste or upload it, look at how it was read, accept it."""

from typing import Any

from django.http import HttpResponse

from crosstable import Refusal
from crosstable.trf.files import MAX_BYTES
from tournaments.actions.exchange import players
from tournaments.addresses import url_of
from tournaments.exchange.list_plan import plan_list
from tournaments.exchange.lists import FIELDS, Reading
from tournaments.forms.exchange.list_preview import chosen_columns, chosen_mends
from tournaments.models import Section
from tournaments.models.base import new_id
from tournaments.snapshot import load_snapshot, load_snapshots
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import section_page
from tournaments.views.common.held_files import Held, held_file, list_in
from tournaments.views.exchange.list_preview import preview_of
from tournaments.views.teams import import_teams


@directs("GET", "POST")
def import_list(request: DirectorRequest, section: Section) -> HttpResponse:
    """Takes a `file` or a paste in `text`. Nothing is stored until the preview's form comes back with `accept`."""
    if section.team_boards:
        return import_teams(request, section)
    if request.method != "POST":
        return _page(request, section, "choose_list", {})
    text = request.POST.get("text", "")
    held = held_file(request, MAX_BYTES) or Held(text.encode())
    try:
        reading = list_in(held, chosen_columns(request.POST))
    except Refusal as refusal:
        return _page(request, section, "choose_list", {"refusal": refusal, "text": text}, 422)
    if "accept" not in request.POST:
        return _preview(request, section, held, reading)
    try:
        change = players.import_list(section, author(request), reading, chosen_mends(request.POST))
    except Refusal as refusal:
        return _preview(request, section, held, reading, refusal)
    section.refresh_from_db(fields=["slug"])
    return replies.done(request, change, url_of("players", section))


def _page(
    request: DirectorRequest, section: Section, name: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    return section_page(request, load_snapshot(section), "players", f"exchange/{name}.html", context, status)


def _preview(
    request: DirectorRequest, section: Section, held: Held, reading: Reading, refusal: Refusal | None = None
) -> HttpResponse:
    plan = plan_list(reading, load_snapshot(section), load_snapshots(section.event), chosen_mends(request.POST))
    context = {
        "held": held,
        "once": new_id(),
        "reading": reading,
        "plan": plan,
        "preview": preview_of(reading, plan),
        "fields": list(FIELDS.items()),
        "reassigned": bool(chosen_columns(request.POST)),
        "refusal": refusal,
    }
    return _page(request, section, "preview_list", context, 422 if refusal else 200)

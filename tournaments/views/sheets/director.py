"""The director's sheets."""

from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from tournaments.exchange.exports import XLSX
from tournaments.models import Event, Member, Section
from tournaments.sheets.orders import Item, no_code_reason, pack_order, sheet_order
from tournaments.sheets.registry import GROUPS, SHEETS, Rounds, Sheet
from tournaments.snapshot import Snapshot, load_snapshot
from tournaments.tables.workbook import event_workbook
from tournaments.views.common.directs import DirectorRequest, directs
from tournaments.views.common.frames import section_page
from tournaments.views.sheets.delivery import FORMATS, as_file, asked_round, deliver


class Offer(NamedTuple):
    """A line of the page of all sheets."""

    sheet: Sheet
    round_number: int | None
    ready: bool
    shareable: bool  # Its other forms come from the public address, so they can be passed on with names masked.


@directs("GET")
def sheet(request: DirectorRequest, section: Section, key: str, format_: str) -> HttpResponse:
    if key not in SHEETS or format_ not in FORMATS or (format_ != "pdf" and not SHEETS[key].is_table):
        raise Http404
    snapshot = load_snapshot(section)
    if not SHEETS[key].suits(snapshot):
        raise Http404
    item = Item.of(snapshot, SHEETS[key], asked_round(request))
    return deliver(request, sheet_order(section.event, item, format_))


@directs("GET")
def pack(request: DirectorRequest, event: Event) -> HttpResponse:
    return deliver(request, pack_order(event, asked_round(request), "pdf"))


@directs("GET")
def workbook(request: DirectorRequest, event: Event) -> HttpResponse:
    return as_file(event_workbook(event), XLSX, f"{event.slug}.xlsx", save=True)


def _offer(snapshot: Snapshot, each: Sheet, shown: int) -> Offer:
    number = {Rounds.NONE: None, Rounds.PAIRED: shown, Rounds.AFTER: min(shown, snapshot.published)}[each.rounds]
    ready = each.rounds is not Rounds.PAIRED or shown > 0
    shared = bool(each.for_public) and each.is_out(snapshot)
    return Offer(each, number, ready, shared and (1 if number is None else number) <= snapshot.published)


@directs("GET")
def all_sheets(request: DirectorRequest, section: Section) -> HttpResponse:
    snapshot, asked = load_snapshot(section), asked_round(request)
    shown = asked if asked is not None and asked in snapshot.rounds else snapshot.shown
    context = {
        "shown": shown,
        "groups": [
            (_(heading), [_offer(snapshot, each, shown) for each in group if each.suits(snapshot)])
            for heading, group in GROUPS.items()
        ],
        "no_code": no_code_reason(section.event),
        "masks": any(
            Member.objects.filter(masked=True, **{path: section.event_id}).exists()
            for path in ("entries__section__event", "team_places__entry__section__event")
        ),
        "club": section.event.club,
        "switch_to": "sheets",
    }
    return section_page(request, snapshot, "", "sheets/sheets.html", context)

"""Pairings, standings and crosstable as files that anyone can fetch."""

import hashlib
import secrets

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.sheets.orders import Item, sheet_order
from tournaments.sheets.registry import SHEETS
from tournaments.snapshot.public import load_public
from tournaments.tables.rounds import NoSuchRound
from tournaments.views.public.access import public_section, restrict
from tournaments.views.sheets.delivery import asked_round, deliver

_THIS_RUN = secrets.token_hex(8)  # A new start can bring a new version, address or font.


@require_safe
def file(request: HttpRequest, club: str, event: str, section: str, key: str, format_: str) -> HttpResponseBase:
    found = public_section(request, club, event, section)
    facts = (_THIS_RUN, found.id, found.event.revision, found.event.club.paper, get_language(), request.get_full_path())
    tag = f'W/"{hashlib.sha256(repr(facts).encode()).hexdigest()[:20]}"'
    response = get_conditional_response(request, etag=tag)
    if response is None:
        try:
            item = Item.of(load_public(found), SHEETS[key], asked_round(request))
        except NoSuchRound:
            raise Http404 from None
        response = deliver(request, sheet_order(found.event, item, format_))
    restrict(response, found.event)
    if response.status_code in (200, 304):
        response["ETag"] = tag
    else:
        response["Cache-Control"] = "no-store"
    return response

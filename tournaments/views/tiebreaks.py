"""Choosing the tie-breaks, with the standings that they would give."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

import tiebreaks as engine
from crosstable import Refusal
from tournaments import snapshot
from tournaments.actions.journal import Stale
from tournaments.addresses import url_of
from tournaments.kinds import KINDS
from tournaments.models import Section
from tournaments.snapshot import Snapshot
from tournaments.views import replies
from tournaments.views.access import Request, author, directs, whole_number
from tournaments.views.scope import Scope
from tournaments.views.settings import settings_page

PREVIEW_ROWS = 30
MOST = 16
FOR_CHESS = ("fide_swiss", "fide_round_robin", "unrated_club", "us_chess")  # Presets that are not folded away.


def _rearranged(codes: list[str], data: QueryDict, teams: bool) -> list[str]:
    """The list after the button that was pressed, which says "up:2", "remove:3" or "preset:go"."""
    verb, _colon, what = data.get("do", "").partition(":")
    index = whole_number(what) or 0
    if verb == "preset" and what in engine.PRESETS:
        return list(engine.PRESETS[what].order)
    if verb == "remove" and 0 < index < len(codes):
        return codes[:index] + codes[index + 1 :]
    if verb in ("up", "down") and 0 < (upper := index - (verb == "up")) < len(codes) - 1:
        return [*codes[:upper], codes[upper + 1], codes[upper], *codes[upper + 2 :]]
    typed = data.get("add") or data.get("typed", "").strip()
    return [*codes, engine.parse(typed, teams=teams).code][:MOST] if typed else codes


def _preview(now: Snapshot, codes: list[str], edition: int) -> dict[str, Any]:
    standings = now.rank(now.published, codes, edition)
    present = {row.number: row.rank for row in now.standings().rows}
    rows = [
        (
            row,
            now.names[now.entry(row.number).id],
            present[row.number] - row.rank,
            map(engine.TieBreak.format, standings.columns, row.values),
        )
        for row in standings.rows[:PREVIEW_ROWS]
    ]
    return {
        "columns": standings.columns,
        "rows": rows,
        "warnings": engine.check_order(now.table, codes, edition=edition),
    }


@directs("GET", "POST")
def tiebreaks(request: Request, section: Section) -> HttpResponse:
    """The list travels in the form until it is saved."""
    now, data = snapshot.load(section), request.POST
    stored = {name: getattr(now.section, name) for name in ("tiebreaks", "edition", "hide_withdrawn")}
    chosen, context, teams = dict(stored), {}, now.teams is not None
    scope = Scope(request, now.section, stored)
    if request.method == "POST":
        chosen["tiebreaks"] = [engine.parse(code, teams=teams).code for code in data.getlist("code")] or ["PTS"]
        chosen["edition"] = next(
            (year for year in engine.EDITIONS if str(year) == data.get("edition")), stored["edition"]
        )
        chosen["hide_withdrawn"] = "hide_withdrawn" in data
        try:
            chosen["tiebreaks"] = _rearranged(chosen["tiebreaks"], data, teams)
            if data.get("do") == "save":
                return replies.done(request, scope.save(author(request), chosen), url_of("tiebreaks", section))
        except Refusal as refusal:
            context = {"refusal": str(refusal), "typed": data.get("typed", "")}
            if isinstance(refusal, Stale):
                context["refusal"] += " " + _("The saved list is now %(codes)s.") % {
                    "codes": ", ".join(stored["tiebreaks"])
                }
    kind = KINDS[now.event.kind]
    usual = {kind.tiebreaks, now.system.tiebreaks, *(FOR_CHESS if kind.chess else ())}
    page = {
        **chosen,
        **_preview(now, chosen["tiebreaks"], chosen["edition"]),
        **context,
        "now": now,
        "scope": scope,
        "section": now.section,
        "since": now.event.revision if context else whole_number(data.get("since")) or now.event.revision,
        "unsaved": chosen != stored,
        "presets": [
            (key, preset.name, current := list(preset.order) == chosen["tiebreaks"], current or teams or key in usual)
            for key, preset in engine.PRESETS.items()
            if preset.teams == teams or (now.knockout and key == now.system.tiebreaks)
        ],
        "catalogue": engine.catalogue(teams=teams)[1:],
    }
    if request.htmx:
        return render(request, "settings/tiebreaks.html#editor", page)
    return settings_page(request, now, "tiebreaks", "settings/tiebreaks.html", page)

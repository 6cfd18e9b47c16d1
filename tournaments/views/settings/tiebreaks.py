"""Choosing the tie-breaks, with the standings that they would give."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

import tiebreaks as engine
from crosstable import Refusal
from tournaments.actions.journal import Stale
from tournaments.addresses import url_of
from tournaments.models import Section
from tournaments.rules.event_kinds import KINDS
from tournaments.snapshot import Snapshot, load_snapshot
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs, whole_number
from tournaments.views.common.scope import SettingsScope
from tournaments.views.settings.groups import settings_page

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


def _preview(snapshot: Snapshot, codes: list[str], edition: int) -> dict[str, Any]:
    standings = snapshot.rank(snapshot.published, codes, edition)
    present = {row.number: row.rank for row in snapshot.standings().rows}
    rows = [
        (
            row,
            snapshot.names[snapshot.entry(row.number).id],
            present[row.number] - row.rank,
            map(engine.TieBreak.format, standings.columns, row.values),
        )
        for row in standings.rows[:PREVIEW_ROWS]
    ]
    return {
        "columns": standings.columns,
        "rows": rows,
        "warnings": engine.check_order(snapshot.table, codes, edition=edition),
    }


@directs("GET", "POST")
def tiebreaks(request: DirectorRequest, section: Section) -> HttpResponse:
    """The list travels in the form until it is saved."""
    snapshot, data = load_snapshot(section), request.POST
    stored = {name: getattr(snapshot.section, name) for name in ("tiebreaks", "edition", "hide_withdrawn")}
    chosen, context, teams = dict(stored), {}, snapshot.competitors.are_teams
    scope = SettingsScope(request, snapshot.section, stored)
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
    kind = KINDS[snapshot.event.kind]
    usual = {kind.tiebreaks, snapshot.system.tiebreaks, *(FOR_CHESS if kind.chess else ())}
    page = {
        **chosen,
        **_preview(snapshot, chosen["tiebreaks"], chosen["edition"]),
        **context,
        "snapshot": snapshot,
        "scope": scope,
        "section": snapshot.section,
        "since": snapshot.event.revision if context else whole_number(data.get("since")) or snapshot.event.revision,
        "unsaved": chosen != stored,
        "presets": [
            (key, preset.name, current := list(preset.order) == chosen["tiebreaks"], current or teams or key in usual)
            for key, preset in engine.PRESETS.items()
            if preset.teams == teams or (snapshot.structure.has_bracket and key == snapshot.system.tiebreaks)
        ],
        "catalogue": engine.catalogue(teams=teams)[1:],
    }
    if request.htmx:
        return render(request, "settings/tiebreaks.html#editor", page)
    return settings_page(request, snapshot, "tiebreaks", "settings/tiebreaks.html", page)

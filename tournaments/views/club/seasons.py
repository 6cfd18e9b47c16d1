"""The club's seasons: the list of them, a table, one member's working, and the settings."""

from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from tournaments.actions.club import seasons as actions
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.domain.club.copies import counted_weights
from tournaments.domain.club.season import countable_sections, newest_first, reckon
from tournaments.forms.club.seasons import SeasonForm
from tournaments.models import Club, Season
from tournaments.tables.club.seasons import season_table, sections_table
from tournaments.views.club.careers import source_link
from tournaments.views.club.visits import Visit
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import posted, submitted
from tournaments.views.public.live import BuiltPage
from tournaments.views.public.markup import ENTRY

_USUAL_SCALE = ["10", "8", "6", "5", "4", "3", "2", "1"]


@directs("GET")
def seasons(request: DirectorRequest, club: Club) -> HttpResponse:
    context = {"seasons": newest_first(club), "ladders": club.ladders.order_by("name", "slug")}
    return render(request, "club/seasons.html", context | {"club": club, "nav": "seasons", "title": _("Seasons")})


def season(visit: Visit, season: str) -> BuiltPage:
    found = visit.series(Season, season)
    reckoning = reckon(visit.ledger, found)
    categories = reckoning.categories()
    category = next((each for each in categories if each.key == visit.query.get("category")), None)
    chosen = {
        "category": category and category.key,
        "show": "sections" if visit.query.get("show") == "sections" else None,
    }

    build = partial(sections_table if chosen["show"] else season_table, reckoning, category)
    table = visit.ledger.remember(("season table", found.id, *chosen.values()), build)

    def choices(name: str, labels: dict[str | None, str]) -> list[tuple[str, str, bool]]:
        return [
            (label, visit.url("season", found.slug, **chosen | {name: key}), key == chosen[name])
            for key, label in labels.items()
        ]

    context = {
        "title": found.name,
        "nav": "seasons",
        "season": found,
        "views": choices("show", {None: _("Totals"), "sections": _("By event")}),
        "categories": choices("category", {None: _("All"), **{each.key: each.name for each in categories}}),
        "unlisted": [source.title for source in reckoning.sittings if found.public and not source.listed],
    }
    working = visit.url("season_working", found.slug, ENTRY) + "?of="
    shown = visit.showing(table, "season", found.slug, listed=found.public, working=working, **chosen)
    return BuiltPage("club/season.html", context | shown)


def working(visit: Visit, season: str, member: str) -> BuiltPage:
    found = visit.series(Season, season)
    reckoning = reckon(visit.ledger, found)
    tally = next((tally for tally in reckoning.tallies if tally.member == member), None)
    if tally is None or visit.ledger.hides(member):
        raise Http404
    context = {
        "title": found.name,
        "nav": "seasons",
        "season": found,
        "back": visit.url("season", found.slug),
        "name": visit.ledger.name(member),
        "tally": tally,
        "lines": [
            (line, reckoning.sittings[line.source][0].day, source_link(visit, line.source)) for line in tally.lines
        ],
        "each_visit": reckoning.each_visit,
        "for_attending": reckoning.for_attending(tally),
    }
    return BuiltPage("club/working.html", context)


@directs("GET", "POST")
def settings(request: DirectorRequest, club: Club, season: str = "") -> HttpResponse:
    """Of a new season, unless the address names one."""
    found = get_object_or_404(club.seasons, slug=season) if season else Season(club=club, place_points=_USUAL_SCALE)
    found.weights = counted_weights(club.id, found.weights)

    def act(form: SeasonForm) -> HttpResponse:
        if season:
            return replies.done(request, actions.edit(found, author(request), form.values), url_of("season", found))
        return replies.go(request, url_of("season", actions.create(Season, club, author(request), form.values)))

    form = SeasonForm(
        posted(request), season=found, sections=countable_sections(club), since=ledger.revision_of(club).own
    )
    context = {"club": club, "nav": "seasons", "title": found.name or _("New season"), "season": found, "form": form}
    return submitted(request, form, act) or render(
        request, "club/season_settings.html", context, status=422 if form.errors else 200
    )


@directs("POST")
def remove(request: DirectorRequest, club: Club, season: str) -> HttpResponse:
    change = actions.remove(get_object_or_404(club.seasons, slug=season), author(request))
    return replies.done(request, change, url_of("seasons", club))

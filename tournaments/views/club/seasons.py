"""The club's seasons: the list of them, a table, one member's working, and the settings."""

from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from tournaments.actions.club import seasons as actions
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.domain.club.copies import counted_weights
from tournaments.domain.club.season import countable_sections, newest_first, season_standings
from tournaments.forms.club.seasons import SeasonForm
from tournaments.models import Club, Season
from tournaments.site.markup import ENTRY
from tournaments.site.page import PageContent
from tournaments.tables.club.seasons import season_table, sections_table
from tournaments.views.club.careers import source_link
from tournaments.views.club.pages import Viewer
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.rendering import handle_form, post_data

_USUAL_SCALE = ["10", "8", "6", "5", "4", "3", "2", "1"]


@directs("GET")
def seasons(request: DirectorRequest, club: Club) -> HttpResponse:
    context = {
        "seasons": newest_first(club),
        "ladders": club.ladders.order_by("name", "slug"),
        "club": club,
        "nav": "seasons",
        "title": _("Seasons"),
    }
    return render(request, "club/seasons.html", context)


def season(viewer: Viewer, season: str) -> PageContent:
    found = viewer.get_or_404(Season, season)
    standings = season_standings(viewer.ledger, found)
    categories = {category.key: category for category in standings.categories()}
    category = categories.get(viewer.query.get("category", ""))
    chosen: dict[str, str | None] = {"category": None, "show": None}
    if category:
        chosen["category"] = category.key
    build = partial(season_table, standings, category)
    if viewer.query.get("show") == "sections":
        chosen["show"] = "sections"
        build = partial(sections_table, standings, category)
    table = viewer.ledger.get_or_build(("season table", found.id, *chosen.values()), build)

    def tabs(parameter: str, labels: dict[str | None, str]) -> list[tuple[str, str, bool]]:
        """Return the label and URL of each value of the parameter, and whether it is chosen."""
        links = []
        for value, label in labels.items():
            url = viewer.url("season", found.slug, **chosen | {parameter: value})
            links.append((label, url, value == chosen[parameter]))
        return links

    category_names: dict[str | None, str] = {None: _("All")}
    for key, each in categories.items():
        category_names[key] = each.name
    unlisted = []
    if found.public:
        unlisted = [source.title for source in standings.periods if not source.listed]
    working = viewer.url("season_working", found.slug, ENTRY) + "?of="
    context = {
        "title": found.name,
        "nav": "seasons",
        "season": found,
        "views": tabs("show", {None: _("Totals"), "sections": _("By event")}),
        "categories": tabs("category", category_names),
        "unlisted": unlisted,
        **viewer.table_context(table, "season", found.slug, listed=found.public, working=working, **chosen),
    }
    return PageContent("club/season.html", context)


def working(viewer: Viewer, season: str, member: str) -> PageContent:
    """Build the page that shows how one member's season points add up."""
    found = viewer.get_or_404(Season, season)
    standings = season_standings(viewer.ledger, found)
    tally = next((tally for tally in standings.totals if tally.member == member), None)
    if tally is None or viewer.ledger.hides(member):
        raise Http404
    lines = []
    for line in tally.lines:
        first_day = standings.periods[line.source][0].day
        lines.append((line, first_day, source_link(viewer, line.source)))
    context = {
        "title": found.name,
        "nav": "seasons",
        "season": found,
        "back": viewer.url("season", found.slug),
        "name": viewer.ledger.name(member),
        "tally": tally,
        "lines": lines,
        "each_visit": standings.each_visit,
        "for_attending": standings.for_attending(tally),
    }
    return PageContent("club/working.html", context)


@directs("GET", "POST")
def settings(request: DirectorRequest, club: Club, season: str = "") -> HttpResponse:
    """Edit the season that the URL names, or else create one."""
    found = Season(club=club, place_points=_USUAL_SCALE)
    if season:
        found = get_object_or_404(club.seasons, slug=season)
    found.weights = counted_weights(club.id, found.weights)

    def act(form: SeasonForm) -> HttpResponse:
        if season:
            change = actions.edit(found, author(request), form.values)
            return replies.success(request, change, url_of("season", found))
        created = actions.create(Season, club, author(request), form.values)
        return replies.redirect_or_back(request, url_of("season", created))

    sections = countable_sections(club)
    revision = ledger.revision_of(club).own
    form = SeasonForm(post_data(request), season=found, sections=sections, since=revision)
    context = {
        "club": club,
        "nav": "seasons",
        "title": found.name or _("New season"),
        "season": found,
        "form": form,
    }
    if response := handle_form(request, form, act):
        return response
    status = 422 if form.errors else 200
    return render(request, "club/season_settings.html", context, status=status)


@directs("POST")
def remove(request: DirectorRequest, club: Club, season: str) -> HttpResponse:
    change = actions.remove(get_object_or_404(club.seasons, slug=season), author(request))
    return replies.success(request, change, url_of("seasons", club))

from django.urls import path

from tournaments.addresses import CLUB, EVENT, OF_CLUB, SECTION
from tournaments.views import knockout, prizes, secret_addresses, sharing, standings
from tournaments.views.public import (
    calculator,
    calendar,
    clubs,
    finding,
    hall,
    players,
    private_links,
    reports,
    sections,
    sign_ups,
)

_PLAYER = SECTION + "players/<slug:entry>"
_TABLES = {"pairings": sections.pairings, "standings": sections.standings, "crosstable": sections.crosstable}

urlpatterns = [
    path("", clubs.home, name="home"),
    path("calculator", calculator.calculator, name="calculator"),
    path("report/<str:token>", reports.report, name="report"),
    path("entry/<slug:token>", private_links.private_link, name="private_link"),
    path("manage/" + SECTION + "standings", standings.standings, name="standings"),
    path("manage/" + SECTION + "standings/<slug:player>", standings.working, name="working"),
    path("manage/" + SECTION + "share", sharing.share, name="share"),
    path("manage/" + EVENT + "renew-address", secret_addresses.renew, name="renew_address"),
    path(CLUB, clubs.club_page, name="public_club"),
    path(EVENT, sections.event_page, name="public_event"),
    path(OF_CLUB + "calendar.ics", calendar.feed, name="calendar"),
    path(EVENT + "sign-up", sign_ups.sign_up, name="sign_up"),
    path(EVENT + "find", finding.find, name="public_find"),
    path(EVENT + "hall", hall.hall, name="hall"),
    path(SECTION, sections.section_page, name="public_section"),
    *(path(SECTION + page, view, name=f"public_{page}") for page, view in _TABLES.items()),
    *(path(f"{SECTION}{page}/", sections.without_slash, {"route": f"public_{page}"}) for page in _TABLES),
    path(SECTION + "prizes", prizes.public, name="public_prizes"),
    path(SECTION + "bracket", knockout.public_bracket, name="public_bracket"),
    path(SECTION + "embed", sections.embed, name="public_embed"),
    path(_PLAYER, players.player, name="public_player"),
    path(_PLAYER + "/working", players.working, name="public_working"),
    path(_PLAYER + "/why", players.why, name="public_why"),
]

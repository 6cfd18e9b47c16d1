"""Changes to rosters and line-ups. They name the team: its players' names are their members'."""

from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.definition import NamedChange, NoDetails, kind


class TeamsEntered(TypedDict):
    teams: int
    players: int


@kind("teams entered")
def teams_entered(change: NamedChange[TeamsEntered]) -> str:
    team_count, player_count = change.details["teams"], change.details["players"]
    teams = ngettext("%(teams)s team", "%(teams)s teams", team_count) % {"teams": team_count}
    players = ngettext("%(players)s player", "%(players)s players", player_count) % {"players": player_count}
    if not team_count:
        return change.fill(_("Added %(players)s to %(who)s."), players=players)
    if not player_count:
        return change.fill(_("Entered %(teams)s."), teams=teams)
    return change.fill(_("Entered %(teams)s and %(players)s."), teams=teams, players=players)


class RosterExtended(TypedDict):
    players: int


@kind("roster extended")
def roster_extended(change: NamedChange[RosterExtended]) -> str:
    count = change.details["players"]
    sentence = ngettext("Added %(players)s player to %(who)s.", "Added %(players)s players to %(who)s.", count)
    return change.fill(sentence, players=count)


@kind("roster reordered")
def roster_reordered(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Changed the board order of %(who)s."))


@kind("roster edited")
def roster_edited(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Changed the details of a player of %(who)s."))


@kind("roster shortened")
def roster_shortened(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Took a player off the roster of %(who)s."))


@kind("line-up set", keeps_results=True, helper_may_undo=True, may_show_late=True)
def line_up_set(change: NamedChange[NoDetails]) -> str:
    return change.fill(_("Set the line-up of %(who)s for round %(round)s."))


class BoardMarked(TypedDict):
    board: int
    mark: str  # The column that was toggled.


@kind("board marked")
def board_marked(change: NamedChange[BoardMarked]) -> str:
    sentences = {
        "colours_swapped": _("Swapped the colours on board %(board)s of %(first)s – %(second)s in round %(round)s."),
        "rated": _("Changed whether board %(board)s of %(first)s – %(second)s in round %(round)s is rated."),
    }
    return change.fill(sentences[change.details["mark"]], board=change.details["board"])

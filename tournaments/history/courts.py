"""Calling a match to a court."""

from django.utils.translation import gettext as _

from tournaments.history.definition import NamedChange, kind
from tournaments.history.results import GameDetails, fill_with_game


class MatchCalled(GameDetails):
    court: int


@kind("match called", keeps_results=True, helper_may_undo=True, may_show_late=True)
def match_called(change: NamedChange[MatchCalled]) -> str:
    sentence = _("%(where)s: called %(first)s – %(second)s to number %(court)s.")
    return fill_with_game(change, sentence, court=change.details["court"])

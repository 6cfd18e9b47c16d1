"""Adding a side game: one that is rated, but does not count in the standings."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from crosstable import Outcome
from tournaments.actions import side_games
from tournaments.forms.by_hand import Choices, PlayersForm
from tournaments.models import Section
from tournaments.snapshot import BYE, load_snapshots
from tournaments.views.by_hand import players_form, side_labels
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.lookups import snapshot_with_round
from tournaments.views.common.rendering import form_dialog


def _idle_and_busy(section: Section, number: int) -> tuple[Choices, Choices]:
    """Return the whole event's players as choices: those without a game, and the rest."""
    idle: Choices = []
    busy: Choices = []
    for snapshot in load_snapshots(section.event):
        is_this_section = snapshot.section.id == section.id
        current_round = number if is_this_section else snapshot.published
        seats = snapshot.seats.get(current_round, {})
        for entry in snapshot.alphabetical:
            label = snapshot.names[entry.id]
            if not is_this_section:
                label += f" · {snapshot.section.name}"
            seat = seats.get(entry.id)
            has_free_point = seat is not None and seat.outcome in (BYE.outcome, Outcome.FORFEIT_WIN)
            if has_free_point or entry.house:
                idle.append((entry.id, label))
            else:
                busy.append((entry.id, label))
    return idle, busy


@directs("GET", "POST")
def side_game(request: DirectorRequest, section: Section, number: int) -> HttpResponse:
    def act(form: PlayersForm) -> HttpResponse:
        first, second = form.values["first"], form.values["second"]
        change = side_games.add_side_game(section, author(request), number, first, second)
        return replies.success(request, change)

    snapshot = snapshot_with_round(section, number)
    idle, busy = _idle_and_busy(section, number)
    groups = []
    if idle:
        groups.append((_("Without a game"), idle))
    if busy:
        groups.append((_("Everyone else"), busy))
    form = players_form(request, snapshot, side_labels(snapshot), groups)
    if len(idle) == 2 and not form.initial.get("first"):
        form.initial = {"first": idle[0][0], "second": idle[1][0]}
    explanation = _("It is rated, and leaves the standings alone: both keep the points of their bye or forfeit.")
    return form_dialog(
        request, form, act, heading=_("Add a side game"), explanation=explanation, verb=_("Add the game")
    )

"""Making, changing and removing seasons and ladders, and what is recorded on a ladder."""

from collections.abc import Sequence
from datetime import date
from typing import Any, TypeVar

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.changing import change_club
from tournaments.actions.journal import Author, Journal, Values
from tournaments.domain.club.copies import counted_weights
from tournaments.domain.club.ladder import LadderStanding, standing_of
from tournaments.history.kinds import ChangeKind
from tournaments.history.seasons import LadderSteps
from tournaments.models import Change, Club, Ladder, LadderStep, Member, Season
from tournaments.people.known import people
from tournaments.text.names import free_slug

Series = TypeVar("Series", Season, Ladder)

LADDER_RESULTS = ("1-0", "h-h", "0-1", "1f-0f", "0f-1f")
MOST_ON_A_LADDER = 1000
_FIRST_DAY = date(2000, 1, 1)


def _current(series: Series) -> Series:
    found = type(series).objects.filter(pk=series.id).first()
    if found is None:
        raise Refusal(_("%(name)s has been deleted meanwhile.") % {"name": series.name})
    return found


def create(model: type[Series], club: Club, by: Author, values: Values) -> Series:
    series = model(club=club, **values)
    if model is Season:
        kind, default_slug = ChangeKind.SEASON_CREATED, "season"
    else:
        kind, default_slug = ChangeKind.LADDER_CREATED, "ladder"
    with change_club(club, by, kind) as journal:
        taken = set(model.ever.filter(club=club).values_list("slug", flat=True))
        series.slug = free_slug(series.name, taken, default_slug)
        journal.create(series)
        journal.set_details({"series": series.id})
    return series


def edit(series: Series, by: Author, values: Values) -> Change | None:
    with change_club(series.club, by, ChangeKind.SERIES_EDITED) as journal:
        series = _current(series)
        values = {name: value for name, value in values.items() if value != getattr(series, name)}
        journal.update(series, **values)
        journal.set_details({"series": series.id, "fields": list(values)})
    return journal.recorded


def remove(series: Series, by: Author) -> Change | None:
    """Hides it with all that it holds, so that this too can be undone."""
    with change_club(series.club, by, ChangeKind.SERIES_REMOVED) as journal:
        journal.update(_current(series), removed=True)
        journal.set_details({"series": series.id})
    return journal.recorded


def count_like(club: Club, by: Author, models: dict[str, str]) -> Change | None:
    """Let new sections count wherever those that they were modelled on do. `models` has the old id by the new."""
    with change_club(club, by, ChangeKind.SECTIONS_COUNTED) as journal:
        for season in club.seasons.all():
            weights = season.weights | counted_weights(club.id, season.weights)
            more = {new: weights[old] for new, old in models.items() if old in weights}
            journal.update(season, weights=season.weights | more)
    return journal.recorded


def _standing(ladder: Ladder, day: date) -> LadderStanding:
    if not _FIRST_DAY <= day <= timezone.localdate():
        raise Refusal(_("Choose a day from the year 2000 up to today."))
    return standing_of(_current(ladder), day)


def _people(ladder: Ladder, ids: Sequence[str]) -> list[Member]:
    found = people(ladder.club_id).in_bulk(ids)
    if not ids or found.keys() != set(ids):
        raise Refusal(_("Choose from the club's members."))
    return [found[id_] for id_ in dict.fromkeys(ids)]


def _require_on(standing: LadderStanding, member: Member) -> None:
    if member.id not in standing.order:
        raise Refusal(_("%(name)s is not on the ladder on that day.") % {"name": member.name})


def _add_steps(
    journal: Journal, ladder: Ladder, day: date, kind: str, members: Sequence[Member], **columns: Any
) -> LadderSteps:
    """Add a step to the ladder for each member, and return the details for the change."""
    last = ladder.steps.aggregate(last=Max("number", default=0))["last"]
    steps = [
        LadderStep(ladder=ladder, day=day, number=number, kind=kind, member=member, **columns)
        for number, member in enumerate(members, last + 1)
    ]
    journal.create(*steps)
    return {"series": ladder.id, "members": [member.id for member in members[:10]], "count": len(members)}


def join(ladder: Ladder, by: Author, ids: Sequence[str], day: date) -> Change | None:
    """Put members at the bottom of a ladder, in this order."""
    with change_club(ladder.club, by, ChangeKind.LADDER_JOINED) as journal:
        on_it = {*_standing(ladder, day).order, *_standing(ladder, timezone.localdate()).order}
        new = [member for member in _people(ladder, ids) if member.id not in on_it]
        if len(on_it) + len(new) > MOST_ON_A_LADDER:
            raise Refusal(_("A ladder holds up to %(most)s players.") % {"most": MOST_ON_A_LADDER})
        details = _add_steps(journal, ladder, day, LadderStep.Kind.JOIN, new)
        journal.set_details(details)
    return journal.recorded


def move(ladder: Ladder, by: Author, member_id: str, place: int | None) -> Change | None:
    """Move a member to that place on a ladder, or without a place take them off it."""
    change_kind = ChangeKind.LADDER_MOVED if place else ChangeKind.LADDER_LEFT
    with change_club(ladder.club, by, change_kind) as journal:
        today = timezone.localdate()
        standing = _standing(ladder, today)
        member = ladder.club.members.filter(pk=member_id).first()
        if member is None:  # An erased one will do, since an undo can bring them back.
            raise Refusal(_("Choose from the club's members."))
        _require_on(standing, member)
        if place:
            place = min(place, len(standing.order))
        if place != standing.place(member.id):
            kind = LadderStep.Kind.MOVE if place else LadderStep.Kind.LEAVE
            details = _add_steps(journal, ladder, today, kind, [member], place=place)
            journal.set_details({**details, "place": place})
    return journal.recorded


def leave_all(journal: Journal, member: Member) -> None:
    today = timezone.localdate()
    for ladder in member.club.ladders.all():
        if member.id in standing_of(ladder, today).order:
            _add_steps(journal, ladder, today, LadderStep.Kind.LEAVE, [member])
            shared = journal.shared_details  # Whatever the kind of change, it notes the last ladder left.
            shared["series"], shared["members"], shared["count"] = ladder.id, [member.id], 1


def _check_result(result: str) -> None:
    if result not in LADDER_RESULTS:
        raise Refusal(_("That is not a result that a ladder game can have."))


def record_game(ladder: Ladder, by: Author, white: str, black: str, result: str, day: date) -> Change | None:
    """Record a ladder game. Whether the challenge was within reach is judged by the order on that day."""
    with change_club(ladder.club, by, ChangeKind.LADDER_GAME) as journal:
        _check_result(result)
        standing, players = _standing(ladder, day), _people(ladder, [white, black])
        if len(players) < 2:
            raise Refusal(_("Choose two different players."))
        for player in players:
            _require_on(standing, player)
        gap, reach = abs(standing.place(white) - standing.place(black)), standing.ladder.reach
        if gap > reach:
            text = _("%(one)s and %(other)s stand %(gap)s places apart on that day, and a challenge reaches %(reach)s.")
            raise Refusal(text % {"one": players[0].name, "other": players[1].name, "gap": gap, "reach": reach})
        details = _add_steps(
            journal, ladder, day, LadderStep.Kind.GAME, players[:1], opponent=players[1], result=result
        )
        journal.set_details({**details, "members": [white, black], "result": result})
    return journal.recorded


def correct_game(ladder: Ladder, by: Author, step_id: str, result: str) -> Change | None:
    """Without a result the game is struck out. Later games stand, and are replayed from the mended order."""
    kind = ChangeKind.LADDER_GAME_CORRECTED if result else ChangeKind.LADDER_GAME_REMOVED
    with change_club(ladder.club, by, kind) as journal:
        step = _current(ladder).steps.filter(pk=step_id, kind=LadderStep.Kind.GAME).first()
        if step is None:
            raise Refusal(_("That game is no longer on the ladder."))
        if result:
            _check_result(result)
            journal.update(step, result=result)
        else:
            journal.delete(LadderStep, [step.id])
        members = [id_ for id_ in (step.member_id, step.opponent_id) if id_]
        journal.set_details({"series": ladder.id, "members": members, "result": result or step.result})
    return journal.recorded

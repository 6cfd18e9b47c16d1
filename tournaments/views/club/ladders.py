"""A ladder: its order, what happened on it, and what a director records."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.club import seasons as actions
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.domain.club.ladder import LadderStanding, standing_of
from tournaments.forms.club.seasons import CorrectionForm, GameForm, JoinLadderForm, LadderForm, PlaceForm
from tournaments.models import Change, Club, Ladder, LadderStep
from tournaments.people.descriptions import marked_names
from tournaments.tables.club.ladders import ladder_table, told
from tournaments.views.club.roster import picker
from tournaments.views.club.visits import Visit
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import form_dialog, posted
from tournaments.views.public.live import BuiltPage

_A_PAGE = 30


def ladder(visit: Visit, ladder: str) -> BuiltPage:
    found, snapshot, today = visit.series(Ladder, ladder), visit.ledger, timezone.localdate()
    steps = (step for step in snapshot.ladder_steps if step.ladder_id == found.id)
    standing = snapshot.remember(("ladder", found.id, today), lambda: LadderStanding(found, steps, today))
    part = visit.slice(standing.story[::-1], _A_PAGE)
    context = {
        "title": found.name,
        "nav": "seasons",
        "ladder": found,
        "part": part,
        "story": [(happening, *told(snapshot, found, happening)) for happening in part.items],
    }
    table = ladder_table(snapshot, standing)
    return BuiltPage("club/ladder.html", context | visit.showing(table, "ladder", found.slug, listed=found.public))


def _ladder(club: Club, slug: str) -> Ladder:
    return get_object_or_404(club.ladders, slug=slug)


def _done(request: DirectorRequest, found: Ladder, change: Change | None) -> HttpResponse:
    return replies.done(request, change, url_of("ladder", found))


def _rungs(found: Ladder) -> list[tuple[str, str]]:
    order = standing_of(found, timezone.localdate()).order
    names = marked_names(found.club.members.in_bulk(order).values())
    return [(member, f"{place}. {names.get(member, '?')}") for place, member in enumerate(order, 1)]


@directs("GET", "POST")
def settings(request: DirectorRequest, club: Club, ladder: str = "") -> HttpResponse:
    """Of a new ladder, unless the address names one."""
    found = _ladder(club, ladder) if ladder else Ladder(club=club)

    def act(form: LadderForm) -> HttpResponse:
        if ladder:
            return _done(request, found, actions.edit(found, author(request), form.values))
        return _done(request, actions.create(Ladder, club, author(request), form.values), None)

    form = LadderForm(posted(request), initial=vars(found), since=ledger.revision_of(club).own)
    explanation = _("The order is worked out again from the first game, by these rules.") if ladder else ""
    heading, verb = (found.name, _("Save")) if ladder else (_("New ladder"), _("Create the ladder"))
    return form_dialog(request, form, act, heading=heading, explanation=explanation, verb=verb, club=club)


@directs("POST")
def remove(request: DirectorRequest, club: Club, ladder: str) -> HttpResponse:
    return replies.done(request, actions.remove(_ladder(club, ladder), author(request)), url_of("seasons", club))


@directs("GET", "POST")
def join(request: DirectorRequest, club: Club, ladder: str) -> HttpResponse:
    found, snapshot = _ladder(club, ladder), ledger.load(club)

    def strength(member: str) -> int:
        track = snapshot.ratings.get(found.club_rated, {}).get(member)
        return track.rating if track else snapshot.members[member].start_rating or 0

    def act(form: JoinLadderForm) -> HttpResponse:
        ids = sorted(form.values["members"], key=strength, reverse=True)
        return _done(request, found, actions.join(found, author(request), ids, form.values["day"]))

    on_it = set(standing_of(found, timezone.localdate()).order)
    form = JoinLadderForm(posted(request), members=[member for member in snapshot.roster if member.id not in on_it])
    explanation = _("They join at the bottom, the highest rated first.")
    context = {"heading": _("Add players"), "explanation": explanation, "verb": _("Add those ticked"), "club": club}
    return form_dialog(request, form, act, "club/choose.html", **context, **picker(request, club, form.offered))


@directs("GET", "POST")
def game(request: DirectorRequest, club: Club, ladder: str) -> HttpResponse:
    found = _ladder(club, ladder)

    def act(form: GameForm) -> HttpResponse:
        return _done(request, found, actions.record_game(found, author(request), **form.values))

    form = GameForm(posted(request), players=_rungs(found))
    return form_dialog(request, form, act, heading=_("Record a game"), verb=_("Record the game"), club=club)


@directs("GET", "POST")
def correct(request: DirectorRequest, club: Club, ladder: str, step: str) -> HttpResponse:
    found = _ladder(club, ladder)
    played = get_object_or_404(found.steps.select_related("member", "opponent"), pk=step, kind=LadderStep.Kind.GAME)

    def act(form: CorrectionForm) -> HttpResponse:
        return _done(request, found, actions.correct_game(found, author(request), step, form.values["result"]))

    form = CorrectionForm(posted(request), initial={"result": played.result}, since=ledger.revision_of(club).own)
    heading = f"{played.member.name} – {played.opponent.name if played.opponent else ''}"
    explanation = _("Later games stand. The order and the club ratings are worked out again.")
    return form_dialog(request, form, act, heading=heading, explanation=explanation, verb=_("Save"), club=club)


@directs("GET", "POST")
def move(request: DirectorRequest, club: Club, ladder: str) -> HttpResponse:
    found = _ladder(club, ladder)

    def act(form: PlaceForm) -> HttpResponse:
        return _done(request, found, actions.move(found, author(request), form.values["player"], form.values["place"]))

    form = PlaceForm(posted(request), players=_rungs(found))
    return form_dialog(request, form, act, heading=_("Move or take off"), verb=_("Save"), club=club)

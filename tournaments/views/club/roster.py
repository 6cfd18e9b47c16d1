"""The club's people as a list: the roster, its file, the pickers, and who of them is a member."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.actions.club.members import set_status
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.domain.club.copies import counted_events
from tournaments.domain.club.entrants import likely_duplicates, search
from tournaments.domain.club.games import PACES
from tournaments.domain.club.ledger import Ledger
from tournaments.forms.club.members import StatusForm
from tournaments.models import Club, Entry, LadderStep, Member, TeamPlayer
from tournaments.people.descriptions import describe, namesake_marks
from tournaments.people.doubts import open_doubts
from tournaments.people.known import people
from tournaments.tables.club.ratings import roster_table
from tournaments.tables.files import as_csv
from tournaments.views.club.careers import rated_paces
from tournaments.views.club.visits import Visit
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import form_dialog, posted
from tournaments.views.public.live import BuiltPage
from tournaments.views.sheets.delivery import FORMATS, as_file

_A_PAGE = 100


class Described(NamedTuple):
    member: Member
    about: str


def _duplicates(club: Ledger) -> list[tuple[Described, ...]]:
    pairs = likely_duplicates(club)
    about = describe({member for pair in pairs for member in pair})
    return [tuple(Described(member, about[member.id]) for member in pair) for pair in pairs]


def _statuses(members: Sequence[Member]) -> list[tuple[str, str, int]]:
    """Members, and the others where the club has any."""
    counts = Counter(member.status for member in members)
    labels = {"member": _("Members"), "guest": _("Guests"), "former": _("Former members")}
    return [(key, label, counts[key]) for key, label in labels.items() if counts[key] or key == "member"]


def roster(visit: Visit) -> BuiltPage:
    """It lists one status at a time, but a search finds everyone."""
    club, typed = visit.ledger, visit.query.get("q", "").strip()
    status = visit.query.get("status")
    if status not in Member.Status.values:
        status = Member.Status.MEMBER.value
    listed = search(club.roster, typed) if typed else [each for each in club.roster if each.status == status]
    part = visit.slice(listed, _A_PAGE)
    marks = club.remember("namesake marks", lambda: namesake_marks(club.roster))

    def line(member: Member) -> dict[str, Any]:
        tracks = [club.ratings[pace].get(member.id) for pace in PACES if club.ratings[pace]]
        attended = club.attended.get(member.id)
        return {"member": member, "mark": marks.get(member.id), "tracks": tracks, "last": attended and attended[-1].day}

    context = {
        "title": _("Members"),
        "nav": "members",
        "count": len(club.roster),
        "status": status,
        "statuses": _statuses(club.roster),
        "typed": typed,
        "paces": rated_paces(visit),
        "part": part,
        "lines": list(map(line, part.items)),
        "base": visit.url("member", "x").removesuffix("x/"),
        "doubts": club.remember("doubts", lambda: len(open_doubts(club.club.id))),
        "duplicates": club.remember("duplicates", lambda: _duplicates(club)),
    }
    return BuiltPage("club/members.html", context)


@directs("GET")
def roster_file(request: DirectorRequest, club: Club) -> HttpResponse:
    table = roster_table(ledger.load(club).roster)
    return as_file(as_csv(table), FORMATS["csv"], f"{club.slug}-members.csv", save=True)


def picker(request: DirectorRequest, club: Club, offered: Sequence[Member]) -> dict[str, Any]:
    """For club/choose.html, which lists those on offer who are members, unless it is asked for everyone."""
    shown = [each for each in offered if "everyone" in request.GET or each.status == Member.Status.MEMBER]
    marks = namesake_marks(people(club.id))
    return {"lines": [Described(each, marks.get(each.id, "")) for each in shown], "others": len(offered) - len(shown)}


def _only_in(club: Club) -> dict[str, set[str]]:
    """By event, the people whom the club knows from that event alone."""
    events = defaultdict(set)
    entries = Entry.objects.filter(section__event__in=list(counted_events(club.id)))
    places = TeamPlayer.objects.filter(entry__in=entries)
    for member, event in entries.values_list("member", "section__event"):
        events[member].add(event)
    for member, event in places.values_list("member", "entry__section__event"):
        events[member].add(event)
    on_ladders = set(LadderStep.objects.filter(ladder__club=club).values_list("member", flat=True))
    only_in = defaultdict(set)
    for member, own in events.items():
        if len(own) == 1 and member not in on_ladders:
            only_in[own.pop()].add(member)
    return only_in


@directs("GET", "POST")
def change_status(request: DirectorRequest, club: Club) -> HttpResponse:
    """`only` narrows the list to those who played in that event and no other, and ticks them."""

    def act(form: StatusForm) -> HttpResponse:
        change = set_status(club, author(request), form.values["members"], Member.Status(form.values["status"]))
        return replies.done(request, change, url_of("members", club))

    everyone, only_in = list(people(club.id)), _only_in(club)
    ticked = only_in.get(request.GET.get("only", ""), set())
    form = StatusForm(posted(request), members=everyone, initial={"status": Member.Status.GUEST})
    marks = namesake_marks(everyone)
    context = {
        "heading": _("Members, guests and former members"),
        "verb": _("Change those ticked"),
        "club": club,
        "events": [event for event in club.events.order_by("-start") if event.id in only_in],
        "only": request.GET.get("only"),
        "ticked": ticked,
        "lines": [Described(each, marks.get(each.id, "")) for each in everyone if not ticked or each.id in ticked],
    }
    return form_dialog(request, form, act, "club/status.html", **context)

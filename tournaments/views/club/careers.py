"""A member's page, and the rating lists."""

from functools import partial
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from tournaments.addresses import url_of
from tournaments.domain.club.career import FORM, Bout, Career, performance
from tournaments.domain.club.games import PACES, GameSource, awaiting_pace
from tournaments.domain.club.rating import pace_name, signed, whole
from tournaments.models import Ladder, Member
from tournaments.tables.club.ratings import rating_notes, rating_table
from tournaments.text.field_labels import label_of
from tournaments.views.club.chart import rating_chart
from tournaments.views.club.visits import ListPage, Moved, Visit
from tournaments.views.public.live import BuiltPage
from tournaments.views.public.markup import ENTRY

_A_PAGE = 50


def source_link(visit: Visit, source: GameSource) -> str:
    if isinstance(source.row, Ladder):
        return visit.url("ladder", source.row.slug)
    route = "public_standings" if visit.public else "standings"
    return url_of(route, visit.ledger.club, source.row.event.slug, source.row.slug)


def _person(visit: Visit, member_id: str, address: str) -> dict[str, str]:
    hidden = visit.ledger.hides(member_id)
    return {
        "name": visit.ledger.name(member_id),
        "link": "" if hidden else address.replace(ENTRY, member_id),
    }


def _games(visit: Visit, career: Career) -> tuple[ListPage[Any], list[dict[str, Any]]]:
    against, address = visit.query.get("against"), visit.url("member", ENTRY)
    hidden = against in career.opponents and visit.ledger.hides(against or "")
    bouts = [bout for bout in career.bouts[::-1] if not against or (bout.opponent == against and not hidden)]

    def line(bout: Bout) -> dict[str, Any]:
        sitting = bout.game.sitting
        colour = (_("White"), _("Black"))[bout.side] if sitting.source.colours else ""
        facts = {"bout": bout, "sitting": sitting, "colour": colour, "pace": pace_name(sitting.source.pace)}
        return facts | _person(visit, bout.opponent, address)

    shown = visit.slice(bouts, _A_PAGE)
    return shown, list(map(line, shown.items))


def _events(visit: Visit, career: Career) -> tuple[ListPage[Any], list[dict[str, Any]]]:
    shown = visit.slice(sorted(career.sources.items(), key=lambda item: item[1].last)[::-1], _A_PAGE)
    return shown, [
        {
            "title": source.title,
            "link": source_link(visit, source),
            "record": record,
            "performance": performance(record.steps),
            "change": signed(100 * whole(sum(step.change for step in record.steps))) if record.steps else "",
        }
        for source, record in shown.items
    ]


def _opponents(visit: Visit, career: Career) -> tuple[ListPage[Any], list[dict[str, Any]]]:
    """The most frequent first, and then the latest: the alphabet would hint at a withheld name."""
    address = visit.url("member", ENTRY)
    shown = visit.slice(sorted(career.opponents.items(), key=lambda item: item[1].games)[::-1], _A_PAGE)
    return shown, [{"id": id_, "record": record} | _person(visit, id_, address) for id_, record in shown.items]


_LISTS = {"games": _games, "events": _events, "opponents": _opponents}


def _shown_member(visit: Visit, member_id: str) -> Member:
    member = visit.ledger.members.get(member_id)
    if member is None or member.is_team or not visit.shows_members:
        raise Http404
    if visit.public and (member.removed or visit.ledger.hides(member.id)):
        raise Http404
    if member.removed:
        raise Moved(visit.url("member", member.merged_into_id) if member.merged_into_id else visit.url("members"))
    return member


def _private_facts(member: Member) -> list[tuple[str, object]]:
    names = ("email", "phone", "birth", "federation", "fide_id", "national_id", "state", "expires", "start_rating")
    facts = [(label_of(name), getattr(member, name)) for name in names if getattr(member, name)]
    if member.status != Member.Status.MEMBER:
        facts.insert(0, (label_of("status"), member.get_status_display()))
    return facts + [(_("In public"), _("Name withheld"))] * member.masked


def member(visit: Visit, member: str) -> BuiltPage:
    shown = _shown_member(visit, member)
    career = Career(visit.ledger, shown.id)
    on_ladder = any(step.member_id == shown.id for step in visit.ledger.ladder_steps)
    if visit.public and not (career.sources or on_ladder):  # Nobody who has played only in private.
        raise Http404
    tab = visit.query["show"] if visit.query.get("show") in _LISTS else "games"
    paces = sorted(career.tracks, key=lambda pace: -len(career.tracks[pace].steps))
    pace = visit.query["pace"] if visit.query.get("pace") in paces else next(iter(paces), "")
    part, lines = _LISTS[str(tab)](visit, career)
    context = {
        "title": shown.name,
        "nav": "members",
        "member": None if visit.public else shown,
        "facts": [] if visit.public or shown.erased else _private_facts(shown),
        "here": visit.url("member", shown.id),
        "career": career,
        "tracks": [(each, pace_name(each), track) for each, track in career.tracks.items()],
        "pace": pace,
        "chart": rating_chart(career.moments(str(pace))) if pace else None,
        "form_games": FORM,
        "rating_notes": rating_notes(visit.ledger),
        "tabs": {"games": _("Games"), "events": _("Events"), "opponents": _("Opponents")}.items(),
        "tab": tab,
        "part": part,
        "lines": lines,
        "against": "against" in visit.query,
    }
    return BuiltPage("club/member.html", context)


def rated_paces(visit: Visit) -> list[tuple[str, str]]:
    shown = {sitting.source.pace for sitting in visit.ledger.sittings}
    return [(pace, pace_name(pace)) for pace in PACES if visit.ledger.ratings[pace] and pace in shown]


def ratings(visit: Visit) -> BuiltPage:
    if not visit.shows_members:
        raise Http404
    ledger, paces = visit.ledger, rated_paces(visit)
    pace = str(visit.query["pace"]) if visit.query.get("pace") in PACES else paces[0][0] if paces else PACES[0]

    everyone = "everyone" in visit.query and not visit.public
    build = partial(rating_table, ledger, pace, everyone=everyone)
    table = ledger.remember(("ratings", pace, everyone), build)
    context: dict[str, Any] = {"title": _("Club ratings"), "nav": "members", "paces": paces, "pace": pace}
    if not visit.public and any(member.status != Member.Status.MEMBER for member in ledger.roster):
        context |= {
            "everyone": everyone,
            "other_list": visit.url("ratings", pace=pace, everyone=None if everyone else 1),
        }
    if not visit.public:
        context["unread_time_controls"] = awaiting_pace(ledger.club)
    listed = ledger.club.public_members and not everyone
    shown = visit.showing(table, "ratings", listed=listed, pace=pace, everyone=1 if everyone else None)
    return BuiltPage("club/ratings.html", context | shown)

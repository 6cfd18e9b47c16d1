"""Downloads, and the page that checks a rating report before it is sent."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from tournaments import snapshot
from tournaments.actions.imports.details import save_report_details
from tournaments.addresses import url_of
from tournaments.exchange.exports import FORMATS
from tournaments.exchange.reports.common import Problem, days_of, side_event
from tournaments.forms.files_reports import FEDERATIONS, DetailsForm, likeliest, on_offer
from tournaments.models import Event, Section
from tournaments.snapshot import Snapshot
from tournaments.views import replies
from tournaments.views.access import Request, author, directs, whole_number
from tournaments.views.pages import posted, section_page, submitted


class Mendable(NamedTuple):
    text: str
    link: str


@directs("GET")
def export(request: Request, section: Section, format_: str) -> HttpResponse:
    if format_ not in FORMATS:
        raise Http404
    kind, now, round_number = FORMATS[format_], snapshot.load(section), whole_number(request.GET.get("round"))
    disposition = content_disposition_header(True, kind.filename(now, round_number)) or ""
    return HttpResponse(kind.write(now, round_number), kind.content_type, headers={"Content-Disposition": disposition})


def _link(event: Event, problem: Problem) -> str:
    if problem.section:
        return url_of(problem.route, problem.section, round=problem.round_number)
    return url_of(problem.route, event, problem.entry)


def _rounds_by_day(now: Snapshot) -> list[tuple[date, list[int]]]:
    """How the report dates the rounds that play has reached."""
    by_day = defaultdict(list)
    for number, dated in days_of(now).items():
        if number <= now.current:
            by_day[dated.day].append(number)
    return list(by_day.items())


@directs("GET", "POST")
def reports(request: Request, section: Section) -> HttpResponse:
    now = snapshot.load(section)
    event = now.event
    key = request.GET.get("for", "")
    offered = on_offer(now)
    if key not in offered:
        key = likeliest(now)
    form = DetailsForm(posted(request), event=event, federation=FEDERATIONS[key])

    def act(form: DetailsForm) -> HttpResponse:
        change = save_report_details(event, author(request), form.edits)
        return replies.done(request, change, url_of("rating_reports", section, **{"for": key}))

    if response := submitted(request, form, act):
        return response
    problems = list(FORMATS[key].problems(now))
    details = [problem.text for problem in problems if not problem.route]
    context = {
        "form": form,
        "federations": offered.items(),
        "format": key,
        "federation": FEDERATIONS[key],
        "problems": [Mendable(" ".join(details), "#details")] * bool(details)
        + [Mendable(problem.text, _link(event, problem)) for problem in problems if problem.route],
        "lacks_ids": not FEDERATIONS[key].for_go and sum(bool(problem.entry) for problem in problems) > 3,
        "days": _rounds_by_day(now),
        "side_games": bool(side_event([now]).entries),
    }
    return section_page(request, now, "", "files/reports.html", context, status=422 if form.errors else 200)

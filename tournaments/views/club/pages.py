"""Serves each page of the club to directors and to the public, from one function of a `Viewer`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.domain.club.ledger import Ledger
from tournaments.domain.club.public import load_public
from tournaments.models import Club, Ladder, Season
from tournaments.server import time_zones
from tournaments.server.middleware import BRIEFLY_SHARED
from tournaments.sheets.club import ClubPrintout
from tournaments.site.markup import ENTRY, Links, as_html
from tournaments.site.page import PageContent
from tournaments.tables import files
from tournaments.tables.table import Table
from tournaments.text.names import free_slug
from tournaments.views.common.directs import DirectorRequest, View, directs
from tournaments.views.public.live import serve
from tournaments.views.sheets.delivery import FORMATS, as_file, drawn

T = TypeVar("T")
Series = TypeVar("Series", Season, Ladder)
Builder = Callable[..., PageContent]

_ROWS_PER_PAGE = 100


@dataclass(frozen=True)
class ListPage(Generic[T]):
    """One page of a long list, with the addresses of its neighbours."""

    items: list[T]
    first: int
    last: int
    total: int
    previous: str
    next: str


class RedirectTo(Exception):
    """Raised when a director's page is about something that was merged or deleted."""

    def __init__(self, to: str) -> None:
        self.to = to


@dataclass(frozen=True)
class Viewer:
    """A director or the public: the ledger that they may see, and their query string."""

    ledger: Ledger
    query: QueryDict

    @property
    def public(self) -> bool:
        return self.ledger.is_public

    def url(self, route: str, *rest: object, **query: object) -> str:
        """Return the URL of the director's or the public version of a page."""
        if self.public:
            route = f"public_{route}"
        return url_of(route, self.ledger.club, *rest, **query)

    @property
    def shows_members(self) -> bool:
        return self.ledger.club.public_members or not self.public

    def get_or_404(self, model: type[Series], slug: str) -> Series:
        """Fetch and authorise a season or a ladder."""
        found = get_object_or_404(model.ever, club=self.ledger.club, slug=slug)
        if self.public and (found.removed or not found.public):
            raise Http404
        if found.removed:
            raise RedirectTo(self.url("seasons"))
        return found

    def paginate(self, items: Sequence[T], size: int, key: str = "page") -> ListPage[T]:
        """Return the page of `items` that the query parameter `key` asks for."""
        page = Paginator(items, size).get_page(self.query.get(key))
        kept = {name: self.query[name] for name in self.query if name != "since"}

        def link(number: int) -> str:
            if number not in page.paginator.page_range:
                return ""
            return "?" + urlencode(kept | {key: number})

        return ListPage(
            items=list(page),
            first=page.start_index(),
            last=page.end_index(),
            total=len(items),
            previous=link(page.number - 1),
            next=link(page.number + 1),
        )

    def table_context(
        self, table: Table, route: str, *rest: str, listed: bool, working: str = "", **query: object
    ) -> dict[str, Any]:
        """Return the context of club/table.html. A `listed` table has a public page."""
        member_url = self.url("member", ENTRY) if self.shows_members else ""
        links = Links(player=member_url, working=working)
        part = self.paginate(table.rows, _ROWS_PER_PAGE, "rows")
        live_page = ""
        if listed:
            live_page = url_of(f"public_{route}", self.ledger.club, *rest, **query)
        return {
            "table": table,
            "rows": part,
            "html": as_html(replace(table, rows=tuple(part.items)), links),
            "live_page": live_page,
            "pdf": self.url(f"{route}_file", *rest, "pdf", **query),
            "csv": self.url(f"{route}_file", *rest, "csv", **query),
        }


def _full_context(viewer: Viewer, page: PageContent) -> dict[str, Any]:
    frame = "club/public.html" if viewer.public else "club/manage.html"
    return {"frame": frame, "public": viewer.public, "club": viewer.ledger.club} | page.context


def _table_file(request: HttpRequest, viewer: Viewer, page: PageContent, format_: str) -> HttpResponse:
    table = page.context["table"]
    name = free_slug(table.title, (), table.key)
    if format_ == "csv":
        return as_file(files.as_csv(table), FORMATS[format_], f"{name}.csv", save=True)
    if format_ != "pdf":
        raise Http404
    return drawn(request, ClubPrintout(viewer.ledger, table, name, page.context["live_page"], viewer.public))


def for_directors(build: Builder) -> View:
    """Make the director's view of a page. With `format_` in its URL, it sends the table as a file."""

    @directs("GET")
    def view(request: DirectorRequest, club: Club, format_: str = "", **named: str) -> HttpResponse:
        viewer = Viewer(ledger.load(club), request.GET)
        try:
            page = build(viewer, **named)
        except RedirectTo as moved:
            return redirect(moved.to)
        if format_:
            return _table_file(request, viewer, page, format_)
        return render(request, page.template, _full_context(viewer, page) | {"club": club})

    return view


def for_public(build: Builder) -> View:
    """Make the public view of a page, which is built from the public ledger and cached."""

    @require_safe
    def view(request: HttpRequest, club: str, format_: str = "", **named: str) -> HttpResponseBase:
        found = get_object_or_404(Club, slug=club)
        time_zones.activate(found)

        if format_:
            viewer = Viewer(load_public(found), request.GET)
            response = _table_file(request, viewer, build(viewer, **named), format_)
            response["Cache-Control"] = BRIEFLY_SHARED if response.status_code == 200 else "no-store"
            return response

        def page() -> PageContent:
            viewer = Viewer(load_public(found), request.GET)
            built = build(viewer, **named)
            return PageContent(built.template, _full_context(viewer, built))

        # The date is part of the revision, since idle players slide down a ladder overnight.
        revision = f"{ledger.revision_of(found)}-{timezone.localdate()}"
        has_query = bool(request.GET.keys() - {"since"})
        cache_key = None if has_query else found.id
        return serve(request, revision, cache_key, page)

    return view

"""A page of the club is written once, as a function of a `Visit`, and served to directors and to the public."""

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
from tournaments.sheets.club import ClubOrder
from tournaments.tables import files
from tournaments.tables.table import Table
from tournaments.text.names import free_slug
from tournaments.views.common.directs import DirectorRequest, View, directs
from tournaments.views.public.live import BuiltPage, serve
from tournaments.views.public.markup import ENTRY, Links, as_html
from tournaments.views.sheets.delivery import FORMATS, as_file, drawn

T = TypeVar("T")
Series = TypeVar("Series", Season, Ladder)
Builder = Callable[..., BuiltPage]

_ROWS_A_PAGE = 100


@dataclass(frozen=True)
class ListPage(Generic[T]):
    """One page of a long list, with the addresses of its neighbours."""

    items: list[T]
    first: int
    last: int
    total: int
    previous: str
    next: str


class Moved(Exception):
    """What a director asked for has been merged or deleted, perhaps by an undo on that very page."""

    def __init__(self, to: str) -> None:
        self.to = to


@dataclass(frozen=True)
class Visit:
    ledger: Ledger
    query: QueryDict

    @property
    def public(self) -> bool:
        return self.ledger.is_public

    def url(self, route: str, *rest: object, **query: object) -> str:
        return url_of(f"public_{route}" if self.public else route, self.ledger.club, *rest, **query)

    @property
    def shows_members(self) -> bool:
        return self.ledger.club.public_members or not self.public

    def series(self, model: type[Series], slug: str) -> Series:
        found = get_object_or_404(model.ever, club=self.ledger.club, slug=slug)
        if self.public and (found.removed or not found.public):
            raise Http404
        if found.removed:
            raise Moved(self.url("seasons"))
        return found

    def slice(self, items: Sequence[T], size: int, key: str = "page") -> ListPage[T]:
        page = Paginator(items, size).get_page(self.query.get(key))
        kept = {name: self.query[name] for name in self.query if name != "since"}

        def link(number: int) -> str:
            return f"?{urlencode(kept | {key: number})}" if number in page.paginator.page_range else ""

        return ListPage(
            list(page), page.start_index(), page.end_index(), len(items), link(page.number - 1), link(page.number + 1)
        )

    def showing(
        self, table: Table, route: str, *rest: str, listed: bool, working: str = "", **query: object
    ) -> dict[str, Any]:
        """What club/table.html needs of the table at that route. If `listed`, it has a public page."""
        links = Links(player=self.url("member", ENTRY) if self.shows_members else "", working=working)
        part = self.slice(table.rows, _ROWS_A_PAGE, "rows")
        return {
            "table": table,
            "rows": part,
            "html": as_html(replace(table, rows=tuple(part.items)), links),
            "live_page": url_of(f"public_{route}", self.ledger.club, *rest, **query) if listed else "",
            **{format_: self.url(f"{route}_file", *rest, format_, **query) for format_ in ("pdf", "csv")},
        }


def _framed(visit: Visit, page: BuiltPage) -> dict[str, Any]:
    frame = "club/public.html" if visit.public else "club/manage.html"
    return {"frame": frame, "public": visit.public, "club": visit.ledger.club} | page.context


def _file(request: HttpRequest, visit: Visit, page: BuiltPage, format_: str) -> HttpResponse:
    table = page.context["table"]
    name = free_slug(table.title, (), table.key)
    if format_ == "csv":
        return as_file(files.as_csv(table), FORMATS[format_], f"{name}.csv", save=True)
    if format_ != "pdf":
        raise Http404
    return drawn(request, ClubOrder(visit.ledger, table, name, page.context["live_page"], visit.public))


def for_directors(build: Builder) -> View:
    """With `format_` in its address, the view sends the page's table as a file."""

    @directs("GET")
    def view(request: DirectorRequest, club: Club, format_: str = "", **named: str) -> HttpResponse:
        visit = Visit(ledger.load(club), request.GET)
        try:
            page = build(visit, **named)
        except Moved as moved:
            return redirect(moved.to)
        if format_:
            return _file(request, visit, page, format_)
        return render(request, page.template, _framed(visit, page) | {"club": club})

    return view


def for_public(build: Builder) -> View:
    @require_safe
    def view(request: HttpRequest, club: str, format_: str = "", **named: str) -> HttpResponseBase:
        found = get_object_or_404(Club, slug=club)
        time_zones.activate(found)

        def visit() -> Visit:
            return Visit(load_public(found), request.GET)

        def page() -> BuiltPage:
            built = build(current := visit(), **named)
            return BuiltPage(built.template, _framed(current, built))

        if format_:
            response = _file(request, current := visit(), build(current, **named), format_)
            response["Cache-Control"] = BRIEFLY_SHARED if response.status_code == 200 else "no-store"
            return response
        revision = f"{ledger.revision_of(found)}-{timezone.localdate()}"  # The idle slide down a ladder overnight.
        return serve(request, revision, None if request.GET.keys() - {"since"} else found.id, page)

    return view

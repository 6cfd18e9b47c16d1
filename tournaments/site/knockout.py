"""A knockout's bracket, as a page."""

from typing import Any

from django.http import Http404, QueryDict

from tournaments.addresses import url_of
from tournaments.sheets.knockout_svg import trees
from tournaments.site.page import PageContent
from tournaments.site.sections import frame
from tournaments.snapshot import Snapshot
from tournaments.tables.knockout import BracketTable, bracket


def knockout_or_404(snapshot: Snapshot) -> Snapshot:
    if not snapshot.structure.has_bracket:
        raise Http404
    return snapshot


def bracket_context(snapshot: Snapshot, *, public: bool) -> dict[str, Any]:
    table = bracket(snapshot, public=public)
    assert isinstance(table, BracketTable)
    return {"table": table, "trees": trees(table.boxes)}


def bracket_page(snapshot: Snapshot, _query: QueryDict) -> PageContent:
    context = frame(knockout_or_404(snapshot), "public_bracket") | {"switch_to": "public_section"}
    if snapshot.published:
        context |= bracket_context(snapshot, public=True)
        context["file_key"] = "bracket"
        context["picture"] = url_of("public_file", snapshot.section, "bracket", "png")
    return PageContent("knockout/public.html", context)

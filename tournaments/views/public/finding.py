"""Finding a player in any section of an event, and the cards of those whom a phone follows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.models import Entry
from tournaments.people.search import Query, searchable
from tournaments.snapshot import Snapshot
from tournaments.views.public.live import BuiltPage, event_and_sections, serve_event
from tournaments.views.public.whereabouts import whereabouts

MOST_FOUND = 8
MOST_FOLLOWED = 40  # A coach's whole team.
LARGE_UP_TO = 3

Found = tuple[Snapshot, Entry]


class _Findable(NamedTuple):
    entry: Entry
    name: str
    everything: str  # Also the club, and a team's players.


def _index(snapshot: Snapshot) -> list[_Findable]:
    def findable(entry: Entry) -> _Findable:
        roster = snapshot.competitors.roster(entry.id)
        name, more = searchable(snapshot.names[entry.id]), [entry.club, *(player.member.name for player in roster)]
        return _Findable(entry, name, name + "".join(map(searchable, more)))

    return snapshot.remember(("search index", get_language()), lambda: list(map(findable, snapshot.entries)))


def _successors(sections: Iterable[Snapshot]) -> dict[str, str]:
    return {entry.follows_id: entry.id for snapshot in sections for entry in snapshot.entries if entry.follows_id}


def _may_be_short_for(name: str, typed: str) -> bool:
    """ "Mia Fischer" finds "Mia F.", and so does "Mia Fox": only the shortened name is known here."""
    words = searchable(typed).split()
    first, *others = name.split() or [""]
    return first in words and any(word.startswith(start) for word in words if word != first for start in others)


def search(sections: Sequence[Snapshot], typed: str) -> list[Found]:
    """Those whose name or club holds every word. Names that begin with the words come first."""
    query, replaced = Query(typed), _successors(sections)
    if not query:
        return []
    everyone = [(snapshot, each) for snapshot in sections for each in _index(snapshot) if each.entry.id not in replaced]
    hits = [(snapshot, each) for snapshot, each in everyone if query.is_within(each.everything)]
    if not hits and sections and sections[0].event.short_names:
        hits = [(snapshot, each) for snapshot, each in everyone if _may_be_short_for(each.name, typed)]
    hits.sort(key=lambda hit: (not query.begins_words_of(hit[1].name), hit[1].name, hit[1].entry.arrival))
    return [(snapshot, each.entry) for snapshot, each in hits]


def followed(sections: Sequence[Snapshot], ids: Iterable[str]) -> list[tuple[str, Found]]:
    """By the id asked for. A player who has changed section or entered again is followed there."""
    successors, found = _successors(sections), []
    for asked in ids:
        current = asked
        while current in successors:
            current = successors[current]
        found += [(asked, (snapshot, snapshot.by_id[current])) for snapshot in sections if current in snapshot.numbers]
    return found


@require_safe
def find(request: HttpRequest, club: str, event: str) -> HttpResponseBase:
    shown, load = event_and_sections(request, club, event)
    query = " ".join(request.GET.get("q", "").split())[:100]
    ids = tuple(dict.fromkeys(request.GET.get("follow", "").split(",")))[:MOST_FOLLOWED]
    cards_only = "cards" in request.GET  # For the script, which puts them into the page that is open.

    def page() -> BuiltPage:
        sections = load()
        hits = search(sections, query)
        context = {
            "event": shown,
            "query": query,
            "found": [whereabouts(*hit) for hit in hits[:MOST_FOUND]],
            "large": len(hits) <= LARGE_UP_TO,
            "matches": [entry.id for _now, entry in hits],
            "more": max(len(hits) - MOST_FOUND, 0),
            "following": [(asked, whereabouts(*hit)) for asked, hit in followed(sections, ids)],
            "several": len(sections) > 1,
        }
        return BuiltPage("public/cards.html" if cards_only else "public/find.html", context)

    return serve_event(request, shown, None, page)

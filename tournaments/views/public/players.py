"""A player's card, and the two things that open from it: a figure's working and the reasons for a pairing."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from crosstable.numbers import as_points
from tournaments.addresses import url_of
from tournaments.models import Section
from tournaments.snapshot import BYE, Snapshot
from tournaments.snapshot.public import PublicSnapshot
from tournaments.snapshot.public_reasons import PublicReasons
from tournaments.tables.people import People
from tournaments.tables.ranking import Place, figure_cells, scores
from tournaments.tables.teams import roster
from tournaments.text import one_full_stop
from tournaments.views.access import View
from tournaments.views.public.chart import place_chart
from tournaments.views.public.live import Page, about_section, serve_event
from tournaments.views.public.markup import as_html
from tournaments.views.public.rounds import chosen_round
from tournaments.views.public.sections import frame
from tournaments.views.public.ties import ties
from tournaments.views.public.whereabouts import person, place_after, side_games, sitting, whereabouts
from tournaments.views.public.working import PERFORMANCE, RATING_CHANGE, Question, figure, working_context
from tournaments.wording import how_left, reason_sentences

_ARTICLE = re.compile(r"\(C?[0-9.]+\)")


class Value(NamedTuple):
    of: str
    name: str
    text: str


def _about_player(view: Callable[[HttpRequest, PublicSnapshot, str], HttpResponseBase]) -> View:
    """An address still works after its player has moved to another section."""

    @wraps(view)
    def finding(request: HttpRequest, now: PublicSnapshot, entry: str) -> HttpResponseBase:
        if entry in now.numbers:
            return view(request, now, entry)
        others = Section.objects.filter(event=now.event).exclude(pk=now.section.id).select_related("event__club")
        moved = get_object_or_404(others, entries=entry, entries__removed=False)
        return HttpResponseRedirect(url_of("public_player", moved, entry))

    return about_section(finding)


def _values(people: People, place: Place) -> list[Value]:
    after, columns = people.now.published, people.now.standings().columns
    cells = zip(columns, figure_cells(columns, place), strict=True)
    values = [Value(str(cell.working), column.name, cell.text) for column, cell in cells if cell.text]
    if (found := figure(people, place.entry, after, PERFORMANCE)) and found.text:
        values.append(Value(PERFORMANCE, _("Performance"), found.text))
    if found := figure(people, place.entry, after, RATING_CHANGE):
        values.append(Value(RATING_CHANGE, found.name, found.text))
    return values


def _earned(now: Snapshot, entry: str) -> list[str]:
    """By round. What does not count in the standings is in brackets."""
    gone = {now.numbers[each] for each in now.annulled(now.published)}
    player, earned = now.table.by_number[now.numbers[entry]], []
    for cell in player.cells:
        points = now.table.points(cell)  # Game points count while the match is still on.
        worth = "" if cell.outcome == "pending" and not points else as_points(points)
        earned.append(f"({worth})" if worth and cell.opponent and gone & {player.number, cell.opponent} else worth)
    return earned


def _adjustments(now: Snapshot, entry: str) -> list[tuple[int, str, str]]:
    """The round, kind and points of each bonus and penalty that counts so far. Its reason is not public."""
    lines = []
    for extra in now.table.by_number[now.numbers[entry]].adjustments:
        if extra.round <= now.published:
            kind, sign = (_("Bonus"), "+") if extra.points > 0 else (_("Penalty"), "−")
            amount = sign + as_points(abs(extra.points))
            lines.append((extra.round, kind, f"({amount})" if entry in now.annulled(now.published) else amount))
    return lines


def _own_figures(now: Snapshot, place: Place) -> list[Value]:
    """The score that the system pairs by, where that is not the points."""
    columns = now.standings().columns
    cells = zip(columns, figure_cells(columns, place), strict=True)
    return [Value(str(cell.working), each.short, cell.text) for each, cell in cells if each.code in now.system.figures]


def _earned_by_round(now: Snapshot, entry: str) -> tuple[str, list[str]]:
    """What each round adds to the figure that leads the standings, if the system has its own, and its heading."""
    standings, number = now.standings(), now.numbers[entry]
    if standings.columns[0].code not in now.system.figures[:1] or standings.row(number) is None:
        return _("Pts"), _earned(now, entry)
    lines = (line for line in standings.working(number, 0).lines if line.round)
    rounds = zip(lines, _earned(now, entry), strict=True)
    return standings.columns[0].short, [line.text if settled else "" for line, settled in rounds]


def _card(now: Snapshot, entry: str) -> dict[str, Any]:
    people, played = People(now), range(1, now.published + 1)
    place = place_after(now, now.published).get(entry) if played else None
    heading, earned = _earned_by_round(now, entry)
    games = [(sitting(now, entry, number), points) for number, points in zip(played, earned, strict=True)]
    score = scores(now, now.published).get(entry)
    path = [place_after(now, number).get(entry) for number in [*range(1, now.current), now.published]] if place else []
    return {
        "player": person(now, entry),
        "how_left": how_left(now, entry),
        "card": whereabouts(now, now.by_id[entry]) if now.unfinished or not now.finished else None,
        "games": games + [(game, "") for game in side_games(now, entry)],
        "adjustments": _adjustments(now, entry),
        "earned_heading": heading,
        "roster": as_html(roster(people, entry)) if now.teams and now.teams.rosters[entry] else "",
        "counts_imps": now.system.counts_imps,
        "own_figures": _own_figures(now, place) if place else [],
        "place": place,
        "field": len(place_after(now, now.published)),
        "score": "–" if score is None else as_points(score),
        "current": now.current,
        "annulled": bool(now.annulled(now.published)),
        "values": _values(people, place) if place else [],
        "ties": ties(people, now.published).get(entry, []),
        "chart": place_chart([each.rank for each in path if each]) if path and all(path) else None,
    }


@_about_player
def player(request: HttpRequest, now: PublicSnapshot, entry: str) -> HttpResponseBase:
    return serve_event(request, now.event, (), lambda: Page("public/player.html", frame(now) | _card(now, entry)))


@_about_player
def working(request: HttpRequest, now: PublicSnapshot, entry: str) -> HttpResponseBase:
    chosen, question = chosen_round(request, now), Question.read(request.GET)

    def page() -> Page:
        context = working_context(People(now), entry, chosen.number, question)
        return Page("public/working.html", frame(now) | context | {"entry": entry, "chosen": chosen})

    return serve_event(request, now.event, (chosen, question), page)


def _in_words(now: Snapshot, reasons: PublicReasons) -> list[str]:
    sentences = reason_sentences(reasons.told, now.names) if reasons.told or not reasons.recorded else []
    if reasons.by_private_rule:
        sentences.append(_("A rule that the director set for this event also played a part."))
    if reasons.recorded and now.without_rating and now.system.swiss:
        sentences.append(_("Reasons that could tell something of a player who is not named are left out."))
    return list(map(one_full_stop, sentences))


def _reasons(now: PublicSnapshot, entry: str, round_number: int) -> list[str]:
    if board := now.board_of(round_number, entry):
        return reason_sentences([], now.names, by_hand=True) if board.by_hand else _in_words(now, now.reasons(board))
    if now.sitting_out(round_number).get(entry) == BYE:
        reasons = now.bye_reasons(round_number, entry)
        return _in_words(now, reasons) if reasons.recorded else [_("No reasons were recorded for this bye.")]
    return [_("This player was not among those to be paired in this round.")]


@_about_player
def why(request: HttpRequest, now: PublicSnapshot, entry: str) -> HttpResponseBase:
    chosen = chosen_round(request, now, seating=True)

    def page() -> Page:
        context: dict[str, Any] = {"player": person(now, entry), "chosen": chosen}
        if chosen.number:
            reasons = _reasons(now, entry, chosen.number)
            cites = not (now.round_robin or now.system.figures) and any(map(_ARTICLE.search, reasons))
            context |= {"sitting": sitting(now, entry, chosen.number), "reasons": reasons, "cites": cites}
        return Page("public/why.html", frame(now) | context)

    return serve_event(request, now.event, chosen, page)

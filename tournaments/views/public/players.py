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
from tournaments.domain.round_texts import how_left, reason_sentences
from tournaments.domain.standings import shown_scores
from tournaments.models import Section
from tournaments.snapshot import BYE, Snapshot
from tournaments.snapshot.public import PublicSnapshot
from tournaments.snapshot.public_reasons import PublicReasons
from tournaments.tables.players import PlayerCells
from tournaments.tables.standings import Place, figure_cells
from tournaments.tables.teams import roster
from tournaments.text.names import one_full_stop
from tournaments.views.common.directs import View
from tournaments.views.public.chart import place_chart
from tournaments.views.public.live import BuiltPage, about_section, serve_event
from tournaments.views.public.markup import as_html
from tournaments.views.public.rounds import chosen_round
from tournaments.views.public.sections import frame
from tournaments.views.public.ties import ties
from tournaments.views.public.whereabouts import person, place_after, side_games, sitting, whereabouts
from tournaments.views.public.working import PERFORMANCE, RATING_CHANGE, Question, figure, working_context

_ARTICLE = re.compile(r"\(C?[0-9.]+\)")


class Value(NamedTuple):
    of: str
    name: str
    text: str


def _about_player(view: Callable[[HttpRequest, PublicSnapshot, str], HttpResponseBase]) -> View:
    """An address still works after its player has moved to another section."""

    @wraps(view)
    def finding(request: HttpRequest, snapshot: PublicSnapshot, entry: str) -> HttpResponseBase:
        if entry in snapshot.numbers:
            return view(request, snapshot, entry)
        others = (
            Section.objects.filter(event=snapshot.event).exclude(pk=snapshot.section.id).select_related("event__club")
        )
        moved = get_object_or_404(others, entries=entry, entries__removed=False)
        return HttpResponseRedirect(url_of("public_player", moved, entry))

    return about_section(finding)


def _values(people: PlayerCells, place: Place) -> list[Value]:
    after, columns = people.snapshot.published, people.snapshot.standings().columns
    cells = zip(columns, figure_cells(columns, place), strict=True)
    values = [Value(str(cell.working), column.name, cell.text) for column, cell in cells if cell.text]
    if (found := figure(people, place.entry, after, PERFORMANCE)) and found.text:
        values.append(Value(PERFORMANCE, _("Performance"), found.text))
    if found := figure(people, place.entry, after, RATING_CHANGE):
        values.append(Value(RATING_CHANGE, found.name, found.text))
    return values


def _earned(snapshot: Snapshot, entry: str) -> list[str]:
    """By round. What does not count in the standings is in brackets."""
    gone = {snapshot.numbers[each] for each in snapshot.annulled(snapshot.published)}
    player, earned = snapshot.table.by_number[snapshot.numbers[entry]], []
    for cell in player.cells:
        points = snapshot.table.points(cell)  # Game points count while the match is still on.
        worth = "" if cell.outcome == "pending" and not points else as_points(points)
        earned.append(f"({worth})" if worth and cell.opponent and gone & {player.number, cell.opponent} else worth)
    return earned


def _adjustments(snapshot: Snapshot, entry: str) -> list[tuple[int, str, str]]:
    """The round, kind and points of each bonus and penalty that counts so far. Its reason is not public."""
    lines = []
    for extra in snapshot.table.by_number[snapshot.numbers[entry]].adjustments:
        if extra.round <= snapshot.published:
            kind, sign = (_("Bonus"), "+") if extra.points > 0 else (_("Penalty"), "−")
            amount = sign + as_points(abs(extra.points))
            lines.append(
                (extra.round, kind, f"({amount})" if entry in snapshot.annulled(snapshot.published) else amount)
            )
    return lines


def _own_figures(snapshot: Snapshot, place: Place) -> list[Value]:
    """The score that the system pairs by, where that is not the points."""
    columns = snapshot.standings().columns
    cells = zip(columns, figure_cells(columns, place), strict=True)
    return [
        Value(str(cell.working), each.short, cell.text) for each, cell in cells if each.code in snapshot.system.figures
    ]


def _earned_by_round(snapshot: Snapshot, entry: str) -> tuple[str, list[str]]:
    """What each round adds to the figure that leads the standings, if the system has its own, and its heading."""
    standings, number = snapshot.standings(), snapshot.numbers[entry]
    if standings.columns[0].code not in snapshot.system.figures[:1] or standings.row(number) is None:
        return _("Pts"), _earned(snapshot, entry)
    lines = (line for line in standings.working(number, 0).lines if line.round)
    rounds = zip(lines, _earned(snapshot, entry), strict=True)
    return standings.columns[0].short, [line.text if settled else "" for line, settled in rounds]


def _card(snapshot: Snapshot, entry: str) -> dict[str, Any]:
    people, played = PlayerCells(snapshot), range(1, snapshot.published + 1)
    place = place_after(snapshot, snapshot.published).get(entry) if played else None
    heading, earned = _earned_by_round(snapshot, entry)
    games = [(sitting(snapshot, entry, number), points) for number, points in zip(played, earned, strict=True)]
    score = shown_scores(snapshot, snapshot.published).get(entry)
    path = (
        [place_after(snapshot, number).get(entry) for number in [*range(1, snapshot.current), snapshot.published]]
        if place
        else []
    )
    return {
        "player": person(snapshot, entry),
        "how_left": how_left(snapshot, entry),
        "card": whereabouts(snapshot, snapshot.by_id[entry]) if snapshot.unfinished or not snapshot.finished else None,
        "games": games + [(game, "") for game in side_games(snapshot, entry)],
        "adjustments": _adjustments(snapshot, entry),
        "earned_heading": heading,
        "roster": as_html(roster(people, entry)) if snapshot.competitors.roster(entry) else "",
        "counts_imps": snapshot.system.counts_imps,
        "own_figures": _own_figures(snapshot, place) if place else [],
        "place": place,
        "field": len(place_after(snapshot, snapshot.published)),
        "score": "–" if score is None else as_points(score),
        "current": snapshot.current,
        "annulled": bool(snapshot.annulled(snapshot.published)),
        "values": _values(people, place) if place else [],
        "ties": ties(people, snapshot.published).get(entry, []),
        "chart": place_chart([each.rank for each in path if each]) if path and all(path) else None,
    }


@_about_player
def player(request: HttpRequest, snapshot: PublicSnapshot, entry: str) -> HttpResponseBase:
    return serve_event(
        request, snapshot.event, (), lambda: BuiltPage("public/player.html", frame(snapshot) | _card(snapshot, entry))
    )


@_about_player
def working(request: HttpRequest, snapshot: PublicSnapshot, entry: str) -> HttpResponseBase:
    chosen, question = chosen_round(request, snapshot), Question.read(request.GET)

    def page() -> BuiltPage:
        context = working_context(PlayerCells(snapshot), entry, chosen.number, question)
        return BuiltPage("public/working.html", frame(snapshot) | context | {"entry": entry, "chosen": chosen})

    return serve_event(request, snapshot.event, (chosen, question), page)


def _in_words(snapshot: Snapshot, reasons: PublicReasons) -> list[str]:
    sentences = reason_sentences(reasons.told, snapshot.names) if reasons.told or not reasons.recorded else []
    if reasons.by_private_rule:
        sentences.append(_("A rule that the director set for this event also played a part."))
    if reasons.recorded and snapshot.without_rating and snapshot.structure.pairs_by_score:
        sentences.append(_("Reasons that could tell something of a player who is not named are left out."))
    return list(map(one_full_stop, sentences))


def _reasons(snapshot: PublicSnapshot, entry: str, round_number: int) -> list[str]:
    if board := snapshot.board_of(round_number, entry):
        return (
            reason_sentences([], snapshot.names, by_hand=True)
            if board.by_hand
            else _in_words(snapshot, snapshot.reasons(board))
        )
    if snapshot.sitting_out(round_number).get(entry) == BYE:
        reasons = snapshot.bye_reasons(round_number, entry)
        return _in_words(snapshot, reasons) if reasons.recorded else [_("No reasons were recorded for this bye.")]
    return [_("This player was not among those to be paired in this round.")]


@_about_player
def why(request: HttpRequest, snapshot: PublicSnapshot, entry: str) -> HttpResponseBase:
    chosen = chosen_round(request, snapshot, seating=True)

    def page() -> BuiltPage:
        context: dict[str, Any] = {"player": person(snapshot, entry), "chosen": chosen}
        if chosen.number:
            reasons = _reasons(snapshot, entry, chosen.number)
            cites = not (snapshot.structure.has_schedule or snapshot.system.figures) and any(
                map(_ARTICLE.search, reasons)
            )
            context |= {"sitting": sitting(snapshot, entry, chosen.number), "reasons": reasons, "cites": cites}
        return BuiltPage("public/why.html", frame(snapshot) | context)

    return serve_event(request, snapshot.event, chosen, page)

"""Direct encounter (article 6)."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

from crosstable import Outcome
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.numbers import as_points
from crosstable.outcomes import FINISHED, FORFEITS
from tiebreaks.definition import Definition
from tiebreaks.event import ScoreRecord
from tiebreaks.properties import RESULTS_ONLY, Heading, Listing
from tiebreaks.terms import POINTS, Number, RankingContext, RoundTerm, Terms, Unit, left_out, term
from tiebreaks.totals import SUM, SummaryFacts

_WITH_FORFEITS = FINISHED | FORFEITS
PLACE = Unit(0, lambda place: str(place or ""))


class MutualResults(NamedTuple):
    """A player's results within a tied group."""

    points: Number
    unmet: int


def counted_outcomes(context: RankingContext) -> frozenset[Outcome]:
    """6.1.1 and 15.2: forfeits count in a round robin, and in a Swiss only by /P."""
    return _WITH_FORFEITS if context.modifiers.forfeits or context.event.table.round_robin else FINISHED


def results_within(context: RankingContext, group: Collection[int]) -> dict[int, MutualResults]:
    """6.1.2: two players who met more than once are credited with the average of their games."""
    counted, members, standings = counted_outcomes(context), set(group), {}
    for number in group:
        record = context.event.records[number]
        games: dict[int | None, list[int]] = {}
        for index, cell in enumerate(record.cells):
            if cell.opponent in members and cell.outcome in counted:
                games.setdefault(cell.opponent, []).append(record.points[index])
        points = sum(each[0] if len(each) == 1 else Fraction(sum(each), len(each)) for each in games.values())
        standings[number] = MutualResults(points, len(members) - 1 - len(games))
    return standings


def _split(context: RankingContext, group: Collection[int]) -> list[list[int]]:
    """One pass over a group, best first. A single part means that nobody was separated."""
    standings = results_within(context, group)
    ordered = sorted(group, key=lambda number: standings[number].points, reverse=True)
    if not any(standing.unmet for standing in standings.values()):  # 6.2
        return [list(level) for _points, level in groupby(ordered, key=lambda number: standings[number].points)]
    # 6.3: place from the top whoever stays ahead however the missing games would have ended.
    could_reach = (standings[n].points + context.event.win * standings[n].unmet for n in reversed(ordered))
    best_from = list(accumulate(could_reach, max))[::-1]
    placed = 0
    while placed + 1 < len(ordered) and standings[ordered[placed]].points > best_from[placed + 1]:
        placed += 1
    return [*([number] for number in ordered[:placed]), ordered[placed:]]


def places_in_tie(context: RankingContext) -> dict[int, int]:
    """The place within the group (1, 2, 2, 4), or 0 for everyone if it does not split."""
    places: dict[int, int] = {}
    waiting = [list(context.tied)]
    while waiting:
        group = waiting.pop()
        parts = _split(context, group) if len(group) > 1 else [group]
        if len(parts) > 1:
            waiting += reversed(parts)
        else:
            places |= dict.fromkeys(group, 0 if len(group) == len(context.tied) else len(places) + 1)
    return places


def _mutual_games(context: RankingContext, record: ScoreRecord) -> Terms:
    counted = counted_outcomes(context)
    meetings = Counter(cell.opponent for cell in record.cells if cell.outcome in counted)
    terms: list[RoundTerm | str] = []
    for cell, earned in zip(record.cells, record.points, strict=True):
        if cell.opponent is not None and cell.opponent not in context.tied:
            terms.append(gettext_noop("opponent is not in the tie"))
        elif cell.opponent is None or cell.outcome not in counted:
            terms.append(left_out(cell))
        elif meetings[cell.opponent] == 1:
            terms.append(term(earned, gettext_noop("opponent is in the tie")))
        else:
            note = gettext_noop("opponent is in the tie; their games are averaged")
            terms.append(term(Fraction(earned, meetings[cell.opponent]), note))
    return terms


def _summary(figures: SummaryFacts) -> str:
    context, number = figures.context, figures.record.player.number
    if len(context.tied) == 1:
        return _("Nobody else is level at this point, so direct encounter is not needed.")
    standings = results_within(context, context.tied)
    all_met = not any(standing.unmet for standing in standings.values())
    if all(standing.unmet == len(context.tied) - 1 for standing in standings.values()):
        return _("The tied players have not played each other, so direct encounter does not separate them.")
    sentences = [_("Against the others in this tie of %(size)s players, the lines add up to %(total)s.")]
    if not all_met:
        sentences.append(_("Not all of them met, so only a lead that the missing games could not close counts."))
    if not figures.value:
        sentences.append(_("That separates nobody."))
        return figures.fill(" ".join(sentences), size=len(context.tied))
    sentences += _repeats(context, number)
    sentences.append(_("That gives place %(value)s in the tie."))
    return figures.fill(" ".join(sentences), size=len(context.tied))


def _repeats(context: RankingContext, number: int) -> list[str]:
    """The later passes that separated anyone in this player's part of the group."""
    sentences = []
    group = next(part for part in _split(context, context.tied) if number in part)
    while len(group) > 1 and len(parts := _split(context, group)) > 1:
        points = as_points(POINTS.exact(context.event, results_within(context, group)[number].points))
        sentence = _("Counted again among the %(size)s still level, the player has %(points)s.")
        sentences.append(sentence % {"size": len(group), "points": points})
        group = next(part for part in parts if number in part)
    return sentences


DE = Definition(
    code="DE",
    name=gettext_noop("Direct encounter"),
    short=gettext_noop("DE"),
    sentence=gettext_noop(
        "The games between the tied players. It shows the place within the tie, and is blank if it decided nothing."
    ),
    terms=_mutual_games,
    total=SUM._replace(summary=_summary),
    unit=PLACE,
    line_unit=POINTS,
    modifiers="P",
    lower_is_better=True,
    within_group=True,
    places=places_in_tie,
    inputs=RESULTS_ONLY,
    needs_explaining=True,
    ahead_and_behind=(
        gettext_noop("Ahead of %(other)s on direct encounter"),
        gettext_noop("Behind %(other)s on direct encounter"),
    ),
    listing=Listing(Heading.OWN_GAMES, ("", "/P"), position=1),
    team_listing=Listing(Heading.TIED_TEAMS),
)

DEFINITIONS = (DE,)

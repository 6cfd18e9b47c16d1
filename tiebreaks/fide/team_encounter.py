"""Extended direct encounter (article 13.3)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.numbers import as_points
from crosstable.team_rules import Score
from crosstable.teams import rules_of
from tiebreaks.definition import Definition
from tiebreaks.fide import boards
from tiebreaks.fide.encounter import DE, PLACE, counted_outcomes, places_in_tie, results_within
from tiebreaks.fide.teams import secondary
from tiebreaks.properties import RESULTS_ONLY, Heading, Listing
from tiebreaks.terms import POINTS, RankingContext
from tiebreaks.totals import SUM, SummaryFacts

_ON_POINTS = {
    Score.MATCH_POINTS: gettext_noop("Among %(size)s teams that are level, it has %(figure)s in match points."),
    Score.GAME_POINTS: gettext_noop("Among %(size)s teams that are level, it has %(figure)s in game points."),
}


class OnBoards(NamedTuple):
    key: boards.BoardsKey
    sentence: str


class GroupSplit(NamedTuple):
    """A comparison that split a group."""

    parts: list[list[int]]  # Best first.
    sentence: str
    figures: dict[int, str]


_BC = OnBoards(
    lambda points: [-boards.board_count(points)],
    gettext_noop("Against the one team still level, its board count is %(figure)s, and the lower is better."),
)
_TBR = OnBoards(
    boards.from_the_top, gettext_noop("Against the one team still level, its points from board 1 down are %(figure)s.")
)
_BBE = OnBoards(
    boards.without_the_bottom,
    gettext_noop("Against the one team still level, its points without one low board after another are %(figure)s."),
)


def _step(context: RankingContext, group: list[int], on_boards: Sequence[OnBoards]) -> GroupSplit | None:
    """13.3.1: the whole of direct encounter on one score, and only then on the other. 13.3.2: two go to the boards."""
    for event in (context.event, secondary(context.event)):
        within = RankingContext(event, context.modifiers, frozenset(group))
        parts: dict[int, list[int]] = defaultdict(list)
        for number, place in places_in_tie(within).items():
            parts[place].append(number)
        if len(parts) > 1:
            results = results_within(within, group)
            figures = {number: as_points(POINTS.exact(event, results[number].points)) for number in group}
            return GroupSplit(
                [parts[place] for place in sorted(parts)], _ON_POINTS[rules_of(event.table).primary], figures
            )
    for key, sentence in on_boards if len(group) == 2 else ():
        keys = {}
        for number in group:
            cells = context.event.records[number].cells
            mutual = [cell for cell in cells if cell.opponent in group and cell.outcome in counted_outcomes(context)]
            keys[number] = key(boards.by_board(context.event, mutual))
        if keys[group[0]] != keys[group[1]]:
            figures = {number: ", ".join(as_points(abs(each)) for each in keys[number]) for number in group}
            return GroupSplit(
                [[number] for number in sorted(group, key=keys.__getitem__, reverse=True)], sentence, figures
            )
    return None


def _walk(context: RankingContext, on_boards: Sequence[OnBoards]) -> Iterator[tuple[list[int], GroupSplit | None]]:
    """13.3.3: every part that is still level starts afresh. Those that end without a step come best first."""
    waiting = [sorted(context.tied)]
    while waiting:
        group = waiting.pop()
        step = _step(context, group, on_boards) if len(group) > 1 else None
        yield group, step
        waiting += reversed(step.parts) if step else ()


def _extended(code: str, name: str, sentence: str, *on_boards: OnBoards) -> Definition:
    def places(context: RankingContext) -> dict[int, int]:
        found: dict[int, int] = {}
        for group, step in _walk(context, on_boards):
            if not step:
                found |= dict.fromkeys(group, 0 if len(group) == len(context.tied) else len(found) + 1)
        return found

    def summary(figures: SummaryFacts) -> str:
        number = figures.record.player.number
        if len(figures.context.tied) == 1:
            return _("Nobody else is level at this point, so direct encounter is not needed.")
        if not figures.value:
            return _("The matches between the tied teams separate nobody.")
        steps = [
            _(step.sentence) % {"size": len(group), "figure": step.figures[number]}
            for group, step in _walk(figures.context, on_boards)
            if step and number in group
        ]
        opening = _("Only the team's matches against the others in the tie count.")
        return " ".join([opening, *steps, figures.fill(_("That gives place %(value)s in the tie."))])

    return Definition(
        code=code,
        name=name,
        short=code,
        sentence=sentence,
        terms=DE.terms,
        total=SUM._replace(summary=summary),
        unit=PLACE,
        line_unit=POINTS,
        modifiers="P",
        lower_is_better=True,
        within_group=True,
        places=places,
        teams=True,
        inputs=RESULTS_ONLY,
        listing=Listing(Heading.TIED_TEAMS, position=1),
    )


DEFINITIONS = (
    _extended(
        "EDE",
        gettext_noop("Extended direct encounter"),
        gettext_noop("The matches between the tied teams, on one score and then the other. It shows the place."),
    ),
    _extended(
        "EDEBT",
        gettext_noop("Extended direct encounter, board count, top boards"),
        gettext_noop("The matches between the tied teams. Two still level go by their board count, then top boards."),
        _BC,
        _TBR,
    ),
    _extended(
        "EDEBB",
        gettext_noop("Extended direct encounter, board count, bottom boards"),
        gettext_noop("The matches between the tied teams. Two still level go by board count, then drop low boards."),
        _BC,
        _BBE,
    ),
    _extended(
        "EDET",
        gettext_noop("Extended direct encounter, top boards"),
        gettext_noop("The matches between the tied teams. Two still level go by the top boards of their match."),
        _TBR,
    ),
    _extended(
        "EDEB",
        gettext_noop("Extended direct encounter, bottom boards"),
        gettext_noop("The matches between the tied teams. Two still level drop the lowest boards of their match."),
        _BBE,
    ),
)

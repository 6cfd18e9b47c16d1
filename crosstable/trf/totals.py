"""The points column against the results. A difference betrays undeclared scoring or byes that no cell shows."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from crosstable.i18n import gettext as _
from crosstable.i18n import ngettext
from crosstable.numbers import as_points, parse_points
from crosstable.outcomes import Outcome, Scoring
from crosstable.rules import VirtualPoints
from crosstable.table import Cell
from crosstable.trf.cells import BLANK, DASH
from crosstable.trf.entries import PlayerRecord, PlayerRecords
from crosstable.trf.records import Records
from crosstable.trf.scoring import as_scoring
from crosstable.trf.values import points_field

_COMMON_SCORINGS = ((1, Fraction(1, 2), 0), (3, 1, 0), (2, 1, 0), (3, 2, 1))


def reconcile_totals(
    records: Records,
    entries: PlayerRecords,
    declared: dict[str, Fraction],
    virtual_points: tuple[VirtualPoints, ...],
    *,
    teams: bool,
) -> Scoring:
    """The scoring to use. Hidden byes are written into the entries, and every difference is reported."""
    scoring = as_scoring(declared)
    stated = [entry for entry in entries.values() if _stated(entry.points) is not None]
    if not any(_stated(entry.points) for entry in stated):
        return scoring  # The column was not filled in.
    differing = _differing(stated, scoring)
    if differing and teams and not _differing(stated, unscored := replace(scoring, allocated_bye=Fraction(0))):
        records.warn(_("The players' totals leave out their teams' byes, so these score nothing for the players."))
        return unscored
    if differing and not declared and not teams and (better := _undeclared_scoring(stated, differing)):
        message = _(
            "The file declares no scoring. Its totals fit %(win)s for a win, %(draw)s for a draw, %(loss)s for a loss "
            "and %(bye)s for the pairing-allocated bye, so that was used."
        )
        points = {outcome.value: as_points(value) for outcome, value in better.points.items()}
        records.warn(message % (points | {"bye": points["allocated_bye"]}))
        return better
    for entry in differing:
        records.warn(_explain(entry, scoring, virtual_points, teams))
    return scoring


@lru_cache(maxsize=1024)
def _stated(text: str) -> float | None:
    try:
        return float(parse_points(text))
    except ValueError:
        return None


def _differing(entries: list[PlayerRecord], scoring: Scoring) -> list[PlayerRecord]:
    """Floats sift out the many totals that plainly agree; the others are compared exactly."""
    worth = {outcome: float(points) for outcome, points in scoring.points.items()}
    return [
        entry
        for entry in entries
        if entry.adjustments
        or sum([worth[cell.outcome] if cell.points is None else cell.points for cell in entry.cells])
        != _stated(entry.points)
        if not _agrees(entry, scoring)
    ]


def _worth(cells: list[Cell], scoring: Scoring) -> Fraction:
    return sum((scoring.points[cell.outcome] if cell.points is None else cell.points for cell in cells), Fraction(0))


def _score(entry: PlayerRecord, scoring: Scoring) -> Fraction:
    extra = sum(adjustment.points for adjustment in entry.adjustments if adjustment.round <= len(entry.cells))
    return _worth(entry.cells, scoring) + extra


def _agrees(entry: PlayerRecord, scoring: Scoring) -> bool:
    """The total may or may not include the next round's bye, or all booked byes."""
    score = _score(entry, scoring)
    following = [cell for number, cell in entry.booked.items() if number == len(entry.cells) + 1]
    totals = {score, score + _worth(following, scoring), score + _worth(list(entry.booked.values()), scoring)}
    return any(_stated(points_field(total)) == _stated(entry.points) for total in totals)


def _undeclared_scoring(stated: list[PlayerRecord], differing: list[PlayerRecord]) -> Scoring | None:
    for win, draw, loss in _COMMON_SCORINGS:
        for bye in (win, draw, 0):
            points = {"win": win, "draw": draw, "loss": loss, "allocated_bye": bye}
            scoring = as_scoring({name: Fraction(value) for name, value in points.items()})
            if all(_agrees(entry, scoring) for entry in differing) and not _differing(stated, scoring):
                return None if all(_bye_not_yet_counted(entry, Scoring()) for entry in differing) else scoring
    return None


def _bye_not_yet_counted(entry: PlayerRecord, scoring: Scoring) -> bool:
    """While a round is in play, some programs leave its byes out of the totals."""
    last = entry.cells[-1:]
    before = _score(entry, scoring) - _worth(last, scoring)
    return bool(last) and not last[0].opponent and before == parse_points(entry.points)


def _explain(entry: PlayerRecord, scoring: Scoring, virtual_points: tuple[VirtualPoints, ...], teams: bool) -> str:
    stated, score = parse_points(entry.points), _score(entry, scoring)
    facts = {"stated": as_points(stated), "score": as_points(score)}
    if _bye_not_yet_counted(entry, scoring):
        message = _("The file's total of %(stated)s leaves out this round's bye. It was counted, giving %(score)s.")
        return entry.says(message % facts, len(entry.cells))
    own = [stage for stage in virtual_points if entry.number in stage.players]
    for round_number in (len(entry.cells), len(entry.cells) + 1):
        if stated - score == sum(stage.points for stage in own if stage.applies(round_number)):
            return entry.says(_("The total of %(stated)s includes virtual points. The score is %(score)s.") % facts)
    # A team player without a game was on the bench, not given a bye.
    if not teams and (rounds := _place_hidden_byes(entry, stated - score, scoring)):
        message = ngettext(
            "The total is %(stated)s but the results give %(score)s. The rest was read as a bye in round %(rounds)s.",
            "The total is %(stated)s but the results give %(score)s. The rest was read as byes in rounds %(rounds)s.",
            len(rounds),
        )
        return entry.says(message % (facts | {"rounds": ", ".join(map(str, rounds))}))
    return entry.says(_("The total is %(stated)s but the results give %(score)s, which was used.") % facts)


def _place_hidden_byes(entry: PlayerRecord, surplus: Fraction, scoring: Scoring) -> list[int]:
    """Half-point byes in the earliest unmarked rounds, and full-point byes only where halves cannot make it up."""
    unmarked = [number for number, cell in enumerate(entry.cells, 1) if cell is BLANK or cell is DASH]
    half, full = (scoring.points[bye] - scoring.zero_bye for bye in (Outcome.HALF_BYE, Outcome.FULL_BYE))
    if half <= 0:
        return []
    for fulls in range(len(unmarked) + 1):
        halves, rest = divmod(surplus - fulls * full, half)
        if not rest and 0 <= halves <= len(unmarked) - fulls:
            byes = [Outcome.FULL_BYE] * fulls + [Outcome.HALF_BYE] * halves
            for number, bye in zip(unmarked, byes, strict=False):
                entry.put(number, Cell(bye))
            return unmarked[: len(byes)]
    return []

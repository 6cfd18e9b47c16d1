"""What each round's opposition is worth, unplayed rounds included (articles 15.2 and 16)."""

from dataclasses import replace

from crosstable import Cell, Outcome
from crosstable.i18n import gettext_noop
from crosstable.outcomes import PLAYED
from tiebreaks.event import VOLUNTARILY_UNPLAYED, ScoredEvent, ScoreRecord, once_per_event
from tiebreaks.terms import RoundTerm, term

_OPPONENT = gettext_noop("opponent's score")
_WITH_DRAWS = gettext_noop("opponent's score, with the rounds missed at the end as draws")
_WITHOUT_EXTRAS = gettext_noop("opponent's score before bonus or penalty points")
_FORE = gettext_noop("opponent's score if the last round is drawn")
_OWN = gettext_noop("the player's own score stands in")
_CAPPED_BY_OPPONENT = gettext_noop("the player's own score stands in, capped at the opponent's")
_CAPPED_BY_DRAWS = gettext_noop("the player's own score stands in, capped at a draw for every round")
_FREE_ROUND = gettext_noop("not counted in a round robin")


@once_per_event
def opposition(event: ScoredEvent, forfeits_count: bool, fore: bool) -> dict[int, list[RoundTerm | str]]:
    """For each player, the score that stands for each round's opponent."""
    fore = fore and event.rounds >= max(event.table.rounds, 1)
    records = {n: _last_round_drawn(event, r) for n, r in event.records.items()} if fore else event.records
    adjusted: dict[int | None, RoundTerm] = {n: _adjusted_score(event, record, fore) for n, record in records.items()}
    as_played = set(PLAYED)
    if forfeits_count or event.table.round_robin:
        as_played |= {Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS}
    return {
        number: [
            adjusted[cell.opponent]
            if cell.outcome in as_played and cell.opponent is not None
            else _dummy(event, record, cell, adjusted.get(cell.opponent))
            for cell in record.cells
        ]
        for number, record in records.items()
    }


def _last_round_drawn(event: ScoredEvent, record: ScoreRecord) -> ScoreRecord:
    """8.3: every pairing of the final round becomes a played draw; byes stay."""
    *earlier, last = record.cells
    if last.opponent is None:
        return record
    return event.record(replace(record.player, cells=(*earlier, Cell(Outcome.DRAW, last.opponent, last.colour))))


def _adjusted_score(event: ScoredEvent, record: ScoreRecord, fore: bool) -> RoundTerm:
    """16.3: requested byes that only voluntarily unplayed rounds follow (16.2.5) count as draws.

    Like FIDE's checker this leaves out bonus and penalty points, which say nothing of how hard an opponent was.
    """
    score = record.earned
    if not event.table.round_robin:
        for index in range(len(record.cells) - 1, -1, -1):
            cell = record.cells[index]
            if cell.outcome not in VOLUNTARILY_UNPLAYED:
                break
            if cell.outcome is not Outcome.FORFEIT_LOSS:
                score += event.draw - record.points[index]
    if score != record.earned:
        return term(score, _WITH_DRAWS)
    return term(score, _FORE if fore else _OPPONENT if score == record.score else _WITHOUT_EXTRAS)


def _dummy(event: ScoredEvent, record: ScoreRecord, cell: Cell, scheduled: RoundTerm | None) -> RoundTerm | str:
    """16.4: an unplayed round is held against a dummy with the player's own score, capped since March 2026."""
    if event.table.round_robin:
        return _FREE_ROUND
    score, note = record.score, _OWN
    if event.edition >= 2026:
        if scheduled and scheduled.value < score:  # 16.4.1
            score, note = int(scheduled.value), _CAPPED_BY_OPPONENT
        elif not scheduled and event.draw * event.rounds < score:  # 16.4.2
            score, note = event.draw * event.rounds, _CAPPED_BY_DRAWS
    return RoundTerm(score, score, note, cell.outcome in VOLUNTARILY_UNPLAYED)

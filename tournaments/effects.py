"""What a correction would do, worked out by making it and taking it back."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import pairing
from crosstable import Refusal
from tournaments import figures, snapshot
from tournaments.actions.changing import rehearsal
from tournaments.mended import mended_matches
from tournaments.models.reading import end_consistent_read
from tournaments.snapshot import Snapshot


class Move(NamedTuple):
    name: str
    old_score: Fraction
    new_score: Fraction
    old_place: int
    new_place: int
    old_text: str
    new_text: str


class Effects(NamedTuple):
    moves: list[Move]
    round_number: int  # The latest round.
    boards_otherwise: int | None  # How many of its boards would differ; None where that cannot be told.
    heading: str  # Of the scores.
    matches: Sequence[str] = ()  # What becomes of a knockout's later matches.


def _places(now: Snapshot) -> dict[str, int]:
    return {now.entry(row.number).id: row.rank for row in now.standings().rows}


def _engine_boards(now: Snapshot, round_number: int) -> set[tuple[str, str]] | None:
    try:
        made = pairing.pair(
            now.for_pairing(round_number, now.left_out(round_number)), now.section.system, explain=False
        )
    except Refusal:
        return None
    return {(now.entry(board.white).id, now.entry(board.black).id) for board in made.boards}


def effects_of(before: Snapshot, correct: Callable[[], object]) -> Effects:
    end_consistent_read()
    with rehearsal():
        correct()
        after = snapshot.read(before.section.id)
    old, new = (figures.own_scores(each) for each in (before, after))
    old_places, new_places = _places(before), _places(after)
    everyone = (
        Move(
            after.names[entry],
            old[entry].score,
            new[entry].score,
            old_places[entry],
            place,
            old[entry].text,
            new[entry].text,
        )
        for entry, place in new_places.items()
        if entry in old_places
    )
    moves = [move for move in everyone if (move.old_score, move.old_place) != (move.new_score, move.new_place)]
    moves.sort(key=lambda move: move.old_score == move.new_score)

    latest, heading = len(before.rounds), figures.own_score_name(before)
    if before.knockout:
        rescored = [move for move in moves if move.old_score != move.new_score]  # The others only make room.
        return Effects(rescored or moves, latest, None, heading, mended_matches(before, after))
    if before.round_robin:
        return Effects(moves, latest, None, heading)
    was, would_be = _engine_boards(before, latest), _engine_boards(after, latest)
    return Effects(moves, latest, None if was is None or would_be is None else len(would_be - was), heading)

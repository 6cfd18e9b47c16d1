"""What a correction would do, worked out by making it and taking it back."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

import pairing
from crosstable import Refusal
from crosstable.numbers import as_points
from tournaments.actions.changing import dry_run
from tournaments.domain import system_scores
from tournaments.domain.knockout.corrections import describe_changed_matches
from tournaments.domain.play_offs import left_out_of_cut
from tournaments.snapshot import Snapshot, load_snapshots, read_snapshot
from tournaments.text.findings import Finding
from tournaments.text.names import first_name_first


class PlaceChange(NamedTuple):
    name: str
    old_score: Fraction
    new_score: Fraction
    old_place: int
    new_place: int
    old_text: str
    new_text: str


class Effects(NamedTuple):
    moves: list[PlaceChange]
    round_number: int  # The latest round.
    boards_otherwise: int | None  # How many of its boards would differ; None where that cannot be told.
    heading: str  # Of the scores.
    matches: Sequence[str] = ()  # What becomes of a knockout's later matches.
    elsewhere: Sequence[str] = ()  # And of the play-off, and of those who have moved to another section.


def _places(snapshot: Snapshot) -> dict[str, int]:
    return {snapshot.entry(row.number).id: row.rank for row in snapshot.standings().rows}


def _engine_boards(snapshot: Snapshot, round_number: int) -> set[tuple[str, str]] | None:
    try:
        table = snapshot.for_pairing(round_number, snapshot.left_out(round_number))
        made = pairing.pair(table, snapshot.section.system, explain=False)
    except Refusal:
        return None
    return {(snapshot.entry(board.white).id, snapshot.entry(board.black).id) for board in made.boards}


def _in_new_sections(before: Snapshot, after: Snapshot, others: Sequence[tuple[Snapshot, Snapshot]]) -> Iterator[str]:
    """A line for each player whose score changes here, and who plays on in another section."""
    old, new = before.scores(before.published), after.scores(after.published)
    rescored = {before.by_id[entry].member_id for entry in before.rows.moved_to if old[entry] != new[entry]}
    for was, would_be in others:
        for entry in was.entries:
            if entry.member_id not in rescored or entry.id in was.rows.followed or entry.parent_id:
                continue
            had, has = (as_points(each.scores(each.published)[entry.id]) for each in (was, would_be))
            if had == has:
                text = _(
                    "%(name)s has moved to %(section)s. The score there is not tied to this game, and stays %(had)s."
                )
            else:
                text = _("%(name)s has moved to %(section)s. The score there goes from %(had)s to %(has)s.")
            yield text % {
                "name": first_name_first(was.names[entry.id]),
                "section": was.section.name,
                "had": had,
                "has": has,
            }


def effects_of(before: Snapshot, correct: Callable[[], object]) -> Effects:
    """Run `correct` as a dry run, and return what it would change."""
    sections = load_snapshots(before.event) if before.rows.moved_to else []
    with dry_run():
        correct()
        after = read_snapshot(before.section.id)
        others = [(each, read_snapshot(each.section.id)) for each in sections if each.section.id != before.section.id]
    elsewhere = list(_in_new_sections(before, after, others))
    for each in (after, *(would_be for _was, would_be in others)):
        if qualifying := left_out_of_cut(each):
            elsewhere.append(Finding("others qualify", qualifying).text(each.names))
    return _in_the_section(before, after)._replace(elsewhere=elsewhere)


def _in_the_section(before: Snapshot, after: Snapshot) -> Effects:
    old, new = (system_scores.own_scores(each) for each in (before, after))
    old_places, new_places = _places(before), _places(after)
    everyone = (
        PlaceChange(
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

    latest, heading = len(before.rounds), system_scores.own_score_name(before)
    if before.structure.has_bracket:
        rescored = [move for move in moves if move.old_score != move.new_score]  # The others only make room.
        return Effects(rescored or moves, latest, None, heading, describe_changed_matches(before, after))
    if not before.structure.pairs_from_results:
        return Effects(moves, latest, None, heading)
    was = before.get_or_build(("engine boards", latest), lambda: _engine_boards(before, latest))
    would_be = _engine_boards(after, latest)
    if was is None or would_be is None:
        return Effects(moves, latest, None, heading)
    return Effects(moves, latest, len(would_be - was), heading)

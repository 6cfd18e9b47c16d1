"""Checking an imported event as a whole. Its rows may each be valid and still contradict each other."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from django.db.models import Count, F, Q
from django.utils.translation import gettext as _

from crosstable import Outcome, Refusal
from crosstable.outcomes import REQUESTED_BYES
from tournaments.actions.undo_checks import contradictions
from tournaments.domain.attendance import attendance_code
from tournaments.domain.round_texts import reason_sentences
from tournaments.exchange.archive import damaged
from tournaments.history import describe_changes
from tournaments.models import Entry, Event, Game, Seat, Section
from tournaments.models.batches import chunks
from tournaments.snapshot import Board, Snapshot, read_snapshot

# What code raises when data is not as it expects.
_DATA_ERRORS = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration, RecursionError)


def check_consistency(event: Event) -> None:
    """Raise `Refusal` if the event cannot be used. Call it inside the transaction that wrote the event."""
    sections = list(Section.objects.filter(event=event.id))
    if not sections:
        raise damaged(_("It has no section."))
    if any(_misplaced(event)) or any(contradictions(event)):
        raise damaged(_("Its rounds, games and seats do not fit together."))
    try:
        for section in sections:
            _check_section(read_snapshot(section.id))
    except Refusal as refusal:
        raise damaged(str(refusal)) from None
    except _DATA_ERRORS:
        raise damaged(_("Its results or settings contradict each other.")) from None
    try:
        for some in chunks(list(event.changes.defer("payload"))):
            describe_changes(some)
    except _DATA_ERRORS:
        raise damaged(_("Its history cannot be read. It may come from a newer Roundkeeper.")) from None


def _misplaced(event: Event) -> Iterator[bool]:
    """Yield, for each rule about games, seats and entries, whether a row breaks it."""
    games = Game.objects.filter(section__event=event.id)
    seats = Seat.objects.filter(entry__section__event=event.id)
    yield games.annotate(sides=Count("seats")).exclude(sides=2).exists()
    yield games.filter(Q(round=None, beside_round=None) | Q(round__isnull=False, beside_round__isnull=False)).exists()
    yield games.exclude(round=None).exclude(round__section=F("section")).exists()
    yield any(own != of_game for own, of_game in seats.exclude(game=None).values_list("round", "game__round"))
    yield (
        seats.filter(game=None)
        .exclude(round__isnull=False, outcome__in=[*REQUESTED_BYES, Outcome.ALLOCATED_BYE])
        .exists()
    )
    yield seats.filter(entry__removed=True).exists()
    yield Entry.objects.filter(section__event=event.id).filter(Q(section__removed=True) | Q(follows=F("pk"))).exists()


def _is_sound(board: Board) -> bool:
    """Whether the game has a result, two different players, and either both colours or none."""
    colours = (board.first.colour, board.second.colour)
    return bool(board.result) and len(set(board.entries)) == 2 and colours in (("white", "black"), ("", ""))


def _check_section(snapshot: Snapshot) -> None:
    """Work out what the pages would show, so that bad data fails now and not later."""
    boards = list(chain(snapshot.rows.side_games, *snapshot.boards.values()))
    arrivals = Counter(entry.arrival for entry in snapshot.entries)
    if not all(map(_is_sound, boards)) or len(arrivals) < len(snapshot.entries):
        raise ValueError
    snapshot.table_for_rating.after(0)
    snapshot.standings()
    for number, entries in snapshot.rows.attendance.items():
        for entry in entries:
            attendance_code(snapshot, entry, number)
    stored = Game.objects.filter(section=snapshot.section.id).values_list("reasons", flat=True)
    for reasons in (*stored, *(round_.bye_reasons for round_ in snapshot.rounds.values())):
        reason_sentences(reasons, snapshot.names)

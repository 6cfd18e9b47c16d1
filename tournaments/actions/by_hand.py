"""Changing a round by hand, as a draft or after publishing. Only the impossible is refused; the rest is recorded."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.journal import Author
from tournaments.actions.players.entries import own_entries
from tournaments.actions.round_editing import RoundEdit, editing, pair_around
from tournaments.actions.writers.seating import RoundSeating, SeatedPair
from tournaments.domain.system_scores import usual_handicap
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Section
from tournaments.rules.results import OPEN, Result
from tournaments.snapshot import BYE, UNSEATED
from tournaments.snapshot.absences import away


def swap_players(section: Section, by: Author, round_number: int, one: str, other: str) -> Change | None:
    """Give each player the other's place: a seat at a board, the bye, or no game."""
    with editing(section, by, round_number, ChangeKind.PLAYERS_SWAPPED) as edit:
        edit.concerning(one, other)
        if one == other:
            raise Refusal(_("Choose two different players."))
        seating, swapped = edit.seating, {one: other, other: one}
        for index, pair in enumerate(seating.pairs):
            if set(pair.entries) == {one, other}:
                seating.pairs[index] = pair.turned()
            elif one in pair.entries or other in pair.entries:
                first, second = (swapped.get(entry, entry) for entry in pair.entries)
                if usual_handicap(edit.snapshot, round_number, second, first):  # The weaker player takes Black.
                    first, second = second, first
                seating.pairs[index] = SeatedPair(first, second, pair.board, by_hand=True)
        idle = [entry for entry in swapped if not edit.snapshot.board_of(round_number, entry)]
        had_the_bye = {entry: seating.out.pop(entry, UNSEATED) == BYE for entry in idle}
        for entry in idle:
            seating.out[swapped[entry]] = BYE if had_the_bye[entry] else UNSEATED
    return edit.journal.recorded


def swap_colours(section: Section, by: Author, round_number: int, game_id: str) -> Change | None:
    """Swap White and Black in a game. If it has a result, the winner stays the winner."""
    with editing(section, by, round_number, ChangeKind.COLOURS_SWAPPED) as edit:
        pair = edit.game(game_id)
        edit.journal.set_details({"board": pair.board})
        edit.seating.replace_pair(pair, pair.turned())
    return edit.journal.recorded


def break_board(section: Section, by: Author, round_number: int, game_id: str) -> Change | None:
    """Take a game out of the round, leaving both players without one."""
    with editing(section, by, round_number, ChangeKind.BOARD_BROKEN) as edit:
        pair = edit.game(game_id)
        edit.seating.unseat(pair.first)
        edit.seating.out[pair.first] = UNSEATED
        edit.journal.set_details({"board": pair.board})
    return edit.journal.recorded


def move_board(section: Section, by: Author, round_number: int, game_id: str, number: int) -> Change | None:
    """Give a game another board. A game that is there takes this one's."""
    with editing(section, by, round_number, ChangeKind.BOARD_MOVED) as edit:
        moving = edit.game(game_id)
        exchanged = {moving.board: number, number: moving.board}
        for index, pair in enumerate(edit.seating.pairs):
            if pair.board in exchanged:
                edit.seating.pairs[index] = replace(pair, board=exchanged[pair.board])
        edit.journal.set_details({"board": moving.board, "to": number})
    return edit.journal.recorded


def _check_nobody_loses_a_game(edit: RoundEdit[Any]) -> None:
    for board in edit.snapshot.boards[edit.round.number]:
        stranded = [entry for entry in board.entries if entry in edit.seating.out]
        if stranded and board.result.final:
            text = _(
                "%(place)s has a result, and %(name)s would be left with no game. "
                "Enter their game too, or clear that result first."
            )
            place = edit.snapshot.words("numbered", board=board.number)
            raise Refusal(text % {"place": place, "name": edit.snapshot.names[stranded[0]]})


def _seat_together(seating: RoundSeating, first: str, second: str, result: Result) -> None:
    """Put two players on one board: the one that they share already, or else the first that they free."""
    present = seating.pair_of(first)
    if present and set(present.entries) == {first, second}:
        pair = present if present.first == first else present.turned()
        if result is not OPEN:
            pair = replace(pair, result=result)
        seating.replace_pair(present, pair)
        return
    broken_up = seating.unseat(first), seating.unseat(second)
    board = next((pair.board for pair in broken_up if pair), None)
    seating.pairs.append(SeatedPair(first, second, board, result, by_hand=True))


def make_boards(
    section: Section, by: Author, round_number: int, games: Sequence[tuple[str, str, Result]]
) -> Change | None:
    """Seat these pairs, the first with White, wherever they sat before. With results, the games really played."""
    with editing(section, by, round_number, ChangeKind.BOARDS_MADE) as edit:
        seated: list[str] = []
        results = []
        for first, second, result in games:
            seated += first, second
            results.append(result)
        edit.concerning(*seated)
        for entry in seated:
            if seated.count(entry) > 1:
                name = edit.snapshot.names[entry]
                raise Refusal(_("%(name)s cannot play twice in one round.") % {"name": name})
        if any(result is not OPEN for result in results) and not edit.round.published:
            raise Refusal(_("Publish the round before you enter its results."))
        for first, second, result in games:
            _seat_together(edit.seating, first, second, result)
        edit.replace_results = all(result.final for result in results)
        _check_nobody_loses_a_game(edit)
    return edit.journal.recorded


def give_bye(section: Section, by: Author, round_number: int, entry: str) -> Change | None:
    """Give the bye to this player. Whoever had it takes their seat."""
    with editing(section, by, round_number, ChangeKind.BYE_CHOSEN) as edit:
        edit.concerning(entry)
        holders = [holder for holder in edit.seating.byes if holder != entry]
        pair = edit.seating.unseat(entry)
        edit.seating.out |= dict.fromkeys(holders, UNSEATED)
        edit.seating.out[entry] = BYE
        if pair and holders:
            first, second = (holders[0] if side == entry else side for side in pair.entries)
            del edit.seating.out[first], edit.seating.out[second]
            edit.seating.pairs.append(SeatedPair(first, second, pair.board, by_hand=True))
        edit.bye_reasons = [["chosen_bye", [entry], {}]]
    return edit.journal.recorded


def _still_needs_its_bye(edit: RoundEdit[Any], chosen: str) -> bool:
    """Return whether the chosen bye still applies: the field may have changed since it was chosen."""
    snapshot, number = edit.snapshot, edit.round.number
    if not edit.round.published:
        playing = snapshot.numbers.keys() - snapshot.not_playing(number)
    else:
        unseated = {entry for entry, why in edit.seating.out.items() if why in (BYE, UNSEATED)}
        free: set[str] = set()
        for pair in edit.seating.pairs:
            if pair.movable:
                free.update(pair.entries)
        playing = (unseated | free) - away(snapshot, number).keys()
    return len(playing) % 2 == 1 and chosen in playing


def pair_the_rest(
    section: Section, by: Author, round_number: int, keep: Collection[str] = (), bye: str | None = None
) -> Change | None:
    """Pair the round again around the games in `keep` and those with a result."""
    with editing(section, by, round_number, ChangeKind.PAIRED_AGAIN) as edit:
        if round_number != len(edit.snapshot.rounds):
            raise Refusal(_("Later rounds have been paired. Go back to this round to pair it again."))
        own_entries(edit.snapshot, [bye] if bye else [])
        if bye == edit.snapshot.chosen_bye(round_number) and not _still_needs_its_bye(edit, bye):
            bye = None
        kept = []
        for pair in edit.seating.pairs:
            is_ticked = pair.was is not None and pair.was.id in keep
            if not pair.movable or (is_ticked and bye not in pair.entries):
                kept.append(pair)
        kept_count = pair_around(edit, kept, bye)
        edit.journal.set_details({"kept": kept_count})
    return edit.journal.recorded

"""A knockout's rounds follow its bracket. Every change ends here, so no action has to know of them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from crosstable import Outcome, Refusal
from crosstable.outcomes import FORFEITS, WINS
from pairing import Pairing
from pairing.knockout import KnockoutBracket, round_of
from tournaments.actions.journal import EventJournal
from tournaments.actions.undo_checks import unsound_play_offs
from tournaments.actions.writers.reasons import pair_of, stored_reasons
from tournaments.actions.writers.seating import (
    Pair,
    Seating,
    delete_all_rounds,
    delete_rounds,
    fix_numbers,
    has_match_numbers,
    match_number,
    write_result,
    write_seating,
)
from tournaments.actions.writers.teams import forfeit_the_rest
from tournaments.history.kinds import ChangeKind, kind_of
from tournaments.models import Absence, Change, Game, Seat, Section
from tournaments.models.prepared import prepared
from tournaments.rules.results import OPEN, forfeit_by
from tournaments.snapshot import BYE, Board, SitOut, Snapshot
from tournaments.snapshot.structures import bracket_systems

_OF_PLAY = frozenset({"game", "seat"})
_BEARING = _OF_PLAY | {"event", "section", "entry", "attendance", "round"}
_AWAY = SitOut(Outcome.ZERO_BYE, Absence.UNEXCUSED)


class PlayedMatch(Refusal):
    def __init__(self, snapshot: Snapshot, board: Board) -> None:
        text = _("That would take %(first)s – %(second)s out of round %(round)s. Clear their result first.")
        first, second = (snapshot.names[entry] for entry in board.entries)
        super().__init__(text % {"first": first, "second": second, "round": board.round_number})


@prepared
def _knockouts(event: str) -> QuerySet[Section, str]:
    return Section.objects.filter(event=event, system__in=bracket_systems()).values_list("pk", flat=True)


def follow_brackets(journal: EventJournal) -> None:
    tables = {step["table"] for step in journal.steps} & _BEARING
    if not tables:
        return
    if tables & {"section", "entry"} and unsound_play_offs(journal.event):
        raise Refusal(_("A play-off is a knockout of the players from its section. Remove the play-off first."))
    sections = _knockouts(journal.event.id)
    if tables <= _OF_PLAY and journal.change.section_id:
        sections = [section for section in sections if section == journal.change.section_id]
    if sections and _leaves_its_round_in_play(journal.change):
        return
    for section in sections:
        snapshot = journal.snapshot(section)
        if newcomers := _newcomers(journal, snapshot):
            take_in(journal, snapshot, newcomers)
        else:
            _mend(journal, _keep_advancing(journal, snapshot))


def _leaves_its_round_in_play(change: Change) -> bool:
    """Nothing has been paired from such a new result, so it need not cost a snapshot."""
    if not ChangeKind.RESULT.matches(change) or ChangeKind.RESULT.details_of(change)["was"] != OPEN.code:
        return False
    games = Game.objects.filter(round__section=change.section_id, round__number=change.round_number or 0)
    return games.filter(status=Game.Status.OPEN).exists()


def the_draw(snapshot: Snapshot) -> list[str]:
    return [snapshot.entry(number).id for number in snapshot.bracket().draw]


def stands(snapshot: Snapshot, board: Board) -> bool:
    """Whether it has a result of its own. The forfeit of someone who has withdrawn follows them to any board."""
    follows = board.first.outcome in FORFEITS and any(snapshot.by_id[entry].withdrawn for entry in board.entries)
    return board.result.begun and not follows


def redraw(journal: EventJournal, snapshot: Snapshot, draw: Sequence[str]) -> None:
    """Make these the seeds."""
    fix_numbers(journal, [snapshot.by_id[entry] for entry in dict.fromkeys([*draw, *snapshot.numbers])])
    _mend(journal, journal.snapshot(snapshot.section), draw)


def take_in(journal: EventJournal, snapshot: Snapshot, entries: Sequence[str]) -> None:
    """As the last seeds. Each meets the lowest seed with a bye, so no other match of round 1 changes."""
    try:
        redraw(journal, snapshot, [*the_draw(snapshot), *entries])
    except PlayedMatch:
        text = _("The bracket has no place for %(name)s without discarding a result.")
        raise Refusal(text % {"name": snapshot.names[entries[-1]]}) from None


def _newcomers(journal: EventJournal, snapshot: Snapshot) -> list[str]:
    """Those whom this change has entered after round 1 was published."""
    late = [seat for seat in snapshot.seats[1].values() if seat.reason == Absence.LATE] if snapshot.published else []
    created = {id_ for step in journal.steps for id_ in step.get("created", ())}
    entries = (snapshot.by_id[seat.entry] for seat in late if seat.id in created)
    return [e.id for e in sorted(entries, key=lambda e: snapshot.numbers[e.id]) if not (e.house or e.withdrawn)]


def _keep_advancing(journal: EventJournal, snapshot: Snapshot) -> Snapshot:
    """A win that is corrected to a draw after play has gone on leaves the same player through."""
    if len(snapshot.rounds) < 2 or journal.change.undoes:
        return snapshot
    were = {row["id"]: row["before"] for step in journal.steps for row in step.get("updated", ())}
    level = (match for match in snapshot.bracket().level if match.round < len(snapshot.rounds))
    seats = (
        snapshot.seats[match.round][snapshot.entry(number).id].id for match in level for number in match.pair or ()
    )
    through = [
        seat for seat in seats if (was := were.get(seat)) and (was.get("advances") or was.get("outcome") in WINS)
    ]
    journal.update_all(Seat, {seat: {"advances": True} for seat in through})
    return journal.snapshot(snapshot.section) if through else snapshot


def _mend(journal: EventJournal, snapshot: Snapshot, draw: Collection[str] | None = None) -> None:
    """Each step may change what the bracket says, so after one has written they all start again."""
    steps: list[Callable[[EventJournal, Snapshot], None]] = [
        partial(_first_round, draw=draw),
        _drop_empty_rounds,
        _later_rounds,
        _forfeit_the_withdrawn,
    ]
    written = len(journal.steps)
    for step in steps if snapshot.rounds else ():
        step(journal, snapshot)
        if len(journal.steps) > written:
            _mend(journal, journal.snapshot(snapshot.section), draw)
            return
    if snapshot.published and any(snapshot.entry(number).seed is None for number in snapshot.bracket().draw):
        fix_numbers(journal, snapshot.entries)  # A corrected rating must not move anyone in the bracket.
    journal.update(
        snapshot.section,
        planned_rounds=max(snapshot.bracket().rounds, len(snapshot.rounds)) if snapshot.published else None,
    )


def _first_round(journal: EventJournal, snapshot: Snapshot, draw: Collection[str] | None) -> None:
    """A draft follows the list of players. Once published, it is the round itself that says who is in the draw."""
    if snapshot.published:
        stored = snapshot.sitting_out(1)
        outsiders = snapshot.left_out(1) if draw is None else snapshot.numbers.keys() - set(draw)
        out = {entry: why if (why := stored.get(entry, _AWAY)) != BYE else _AWAY for entry in outsiders}
    else:
        out = snapshot.not_playing(1)
    made = round_of(KnockoutBracket(snapshot.for_pairing(1, out)), 1)
    if not made.boards:
        delete_all_rounds(journal, snapshot)
        return
    if _seat(journal, snapshot, made, out | {snapshot.entry(number).id: BYE for number in made.byes}):
        journal.update(snapshot.rounds[1], bye_reasons=stored_reasons(snapshot, made.bye_reasons))


def _drop_empty_rounds(journal: EventJournal, snapshot: Snapshot) -> None:
    last = max((match.round for match in snapshot.bracket().matches if match.pair), default=1)
    empty = [number for number in snapshot.rounds if number > last]
    _refuse_to_discard(journal, snapshot, [board for number in empty for board in snapshot.boards[number]])
    delete_rounds(journal, [snapshot.rounds[number].id for number in empty])


def _later_rounds(journal: EventJournal, snapshot: Snapshot) -> None:
    bracket = snapshot.bracket()
    for number in range(2, len(snapshot.rounds) + 1):
        out = {snapshot.entry(player).id: SitOut(Outcome.ZERO_BYE, why) for player, why in bracket.idle(number).items()}
        _seat(journal, snapshot, round_of(bracket, number), out)


def _forfeit_the_withdrawn(journal: EventJournal, snapshot: Snapshot) -> None:
    for board in snapshot.unfinished:
        if gone := [entry for entry in board.entries if snapshot.by_id[entry].withdrawn]:
            result = forfeit_by(gone, board.entries, board.result)
            if not forfeit_the_rest(journal, snapshot.section, board.match, result):
                write_result(journal, board.id, (board.first.id, board.second.id), result)


def _refuse_to_discard(journal: EventJournal, snapshot: Snapshot, boards: Sequence[Board]) -> None:
    if kind_of(journal.change).is_previewed:
        return
    for board in boards:
        if stands(snapshot, board):
            raise PlayedMatch(snapshot, board)


def _seat(journal: EventJournal, snapshot: Snapshot, made: Pairing, out: Mapping[str, SitOut]) -> bool:
    """Write the round if it is not as the bracket has it. A published match that stays keeps its board and colours."""
    round_, stored = snapshot.rounds[made.round], Seating.of(snapshot, made.round)
    standing = {frozenset(pair.entries): pair for pair in stored.pairs}

    def seated(new: Pair) -> Pair:
        old = standing.pop(frozenset(new.entries), None)
        return old if old and (round_.published or old.by_hand or old.entries == new.entries) else new

    fresh = [pair_of(snapshot, board) for board in made.boards]
    pairs = list(map(seated, fresh))
    moved = bool(standing) or not all(pair.was for pair in pairs)
    if not moved and stored.out == out:
        return False
    _refuse_to_discard(journal, snapshot, [pair.was for pair in standing.values() if pair.was])
    if moved:
        _renumber_matches(journal, pairs, fresh)
    if moved and has_match_numbers(snapshot):
        pairs = [replace(pair, board=match_number(new)) for pair, new in zip(pairs, fresh, strict=True)]
    elif moved and not round_.published:
        pairs = [replace(pair, board=None) for pair in pairs]
    write_seating(journal, snapshot, round_, Seating(pairs, dict(out)), replace_results=True)
    return True


def _renumber_matches(journal: EventJournal, pairs: Sequence[Pair], fresh: Sequence[Pair]) -> None:
    """A game's first reason names its match, and another player in the draw moves those numbers."""
    first = {pair.was.id: new.reasons[0] for pair, new in zip(pairs, fresh, strict=True) if pair.was}
    games = Game.objects.only("reasons").in_bulk(first)
    outdated = (game for game in games.values() if game.reasons and game.reasons[0] != first[game.id])
    journal.update_all(Game, {game.id: {"reasons": [first[game.id], *game.reasons[1:]]} for game in outdated})

"""A section at one revision, and everything that follows from it."""

from collections.abc import Callable, Collection, Hashable, Iterator
from fractions import Fraction
from functools import cached_property
from threading import Lock
from typing import TypeVar, cast

import tiebreaks
from crosstable import Crosstable, Outcome
from pairing.knockout import KnockoutBracket
from tiebreaks.round_robin import left_early, without
from tournaments.models import Entry, Game, Round
from tournaments.people.names import sort_key
from tournaments.rules.result_formats import format_of
from tournaments.snapshot import convert, ranked
from tournaments.snapshot.competitors import INDIVIDUALS
from tournaments.snapshot.names import distinct_names
from tournaments.snapshot.pairing_input import table_to_pair
from tournaments.snapshot.progress import Progress, RoundCounts
from tournaments.snapshot.rows import Board, SectionRows
from tournaments.snapshot.running_scores import RunningScores
from tournaments.snapshot.seeding import in_seed_order, lot
from tournaments.snapshot.sit_outs import BYE, SitOut
from tournaments.snapshot.structures.base import unavailable
from tournaments.text.vocabulary import vocabulary_of

T = TypeVar("T")


def _round_counts(rows: SectionRows) -> list[RoundCounts]:
    counts = []
    for round_ in rows.rounds:
        statuses = [board.status for board in rows.boards[round_.number]]
        counts.append(RoundCounts(round_.number, round_.published, statuses.count(Game.Status.OPEN)))
    return counts


class Snapshot(Progress):
    """A read-only view of one section: its rows, and the crosstable and standings derived from them.

    It is shared between threads, so neither it nor its rows are ever changed.
    """

    # Only a `PublicSnapshot` hides anything.
    is_public = False
    hidden: frozenset[str] = frozenset()  # Ids of the entries whose name is hidden.
    without_rating: frozenset[str] = frozenset()  # Those, and the teams that have a hidden player.

    def __init__(self, rows: SectionRows) -> None:
        players = sum(not (entry.withdrawn or entry.house) for entry in rows.entries)
        super().__init__(rows.section, players, _round_counts(rows))
        self.rows = rows
        self.event = rows.section.event
        self.entries = in_seed_order(rows.section, rows.entries)
        self.numbers = {entry.id: number for number, entry in enumerate(self.entries, 1)}
        self.by_id = {entry.id: entry for entry in (*rows.guests, *self.entries)}
        self.rounds = {round_.number: round_ for round_ in rows.rounds}
        self.boards = rows.boards
        self.seats = rows.seats
        self.teams = rows.teams
        self.competitors = rows.teams or INDIVIDUALS
        self.options = self.system.options.read(rows.section.options)
        self.play_off = Snapshot(rows.play_off) if rows.play_off else None
        self.scoring = convert.scoring_of(rows.section)
        self.format = format_of(rows.section)
        self.words = vocabulary_of(rows.section)
        self._cache: dict[Hashable, object] = {}
        self._locks: dict[Hashable, Lock] = {}

    def get_or_build(self, key: Hashable, build: Callable[[], T]) -> T:
        """Return the value cached under `key`, or build it. Concurrent misses build it once."""
        if key not in self._cache:
            with self._locks.setdefault(key, Lock()):
                if key not in self._cache:
                    self._cache[key] = build()
        return cast(T, self._cache[key])

    def entry(self, number: int) -> Entry:
        """Return the entry with that pairing number."""
        return self.entries[number - 1]

    @cached_property
    def alphabetical(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: (sort_key(entry.name), entry.arrival))

    def _distinct_names(self, entries: list[Entry]) -> dict[str, str]:
        numbers = {entry: number for entry, number in self.numbers.items() if entry not in self.superseded}
        return distinct_names(entries, numbers)

    @cached_property
    def names(self) -> dict[str, str]:
        """The names to show, by entry id. Namesakes are marked."""
        return self._distinct_names(list(self.by_id.values()))

    @cached_property
    def superseded(self) -> set[str]:
        """Entries whose player has entered this section again."""
        return set(convert.successors(self.entries))

    def _nobody_left_to_pair(self) -> bool:
        return self.structure.ends_early(self)

    @property
    def has_level_games(self) -> bool:
        return self.structure.has_level_games(self)

    @property
    def latest(self) -> Round | None:
        """The round that the director is working on, if any is paired."""
        return self.rounds.get(self.shown)

    @property
    def draft(self) -> Round | None:
        """The round that is paired but not yet published, if there is one."""
        return self.rounds.get(self.published + 1)

    @cached_property
    def unfinished(self) -> list[Board]:
        """The published games without a result, oldest first."""
        return [board for board in self._published_boards() if board.status != Game.Status.FINAL]

    def _published_boards(self) -> Iterator[Board]:
        for number in range(1, self.published + 1):
            yield from self.boards[number]

    @property
    def overdue(self) -> list[Board]:
        """The unfinished games of the current round and of earlier ones."""
        return [board for board in self.unfinished if board.round_number <= self.current]

    @property
    def in_play(self) -> list[Board]:
        """The open games of the current round, which hold up the next one."""
        current = self.current
        open_games = [board for board in self.unfinished if board.status == Game.Status.OPEN]
        return [board for board in open_games if board.round_number == current]

    @property
    def awaits_play_off(self) -> bool:
        return self.play_off is not None and not self.play_off.bracket().finished

    @property
    def is_over(self) -> bool:
        """Whether the places are final: no round, postponed game or play-off is left to play."""
        return bool(self.published) and self.finished and not (self.unfinished or self.awaits_play_off)

    def bracket(self, round_number: int | None = None) -> KnockoutBracket:
        """Return a knockout's bracket after that round.

        Before round 1 is published, it is drawn for those who would be paired now.
        """
        after = self.published if round_number is None else round_number

        def table() -> Crosstable:
            if self.published:
                return self.after(after)
            return self.for_pairing(1, self.not_playing(1))

        return self.get_or_build(("bracket", after), lambda: KnockoutBracket(table()))

    def is_playing(self, entry_id: str) -> bool:
        """Whether the entry has an open game, or the bye, in a round that is under way."""
        seat = self.seats.get(self.current, {}).get(entry_id)
        if seat and seat.outcome == BYE.outcome and self.structure.bye_ends_the_round:
            return bool(self.in_play)
        return any(entry_id in board.entries for board in self.in_play)

    def is_on_any_board(self, entry_id: str) -> bool:
        """Whether the entry has been given a game, counting drafts and side games."""
        if any(seats[entry_id].game for seats in self.seats.values() if entry_id in seats):
            return True
        return any(entry_id in game.entries for game in self.rows.side_games)

    def board_of(self, round_number: int, entry_id: str) -> Board | None:
        """Return the entry's game in that round, if it has one."""

        def index() -> dict[str, Board]:
            by_entry = {}
            for board in self.boards.get(round_number, ()):
                by_entry[board.first.entry] = by_entry[board.second.entry] = board
            return by_entry

        return self.get_or_build(("board of", round_number), index).get(entry_id)

    def sitting_out(self, round_number: int) -> dict[str, SitOut]:
        """Return who has no game in a paired round, and why, in seed order.

        An entry that was added after the pairing has no seat, and is left out.
        """
        seats = self.seats[round_number]
        rows = (seats[entry.id] for entry in self.entries if entry.id in seats)
        return {seat.entry: SitOut(seat.outcome, seat.reason) for seat in rows if seat.game is None}

    def chosen_bye(self, round_number: int) -> str:
        """Return the id of the entry to which the director gave the bye, or "" if the engine chose."""
        codes = [code for code, *_facts in self.rounds[round_number].bye_reasons]
        if codes and "chosen_bye" not in codes:
            return ""
        for entry, sit_out in self.sitting_out(round_number).items():
            if sit_out == BYE:
                return entry
        return ""

    @cached_property
    def off_schedule(self) -> dict[str, SitOut]:
        """The entries that have no position in a round robin's schedule."""
        return self.structure.off_schedule(self)

    def not_playing(self, round_number: int) -> dict[str, SitOut]:
        """Who would be left out if that round were paired now."""
        return self.structure.not_playing(self, round_number)

    def excused(self, round_number: int) -> dict[str, SitOut]:
        """Return whom the pairing system itself leaves out of that round, such as the eliminated."""

        def find() -> dict[str, SitOut]:
            if not self.system.excused:
                return {}
            reasons = self.system.excused(self.after(round_number - 1))
            return {self.entry(number).id: SitOut(Outcome.ZERO_BYE, reason) for number, reason in reasons.items()}

        return self.get_or_build(("excused", round_number), find)

    def worth(self, sit_out: SitOut) -> Fraction:
        """Return the points that a bye or an absence earns."""
        return self.table.points(convert.bye_cell(self.section, self.scoring, *sit_out))

    def _table(self, for_rating: bool) -> Crosstable:
        absent = self.left_out(1) if self.published else unavailable(self, 1, {})
        table = Crosstable(
            players=convert.players_of(self.rows, self.entries, self.published, self.announced_rounds, for_rating),
            rounds=self.announced_rounds,
            rounds_paired=self.published,
            scoring=convert.round_scoring(self.section),
            lower_wins=self.format.lower_wins,
            two_games=self.format.two_games,
            rules=convert.rules_of(self.rows, self.entries, self.announced_rounds, absent),
            round_robin=self.structure.has_schedule,
        )
        games = (board.match for board in self._published_boards())
        return self.system.prepare(self.competitors.in_table(table, games))

    def left_out(self, round_number: int) -> set[str]:
        """Who has neither a game nor the allocated bye in a paired round."""
        seats = self.seats[round_number].values()
        return set(self.numbers) - {seat.entry for seat in seats if seat.game or seat.outcome == BYE.outcome}

    @property
    def table(self) -> Crosstable:
        """The crosstable of the published rounds."""
        return self.get_or_build("table", lambda: self._table(for_rating=False))

    @property
    def table_for_rating(self) -> Crosstable:
        """The crosstable with the results that were corrected for the rating report only."""
        return self.get_or_build("table for rating", lambda: self._table(for_rating=True))

    def after(self, round_number: int) -> Crosstable:
        """Return the crosstable as it stood after that round."""
        return self.get_or_build(("after", round_number), lambda: self.table.after(round_number))

    def for_pairing(self, round_number: int, out: Collection[str]) -> Crosstable:
        """Return the crosstable from which the engine pairs that round without the entries in `out`."""
        return table_to_pair(self, round_number, out)

    def annulled(self, round_number: int) -> set[str]:
        """Who left a round robin with under half their games played. Those games count for nobody."""
        if not self._annulled_by_leaving:
            return set()
        after = min(round_number, self.published)
        leavers = self._annulled_by_leaving
        numbers = self.get_or_build(("annulled", after), lambda: left_early(self.after(after), leavers))
        return {self.entry(number).id for number in numbers}

    def counted(self, round_number: int) -> Crosstable:
        """Return the crosstable after that round without the annulled games. All points shown come from it."""
        numbers = frozenset(self.numbers[entry] for entry in self.annulled(round_number))
        return without(self.after(round_number), numbers)

    def scores(self, round_number: int) -> dict[str, Fraction]:
        """Everyone's points after that round, by entry id."""

        def add_up() -> dict[str, Fraction]:
            annulled = self.annulled(round_number)
            numbers = frozenset(self.numbers[entry] for entry in annulled)
            key = ("running scores", numbers)
            running = self.get_or_build(key, lambda: RunningScores(without(self.table, numbers)))
            scores = {self.entry(number).id: score for number, score in running.after(round_number).items()}
            return scores | dict.fromkeys(annulled, Fraction(0))

        return self.get_or_build(("scores", round_number), add_up)

    def pairing_scores(self, round_number: int) -> dict[str, Fraction]:
        """Return the scores that the system pairs by after that round. For most, they are the points."""
        system_scores = self.system.scores
        if not system_scores:
            return self.scores(round_number)

        def by_entry() -> dict[str, Fraction]:
            scores = system_scores(self.after(round_number))
            return {self.entry(number).id: score for number, score in scores.items()}

        return self.get_or_build(("pairing scores", round_number), by_entry)

    def standings(self, round_number: int | None = None) -> tiebreaks.Standings:
        """Return the standings after that round, or the latest, by the section's own tie-breaks."""
        after = self.published if round_number is None else min(round_number, self.published)
        codes, edition = self.section.tiebreaks, self.section.edition
        return self.get_or_build(("standings", after), lambda: self.rank(after, codes, edition))

    @cached_property
    def _annulled_by_leaving(self) -> Collection[int]:
        withdrawn = {self.numbers[entry.id] for entry in self.entries if entry.withdrawn}
        return self.structure.annulled_by_leaving(self, withdrawn)

    def annulled_if_withdrawn(self) -> set[str]:
        """The entries whose games would count for nobody, were they to leave now."""
        playing = {self.numbers[entry.id] for entry in self.entries if not entry.withdrawn}
        return {self.entry(number).id for number in self.structure.annulled_by_leaving(self, playing)}

    def rank(self, round_number: int, codes: list[str], edition: int) -> tiebreaks.Standings:
        """Return standings by any tie-breaks. A play-off that has begun orders the top of the final ones."""
        standings = self.rank_without_play_off(round_number, codes, edition)
        play_off = self.play_off
        if not (play_off and play_off.published and round_number == self.published):
            return standings
        stages = {}
        for number, stage in play_off.bracket().reached.items():
            own_entry = play_off.entry(number).parent_id or ""
            stages[self.numbers[own_entry]] = stage
        return standings.after_play_off(stages)

    def _table_to_rank(self, round_number: int) -> Crosstable:
        return self.after(round_number)

    def rank_without_play_off(self, round_number: int, codes: list[str], edition: int) -> tiebreaks.Standings:
        """Return standings by any tie-breaks, ignoring the play-off."""
        numbered = list(enumerate(self.entries, 1))
        return tiebreaks.rank(
            self._table_to_rank(round_number),
            self.competitors.tiebreak_codes(codes) or ["PTS"],
            edition=edition,
            unranked=ranked.unranked(self, round_number),
            reached=self.structure.stages_reached(self, round_number),
            withdrawn=self._annulled_by_leaving,
            hand_order={number: entry.hand_rank for number, entry in numbered if entry.hand_rank is not None},
            lots={number: lot(self.section, "place", entry.arrival) for number, entry in numbered},
        )

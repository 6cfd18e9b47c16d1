"""A section at one revision, and everything that follows from it."""

from collections.abc import Callable, Collection, Hashable
from fractions import Fraction
from functools import cached_property
from threading import Lock
from typing import TypeVar, cast

import tiebreaks
from crosstable import Crosstable, Outcome
from pairing.knockout import KnockoutBracket
from tiebreaks.round_robin import without
from tournaments.models import Entry, Game, Round
from tournaments.people.names import sort_key
from tournaments.rules.result_formats import format_of
from tournaments.snapshot import convert, ranked
from tournaments.snapshot.competitors import INDIVIDUALS
from tournaments.snapshot.names import told_apart
from tournaments.snapshot.pairing_input import table_to_pair
from tournaments.snapshot.progress import Progress, RoundCounts
from tournaments.snapshot.rows import Board, SectionRows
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
    """Shared between threads, so neither it nor the rows in it are ever changed."""

    # Only the view that `snapshot.public` makes of it keeps anything back.
    is_public = False
    hidden: frozenset[str] = frozenset()  # Entries that have no name there.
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
        self._memo: dict[Hashable, object] = {}
        self._building: dict[Hashable, Lock] = {}

    def remember(self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something once for this revision, however many ask for it at the same time."""
        if key not in self._memo:
            with self._building.setdefault(key, Lock()):
                if key not in self._memo:
                    self._memo[key] = build()
        return cast(T, self._memo[key])

    def entry(self, number: int) -> Entry:
        return self.entries[number - 1]

    @cached_property
    def alphabetical(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: (sort_key(entry.name), entry.arrival))

    def _told_apart(self, entries: list[Entry]) -> dict[str, str]:
        return told_apart(entries, {entry: n for entry, n in self.numbers.items() if entry not in self.superseded})

    @cached_property
    def names(self) -> dict[str, str]:
        """By entry id."""
        return self._told_apart(list(self.by_id.values()))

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
        return self.rounds.get(self.shown)

    @property
    def draft(self) -> Round | None:
        return self.rounds.get(self.published + 1)

    @cached_property
    def unfinished(self) -> list[Board]:
        """The published games without a result, oldest first."""
        boards = (board for number in range(1, self.published + 1) for board in self.boards[number])
        return [board for board in boards if board.status != Game.Status.FINAL]

    @property
    def overdue(self) -> list[Board]:
        """Those of them whose round play has reached."""
        return [board for board in self.unfinished if board.round_number <= self.current]

    @property
    def in_play(self) -> list[Board]:
        """The games that hold up the next round."""
        return [b for b in self.unfinished if b.status == Game.Status.OPEN and b.round_number == self.current]

    @property
    def awaits_play_off(self) -> bool:
        return self.play_off is not None and not self.play_off.bracket().finished

    @property
    def is_over(self) -> bool:
        """Nothing that is still to be played can move a place."""
        return bool(self.published) and self.finished and not (self.unfinished or self.awaits_play_off)

    def bracket(self, round_number: int | None = None) -> KnockoutBracket:
        """A knockout after that round. Before the first it is drawn for those who would be paired now."""
        after = self.published if round_number is None else round_number

        def table() -> Crosstable:
            return self.after(after) if self.published else self.for_pairing(1, self.not_playing(1))

        return self.remember(("bracket", after), lambda: KnockoutBracket(table()))

    def is_playing(self, entry_id: str) -> bool:
        """Whether the entry has an open game, or the bye, in a round that is under way."""
        seat = self.seats.get(self.current, {}).get(entry_id)
        if seat and seat.outcome == BYE.outcome and self.structure.bye_ends_the_round:
            return bool(self.in_play)
        return any(entry_id in board.entries for board in self.in_play)

    def is_on_any_board(self, entry_id: str) -> bool:
        """Even of a draft or a side game."""
        if any(seats[entry_id].game for seats in self.seats.values() if entry_id in seats):
            return True
        return any(entry_id in game.entries for game in self.rows.side_games)

    def board_of(self, round_number: int, entry_id: str) -> Board | None:
        def index() -> dict[str, Board]:
            return {entry: board for board in self.boards.get(round_number, ()) for entry in board.entries}

        return self.remember(("board of", round_number), index).get(entry_id)

    def sitting_out(self, round_number: int) -> dict[str, SitOut]:
        """Who has no game in a paired round, in seed order. An entry made since has no seat, and is not listed."""
        seats = self.seats[round_number]
        rows = (seats[entry.id] for entry in self.entries if entry.id in seats)
        return {seat.entry: SitOut(seat.outcome, seat.reason) for seat in rows if seat.game is None}

    def chosen_bye(self, round_number: int) -> str:
        """The entry to which the director gave the bye, if it was not the engine's choice."""
        reasons = self.rounds[round_number].bye_reasons
        by_rule = reasons and all(code != "chosen_bye" for code, *_facts in reasons)
        return "" if by_rule else next((e for e, why in self.sitting_out(round_number).items() if why == BYE), "")

    @cached_property
    def off_schedule(self) -> dict[str, SitOut]:
        return self.structure.off_schedule(self)

    def not_playing(self, round_number: int) -> dict[str, SitOut]:
        """Who would be left out if that round were paired now."""
        return self.structure.not_playing(self, round_number)

    def excused(self, round_number: int) -> dict[str, SitOut]:
        """Those whom the system itself leaves out of that round."""

        def find() -> dict[str, SitOut]:
            if not self.system.excused:
                return {}
            reasons = self.system.excused(self.after(round_number - 1))
            return {self.entry(number).id: SitOut(Outcome.ZERO_BYE, reason) for number, reason in reasons.items()}

        return self.remember(("excused", round_number), find)

    def worth(self, sit_out: SitOut) -> Fraction:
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
        games = (board.match for number in range(1, self.published + 1) for board in self.boards[number])
        return self.system.prepare(self.competitors.in_table(table, games))

    def left_out(self, round_number: int) -> set[str]:
        """Who has neither a game nor the allocated bye in a paired round."""
        seats = self.seats[round_number].values()
        return set(self.numbers) - {seat.entry for seat in seats if seat.game or seat.outcome == BYE.outcome}

    @property
    def table(self) -> Crosstable:
        """The published rounds."""
        return self.remember("table", lambda: self._table(for_rating=False))

    @property
    def table_for_rating(self) -> Crosstable:
        """The same, with the results that were corrected for the rating report only."""
        return self.remember("table for rating", lambda: self._table(for_rating=True))

    def after(self, round_number: int) -> Crosstable:
        return self.remember(("after", round_number), lambda: self.table.after(round_number))

    def for_pairing(self, round_number: int, out: Collection[str]) -> Crosstable:
        """What the engine needs to pair that round without these entries."""
        return table_to_pair(self, round_number, out)

    def annulled(self, round_number: int) -> set[str]:
        """Who left a round robin with under half their games played. Those games count for nobody."""
        numbers = self.standings(round_number).annulled if self._annulled_by_leaving else ()
        return {self.entry(number).id for number in numbers}

    def counted(self, round_number: int) -> Crosstable:
        """The event after that round without the annulled games. Whatever shows points adds them up from this."""
        numbers = frozenset(self.numbers[entry] for entry in self.annulled(round_number))
        return without(self.after(round_number), numbers)

    def scores(self, round_number: int) -> dict[str, Fraction]:
        """Everyone's points after that round, by entry id."""

        def add_up() -> dict[str, Fraction]:
            table = self.counted(round_number)
            scores = {self.entry(player.number).id: table.score(player) for player in table.players}
            return scores | dict.fromkeys(self.annulled(round_number), Fraction(0))

        return self.remember(("scores", round_number), add_up)

    def pairing_scores(self, round_number: int) -> dict[str, Fraction]:
        """The figure that the system pairs by after that round. For most it is the points."""
        if not (figure := self.system.scores):
            return self.scores(round_number)
        return self.remember(
            ("pairing scores", round_number),
            lambda: {self.entry(number).id: score for number, score in figure(self.after(round_number)).items()},
        )

    def standings(self, round_number: int | None = None) -> tiebreaks.Standings:
        after = self.published if round_number is None else min(round_number, self.published)
        return self.remember(
            ("standings", after), lambda: self.rank(after, self.section.tiebreaks, self.section.edition)
        )

    @cached_property
    def _annulled_by_leaving(self) -> Collection[int]:
        withdrawn = {self.numbers[entry.id] for entry in self.entries if entry.withdrawn}
        return self.structure.annulled_by_leaving(self, withdrawn)

    def annulled_if_withdrawn(self) -> set[str]:
        """The entries whose games would count for nobody, were they to leave now."""
        playing = {self.numbers[entry.id] for entry in self.entries if not entry.withdrawn}
        return {self.entry(number).id for number in self.structure.annulled_by_leaving(self, playing)}

    def rank(self, round_number: int, codes: list[str], edition: int) -> tiebreaks.Standings:
        """Standings by any tie-breaks. Once a play-off has begun, it orders the top of the last round's."""
        standings, play_off = self.rank_alone(round_number, codes, edition), self.play_off
        if not (play_off and play_off.published and round_number == self.published):
            return standings
        reached = play_off.bracket().reached.items()
        return standings.after_play_off({self.numbers[play_off.entry(n).parent_id or ""]: top for n, top in reached})

    def _table_to_rank(self, round_number: int) -> Crosstable:
        return self.after(round_number)

    def rank_alone(self, round_number: int, codes: list[str], edition: int) -> tiebreaks.Standings:
        """Without the play-off."""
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

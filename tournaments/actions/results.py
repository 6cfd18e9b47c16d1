"""Entering, correcting and confirming results. One result never reads the whole section, so it is always quick."""

from django.utils.translation import gettext as _

from crosstable import Refusal
from crosstable.outcomes import FORFEITS
from tournaments.actions.changing import change
from tournaments.actions.journal import Author, EventJournal
from tournaments.actions.writers.seating import write_result
from tournaments.actions.writers.teams import check_whole, clear_boards, write_board
from tournaments.domain.results.find_game import SeatsAtRevision
from tournaments.domain.teams.empty_boards import as_walkover, empty_sides, is_possible
from tournaments.history.kinds import ChangeKind, kind_names
from tournaments.history.results import GameDetails
from tournaments.models import Change, Entry, Event, Game, Round, Seat, Section
from tournaments.rules.result_formats import format_of
from tournaments.rules.results import OPEN, POSTPONED, Result, of_two_games, parse_result_code, stored_result
from tournaments.snapshot.competitors import MatchBoard, TeamMatch
from tournaments.snapshot.structures import structure_of
from tournaments.snapshot.teams import Teams, split_key
from tournaments.text.findings import Finding
from tournaments.text.names import join_with_and
from tournaments.text.vocabulary import vocabulary_of


class GameGone(Refusal):
    """The game no longer exists, because its round was paired again."""

    def __init__(self) -> None:
        super().__init__(_("This game has been paired anew since, so the result was not saved."))


class ResultConflict(Refusal):
    """The board holds another result than the one that its sender saw."""

    def __init__(self, stored: "StoredGame", who: str) -> None:
        current = stored.result
        text = _("%(who)s has entered %(result)s.")
        if current is OPEN:
            text = _("%(who)s has cleared this result.")
        super().__init__(text % {"who": who or _("Someone"), "result": current.label})
        self.stored = stored


def _seats(game: str, event: Event, already_read: SeatsAtRevision | None) -> list[Seat]:
    if already_read and already_read.revision == event.revision:
        return already_read.seats
    seats = Seat.objects.filter(game=game, game__section__event=event.id)
    return list(seats.select_related("game__round", "game__section").order_by("side"))


def _rounds_after(section: str, number: int) -> list[int]:
    return list(Round.objects.filter(section=section, number__gt=number).values_list("number", flat=True))


class StoredGame:
    """A game with its two seats, as stored now. `key` is its id, or stands for one board of a match between teams.

    Rows that were `already_read` are used if the event's revision has not moved since.
    """

    def __init__(self, event: Event, key: str, already_read: SeatsAtRevision | None = None) -> None:
        game_id, self.board = split_key(key)
        both = _seats(game_id, event, already_read)
        if len(both) != 2 or both[0].game is None:
            raise GameGone
        self.first, self.second = both
        self.game: Game = both[0].game
        self.result = stored_result(self.game.status, self.first, self.second)
        self.format = format_of(self.game.section, side_game=self.game.round is None)
        self.round_number = self.game.round.number if self.game.round else self.game.beside_round or 0
        self.match = TeamMatch(game_id, self.round_number, (self.first.entry_id, self.second.entry_id), self.result)
        self.begun = self.result.final
        self.boards = self.game.section.team_boards or 0
        self.match_boards: list[MatchBoard] = []
        self.empty: list[int] = []  # The sides that have nobody on this board of the match.
        if self.boards:
            teams = Teams(self.game.section, self.match.entries, self.round_number)
            self.match_boards = teams.boards(self.match)
            self.begun = teams.score(self.match) is not None
        if self.board is not None:
            if not 1 <= self.board <= self.boards:
                raise GameGone
            self.result = self.match_boards[self.board - 1].result
            self.empty = empty_sides(teams, self.match.entries, self.match_boards[self.board - 1])

    def as_stored(self, result: Result) -> Result:
        """Return the result as it would be stored. Once play has gone on, a game without one is postponed."""
        if result.status == Game.Status.OPEN and self.later_rounds():
            return of_two_games(result.games[0], POSTPONED) if result.games else POSTPONED
        return as_walkover(result, self.empty)

    def holds(self, result: Result) -> bool:
        """Whether that result has been entered already, if only for the rating report."""
        for_rating = self.first.rating_outcome, self.second.rating_outcome
        if not self.board and for_rating == (result.first, result.second):
            return True
        return self.as_stored(result).code == self.result.code and not self.boards_discarded_by(result)

    def boards_discarded_by(self, result: Result) -> int:
        """How many boards of a team match lose their own results if the match as a whole is given this one."""
        if self.board or not self._clears_boards(result):
            return 0
        return sum(board.stored for board in self.match_boards)

    def _clears_boards(self, result: Result) -> bool:
        if result == self.result and result.final:
            return False
        return result is OPEN or result.first in FORFEITS or self.result.final

    def check_seen(self, result: Result, seen: Result) -> None:
        """Refuse if the round is a draft, or the game has a result other than the one `seen` or the new one."""
        if self.game.round and not self.game.round.published:
            raise Refusal(_("Publish the round before you enter its results."))
        if self.result.code not in (seen.code, result.code):
            raise ResultConflict(self, self._last_author())

    def _last_author(self) -> str:
        changes = Change.objects.filter(event=self.game.section.event_id, round_number=self.round_number)
        about = changes.filter(entries__contains=self.first.entry_id)
        about = about.exclude(kind__in=kind_names(lambda kind: kind.keeps_results))
        return about.order_by("-id").values_list("author", flat=True).first() or ""

    def check(self, result: Result) -> None:
        self.format.check(result)
        if self.boards and not self.board:
            check_whole(result)
        if not is_possible(result, self.empty):
            teams = Entry.ever.filter(pk__in=[self.match.entries[side] for side in self.empty])
            text = _("Nobody plays on this board for %(teams)s, so it is lost by forfeit. Or set the line-up first.")
            raise Refusal(text % {"teams": join_with_and([team.name for team in teams])})

    def can_have(self, result: Result) -> bool:
        try:
            self.check(result)
        except Refusal:
            return False
        return True

    def write(self, journal: EventJournal, result: Result) -> None:
        if self.board:
            if result != self.result:
                write_board(journal, self.game.section, self.match, self.board, result)
            return
        if self.boards_discarded_by(result):
            clear_boards(journal, [self.game.id])
        if result != self.result or self.game.reports:
            self.write_whole(journal, result)

    def write_whole(self, journal: EventJournal, result: Result) -> None:
        """Write the result of the game as a whole. This instance is out of date afterwards."""
        held = (self.game, self.first, self.second)
        write_result(journal, self.game.id, (self.first.id, self.second.id), result, held)

    def later_rounds(self) -> int:
        """How many rounds have been paired from this game's result."""
        if self.game.round is None or not structure_of(self.game.section).pairs_from_results:
            return 0
        return len(_rounds_after(self.game.section_id, self.round_number))

    def counts_elsewhere(self) -> bool:
        """Whether a play-off was cut from this game's section, or one of its players has moved on from it."""
        if self.game.round is None:
            return False
        section = self.game.section_id
        moved = Entry.objects.filter(follows__in=self.match.entries).exclude(section=section)
        return moved.exists() or Section.objects.filter(parent=section).exists()

    def describe(self, journal: EventJournal, result: Result) -> GameDetails:
        """Note that the change concerns this game, and return its details."""
        journal.about(*self.match.entries, section=self.game.section_id, round_number=self.round_number)
        details: GameDetails = {
            "game": self.game.id,
            "board": self.game.board if self.game.round else None,
            "result": result.code,
            "was": self.result.code,
        }
        if self.board:
            details["match_board"] = self.board
        if vocabularies := vocabulary_of(self.game.section, journal.event).vocabularies:
            details["words"] = list(vocabularies)
        return details


def enter_result(
    event: Event, by: Author, game_id: str, result: Result, seen: Result, already_read: SeatsAtRevision | None = None
) -> Change | None:
    """Save a game's result. `seen` is the one that the sender's page showed. A repeat does nothing."""
    with change(event, by, ChangeKind.RESULT) as journal:
        stored = StoredGame(journal.event, game_id, already_read)
        result = stored.as_stored(result)
        stored.check_seen(result, seen)
        stored.check(result)
        stored.write(journal, result)
        journal.set_details(stored.describe(journal, result))
        if stored.result.final and stored.game.section.fide_rated and stored.later_rounds() > 1:
            journal.warn(Finding("fide late correction"))
    return journal.recorded


def correct_for_rating(event: Event, by: Author, game_id: str, result: Result, seen: Result) -> Change | None:
    """Have the rating report say `result`, and leave standings and pairings as they are (C.04.2, 4.3)."""
    with change(event, by, ChangeKind.RESULT_FOR_RATING) as journal:
        stored = StoredGame(event, game_id)
        stored.check_seen(seen, seen)
        if not (result.final and stored.result.final):
            raise Refusal(_("Only a finished game can have another result for the rating report."))
        if stored.format.code or stored.boards:
            raise Refusal(_("Only a single game can have another result for the rating report."))
        stored.format.check(result)
        first, second = ("", "") if result == stored.result else (result.first, result.second)
        outcomes = {stored.first.id: {"rating_outcome": first}, stored.second.id: {"rating_outcome": second}}
        journal.update_all(Seat, outcomes)
        journal.set_details(stored.describe(journal, result))
    return journal.recorded


def report_result(event: Event, by: Author, game_id: str, result: Result) -> Change | None:
    """Save a player's report of a result. It never replaces a result: one that differs is only flagged."""
    with change(event, by, ChangeKind.RESULT_REPORTED) as journal:
        stored = StoredGame(event, game_id)
        if journal.event.reporting == Event.Reporting.OFF or stored.boards:
            raise Refusal(_("This event takes results at the director's desk only."))
        stored.check_seen(result, stored.result)
        if not result.final:
            raise Refusal(_("That is not a result that a board can have."))
        stored.format.check(result)
        reports = stored.game.reports
        if journal.event.reporting == Event.Reporting.ACCEPT and not stored.result.final and not reports:
            stored.write_whole(journal, result)
        elif result != stored.result and result.code not in reports:
            journal.update(stored.game, reports=[*reports, result.code])
        journal.set_details(stored.describe(journal, result))
    return journal.recorded


def confirm_reports(section: Section, by: Author, seen: dict[str, str]) -> Change | None:
    """Accept the reports that the director saw, by game id, where they are still undisputed."""
    with change(section.event, by, ChangeKind.REPORTS_CONFIRMED) as journal:
        snapshot = journal.snapshot(section)
        agreed = [board for board in snapshot.unfinished if board.reports == [seen.get(board.id)]]
        for board in agreed:
            write_result(journal, board.id, (board.first.id, board.second.id), parse_result_code(board.reports[0]))
            journal.about(*board.entries, round_number=board.round_number)
        journal.about(section=section.id)
        journal.set_details({"boards": [board.number for board in agreed]})
    return journal.recorded


def postpone_open_games(section: Section, by: Author, round_number: int) -> Change | None:
    """Postpone a round's open games, so that the next round can be paired while they are played."""
    with change(section.event, by, ChangeKind.GAMES_POSTPONED) as journal:
        boards = [board for board in journal.snapshot(section).in_play if board.round_number == round_number]
        journal.update_all(Game, {board.id: {"status": Game.Status.POSTPONED} for board in boards})
        for board in boards:
            journal.about(*board.entries, round_number=board.round_number)
        journal.about(section=section.id)
        journal.set_details({"boards": [board.number for board in boards]})
    return journal.recorded

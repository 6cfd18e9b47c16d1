"""A section whose entries are teams: its rules, its rosters, and the boards of its matches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import F

from crosstable import Cell, Colour, Crosstable, Outcome, Player, Scoring
from crosstable.outcomes import FORFEITS
from crosstable.team_rules import Score, TeamRules
from crosstable.teams import BoardEntry, as_teams, game_points, match_cells, out_of_order
from pairing.protocol import Structure, System
from tiebreaks.fide.teams import with_secondary_named
from tournaments.models import BoardSeat, Event, Game, Section, TeamPlayer
from tournaments.rules.results import result_of
from tournaments.snapshot.competitors import Competitors, MatchBoard, TeamMatch
from tournaments.snapshot.names import mark_namesakes
from tournaments.text.findings import Finding


def _scoring(stored: Mapping[str, str]) -> Scoring:
    return Scoring(**{name: Fraction(points) for name, points in stored.items()})


def _stored(scoring: Scoring) -> dict[str, str]:
    return {name: str(points) for name, points in vars(scoring).items() if isinstance(points, Fraction)}


def team_rules(section: Section) -> TeamRules:
    """The section's `scoring` is the match points. The keys of its `team_rules` may each be left out."""
    assert section.team_boards, "not a section of teams"
    stored = section.team_rules
    return TeamRules(
        boards=section.team_boards,
        pattern=stored.get("pattern", "WB"),
        primary=Score(stored.get("primary", Score.MATCH_POINTS)),
        match_points=_scoring(section.scoring),
        board_points=_scoring(stored.get("board_points", {})),
        unplayed={Outcome(outcome): Fraction(points) for outcome, points in stored.get("unplayed", {}).items()},
    )


def stored_rules(rules: TeamRules) -> dict[str, Any]:
    """The columns of a section that has these rules."""
    own = {
        "pattern": rules.pattern,
        "primary": str(rules.primary),
        "board_points": _stored(rules.board_points),
        "unplayed": {str(outcome): str(points) for outcome, points in rules.unplayed.items()},
    }
    return {"team_boards": rules.boards, "team_rules": own, "scoring": _stored(rules.match_points)}


def board_key(game_id: str, board: int) -> str:
    """Stands for one board of a match wherever a game's id is taken."""
    return f"{game_id}-{board}"


def split_key(key: str) -> tuple[str, int | None]:
    game_id, dash, board = key.rpartition("-")
    return (game_id, int(board)) if dash and board.isascii() and board.isdigit() and len(board) < 4 else (key, None)


class BoardSeatRow(NamedTuple):
    """A `BoardSeat` row."""

    id: str
    player_id: str | None
    game_id: str | None
    outcome: str
    colours_swapped: bool
    rated: bool


class Teams(Competitors):
    """`entries` are the teams in seed order. A `round_number` reads the line-ups of that round alone."""

    are_teams = True
    allow_side_games = False
    allow_result_formats = False
    swiss_system = "team"
    swiss_tiebreaks = "team_swiss"
    round_robin_tiebreaks = "team_league"
    unused_settings = ("schools", "eligibility")

    def __init__(self, section: Section, entries: Sequence[str], round_number: int | None = None) -> None:
        self.section, self.rules = section, team_rules(section)
        players = TeamPlayer.objects.filter(entry__section=section.id)
        seats = BoardSeat.objects.filter(entry__section=section.id)
        if round_number:
            players = players.filter(entry__in=entries)
            seats = seats.filter(entry__in=entries, round_number=round_number)
        rosters: dict[str, list[TeamPlayer]] = {entry: [] for entry in entries}
        for player in players.select_related("member").order_by("position", "id"):
            rosters.get(player.entry_id, []).append(player)
        self._set_rosters(rosters)
        self._seats: dict[tuple[str, int], dict[int, BoardSeatRow]] = {}
        seats = seats.filter(board__lte=self.rules.boards)
        for entry, number, board, *facts in seats.values_list("entry", "round_number", "board", *BoardSeatRow._fields):
            self._seats.setdefault((entry, number), {})[board] = BoardSeatRow._make(facts)

    def _set_rosters(self, rosters: dict[str, list[TeamPlayer]]) -> None:
        self.rosters = rosters
        for roster in rosters.values():
            mark_namesakes(roster)
        self.players = {player.id: player for roster in rosters.values() for player in roster}
        self.numbers = {player: number for number, player in enumerate(self.players, 1)}  # For the engines.

    def with_rosters(self, rosters: dict[str, list[TeamPlayer]]) -> "Teams":
        """The same boards, with these rows for the same players."""
        teams = copy(self)
        teams._set_rosters(rosters)
        return teams

    @staticmethod
    def can_be_paired_by(system: System) -> bool:
        """Teams have a Swiss of their own, and share the systems that do not pair by score."""
        return system.teams or system.structure is not Structure.SWISS

    def roster(self, entry: str) -> Sequence[TeamPlayer]:
        return self.rosters[entry]

    def seats(self, entry: str, round_number: int) -> Mapping[int, BoardSeatRow]:
        return self._seats.get((entry, round_number), {})

    def line_up(self, entry: str, round_number: int) -> list[TeamPlayer | None]:
        """From board 1 down. The boards that nobody has settled go to the others of the roster, in its order."""
        settled = {board: seat.player_id for board, seat in self.seats(entry, round_number).items()}
        placed = set(settled.values())
        free = (player for player in self.rosters[entry] if player.id not in placed)
        return [
            self.players.get(settled[board] or "") if board in settled else next(free, None)
            for board in range(1, self.rules.boards + 1)
        ]

    def out_of_order(self, entry: str, round_number: int) -> list[Finding]:
        """They name boards and not players, since the history keeps them."""
        line_up = [self.numbers[player.id] if player else None for player in self.line_up(entry, round_number)]
        return [
            Finding("out of order", [entry], {"upper": line_up.index(upper) + 1, "lower": line_up.index(lower) + 1})
            for upper, lower in out_of_order([self.numbers[player.id] for player in self.rosters[entry]], line_up)
        ]

    def tiebreak_codes(self, codes: Sequence[str]) -> list[str]:
        """The tie-breaks, with the secondary score called by its own name."""
        return with_secondary_named(codes, self.rules.primary)

    def boards(self, match: TeamMatch) -> list[MatchBoard]:
        ours, theirs = (self.seats(entry, match.round_number) for entry in match.entries)
        decided = {board for board, seat in ours.items() if seat.game_id == match.id and board in theirs}
        whole = result_of(match.result.status, match.result.first, match.result.second)
        boards = []
        line_ups = zip(*(self.line_up(entry, match.round_number) for entry in match.entries), strict=True)
        for number, (first, second) in enumerate(line_ups, 1):
            seat, colour = ours.get(number), self.rules.colour(number, Colour.WHITE)
            stored = number in decided
            boards.append(
                MatchBoard(
                    board_key(match.id, number),
                    number,
                    (first, second),
                    colour.opposite if seat and seat.colours_swapped else colour,
                    result_of(Game.Status.FINAL, ours[number].outcome, theirs[number].outcome) if stored else whole,
                    stored,
                    seat is None or seat.rated,
                )
            )
        return boards

    def cells(self, match: TeamMatch) -> tuple[Cell, Cell]:
        """Both teams' cells, without their opponents' numbers. A match that was forfeited as a whole has no boards."""
        boards = self.boards(match)
        if match.result.final and not any(board.stored for board in boards):
            return Cell(match.result.first), Cell(match.result.second)

        def entered(board: MatchBoard) -> BoardEntry:
            first, second = (self.numbers[player.id] if player else None for player in board.players)
            outcomes = (board.result.first, board.result.second) if board.stored else (Outcome.PENDING,) * 2
            return BoardEntry(first, second, outcomes[0], outcomes[1], board.rated, board.colour)

        return match_cells(self.rules, 0, 0, list(map(entered, boards)))

    def score(self, match: TeamMatch) -> tuple[Fraction, Fraction] | None:
        """The game points of a match that has begun."""
        begun = any(seat.game_id for seat in self.seats(match.entries[0], match.round_number).values())
        if not (begun or match.result.final):
            return None
        first, second = self.cells(match)
        return game_points(self.rules, first), game_points(self.rules, second)

    def in_table(self, table: Crosstable, matches: Iterable[TeamMatch]) -> Crosstable:
        """`table` has the teams as if they were players, and `matches` are those of its rounds."""
        detail = {
            (entry, match.round_number): cell
            for match in matches
            for entry, cell in zip(match.entries, self.cells(match), strict=True)
        }
        # The points that a section gives for an absence are match points.
        void = self.rules.primary is Score.GAME_POINTS and bool(self.section.absence_points)

        def cell(plain: Cell, entry: str, round_number: int) -> Cell:
            if own := detail.get((entry, round_number)):
                return plain._replace(boards=own.boards, points=own.points if plain.points is None else plain.points)
            return plain._replace(points=None) if void else plain

        teams = tuple(
            replace(
                team,
                cells=tuple(cell(each, entry, number) for number, each in enumerate(team.cells, 1)),
                booked=tuple((number, cell(each, entry, number)) for number, each in team.booked),
                roster=tuple(map(self._player, roster)),
            )
            for team, (entry, roster) in zip(table.players, self.rosters.items(), strict=True)
        )
        return as_teams(replace(table, players=teams), self.rules)

    def _player(self, player: TeamPlayer) -> Player:
        facts = {name: getattr(player.member, name) for name in ("name", "sex", "federation", "fide_id", "birth")}
        return Player(number=self.numbers[player.id], rating=player.rating, title=player.title, **facts)


def competitors_of(section: Section) -> type[Competitors]:
    """For the answers that need no rosters. A snapshot has the rest, in `competitors`."""
    return Teams if section.team_boards else Competitors


class BoardPlayed(NamedTuple):
    """Each pair has White first. An empty board has no member."""

    round_id: str
    members: tuple[str | None, str | None]
    outcomes: tuple[str, str]
    ratings: tuple[int | None, int | None]
    rated: bool


def board_games(events: Sequence[Event]) -> Iterator[BoardPlayed]:
    """Every board that has a result in these events, with those that were forfeited."""
    sections = Section.objects.filter(event__in=events).exclude(team_boards=None)
    rules = {section.id: team_rules(section) for section in sections}
    seats = BoardSeat.objects.filter(game__section__in=rules, game__seats__entry=F("entry")).order_by("game", "board")
    sides: dict[tuple[str, int], dict[Colour, dict[str, Any]]] = defaultdict(dict)
    own = ("game", "board", "outcome", "rated", "colours_swapped", "player__member", "player__rating")
    for seat in seats.values(*own, "game__section", "game__round", "game__seats__side"):
        team = Colour.BLACK if seat["game__seats__side"] != seat["colours_swapped"] else Colour.WHITE
        sides[seat["game"], seat["board"]][rules[seat["game__section"]].colour(seat["board"], team)] = seat
    for white, black in ((both[Colour.WHITE], both[Colour.BLACK]) for both in sides.values() if len(both) == 2):
        yield BoardPlayed(
            white["game__round"],
            (white["player__member"], black["player__member"]),
            (white["outcome"], black["outcome"]),
            (white["player__rating"], black["player__rating"]),
            white["rated"] and black["rated"] and white["outcome"] not in FORFEITS,
        )

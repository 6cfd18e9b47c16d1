"""What follows from the boards of a team event: its matches, its two scores, and its players' own results."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from crosstable.numbers import add_up
from crosstable.outcomes import FORFEITS, PLAYED, Colour, Outcome
from crosstable.table import ABSENT, Adjustment, Cell, Crosstable, Player
from crosstable.team_rules import BoardGame, Score, TeamRules


class BoardEntry(NamedTuple):
    """One board of a match as it is entered: the first-named team's player and result, and then the other's."""

    first: int | None = None
    second: int | None = None
    first_outcome: Outcome = Outcome.PENDING
    second_outcome: Outcome = Outcome.PENDING
    rated: bool = True
    colour: Colour | None = None  # The first's, where it is not the pattern's.


def match_cells(rules: TeamRules, first: int, second: int, entered: Sequence[BoardEntry]) -> tuple[Cell, Cell]:
    """Both teams' cells. Boards that are left out at the end have no result yet."""
    ours, theirs = [], []
    for board, each in enumerate([*entered, *[BoardEntry()] * (rules.boards - len(entered))], 1):
        colour = each.colour or rules.colour(board, Colour.WHITE)
        ours.append(BoardGame(each.first_outcome, each.first, each.second, colour, each.rated))
        theirs.append(BoardGame(each.second_outcome, each.second, each.first, colour.opposite, each.rated))
    return (
        _in_primary(rules, Cell(match_outcome(rules, ours, theirs), second, Colour.WHITE, boards=tuple(ours))),
        _in_primary(rules, Cell(match_outcome(rules, theirs, ours), first, Colour.BLACK, boards=tuple(theirs))),
    )


def match_outcome(rules: TeamRules, ours: Sequence[BoardGame], theirs: Sequence[BoardGame]) -> Outcome:
    """A match is forfeited if no game was played and one team, or both, won no board. 0–0 is a loss for both."""
    if any(game.outcome is Outcome.PENDING for game in ours):
        return Outcome.PENDING
    if all(game.outcome in FORFEITS for game in ours):
        came, opposed = (any(game.outcome is Outcome.FORFEIT_WIN for game in side) for side in (ours, theirs))
        if not (came and opposed):
            return Outcome.FORFEIT_WIN if came else Outcome.FORFEIT_LOSS
    own, other = _sum(rules, ours), _sum(rules, theirs)
    if own == other:
        return Outcome.DRAW if own else Outcome.LOSS
    return Outcome.WIN if own > other else Outcome.LOSS


def game_points(rules: TeamRules, cell: Cell) -> Fraction:
    """A team's score in that round's match, so far if it is unfinished, or the worth of its bye."""
    if not cell.boards or (cell.outcome in FORFEITS and cell.outcome in rules.unplayed):
        return rules.game_points.points[cell.outcome]
    return _sum(rules, cell.boards)


def _sum(rules: TeamRules, games: Sequence[BoardGame]) -> Fraction:
    worth = rules.board_points.points
    return add_up([worth[game.outcome] for game in games])


def _in_primary(rules: TeamRules, cell: Cell) -> Cell:
    return cell._replace(points=game_points(rules, cell)) if rules.primary is Score.GAME_POINTS else cell


def as_teams(table: Crosstable, rules: TeamRules) -> Crosstable:
    """The table as a team event, whose `scoring` and `score` are those of the primary score."""
    return replace(table, teams=rules, scoring=rules.scoring(rules.primary))


def rules_of(table: Crosstable) -> TeamRules:
    assert table.teams, "not a team event"
    return table.teams


def scored_by(table: Crosstable, score: Score) -> Crosstable:
    """The event with that score as its primary one. A bye's own points and virtual points stay with theirs."""
    rules = rules_of(table)
    if score is rules.primary:
        return table
    rules = replace(rules, primary=score)

    def cell(old: Cell) -> Cell:
        plain = old if old.points is None else old._replace(points=None)
        return _in_primary(rules, plain) if old.boards else plain

    teams = tuple(
        replace(
            team,
            cells=tuple(map(cell, team.cells)),
            booked=tuple((number, cell(bye)) for number, bye in team.booked),
            adjustments=tuple(Adjustment(each.round, each.secondary, each.points) for each in team.adjustments),
        )
        for team in table.players
    )
    return as_teams(replace(table, players=teams, rules=replace(table.rules, virtual_points=())), rules)


def individuals(table: Crosstable) -> Crosstable:
    """The rosters' players and their games. Whoever faced an empty board has a forfeit win with no opponent."""
    cells: dict[int, list[Cell]] = defaultdict(lambda: [ABSENT] * table.rounds_paired)
    for _team, index, _board, game in _games(table):
        if game.player is not None and (game.opponent is not None or game.outcome in FORFEITS):
            colour = game.colour if game.opponent else None
            cells[game.player][index] = Cell(game.outcome, game.opponent, colour, game.rated)
    players = (replace(member, cells=tuple(cells[member.number])) for team in table.players for member in team.roster)
    return Crosstable(
        players=tuple(sorted(players, key=lambda player: player.number)),
        rounds=table.rounds,
        rounds_paired=table.rounds_paired,
        scoring=rules_of(table).board_points,
        rules=replace(table.rules, virtual_points=(), forbidden=(), keep_apart=()),
        round_robin=table.round_robin,
    )


def _games(table: Crosstable) -> Iterator[tuple[Player, int, int, BoardGame]]:
    for team in table.players:
        for index, cell in enumerate(team.cells):
            for board, game in enumerate(cell.boards, 1):
                yield team, index, board, game


class BoardResult(NamedTuple):
    board: int  # Where the player sat most often; of several, the highest.
    rank: int  # Among those of that board.
    player: int
    team: int
    points: Fraction
    games: int  # With those won or lost by forfeit.
    played: int
    share: Fraction  # Of the points that these games could have brought.


def board_results(table: Crosstable, *, by_share: bool = False, least_games: int = 1) -> list[BoardResult]:
    """Everyone who has a result, by board: first on points and then on their share, or the other way round."""
    scoring = rules_of(table).board_points
    sat: dict[tuple[int, int], list[tuple[int, Outcome]]] = defaultdict(list)
    for team, _index, board, game in _games(table):
        if game.player is not None and game.outcome is not Outcome.PENDING:
            sat[game.player, team.number].append((board, game.outcome))
    rows = []
    for (player, team_number), games in sat.items():
        if len(games) >= least_games:
            usual = Counter(sorted(board for board, _outcome in games)).most_common(1)[0][0]
            points = sum((scoring.points[outcome] for _board, outcome in games), Fraction(0))
            share = points / (scoring.win * len(games)) if scoring.win else Fraction(0)
            played = sum(outcome in PLAYED for _board, outcome in games)
            rows.append(BoardResult(usual, 0, player, team_number, points, len(games), played, share))

    def merit(row: BoardResult) -> tuple[int, Fraction, Fraction]:
        return (row.board, -row.share, -row.points) if by_share else (row.board, -row.points, -row.share)

    rows.sort(key=lambda row: (merit(row), row.player))
    seen: Counter[int] = Counter()
    ranks: dict[object, int] = {}
    for row in rows:
        seen[row.board] += 1
        ranks.setdefault(merit(row), seen[row.board])
    return [row._replace(rank=ranks[merit(row)]) for row in rows]


def out_of_order(roster: Sequence[int], line_up: Sequence[int | None]) -> list[tuple[int, int]]:
    """Each two neighbours of a line-up, upper board first, who stand the other way round in the roster."""
    place = {player: index for index, player in enumerate(roster)}
    named = [player for player in line_up if player is not None and player in place]
    return [(upper, lower) for upper, lower in pairwise(named) if place[upper] > place[lower]]

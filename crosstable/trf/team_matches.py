"""A report holds players' games. These are the matches that they add up to, with records 300 and 330."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from crosstable.errors import Refusal
from crosstable.i18n import gettext as _
from crosstable.outcomes import Colour, Outcome
from crosstable.table import ABSENT, Cell, Crosstable
from crosstable.team_rules import TeamRules
from crosstable.teams import BoardEntry, match_cells
from crosstable.trf.records import Records, TeamNumbers
from crosstable.trf.values import round_of

_WON, _LOST = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS
FORFEITED = {"+-": (_WON, _LOST), "-+": (_LOST, _WON), "--": (_LOST, _LOST)}


@dataclass
class ReportedMatch:
    round: int
    teams: tuple[int, int]  # As first met in the file.
    games: list[BoardEntry] = field(default_factory=list)  # In the rosters' order.
    line_ups: dict[int, list[int]] = field(default_factory=dict)  # From record 300; 0 is an empty board.
    forfeited: tuple[Outcome, Outcome] | None = None
    unfinished: set[int] = field(default_factory=set)  # Boards with no result that no player's line can show.


class ReportedMatches:
    """Also adds to the rosters whoever played for a team without being listed."""

    def __init__(self, records: Records, people: Crosstable, rosters: Mapping[int, list[int]]) -> None:
        self._records, self._rosters = records, rosters
        self._cells = {p.number: dict((*enumerate(p.cells, 1), *p.booked)) for p in people.players}
        self._team_of = {member: team for team, members in rosters.items() for member in members}
        self.of: dict[tuple[int, int], ReportedMatch] = {}  # By round and team.
        self.all: list[ReportedMatch] = []
        self._read_forfeits()
        self._read_line_ups()
        games = [
            (number, player.number, cell.opponent)
            for player in people.players
            for number, cell in enumerate(player.cells, 1)
            if cell.opponent
        ]
        for number, player, opponent in games:
            if player in self._team_of and opponent in self._team_of:
                self._match(number, self._team_of[player], self._team_of[opponent])
        for number, player, opponent in games:
            self._adopt(number, player, opponent)
        for match in self.all:
            match.games = self._games(match)

    def cell(self, player: int, round_number: int) -> Cell:
        return self._cells[player].get(round_number, ABSENT)

    def _match(self, round_number: int, team: int, other: int) -> ReportedMatch:
        facts = {"round": round_number, "team": team}
        if team == other:
            raise Refusal(_("In round %(round)s, team %(team)s plays itself. Check its list of players.") % facts)
        match = self.of.get((round_number, team)) or self.of.get((round_number, other))
        if match is None:
            match = self.of[round_number, team] = self.of[round_number, other] = ReportedMatch(
                round_number, (team, other)
            )
            self.all.append(match)
        elif {team, other} != set(match.teams):
            facts["team"] = team if team in match.teams else other
            raise Refusal(_("In round %(round)s, team %(team)s meets two teams. Check the teams' players.") % facts)
        return match

    def _read_forfeits(self) -> None:
        for line in self._records.all("330"):
            words = line.value.split()
            teams = self._records.players(line, words[2:], TeamNumbers(self._rosters))
            if len(teams) != 2 or words[0] not in FORFEITED or not (number := round_of(line, words[1])):
                raise line.unreadable()
            match = self._match(number, *teams)
            match.teams, match.forfeited = (teams[0], teams[1]), FORFEITED[words[0]]

    def _read_line_ups(self) -> None:
        known = TeamNumbers(self._rosters)
        for line in self._records.all("300"):
            words = line.value.split()
            teams = self._records.players(line, words[1:3], known)
            named = self._records.players(line, words[3:], self._cells)
            if len(teams) != 2 or len(set(named)) < len(named) or not (number := round_of(line, words[0])):
                raise line.unreadable()
            self._match(number, *teams).line_ups[teams[0]] = [int(word) for word in words[3:]]
            for player in named:
                if self._enrol(player, teams[0]) != teams[0]:
                    raise line.refusal(_("Player %(player)s belongs to another team.") % {"player": player})
        for line in self._records.own("unfinished"):
            numbers = [line.whole(word) for word in line.text.split()]
            if len(numbers) < 3 or (numbers[0], numbers[1]) not in self.of:
                raise line.unreadable()
            self.of[numbers[0], numbers[1]].unfinished.update(numbers[2:])

    def _enrol(self, player: int, team: int) -> int:
        if player not in self._team_of:
            self._team_of[player] = team
            self._rosters[team].append(player)
        return self._team_of[player]

    def _adopt(self, round_number: int, player: int, opponent: int) -> None:
        """The opponent's match shows which team an unlisted player played for."""
        other = self._team_of.get(opponent, 0)
        if match := self.of.get((round_number, other)):
            self._match(round_number, self._enrol(player, sum(match.teams) - other), other)
        elif player not in self._team_of:
            message = _("The game of player %(player)s in round %(round)s belongs to no match, and was left out.")
            self._records.warn(message % {"player": player, "round": round_number})

    def _games(self, match: ReportedMatch) -> list[BoardEntry]:
        first, second = (self._who_played(match, team) for team in match.teams)
        games = [
            BoardEntry(player, cell.opponent, cell.outcome, second[cell.opponent].outcome, cell.rated, cell.colour)
            if cell.opponent in second
            else BoardEntry(player, None, _WON, _LOST)
            for player, cell in first.items()
        ]
        place = len(games)
        for player, cell in reversed(second.items()):  # Whoever had no opponent sat just above the next in their team.
            if cell.opponent:
                place = next(index for index, game in enumerate(games) if game.second == player)
            else:
                games.insert(place, BoardEntry(None, player, _LOST, _WON))
        return games

    def _who_played(self, match: ReportedMatch, team: int) -> dict[int, Cell]:
        other = sum(match.teams) - team
        return {
            player: cell
            for player in self._rosters[team]
            if (cell := self.cell(player, match.round)).opponent is not None or cell.outcome is _WON
            if cell.opponent is None or self._team_of.get(cell.opponent) == other
        }


def cells_of(match: ReportedMatch, rules: TeamRules) -> Iterator[tuple[int, Cell]]:
    """Each team's number and cell."""
    first, second = match.teams
    boards = _on_boards(match, rules.boards)
    if match.forfeited:
        if any(game.first_outcome not in (_WON, _LOST) for game in match.games):
            message = _("The match of teams %(first)s and %(second)s in round %(round)s is forfeited, but has games.")
            raise Refusal(message % {"first": first, "second": second, "round": match.round})
        if not match.games:
            boards = [
                each._replace(first_outcome=match.forfeited[0], second_outcome=match.forfeited[1]) for each in boards
            ]
    elif next(
        (each.colour is not rules.colour(n, Colour.WHITE) for n, each in enumerate(boards, 1) if each.colour), False
    ):
        first, second, boards = second, first, [_turned(each) for each in boards]
    return zip((first, second), match_cells(rules, first, second, boards), strict=True)


def _turned(each: BoardEntry) -> BoardEntry:
    colour = each.colour.opposite if each.colour else None
    return BoardEntry(each.second, each.first, each.second_outcome, each.first_outcome, each.rated, colour)


def _on_boards(match: ReportedMatch, count: int) -> list[BoardEntry]:
    """Where a line-up names the players, it places them; the other games fill the remaining boards in order."""
    first, second = ([*match.line_ups.get(team, ()), *[0] * count] for team in match.teams)
    if len(match.games) > count or any(first[count:] + second[count:]):
        message = _("The match of team %(team)s in round %(round)s has more games than the %(count)s boards.")
        raise Refusal(message % {"team": match.teams[0], "round": match.round, "count": count})
    board_of = {player: index for side in (second, first) for index, player in enumerate(side) if player}
    placed: dict[int, BoardEntry] = {}
    others = []
    for game in match.games:
        index = board_of.get(game.first or 0, board_of.get(game.second or 0))
        if index is None or index in placed:
            others.append(game)
        else:
            placed[index] = game
    placed |= zip([index for index in range(count) if index not in placed], others, strict=False)
    seated = {player for game in match.games for player in (game.first, game.second)}
    in_play = not match.unfinished and any(game.first_outcome is Outcome.PENDING for game in match.games)
    boards = []
    for index in range(count):
        absent = [side[index] if side[index] and side[index] not in seated else None for side in (first, second)]
        outcome = Outcome.PENDING if index + 1 in match.unfinished or (in_play and any(absent)) else _LOST
        game = placed.get(index, BoardEntry(None, None, outcome, outcome))
        boards.append(game._replace(first=game.first or absent[0], second=game.second or absent[1]))
    return boards


def usual_pattern(matches: list[ReportedMatch]) -> str:
    """For a file without record 352: as many boards as the largest match has, coloured as most full matches are."""
    count = max((len(match.games) for match in matches), default=0) or TeamRules().boards
    seen: dict[str, int] = defaultdict(int)
    for games in (match.games for match in matches):
        if len(games) == count and all(game.colour for game in games):
            seen["".join("W" if game.colour is games[0].colour else "B" for game in games)] += 1
    return max(seen, key=seen.__getitem__, default=("WB" * count)[:count])

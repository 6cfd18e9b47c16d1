"""What kind of event a report is of, whether or not it says so."""

import math
import re
from collections import Counter

from crosstable import Crosstable, Outcome, Player
from crosstable.table import MAX_ROUNDS
from crosstable.trf import Report
from pairing.berger import cycle_length, scheduled

_OUR_SYSTEMS = (
    "",
    "FIDE_DUTCH",
    "FIDE_DUTCH_2026",
    "FIDE_BURSTEIN",
    "CUSTOM_SWISS",
    "FIDE_ROUNDROBIN",
    "FIDE_DOUBLEROUNDROBIN",
)
_OUR_TEAM_SYSTEMS = re.compile(
    "FIDE_TEAM(_TYPE[AB]|_MP|_GP|_ROUNDROBIN|_DOUBLEROUNDROBIN)*|CUSTOM_TEAM_SWISS(_MP|_GP)?"
)
_SWISS = re.compile("swiss|dutch|schweiz|suisse|suizo|svizzer|zwitser", re.IGNORECASE)


def kind_of(table: Crosstable) -> str:
    if table.teams:
        return "team_league" if table.round_robin else "teams"
    return "round_robin" if table.round_robin else "swiss" if table.rules.colours else "cards"


def is_ours(system: str) -> bool:
    return system in _OUR_SYSTEMS or bool(_OUR_TEAM_SYSTEMS.fullmatch(system))


def follows_berger(players: list[Player], rounds: int) -> bool:
    places = {player.number: place for place, player in enumerate(players)}
    for index, cells in enumerate(zip(*(player.cells for player in players), strict=True)):
        due = set(map(frozenset, scheduled(places.values(), rounds, index + 1)))
        if any(cell.opponent and {place, places[cell.opponent]} not in due for place, cell in enumerate(cells)):
            return False
    return True


def is_undeclared_round_robin(report: Report, players: list[Player]) -> bool:
    """Everyone has met everyone equally often, or the rounds so far are those of the Berger tables."""
    table, cells = report.table, [cell for player in players for cell in player.cells]
    if report.system or _SWISS.search(report.description) or len(players) < 4 or table.rounds_paired < 2:
        return False
    if any(cell.outcome is Outcome.ALLOCATED_BYE for cell in cells):
        return False
    cycle = cycle_length(len(players))
    rounds = table.rounds if report.rounds_declared else math.ceil(table.rounds_paired / cycle) * cycle
    if rounds % cycle or rounds > MAX_ROUNDS:
        return False
    if table.rounds_paired < rounds:
        return any(cell.opponent for cell in cells) and follows_berger(players, rounds)
    met = Counter((player.number, cell.opponent) for player in players for cell in player.cells if cell.opponent)
    return len(met) == len(players) * (len(players) - 1) and set(met.values()) == {rounds // cycle}

"""Random tournaments, paired by a system. The same configuration and seed give the same tournament."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random

from crosstable import Cell, Colour, Crosstable, Outcome, PairingRules, Player, Refusal, Scoring
from crosstable.i18n import gettext as _
from crosstable.rules import baku, baku_group_size
from crosstable.table import ABSENT, check_size
from pairing.berger import cycle_length
from pairing.protocol import StructureKind
from pairing.systems import SYSTEMS, pair

_NUMBERS = {  # The usual key of a configuration file: the field of `GeneratorConfig`, and its least and greatest value.
    "playersnumber": ("players", 2, None),
    "roundsnumber": ("rounds", 1, None),
    "drawpercentage": ("draw_percentage", 0, 100),
    "forfeitrate": ("forfeit_rate", 0, None),
    "retiredrate": ("retired_rate", 0, None),
    "halfpointbyerate": ("half_bye_rate", 0, None),
    "highestrating": ("highest_rating", 1, 9999),
    "lowestrating": ("lowest_rating", 1, 9999),
    "accelerated": ("accelerated", 0, 1),
}
_POINTS = {
    "pointsforwin": "win",
    "pointsfordraw": "draw",
    "pointsforloss": "loss",
    "pointsforzpb": "zero_bye",
    "pointsforforfeitloss": "forfeit_loss",
    "pointsforpab": "allocated_bye",
}


@dataclass(frozen=True, kw_only=True)
class GeneratorConfig:
    """The settings of a random tournament. A rate of N means one in N, and 0 means never."""

    players: int | None = None  # By chance, like `rounds`, unless given.
    rounds: int | None = None
    draw_percentage: float = 25
    forfeit_rate: int = 30  # Games.
    retired_rate: int = 20  # Players, at some point of the event.
    half_bye_rate: int = 10  # Players, once in the event.
    highest_rating: int = 2600
    lowest_rating: int = 1400
    accelerated: bool = False
    scoring: Scoring = field(default_factory=Scoring)
    rules: PairingRules = field(default_factory=PairingRules)


def read_config(text: str) -> GeneratorConfig:
    """Read a configuration from lines such as `PlayersNumber=40`."""
    config = GeneratorConfig()
    for number, line in enumerate(text.splitlines(), 1):
        key, _equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
        if not (key or value):
            continue
        facts = {"line": number, "key": key[:40], "value": value[:40]}
        if key.lower() in _POINTS:
            if not re.fullmatch(r"[0-9]{1,2}([.,][0-9]0*)?", value):
                raise Refusal(_("Line %(line)s: %(key)s needs points such as 1 or 0.5, not “%(value)s”.") % facts)
            points = {_POINTS[key.lower()]: Fraction(value[:4].replace(",", "."))}
            config = replace(config, scoring=replace(config.scoring, **points))
        elif key.lower() in _NUMBERS:
            name, least, greatest = _NUMBERS[key.lower()]
            if not re.fullmatch(r"[0-9]{1,9}", value):
                raise Refusal(_("Line %(line)s: %(key)s needs a whole number, not “%(value)s”.") % facts)
            if int(value) < least:
                raise Refusal(_("Line %(line)s: %(key)s must be at least %(limit)s.") % {**facts, "limit": least})
            if greatest and int(value) > greatest:
                raise Refusal(_("Line %(line)s: %(key)s can be at most %(limit)s.") % {**facts, "limit": greatest})
            config = replace(config, **{name: int(value)})  # type: ignore[arg-type]
        else:
            raise Refusal(_("Line %(line)s: “%(key)s” is not a setting of the generator.") % facts)
    return config


def generate(config: GeneratorConfig, seed: int, system: str = "dutch") -> Crosstable:
    *_earlier, table = stages(config, seed, system)
    return table


def stages(config: GeneratorConfig, seed: int, system: str = "dutch") -> Iterator[Crosstable]:
    """The event before each round, and at its end."""
    chance = Random(seed)
    round_robin = SYSTEMS[system].structure is StructureKind.ROUND_ROBIN
    if round_robin:
        config = _all_play_all(config, chance)
    table = replace(_entries(config, chance), round_robin=round_robin)
    absences = {player.number: _absences(config, table.rounds, chance) for player in table.players}
    results: dict[int, Cell] = {}
    for round_number in range(1, table.rounds + 2):
        away = {number: plan[round_number] for number, plan in absences.items() if round_number in plan}
        if len(table.players) - len(away) < 2:
            away = {}
        players = tuple(
            replace(
                player,
                cells=(*player.cells, results[player.number]) if results else (),
                booked=((round_number, away[player.number]),) if player.number in away else (),
            )
            for player in table.players
        )
        table = replace(table, players=players, rounds_paired=round_number - 1)
        yield table
        if round_number <= table.rounds:
            results = dict.fromkeys(table.by_number, ABSENT) | away | _play_round(table, config, system, chance)


def _all_play_all(config: GeneratorConfig, chance: Random) -> GeneratorConfig:
    """The schedule is fixed, so nobody takes a bye or retires. A game can still be forfeited."""
    if config.accelerated:
        raise Refusal(_("A round robin cannot be accelerated."))
    players = config.players or (config.rounds + 1 if config.rounds else 2 * _between(chance, 2, 8))
    rounds = config.rounds or cycle_length(players)
    return replace(config, players=players, rounds=rounds, retired_rate=0, half_bye_rate=0)


def _entries(config: GeneratorConfig, chance: Random) -> Crosstable:
    size = config.players or _between(chance, 2 * (config.rounds or 7), 2 * (config.rounds or 7) + 100)
    rounds = config.rounds or min(_between(chance, 5, 11), size // 2)
    check_size(size, rounds)
    scoring, rules = config.scoring, config.rules
    if config.lowest_rating > config.highest_rating:
        raise Refusal(_("The lowest rating is above the highest."))
    if not (scoring.loss <= scoring.draw <= scoring.win and scoring.loss < scoring.win):
        raise Refusal(_("A win must be worth more than a loss, and a draw must lie between them."))
    if config.accelerated:
        if scoring.win != 2 * scoring.draw or scoring.loss:
            raise Refusal(_("Acceleration needs a win to be worth two draws, and a loss nothing (C.04.7, 1.1)."))
        group = range(1, min(baku_group_size(size), size) + 1)
        rules = replace(rules, virtual_points=rules.virtual_points + baku(group, rounds, scoring.win))
    ratings = sorted(
        (_between(chance, config.lowest_rating, config.highest_rating) for _n in range(size)), reverse=True
    )
    players = tuple(Player(number=n, name=f"Player {n:04}", rating=rating) for n, rating in enumerate(ratings, 1))
    rules = replace(rules, initial_colour=Colour.WHITE if _one_in(chance, 2) else Colour.BLACK)
    return Crosstable(players=players, rounds=rounds, scoring=scoring, rules=rules)


def _absences(config: GeneratorConfig, rounds: int, chance: Random) -> dict[int, Cell]:
    plan = {}
    if rounds > 1 and _one_in(chance, config.half_bye_rate):
        plan[_between(chance, 1, rounds - 1)] = Cell(Outcome.HALF_BYE)
    if rounds > 1 and _one_in(chance, config.retired_rate):
        plan |= dict.fromkeys(range(_between(chance, 2, rounds), rounds + 1), ABSENT)
    return plan


def _play_round(table: Crosstable, config: GeneratorConfig, system: str, chance: Random) -> dict[int, Cell]:
    pairing = pair(table, system, explain=False)
    cells = {} if pairing.bye is None else {pairing.bye: Cell(Outcome.ALLOCATED_BYE)}
    for board in pairing.boards:
        lead = (table.by_number[board.white].rating or 0) - (table.by_number[board.black].rating or 0)
        white, black = _play_game(lead, config, chance)
        cells[board.white] = Cell(white, board.black, Colour.WHITE if table.rules.colours else None)
        cells[board.black] = Cell(black, board.white, Colour.BLACK if table.rules.colours else None)
    return cells


def _play_game(rating_lead: int, config: GeneratorConfig, chance: Random) -> tuple[Outcome, Outcome]:
    if _one_in(chance, config.forfeit_rate):
        won, lost = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS
        return (lost, lost) if _one_in(chance, 8) else (won, lost) if _one_in(chance, 2) else (lost, won)
    if 100 * chance.random() < config.draw_percentage:
        return Outcome.DRAW, Outcome.DRAW
    white_wins = chance.random() < 1 / (1 + 10 ** (-rating_lead / 400))
    return (Outcome.WIN, Outcome.LOSS) if white_wins else (Outcome.LOSS, Outcome.WIN)


# Of all of `Random`, only `random()` promises the same sequence in every version of Python.
def _between(chance: Random, least: int, greatest: int) -> int:
    return least + int(chance.random() * (greatest - least + 1))


def _one_in(chance: Random, rate: int) -> bool:
    return rate > 0 and chance.random() * rate < 1

"""A Keizer season replayed from round 1. Nothing is carried over but the results, so corrections take effect."""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm
from operator import mul
from typing import NamedTuple

from crosstable import Cell, Crosstable, Outcome, Player
from tiebreaks.keizer.options import KeizerOptions

_NOTHING = Fraction(0)
_NOT_ABSENCES = ("withdrawn", "house")


class Credit(NamedTuple):
    """What one round earns: a share of somebody's value."""

    share: Fraction
    whose: int
    absence: int = 0  # Which of the player's counted absences this is, from 1.


class KeizerRanking(NamedTuple):
    """Everyone's Keizer score and value, by pairing number."""

    scores: dict[int, Fraction]
    counted: dict[int, int]  # The values from which the scores were worked out.
    values: dict[int, int]  # Those that follow from the scores.
    passes: int  # After the last round.


def _shares(options: KeizerOptions, pending: Fraction) -> dict[Outcome, Fraction]:
    return {
        Outcome.WIN: options.win_share,
        Outcome.DRAW: options.draw_share,
        Outcome.LOSS: options.loss_share,
        Outcome.PENDING: pending,
        Outcome.FORFEIT_WIN: options.forfeit_share,
        Outcome.FORFEIT_LOSS: _NOTHING,
        Outcome.ALLOCATED_BYE: options.bye_share,
        Outcome.FULL_BYE: options.win_share,
        Outcome.HALF_BYE: options.draw_share,
    }


def _absence_share(options: KeizerOptions, cell: Cell) -> Fraction | None:
    """Return an absence's share, or None for other rounds. The reason decides, not the game points given."""
    match cell.absence:
        case "excused":
            return options.excused_share
        case "unexcused":
            return options.absent_share
        case "late":
            return options.late_share
    if cell.outcome is not Outcome.ZERO_BYE or cell.absence in ("duty", "unseated", *_NOT_ABSENCES):
        return None
    return options.excused_share if cell.absence == "requested" else options.absent_share


def credits_of(player: Player, options: KeizerOptions, pending: Fraction = _NOTHING) -> Iterator[Credit]:
    """Yield what each of the player's rounds earns."""
    shares, absences, own = _shares(options, pending), 0, player.number
    by_reason = {"duty": options.duty_share, "unseated": options.bye_share} | dict.fromkeys(_NOT_ABSENCES, _NOTHING)
    for cell in player.cells:
        if cell.opponent is not None:
            yield Credit(shares[cell.outcome], cell.opponent)
        elif (share := _absence_share(options, cell)) is None:
            yield Credit(by_reason[cell.absence] if cell.absence in by_reason else shares[cell.outcome], own)
        elif not share:  # It uses up none of the absences that earn something.
            yield Credit(share, own)
        else:
            absences += 1
            if options.most_absences is not None and absences > options.most_absences:
                share = _NOTHING
            yield Credit(share / 2 ** (absences - 1) if options.halve_absences else share, own, absences)


def own_share(options: KeizerOptions, after: int) -> Fraction:
    if options.own_fades is None:
        return options.own_share
    return options.own_share * Fraction(max(options.own_fades - after, 0), options.own_fades)


def place_values(options: KeizerOptions, players: int) -> list[int]:
    """Return the value of each place, from first place down."""
    spread = (players - 1) * options.value_step
    top = options.top_value or spread + max(-(-spread // 2), 1)
    return [max(top - place * options.value_step, 1) for place in range(players)]


def replay(table: Crosstable, pending: Fraction = _NOTHING) -> KeizerRanking:
    """Score every round in turn. `pending` is the share that a game without a result earns."""
    options = KeizerOptions.of(table.rules.options)
    players = sorted(table.players, key=lambda player: player.number)
    index = {player.number: place for place, player in enumerate(players)}
    credits = [list(credits_of(player, options, pending)) for player in players]
    starts = [own_share(options, after) for after in range(table.rounds_paired + 1)]
    scale = lcm(
        *{credit.share.denominator for own in credits for credit in own},
        *{extra.points.denominator for player in players for extra in player.adjustments},
        *{start.denominator for start in starts},
    )

    # In whole numbers, since every pass goes over every game so far.
    def scaled(share: Fraction) -> int:
        return share.numerator * scale // share.denominator

    everyone = range(len(players))
    own_weights, weights, opponents = (
        [0] * len(players),
        [list[int]() for _ in everyone],
        [list[int]() for _ in everyone],
    )
    ladder = place_values(options, len(players))
    values, counted, scores, passes = ladder, ladder, [0] * len(players), 0
    for after, start in enumerate(map(scaled, starts)):
        for place in everyone if after else ():
            share, whose, _absence = credits[place][after - 1]
            if index[whose] == place:
                own_weights[place] += scaled(share)
            elif share:
                weights[place].append(scaled(share))
                opponents[place].append(index[whose])
        extras = [sum(scaled(extra.points) for extra in p.adjustments if extra.round <= after) for p in players]
        for passes in range(1, options.passes + 1):  # noqa: B007
            counted = values
            scores = [
                (start + own) * value + extra + sum(map(mul, shares, map(counted.__getitem__, met)))
                for own, value, extra, shares, met in zip(own_weights, counted, extras, weights, opponents, strict=True)
            ]
            values = _values_by(scores, ladder)
            if values == counted:
                break
    exact = (Fraction(score, scale) for score in scores)
    return KeizerRanking(
        dict(zip(index, exact, strict=True)),
        dict(zip(index, counted, strict=True)),
        dict(zip(index, values, strict=True)),
        passes,
    )


def _values_by(scores: list[int], ladder: list[int]) -> list[int]:
    """The sort is stable, so equal scores keep the order of the pairing numbers."""
    values = [0] * len(scores)
    for place, value in zip(sorted(range(len(scores)), key=scores.__getitem__, reverse=True), ladder, strict=True):
        values[place] = value
    return values

"""Match Swiss: no colours, equal scores together, and within a score a lot or the seeding.

From the top, as few pairs as possible reach below each score, and as few of those skip a score. Only among the full
pairings that do this equally well does the lot or the seeding choose.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

import tiebreaks
from crosstable import Crosstable, Outcome
from crosstable.i18n import gettext_noop
from crosstable.options import Options, option
from pairing.boards import Seating
from pairing.dutch.completion import keeping_wishes, with_bye_on_lowest_score
from pairing.field import Field
from pairing.history import PairingRecord
from pairing.impasse import no_legal_pairing
from pairing.match_reasons import BASES, SENTENCES, MatchExplanation
from pairing.matching import options as matching
from pairing.matching.bitsets import first, members
from pairing.matching.prices import Charge, Costs
from pairing.protocol import System
from pairing.request import PairingRequest
from pairing.results import Pairing

_WON = (Outcome.WIN, Outcome.FORFEIT_WIN, Outcome.ALLOCATED_BYE, Outcome.FULL_BYE)
_LOST = (Outcome.LOSS, Outcome.FORFEIT_LOSS)
# Up to so many players, so many rounds.
_CARD_ROUNDS = ((2, 1), (4, 2), (8, 3), (16, 4), (32, 5), (64, 6), (128, 7), (226, 8), (409, 9))


@dataclass(frozen=True, kw_only=True)
class MatchOptions(Options):
    within_score: str = option(
        "lot",
        gettext_noop("Among equal scores"),
        gettext_noop("Who meets whom within a score group."),
        choices={"lot": gettext_noop("Draw lots"), "seed": gettext_noop("The best seed meets the worst")},
    )
    last_by_standings: bool = option(
        False,
        gettext_noop("Pair the last round by the standings"),
        gettext_noop("First meets second and so on, by points and the card game tie-breaks."),
    )
    qualify_at: int | None = option(
        None,
        gettext_noop("Wins to qualify"),
        gettext_noop("Whoever has this many plays no more. With 3 here and below, 16 become 8."),
        low=1,
        high=20,
    )
    eliminate_at: int | None = option(
        None, gettext_noop("Losses to be eliminated"), gettext_noop("Leave both empty if all play on."), low=1, high=20
    )


class MatchField(Field):
    articles: ClassVar[dict[str, str]] = {}


def advised_rounds(players: int, options: Options) -> int:
    own = MatchOptions.of(options)
    if own.qualify_at and own.eliminate_at:
        return own.qualify_at + own.eliminate_at - 1
    usual = next((rounds for most, rounds in _CARD_ROUNDS if players <= most), 10)
    return max(usual, own.qualify_at or 0, own.eliminate_at or 0)


def decided(table: Crosstable) -> dict[int, str]:
    """Who has qualified or been eliminated. A bye is a win; a draw or a missed round is neither."""
    options, found = MatchOptions.of(table.rules.options), {}
    for player in table.players if options.qualify_at or options.eliminate_at else ():
        wins = losses = 0
        for cell in player.cells:
            wins, losses = wins + (cell.outcome in _WON), losses + (cell.outcome in _LOST)
            if wins == options.qualify_at or losses == options.eliminate_at:
                found[player.number] = "qualified" if wins == options.qualify_at else "eliminated"
                break
    return found


def _in_order(request: PairingRequest, method: str) -> list[PairingRecord]:
    """By score, and then as `method` says."""
    table = request.table
    if method == "seed":
        return request.players
    if method == "standings":
        rows = tiebreaks.rank(table, tiebreaks.PRESETS["card_game"].order).rows
        places = {row.number: place for place, row in enumerate(rows)}
        return sorted(request.players, key=lambda record: (-record.score, places[record.number]))

    def lot(record: PairingRecord) -> bytes:
        return hashlib.sha256(f"{table.rules.seed} {request.history.round} {record.number}".encode()).digest()

    return sorted(request.players, key=lambda record: (-record.score, lot(record)))


def _keep_scores_together(field: Field, options: matching.PerfectMatchings) -> None:
    above = 0
    for group, following in zip(field.scoregroups, field.scoregroups[1:], strict=False):
        above |= group
        below = field.everyone & ~above
        options.minimise(Costs([Charge(len(field.players), above, below), Charge(1, above, below & ~following)]))


def _settle(options: matching.PerfectMatchings, player: int, wanted: list[int]) -> int:
    """Pair the player with the first of `wanted` that leaves the others their best pairing."""
    partner = next(each for each in wanted if options.prefer(player, 1 << each))
    return options.take_first(player, 1 << partner)


def _pairs(
    field: Field, options: matching.PerfectMatchings, ranked: list[int], fold: bool
) -> Iterator[tuple[int, int, int]]:
    """Each pair, with the opponent that the first would have had if nothing stood in the way."""
    rank = {place: index for index, place in enumerate(ranked)}
    for group in field.scoregroups:
        for player in sorted(members(group & options.example.vertices), key=rank.__getitem__, reverse=True):
            example = options.example
            if 2 * len(example.pairs(group)) == (group & example.vertices).bit_count():
                break
            if options.prefer(player, ~group):
                free = options.example.vertices & ~group
                below = [place for place in ranked if free >> place & 1]
                yield player, _settle(options, player, below), below[0]
        for player in sorted(members(group), key=rank.__getitem__) if fold else members(group):
            if (free := options.example.vertices & group) >> player & 1:
                yield player, options.take_first(player, group), first(free ^ 1 << player)


def pair_match(request: PairingRequest) -> Pairing:
    own = MatchOptions.of(request.table.rules.options)
    is_last = request.history.round == request.table.rounds > 1
    method = "standings" if own.last_by_standings and is_last else own.within_score
    order, fold = _in_order(request, method), method == "seed"
    # A matching hands out the first free place, so for the best to meet the worst each score is listed backwards.
    players = sorted(order, key=lambda record: record.score)[::-1] if fold else order
    field = MatchField(request.history, players, request.table.rules)
    legal = field.complete_pairings()
    if legal is None:
        raise no_legal_pairing(request, field)
    options = with_bye_on_lowest_score(field, keeping_wishes(field, legal))
    ranked = [field.place[record.number] for record in order]
    _keep_scores_together(field, options)
    bye = _settle(options, len(players), ranked[::-1]) if field.bye else None
    seating, explanation = Seating(request), MatchExplanation(field)
    for one, other, natural in _pairs(field, options, ranked, fold):
        reasons = tuple(explanation.of_pair(method, one, other, natural)) if request.explain else ()
        seating.seat(players[one], players[other], reasons)
    if bye is None:
        return seating.pairing()
    return seating.pairing(players[bye], tuple(explanation.of_bye(method, bye, ranked[-1])) if request.explain else ())


SYSTEM = System(
    name=gettext_noop("Match Swiss (no colours)"),
    function=pair_match,
    options=MatchOptions,
    settings=frozenset({"rules", "keep_apart", "rematch_after", "postponed_as"}),
    sentences=SENTENCES,
    bases=BASES,
    tiebreaks="card_game",
    entrants=MatchField,
    colours=False,
    rounds=advised_rounds,
    prepare=lambda table: replace(table, rules=replace(table.rules, colours=False)) if table.rules.colours else table,
    excused=decided,
)

"""Knockout: single or double elimination, or with a consolation bracket. Seeds are pairing numbers."""

from dataclasses import replace

from crosstable import Colour, Crosstable, Refusal
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.options import Options
from crosstable.outcomes import PLAYED
from pairing.basis import bases
from pairing.knockout.bracket import BracketMatch, KnockoutBracket
from pairing.knockout.plan import BracketPart, KnockoutOptions, PlannedMatch, plan
from pairing.protocol import StructureKind, System
from pairing.request import PairingRequest
from pairing.results import Board, Pairing, Reason

__all__ = ["SYSTEM", "KnockoutBracket", "KnockoutOptions", "count_games", "obstacle", "round_of"]

# They name matches rather than players, so that they stay true when a correction puts someone else there.
SENTENCES = {
    "knockout_seed_seed": gettext_noop(
        "Match %(match)s of the bracket, which has the better seeds meet the worse ones first and each other last."
    ),
    "knockout_seed_winner": gettext_noop(
        "Match %(match)s of the bracket: a seed who had a bye against the winner of match %(bottom)s."
    ),
    "knockout_winner_winner": gettext_noop(
        "Match %(match)s of the bracket: the winners of matches %(top)s and %(bottom)s."
    ),
    "knockout_loser_winner": gettext_noop(
        "Match %(match)s of the bracket: the loser of match %(top)s against the winner of match %(bottom)s."
    ),
    "knockout_loser_loser": gettext_noop(
        "Match %(match)s of the bracket: the losers of matches %(top)s and %(bottom)s."
    ),
    "knockout_second_final": gettext_noop("Both finalists have now lost once, so a second final decides."),
    "knockout_byes": gettext_noop(
        "The bracket has %(size)s places for %(players)s players, and the byes go to the top seeds."
    ),
    "knockout_colour_balance": gettext_noop("White goes to the player who has had it less, compared with Black."),
    "knockout_colour_last": gettext_noop("White goes to the player who had Black when their colours last differed."),
    "knockout_colour_lot": gettext_noop("The better seed's colour alternates from match to match, starting by lot."),
}
BASES = bases(
    schedule="""
        knockout_seed_seed knockout_seed_winner knockout_winner_winner knockout_loser_winner
        knockout_loser_loser knockout_second_final knockout_byes knockout_colour_balance knockout_colour_last
        knockout_colour_lot
    """,
)


def _why_they_meet(match: BracketMatch) -> Reason:
    if match.fixture.part is BracketPart.SECOND_FINAL:
        return Reason("knockout_second_final", (), {"match": match.fixture.number})
    top, bottom = sorted(match.fixture.sources)
    feeders = {name: source.number for name, source in (("top", top), ("bottom", bottom)) if source.kind != "seed"}
    return Reason(f"knockout_{top.kind}_{bottom.kind}", (), {"match": match.fixture.number, **feeders})


def _board(table: Crosstable, match: BracketMatch) -> Board:
    better, worse = sorted(filter(None, match.players))
    if not table.rules.colours:
        return Board(better, worse, (_why_they_meet(match),))

    def colours(number: int) -> list[int]:
        """Return the player's colours, the latest first, with 1 for White."""
        cells = reversed(table.by_number[number].cells[: match.round - 1])
        return [1 if cell.colour is Colour.WHITE else -1 for cell in cells if cell.colour and cell.outcome in PLAYED]

    own, other = colours(better), colours(worse)
    differing = [ours for ours, theirs in zip(own, other, strict=False) if ours != theirs]
    if sum(own) != sum(other):
        has_white, rule = sum(own) < sum(other), "balance"
    elif differing:
        has_white, rule = differing[0] < 0, "last"
    else:
        has_white, rule = (table.rules.initial_colour is Colour.WHITE) == bool(match.fixture.number % 2), "lot"
    white, black = (better, worse) if has_white else (worse, better)
    return Board(white, black, (_why_they_meet(match), Reason(f"knockout_colour_{rule}")))


def round_of(bracket: KnockoutBracket, number: int) -> Pairing:
    """The matches of that round whose players are known, whether or not it has been paired."""
    boards = tuple(_board(bracket.table, match) for match in bracket.in_round(number))
    if number > 1 or not boards or not bracket.byes:
        return Pairing(number, boards)
    why = Reason("knockout_byes", (), {"size": 2**bracket.plan.depth, "players": len(bracket.draw)})
    return Pairing(number, boards, bracket.byes[0], (why,), more_byes=bracket.byes[1:])


def obstacle(bracket: KnockoutBracket, number: int) -> str:
    """Return why that round cannot be paired, or an empty string."""
    for match in bracket.level:
        first, second = (bracket.table.by_number[each].name or each for each in filter(None, match.players))
        message = _("%(first)s and %(second)s are level in round %(round)s. Say who goes through.")
        return message % {"first": first, "second": second, "round": match.round}
    if bracket.finished:
        return _("The bracket has been played to its end.")
    if not bracket.matches:
        return _("It takes at least two players to pair a round. Add more first.")
    if not bracket.in_round(number):
        return _("Every match of round %(round)s waits for a game that has no result yet.") % {"round": number}
    return ""


def pair_knockout(request: PairingRequest) -> Pairing:
    """After round 1 the absent are paired too, to lose by forfeit. A fixed board can only choose the colours."""
    bracket, number = KnockoutBracket(request.table), request.history.round
    if reason := obstacle(bracket, number):
        raise Refusal(reason)
    made = round_of(bracket, number)
    pairs = {frozenset((board.white, board.black)) for board in made.boards}
    if request.bye not in (None, *made.byes) or not pairs.issuperset(map(frozenset, request.fixed)):
        raise Refusal(_("The bracket says who plays whom. To change it, swap two players who have not played yet."))
    boards = [
        Board(board.black, board.white, (Reason("fixed_board"),))
        if (board.black, board.white) in request.fixed
        else board
        for board in made.boards
    ]
    if request.explain:
        return replace(made, boards=tuple(boards))
    return replace(made, boards=tuple(Board(board.white, board.black) for board in boards), bye_reasons=())


def _certain(players: int, options: Options) -> list[PlannedMatch]:
    fixtures = plan(players, KnockoutOptions.of(options)).fixtures
    return [fixture for fixture in fixtures if fixture.part is not BracketPart.SECOND_FINAL]


def count_games(players: int, options: Options) -> int:
    return len(_certain(players, options))


def _rounds(players: int, options: Options) -> int:
    return max((fixture.round for fixture in _certain(players, options)), default=1)


SYSTEM = System(
    name=gettext_noop("Knockout"),
    function=pair_knockout,
    options=KnockoutOptions,
    settings=frozenset({"colours"}),
    sentences=SENTENCES,
    bases=BASES,
    rounds=_rounds,
    excused=lambda table: KnockoutBracket(table).idle(table.rounds_paired + 1) if table.rounds_paired else {},
    report_code="CUSTOM_KNOCKOUT",
    tiebreaks="knockout",
    two_games=True,
    structure=StructureKind.KNOCKOUT,
)

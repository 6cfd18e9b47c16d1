"""Who takes Black, and with how many stones."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from crosstable import Colour, Crosstable, Player
from crosstable.go import McMahonOptions
from crosstable.outcomes import PLAYED
from pairing.boards import Seating
from pairing.colours import Preference, Strength
from pairing.history import History, PairingRecord
from pairing.mcmahon.scores import handicaps
from pairing.own_score import OwnScoreField, rank_by
from pairing.request import PairingRequest
from pairing.results import Board, Pairing, Reason


def even_colours(player: Player) -> list[Colour]:
    """A handicap game leaves no choice of colour, so it is not counted."""
    return [cell.colour for cell in player.cells if cell.colour and cell.outcome in PLAYED and not cell.handicap]


def surplus_of_white(player: Player) -> int:
    return sum(1 if colour is Colour.WHITE else -1 for colour in even_colours(player))


def scores_by_round(table: Crosstable) -> dict[int, list[Fraction]]:
    """Everyone's McMahon score before each round, the coming one last. A game without a result is a draw."""
    history, round_down = History(table), McMahonOptions.of(table.rules.options).round_down
    scores = {}
    for player in table.players:
        unpaired, lost = Fraction(0), [Fraction(0)]
        for cell in player.cells:
            if round_down and cell.opponent is None:
                unpaired = (unpaired + table.points(cell)) % 1
            lost.append(unpaired)
        points = zip(history.records[player.number].scores, lost, strict=True)
        scores[player.number] = [player.starting_score + earned * history.unit - less for earned, less in points]
    return scores


class McMahonField(OwnScoreField):
    def due(self, record: PairingRecord) -> Preference:
        """Return the colour that the player is due in a game without handicap."""
        player = self.history.table.by_number[record.number]
        if surplus := surplus_of_white(player):
            return Preference(Colour.BLACK if surplus > 0 else Colour.WHITE, Strength.STRONG, surplus, None)
        last = even_colours(player)[-1:]
        return Preference(last[0].opposite if last else None, Strength.MILD if last else Strength.NONE, 0, None)


class McMahonSeating(Seating):
    def __init__(self, request: PairingRequest) -> None:
        super().__init__(request)
        self._stones = handicaps(request.table)

    @staticmethod
    def rank(request: PairingRequest) -> None:
        rank_by(request, {number: scores[-1] for number, scores in scores_by_round(request.table).items()})

    def seat(self, higher: PairingRecord, lower: PairingRecord, reasons: Sequence[Reason]) -> None:
        why = self._white(higher.number, lower.number)
        self._add(
            higher, lower, Board(why.players[0], why.players[1], (*reasons, why) if self._request.explain else ())
        )

    def pairing(self, bye: PairingRecord | None = None, bye_reasons: Sequence[Reason] = ()) -> Pairing:
        made = super().pairing(bye, bye_reasons)
        boards = (replace(board, handicap=self._stones(board.white, board.black)) for board in made.boards)
        return replace(made, boards=tuple(boards))

    def _white(self, higher: int, lower: int) -> Reason:
        """Decide the colours, and return the reason. Its players are White, then Black."""
        table, both = self._request.table, (higher, lower)
        for white, black in (both, both[::-1]):
            if self._stones(white, black):
                return Reason("mcmahon_handicap", (white, black))
        players = table.by_number[higher], table.by_number[lower]
        if gap := surplus_of_white(players[0]) - surplus_of_white(players[1]):
            return Reason("white_less_often", both if gap < 0 else both[::-1])
        for player, order in zip(players, (both, both[::-1]), strict=True):
            if colours := even_colours(player):
                if colours[-1] is Colour.BLACK:
                    return Reason("mcmahon_after_black", order)
                return Reason("mcmahon_after_white", order[::-1])
        heads = Random(f"{table.rules.seed} colour {self._request.history.round} {higher} {lower}").random() < 0.5
        return Reason("mcmahon_colour_by_lot", both if heads else both[::-1])

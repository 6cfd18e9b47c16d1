"""A round to be paired, with whatever the director has already decided."""

from collections import Counter
from collections.abc import Sequence

from crosstable import Crosstable, Refusal
from crosstable.i18n import gettext as _
from pairing.history import History


class PairingRequest:
    """The input of a pairing system. `players` are those left for it to pair, in order of rank."""

    def __init__(self, table: Crosstable, fixed: Sequence[tuple[int, int]], bye: int | None, explain: bool) -> None:
        _check_table(table)
        self.table, self.fixed, self.bye, self.explain = table, fixed, bye, explain
        self.history = History(table)
        self.present = self.history.present()
        placed = Counter(number for board in fixed for number in board) + Counter([] if bye is None else [bye])
        self._check_placed(placed)
        self.players = [record for record in self.present if record.number not in placed]
        if not self.present:
            raise Refusal(_("Nobody is there to be paired in round %(round)s.") % {"round": self.history.round})
        if bye is not None and len(self.players) % 2:
            message = _("With %(name)s on the bye, an odd number of players is left. Nobody needs the bye this round.")
            raise Refusal(message % {"name": self.name(bye)})

    def name(self, number: int) -> str:
        player = self.table.by_number.get(number)
        return (player and player.name) or _("player %(number)s") % {"number": number}

    def _check_placed(self, placed: Counter[int]) -> None:
        present = {record.number for record in self.present} if placed else set()
        for number, times in placed.items():
            facts = {"name": self.name(number), "round": self.history.round}
            if number not in present:
                raise Refusal(_("A board or the bye is set for %(name)s, who is not in round %(round)s.") % facts)
            if times > 1:
                raise Refusal(_("More than one place is set for %(name)s in round %(round)s.") % facts)


def _check_table(table: Crosstable) -> None:
    if table.rounds_paired >= table.rounds:
        raise Refusal(_("The last round has been paired. To pair another, raise the number of rounds."))
    if len(table.by_number) < len(table.players):
        number = Counter(player.number for player in table.players).most_common(1)[0][0]
        raise Refusal(_("Two players have the pairing number %(number)s.") % {"number": number})
    for player in table.players:
        if len(player.cells) != table.rounds_paired:
            message = _("Player %(number)s needs one result or bye for each round paired so far.")
            raise Refusal(message % {"number": player.number})

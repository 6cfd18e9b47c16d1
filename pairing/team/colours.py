"""The allocation of colours to teams (C.04.6, article 4)."""

from fractions import Fraction

from crosstable import Colour, Refusal
from crosstable.i18n import gettext as _
from crosstable.team_rules import TeamSwissOptions
from crosstable.teams import rules_of, scored_by
from pairing.boards import Seating
from pairing.history import PairingRecord
from pairing.request import PairingRequest
from pairing.results import Reason
from pairing.team.field import unfinished_games_drawn, wish


class TeamSeating(Seating):
    def __init__(self, request: PairingRequest) -> None:
        super().__init__(request)
        table = request.table
        self._odd = set(sorted(table.by_number)[::2])  # 1.1: absent teams keep their places.
        self._secondary = dict.fromkeys(table.by_number, Fraction(0))
        if TeamSwissOptions.of(table.rules.options).secondary_for_colours:
            other = scored_by(table, rules_of(table).primary.other)
            self._secondary = {team.number: other.score(team) for team in other.players}

    @staticmethod
    def rank(request: PairingRequest) -> None:
        if not request.table.teams:
            raise Refusal(_("The Swiss Team system pairs teams, and this is an individual event."))
        settled = PairingRequest(unfinished_games_drawn(request.table), request.fixed, request.bye, request.explain)
        request.table, request.history = settled.table, settled.history
        request.present, request.players = settled.present, settled.players

    def _colour(self, higher: PairingRecord, lower: PairingRecord) -> tuple[Colour, Reason]:
        # 4.2 goes by the real scores, without virtual points.
        first, second = sorted((higher, lower), key=lambda t: (-t.scores[-1], -self._secondary[t.number], t.number))
        team, colour, code = self._allocate(first, second)
        other = second if team is first else first
        reason = Reason(code, (team.number, other.number), {"colour": colour.value})
        return colour if team is higher else colour.opposite, reason

    def _allocate(self, first: PairingRecord, second: PairingRecord) -> tuple[PairingRecord, Colour, str]:
        """4.3: the team that the deciding rule is about, its colour, and the code of the reason."""
        history, initial = self._request.history, self._request.table.rules.initial_colour
        if not first.colours and not second.colours:
            if first.number in self._odd:
                return first, initial, "team_colour_lot_odd"
            return first, initial.opposite, "team_colour_lot_even"
        ours, theirs = wish(history, first), wish(history, second)
        if ours.colour and ours.colour is not theirs.colour:
            return first, ours.colour, "team_colour_both" if theirs.colour else "team_colour_only"
        if theirs.colour and not ours.colour:
            return second, theirs.colour, "team_colour_only"
        if ours.colour and ours.strength != theirs.strength:
            return first if ours.strength > theirs.strength else second, ours.colour, "team_colour_strong"
        if first.preference.difference != second.preference.difference:
            return (
                min(first, second, key=lambda team: team.preference.difference),
                Colour.WHITE,
                "team_colour_difference",
            )
        for own, other in zip(reversed(first.colours), reversed(second.colours), strict=False):
            if own is not other:
                return first, other, "team_colour_last_differed"
        if ours.colour:
            return first, ours.colour, "team_colour_first"
        team = first if first.colours else second
        return team, team.colours[-1].opposite, "team_colour_alternates"

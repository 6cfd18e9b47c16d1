"""What the stored games add up to, worked out from the tables alone and as plainly as can be."""

from collections import Counter
from fractions import Fraction

from crosstable.victory_points import victory_points
from tournaments.models import Adjustment, BoardSeat, Entry, Game, Seat

FINISHED = ("win", "draw", "loss")
FORFEITS = ("forfeit_win", "forfeit_loss")
ON_A_BOARD = {"win": 1, "forfeit_win": 1, "draw": Fraction(1, 2)}


class Recount:
    """Of one section's published rounds."""

    def __init__(self, section):
        self.section = section
        self.entries = Entry.objects.filter(section=section).in_bulk()
        self.rounds = section.rounds.filter(published=True).count()
        self.seats = list(Seat.objects.filter(round__section=section, round__published=True).select_related("round"))
        self.sides = {(seat.game_id, seat.side): seat for seat in self.seats if seat.game_id}
        self.boards = list(BoardSeat.objects.filter(game__section=section).select_related("player__member"))
        self.adjustments = list(Adjustment.objects.filter(entry__section=section))
        self.annulled = {entry for entry in self.entries if self._left_a_round_robin_early(entry)}

    def opposite(self, seat):
        return self.sides[seat.game_id, 1 - seat.side]

    def _left_a_round_robin_early(self, entry):
        if self.section.system != "berger" or not self.entries[entry].withdrawn or self.entries[entry].house:
            return False
        on_schedule = {seat.entry_id for seat in self.seats if seat.game_id or seat.reason == "rest"}
        rounds = self.section.planned_rounds or 0
        free_rounds = rounds // len(on_schedule) if len(on_schedule) % 2 else 0
        played = sum(self.outcome(seat) in FINISHED for seat in self.seats if seat.entry_id == entry)
        return entry in on_schedule and 2 * played < rounds - free_rounds

    def _board_outcomes(self, seat):
        own = (board for board in self.boards if (board.game_id, board.entry_id) == (seat.game_id, seat.entry_id))
        return [board.outcome for board in own]

    def _game_points(self, seat):
        return sum(ON_A_BOARD.get(outcome, 0) for outcome in self._board_outcomes(seat))

    def outcome(self, seat):
        """That of a team match is worked out from its boards."""
        boards = self._board_outcomes(seat)
        if not boards:
            return seat.outcome
        if len(boards) < self.section.team_boards:
            return "pending"
        own, other = self._game_points(seat), self._game_points(self.opposite(seat))
        if set(boards) <= set(FORFEITS) and not (own and other):
            return "forfeit_win" if own else "forfeit_loss"
        if own == other and own:
            return "draw"
        return "win" if own > other else "loss"

    def _worth(self, outcome):
        scoring = {"win": 1, "draw": Fraction(1, 2)} | self.section.scoring
        like = {"forfeit_win": "win", "allocated_bye": "win", "full_bye": "win", "half_bye": "draw"}
        return Fraction(scoring.get(outcome, scoring.get(like.get(outcome), 0)))

    def earned(self, seat):
        section, outcome = self.section, self.outcome(seat)
        games = 2 if section.result_format == "two_games" else 1
        if seat.game_id and self.opposite(seat).entry_id in self.annulled:
            return 0
        if seat.points:
            return Fraction(seat.points)
        if section.team_rules.get("primary") == "GP":
            whole = ON_A_BOARD | {"full_bye": 1, "half_bye": Fraction(1, 2), "allocated_bye": Fraction(1, 2)}
            return self._game_points(seat) or whole.get(outcome, 0) * section.team_boards
        if outcome == "pending":
            return 0
        if seat.first_game:
            return self._worth(seat.first_game) + self._worth(seat.second_game)
        if section.system == "bridge" and seat.score is not None:
            return victory_points(seat.score - self.opposite(seat).score, section.options.get("bridge_boards", 7))
        if not seat.game_id and seat.reason in section.absence_points:
            return games * Fraction(section.absence_points[seat.reason])
        return games * self._worth(outcome)

    def points(self, after=None):
        """By entry, without the annulled."""
        after = self.rounds if after is None else after
        points = {entry: Fraction(0) for entry in self.entries}
        for seat in self.seats:
            if seat.round.number <= after:
                points[seat.entry_id] += self.earned(seat)
        for extra in self.adjustments:
            if min(extra.round_number, self.section.planned_rounds or extra.round_number) <= after:
                points[extra.entry_id] += Fraction(extra.points)
        return {entry: total for entry, total in points.items() if entry not in self.annulled}

    def carried(self):
        """For each round that a moved player brought along: the bye that they have, and what they had earned."""
        for seat in self.seats:
            entry = self.entries[seat.entry_id]
            if entry.follows and seat.round.number <= entry.carried_rounds and seat.reason == "late":
                yield seat.outcome, Recount(entry.follows.section).as_a_bye(entry.follows_id, seat.round.number)

    def as_a_bye(self, entry, number):
        earned = sum(self.earned(seat) for seat in self.seats if (seat.entry_id, seat.round.number) == (entry, number))
        games = 2 if self.section.result_format == "two_games" else 1
        if earned >= games * self._worth("win"):
            return "full_bye"
        return "half_bye" if earned > games * self._worth("loss") else "zero_bye"

    def placed(self):
        """The entries that take a place."""
        sat = {seat.entry_id for seat in self.seats if self.outcome(seat) in (*FINISHED, "pending", "forfeit_win")}
        moved_on = set(Entry.objects.exclude(follows=None).values_list("follows", flat=True))
        there = {entry.id for entry in self.entries.values() if entry.id in sat or not entry.withdrawn}
        return {entry for entry in there - moved_on - self.annulled if not self.entries[entry].house}

    def players_points(self):
        """In a team event, each player's by name."""
        points = Counter()
        for board in self.boards:
            teams = {self.sides[board.game_id, side].entry_id for side in (0, 1)}
            if board.player and teams.isdisjoint(self.annulled):
                points[board.player.member.name] += ON_A_BOARD.get(board.outcome, 0)
        return dict(points)


def games_without_a_result(event):
    games = Game.objects.filter(section__event=event, section__removed=False, round__published=True)
    return games.exclude(status="final")


def ladder_order(ladder):
    """The members' ids. A challenger who wins takes the loser's place."""
    order = []
    for step in ladder.steps.order_by("day", "number"):
        member, opponent = step.member_id, step.opponent_id
        if step.kind == "join" and member not in order:
            order.append(member)
        elif step.kind in ("leave", "move") and member in order:
            order.remove(member)
            if step.place:
                order.insert(step.place - 1, member)
        elif step.kind == "game" and step.result != "h-h" and member in order and opponent in order:
            winner, loser = (member, opponent) if step.result == "1-0" else (opponent, member)
            if order.index(winner) > order.index(loser):
                order.remove(winner)
                order.insert(order.index(loser), winner)
    return order

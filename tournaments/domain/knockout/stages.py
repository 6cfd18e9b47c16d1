"""What a knockout's matches are called, on the bracket and everywhere else: their stage and their number."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from pairing.knockout.bracket import BracketMatch, KnockoutBracket
from pairing.knockout.plan import BracketPart, PlannedMatch, SeatSource
from tiebreaks.knockout import stage_in_words
from tournaments.snapshot import Board, Snapshot


class MatchName(NamedTuple):
    number: int
    stage: str


def board_of_match(snapshot: Snapshot, match: BracketMatch) -> Board | None:
    """Return the game that is stored for a match of the bracket, if it has been paired."""
    if not match.pair:
        return None
    return snapshot.board_of(match.round, snapshot.entry(match.pair[0]).id)


def last_tiers(bracket: KnockoutBracket) -> dict[BracketPart, int]:
    """Return the number of the last tier in each part of the bracket."""
    return {fixture.part: fixture.tier for fixture in bracket.plan.fixtures}


def stage_name(bracket: KnockoutBracket, fixture: PlannedMatch, last_tier: int) -> str:
    """Return a match's stage, such as "Semi-finals", within its part of the bracket, which ends at `last_tier`."""
    part, plan = fixture.part, bracket.plan
    last = {
        BracketPart.MAIN: _("Final"),
        BracketPart.WINNERS: _("Winners' final"),
        BracketPart.LOSERS: _("Losers' final"),
        BracketPart.CONSOLATION: _("Consolation final"),
        BracketPart.THIRD: _("Third place"),
        BracketPart.FINAL: _("Final"),
        BracketPart.SECOND_FINAL: _("Second final"),
    }
    if fixture.tier == last_tier:
        return last[part]
    if part in (BracketPart.LOSERS, BracketPart.CONSOLATION):
        return stage_in_words(plan.ends[SeatSource("loser", fixture.number)])
    field = 2 ** (plan.depth - fixture.tier + 1)
    if field == 4:
        return _("Semi-finals")
    if field == 8:
        return _("Quarter-finals")
    return _("Round of %(count)s") % {"count": field}


def match_names(snapshot: Snapshot, round_number: int) -> dict[str, MatchName]:
    """Return each match's number and stage in that round, by game id.

    The early matches of a lower bracket are named for that bracket, as they are shown without its drawing.
    """
    if not snapshot.structure.has_bracket:
        return {}
    bracket = snapshot.bracket()
    last = last_tiers(bracket)
    lower = {BracketPart.LOSERS: _("Losers' bracket"), BracketPart.CONSOLATION: _("Consolation bracket")}
    names = {}
    for match in bracket.in_round(round_number):
        board = board_of_match(snapshot, match)
        if board is None:
            continue
        fixture = match.fixture
        stage = stage_name(bracket, fixture, last[fixture.part])
        if fixture.tier < last[fixture.part]:
            stage = lower.get(fixture.part, stage)
        names[board.id] = MatchName(fixture.number, stage)
    return names


def stages_of(snapshot: Snapshot, round_number: int) -> list[str]:
    """Return the stages that are played in that round, each once."""
    return list(dict.fromkeys(name.stage for name in match_names(snapshot, round_number).values()))

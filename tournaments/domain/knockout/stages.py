"""What a knockout's matches are called, on the bracket and everywhere else: their stage and their number."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from pairing.knockout.bracket import KnockoutBracket
from pairing.knockout.plan import BracketPart, PlannedMatch, SeatSource
from tiebreaks.knockout import stage_in_words
from tournaments.snapshot import Snapshot


class MatchName(NamedTuple):
    number: int
    stage: str


def last_tiers(bracket: KnockoutBracket) -> dict[BracketPart, int]:
    return {fixture.part: fixture.tier for fixture in bracket.plan.fixtures}


def stage_name(bracket: KnockoutBracket, fixture: PlannedMatch, last_tier: int) -> str:
    """As a heading within its own part of the bracket, which ends with `last_tier`."""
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
    return {4: _("Semi-finals"), 8: _("Quarter-finals")}.get(field) or _("Round of %(count)s") % {"count": field}


def match_names(snapshot: Snapshot, round_number: int) -> dict[str, MatchName]:
    """By game id. Away from the drawing, the early matches of a lower bracket are named for that bracket."""
    if not snapshot.structure.has_bracket:
        return {}
    bracket = snapshot.bracket()
    last = last_tiers(bracket)
    lower = {BracketPart.LOSERS: _("Losers' bracket"), BracketPart.CONSOLATION: _("Consolation bracket")}
    names = {}
    for match in bracket.in_round(round_number):
        fixture = match.fixture
        stage = stage_name(bracket, fixture, last[fixture.part])
        if fixture.tier < last[fixture.part]:
            stage = lower.get(fixture.part, stage)
        if match.pair and (board := snapshot.board_of(round_number, snapshot.entry(match.pair[0]).id)):
            names[board.id] = MatchName(fixture.number, stage)
    return names


def stages_of(snapshot: Snapshot, round_number: int) -> list[str]:
    return list(dict.fromkeys(name.stage for name in match_names(snapshot, round_number).values()))

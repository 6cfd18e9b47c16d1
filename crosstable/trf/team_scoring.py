"""A team event's regulations: records 192, 352 and 362, and the points of 299 and 320."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from crosstable.outcomes import Outcome, Scoring
from crosstable.team_rules import MAX_BOARDS, Score, TeamRules, TeamSwissOptions
from crosstable.trf.records import RecordLine, Records, TeamNumbers
from crosstable.trf.scoring import ABNORMAL_TYPES, as_scoring
from crosstable.trf.values import round_of

_MATCH_SYMBOLS = {"TW": "win", "TD": "draw", "TL": "loss"}


class AbnormalPoints(NamedTuple):
    """A line of record 299."""

    line: RecordLine
    outcome: Outcome | None
    points: dict[Score, Fraction]  # Those that the line gives.
    round: int
    teams: list[int]


def read_options(system: str) -> TeamSwissOptions:
    words = system.removesuffix("_BAKU").split("_")
    scores = [word for word in words if word in ("MP", "GP")]
    if words[:2] != ["FIDE", "TEAM"] or not (scores or "TYPEB" in words):
        return TeamSwissOptions()
    colours = "b" if "TYPEB" in words else "a" if "TYPEA" in words else "none"
    return TeamSwissOptions(team_colours=colours, secondary_for_colours=len(scores) != 1)


def read_pattern(records: Records) -> str:
    pattern = "".join(records.value("352").upper().split())
    if set(pattern) - set("WB") or len(pattern) > MAX_BOARDS:
        raise records.all("352")[-1].unreadable()
    return pattern


def read_awards(records: Records, teams: TeamNumbers) -> Iterator[AbnormalPoints]:
    for line in records.all("299"):
        kind = line.at(5, 5).upper()
        words = [line.at(8, 11), line.at(14, 17), line.at(20, 22), *line.text[23:].split()]
        if any(line.at(gap, gap) for gap in (6, 7, 12, 13, 18, 19, 23)):
            words = [*line.text[5:].split(), "0"]
        if (kind and kind not in ABNORMAL_TYPES) or len(words) < 3:
            raise line.unreadable()
        points = {score: line.points(text) for score, text in zip(Score, words, strict=False) if text}
        named = records.players(line, words[3:], teams)
        records.spend(len(named or teams) * 200)
        yield AbnormalPoints(line, ABNORMAL_TYPES.get(kind), points, round_of(line, words[2] or "0"), named)


def read_rules(records: Records, system: str, games: Scoring, pattern: str, awards: list[AbnormalPoints]) -> TeamRules:
    match_points = {"win": Fraction(2), "draw": Fraction(1)}
    for line in records.all("362"):
        words = re.findall(r"[A-Z]+|[^A-Z\s]+", line.value.upper())
        if len(words) % 2 or set(words[::2]) - set(_MATCH_SYMBOLS):
            raise line.unreadable()
        match_points |= {
            _MATCH_SYMBOLS[key]: line.points(text) for key, text in zip(words[::2], words[1::2], strict=True)
        }
    match_points["allocated_bye"] = match_points["draw"]
    declared = [(award.outcome, award.points) for award in awards if award.outcome and not (award.round or award.teams)]
    for line in records.all("320"):
        fields = zip(Score, (line.at(4, 8), line.at(9, 13)), strict=True)
        declared.append((Outcome.ALLOCATED_BYE, {score: line.points(text) for score, text in fields if text}))
    match_points |= {
        kind.value: points[Score.MATCH_POINTS] for kind, points in declared if Score.MATCH_POINTS in points
    }
    named = [
        word for word in (*(line.text for line in records.own("primary")), *system.split("_")) if word in ("MP", "GP")
    ]
    rules = TeamRules(
        boards=len(pattern),
        pattern=next((short for short in ("WB", "WBBW") if (short * MAX_BOARDS).startswith(pattern)), pattern),
        primary=Score(named[0]) if named else Score.MATCH_POINTS,
        match_points=as_scoring(match_points),
        board_points=replace(games, allocated_bye=None),  # A bye is the team's, not its players'.
    )
    game_points = {kind: points[Score.GAME_POINTS] for kind, points in declared if Score.GAME_POINTS in points}
    usual = rules.game_points.points
    return replace(rules, unplayed={kind: points for kind, points in game_points.items() if points != usual[kind]})

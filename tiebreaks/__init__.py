"""Standings, tie-breaks and their working, from a crosstable. The names below are the public ones."""

from tiebreaks.calculator import calculate
from tiebreaks.choosing import PRESETS, Preset, catalogue, check_order
from tiebreaks.codes import TieBreak, parse
from tiebreaks.event import EDITIONS, edition_for
from tiebreaks.lines import Line, Working
from tiebreaks.ratings import RatingChange, performance, rating_change
from tiebreaks.standings import Row, Separation, Standings, rank

__all__ = [
    "EDITIONS",
    "PRESETS",
    "Line",
    "Preset",
    "RatingChange",
    "Row",
    "Separation",
    "Standings",
    "TieBreak",
    "Working",
    "calculate",
    "catalogue",
    "check_order",
    "edition_for",
    "parse",
    "performance",
    "rank",
    "rating_change",
]

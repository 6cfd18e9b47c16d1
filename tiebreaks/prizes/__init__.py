"""Who wins which prize, in whole cents."""

from tiebreaks.prizes.awards import Split, Trophy, share_out, trophies
from tiebreaks.prizes.terms import Pool, Prize, PrizeCategory, parse_amount, score_groups

__all__ = ["Pool", "Prize", "PrizeCategory", "Split", "Trophy", "parse_amount", "score_groups", "share_out", "trophies"]

"""Why a Match Swiss made a pair or gave the bye."""

from collections.abc import Iterator

from crosstable.i18n import gettext_noop
from pairing.basis import bases
from pairing.reasons import ReasonBuilder
from pairing.results import Reason

SENTENCES = {
    "match_lot": gettext_noop("They were drawn together by lot."),
    "match_seed": gettext_noop("On that score, the best seed still free meets the worst."),
    "match_standings": gettext_noop("In the last round, neighbours in the standings meet."),
    "match_down_lot": gettext_noop("Not all on that score could meet each other, and the lot paired %(a)s down."),
    "match_down": gettext_noop(
        "Not all on that score could meet each other, and %(a)s is the lowest who could be paired down."
    ),
    "match_met": gettext_noop("%(a)s would have met %(b)s, but they played in round %(round)s."),
    "match_apart": gettext_noop("%(a)s would have met %(b)s, but they are kept apart."),
    "match_for_the_rest": gettext_noop("%(a)s would have met %(b)s, but the others could not then be paired as well."),
    "match_again": gettext_noop("They played in round %(round)s, long enough ago to meet again."),
    "match_bye_lot": gettext_noop("%(a)s drew the bye by lot, on %(score)s, the lowest score that could have it."),
    "match_bye": gettext_noop("%(a)s is the lowest who could have the bye, on %(score)s."),
    "match_bye_had": gettext_noop("%(a)s already had a bye or a win without playing, in round %(round)s."),
}
BASES = bases(
    board="match_again",
    field="""
        match_lot match_seed match_standings match_down_lot match_down match_met match_for_the_rest
        match_bye_lot match_bye match_bye_had
    """,
    kept_apart="match_apart",
)


class MatchExplanation(ReasonBuilder):
    def of_pair(self, method: str, one: int, other: int, natural: int) -> Iterator[Reason]:
        """`natural` is whom `one` would have met if nothing had stood in the way."""
        yield from self.scores(one, other)
        if self.field.players[one].score == self.field.players[other].score:
            yield self.reason(f"match_{method}")
        else:
            yield self.reason("match_down_lot" if method == "lot" else "match_down", one)
        if other != natural:
            yield self._passed_over(one, natural)
        if round_number := self.last_met(one, other):
            yield self.reason("match_again", one, other, round=round_number)
        if self.wished_apart(one, other):
            yield self.reason("wish_broken", one, other)

    def of_bye(self, method: str, bye: int, lowest: int) -> Iterator[Reason]:
        yield self.reason("match_bye_lot" if method == "lot" else "match_bye", bye, score=self.score(bye))
        if len(had := self.field.players[lowest].byes) > len(self.field.players[bye].byes):
            yield self.reason("match_bye_had", lowest, round=had[-1])

    def _passed_over(self, one: int, natural: int) -> Reason:
        if self.met_recently(one, natural):
            return self.reason("match_met", one, natural, round=self.last_met(one, natural) or 0)
        if self.forbidden(one, natural):
            return self.reason("forbidden_pair", one, natural)
        return self.reason("match_apart" if self.wished_apart(one, natural) else "match_for_the_rest", one, natural)

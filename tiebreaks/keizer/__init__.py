"""Keizer: the score and the value of a place, and how each comes about."""

from collections.abc import Iterator
from fractions import Fraction

from crosstable import Cell, Outcome
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop, ngettext
from crosstable.numbers import as_decimal, as_points
from tiebreaks.definition import Definition
from tiebreaks.event import ScoredEvent, ScoreRecord, once_per_event
from tiebreaks.keizer.options import KeizerOptions
from tiebreaks.keizer.season import Credit, KeizerRanking, credits_of, own_share, place_values, replay
from tiebreaks.lines import Line, Working
from tiebreaks.properties import RESULTS_ONLY, Heading, Listing
from tiebreaks.terms import NOT_YET, WHOLE, RankingContext, Unit, term
from tiebreaks.working import round_note

_TENTHS = Unit(0, lambda value: _written(value, 1))
_THIRDS = {Fraction(1, 3): "⅓", Fraction(2, 3): "⅔"}
_REASONS = {
    "excused": gettext_noop("Excused: %(how)s"),
    "unexcused": gettext_noop("Absent: %(how)s"),
    "duty": gettext_noop("Team match: %(how)s"),
    "late": gettext_noop("Before joining: %(how)s"),
    "withdrawn": gettext_noop("Withdrawn: %(how)s"),
}


def _written(value: Fraction | int, places: int) -> str:
    return as_decimal(value, places).replace("-", "−")


@once_per_event
def _ranking(event: ScoredEvent) -> KeizerRanking:
    return replay(event.table)


def _times(share: Fraction, value: str) -> str:
    if share == 1:
        return value
    exact = Fraction(as_decimal(share, 2)) == share
    return f"{_THIRDS.get(share) or (as_points(share) if exact else share)} × {value}"


def _how(options: KeizerOptions, cell: Cell, credit: Credit, value: int) -> str:
    if cell.outcome is Outcome.PENDING:
        return _(NOT_YET)
    if not credit.share and credit.absence:
        limit = options.most_absences or 0
        wording = ngettext("only %(count)s absence earns anything", "only %(count)s absences earn anything", limit)
        return wording % {"count": limit}
    if not credit.share:
        return _("earns nothing")
    whose = _("own value %(value)s") if cell.opponent is None else _("their value %(value)s")
    how = _times(credit.share, whose % {"value": value})
    if options.halve_absences and credit.absence > 1:
        return _("%(how)s, halved again for absence %(count)s") % {"how": how, "count": credit.absence}
    return how


def _line(round_number: int | None, opponent: int | None, note: str, value: Fraction | None) -> Line:
    return Line(round_number, opponent, note, value, False, "" if value is None else _written(value, 2))


def _score_lines(event: ScoredEvent, record: ScoreRecord) -> Iterator[Line]:
    options, counted = KeizerOptions.of(event.table.rules.options), _ranking(event).counted
    own = counted[record.player.number]
    if start := own_share(options, event.rounds):
        how = _times(start, _("own value %(value)s") % {"value": own})
        yield _line(None, None, _("To start with: %(how)s") % {"how": how}, start * own)
    for number, (cell, credit) in enumerate(zip(record.cells, credits_of(record.player, options), strict=True), 1):
        how = _how(options, cell, credit, counted[credit.whose])
        note = _(_REASONS[cell.absence]) % {"how": how} if cell.absence in _REASONS else round_note(cell, how)
        earned = None if cell.outcome is Outcome.PENDING else credit.share * counted[credit.whose]
        yield _line(number, cell.opponent, note, earned)
    for extra in record.player.adjustments:
        if extra.round <= event.rounds:
            yield _line(None, None, _("Penalty points") if extra.points < 0 else _("Bonus points"), extra.points)


def _score_working(context: RankingContext, record: ScoreRecord) -> Working:
    event, number = context.event, record.player.number
    ranking = _ranking(event)
    score, facts = (
        ranking.scores[number],
        {"round": event.rounds, "count": ranking.passes, "value": ranking.values[number]},
    )
    if not event.rounds:
        basis = _("The first values follow the starting list.")
    elif ranking.passes > 1:
        basis = _("The season was scored %(count)s times over, and these are the values of the last pass.")
    else:
        basis = _("Every round counts with the values as they stood before round %(round)s.")
    summary = f"{basis} {_('The place that this score earns is worth %(value)s.')}" % facts
    return Working(tuple(_score_lines(event, record)), score, summary)


def _value_working(context: RankingContext, record: ScoreRecord) -> Working:
    options, ranking = KeizerOptions.of(context.event.table.rules.options), _ranking(context.event)
    number, scores = record.player.number, ranking.scores
    ahead = sum((-score, other) < (-scores[number], number) for other, score in scores.items())
    top, drop = place_values(options, len(scores))[0], ahead * options.value_step
    lines = [_line(None, None, _("Value of first place"), Fraction(top))]
    if ahead:
        note = ngettext(
            "%(count)s player is ahead, at %(step)s", "%(count)s players are ahead, at %(step)s each", ahead
        )
        lines.append(_line(None, None, note % {"count": ahead, "step": options.value_step}, Fraction(-drop)))
    if top - drop < 1:
        lines.append(_line(None, None, _("No value is below 1"), Fraction(1 - top + drop)))
    summary = _("Between equal scores, the player who is higher in the starting list is ahead.")
    return Working(tuple(lines), ranking.values[number], summary)


SCORE = Definition(
    code="OTHER_KEIZER",
    name=gettext_noop("Keizer score"),
    short=gettext_noop("Score"),
    sentence=gettext_noop(
        "A result earns a share of the opponent's value, and a round without a game a share of the player's own. "
        "Values follow the ranking, so old results change in worth."
    ),
    terms=lambda context, record: [term(_ranking(context.event).scores[record.player.number], "")],
    unit=_TENTHS,
    working=_score_working,
    inputs=RESULTS_ONLY,
    shows_starting_order=True,
    can_lead=True,
    listing=Listing(Heading.KEIZER),
)
VALUE = Definition(
    code="OTHER_KEIZERVALUE",
    name=gettext_noop("Keizer value"),
    short=gettext_noop("Value"),
    sentence=gettext_noop("What the player's place is worth when the next round is scored."),
    terms=lambda context, record: [term(_ranking(context.event).values[record.player.number], "")],
    unit=WHOLE,
    working=_value_working,
    inputs=RESULTS_ONLY,
    shows_starting_order=True,
    listing=Listing(Heading.KEIZER),
)
DEFINITIONS = (SCORE, VALUE)

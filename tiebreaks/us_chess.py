"""US Chess, rule 34E. Most blacks (34E6) and average opposition (34E11) are FIDE's BPG and ARO."""

from collections.abc import Mapping
from fractions import Fraction

from crosstable import Outcome
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from crosstable.outcomes import FINISHED, PLAYED
from tiebreaks.definition import Definition, values_for_all
from tiebreaks.event import ScoredEvent, ScoreRecord, once_per_event
from tiebreaks.fide.own_record import running_totals
from tiebreaks.properties import RESULTS_ONLY, THEIR_OPPONENTS, Heading, Inputs, Listing, Requirement
from tiebreaks.terms import (
    AVERAGE,
    POINTS_SQUARED,
    WHOLE,
    Modifiers,
    RankingContext,
    RoundTerm,
    Terms,
    Unit,
    left_out,
    term,
)
from tiebreaks.totals import MEAN, SUM, SummaryFacts

_UNPLAYED = term(0, gettext_noop("an unplayed round counts 0"))
_MARGINS = {Outcome.WIN: 1, Outcome.DRAW: 0, Outcome.LOSS: -1}


def _of_opponents(record: ScoreRecord, values: Mapping[int, RoundTerm]) -> list[RoundTerm]:
    return [values[c.opponent] if c.outcome in PLAYED and c.opponent is not None else _UNPLAYED for c in record.cells]


@once_per_event
def _adjusted_scores(event: ScoredEvent) -> dict[int, RoundTerm]:
    """34E1: every unplayed round, of whatever kind, counts as a draw."""
    scores = {}
    for number, record in event.records.items():
        played = [earned for cell, earned in zip(record.cells, record.points, strict=True) if cell.outcome in PLAYED]
        note = gettext_noop("opponent's score")
        if unplayed := event.rounds - len(played):
            note = gettext_noop("opponent's score, with unplayed rounds as draws")
        scores[number] = term(sum(played) + unplayed * event.draw, note)
    return scores


def _solkoff(context: RankingContext, record: ScoreRecord) -> Terms:
    """34E2"""
    return _of_opponents(record, _adjusted_scores(context.event))


def _median_cuts(context: RankingContext, record: ScoreRecord) -> tuple[int, int]:
    """34E4: one from each end, or two from nine rounds on."""
    return (2, 2) if context.event.rounds >= 9 else (1, 1)


def _modified_median_cuts(context: RankingContext, record: ScoreRecord) -> tuple[int, int]:
    """34E1: a plus score drops only the lowest, a minus score only the highest."""
    low, high = _median_cuts(context, record)
    surplus = 2 * record.score - context.event.win * context.event.rounds
    return (low if surplus >= 0 else 0, high if surplus <= 0 else 0)


def _modified_median_summary(figures: SummaryFacts) -> str:
    low, high = _modified_median_cuts(figures.context, figures.record)
    if low and high:
        reason = _("The player has exactly half the points, so both ends are cut.")
    elif low:
        reason = _("The player has more than half the points, so only the low end is cut.")
    else:
        reason = _("The player has less than half the points, so only the high end is cut.")
    return f"{reason} {SUM.summary(figures)}"


def _cumulative(context: RankingContext, record: ScoreRecord) -> Terms:
    """34E3: points that were not played for are taken off once."""
    terms = list(running_totals(context, record))
    unplayed = sum(p for cell, p in zip(record.cells, record.points, strict=True) if cell.outcome not in PLAYED)
    if unplayed:
        terms.append(term(-unplayed, gettext_noop("Less the points from byes and forfeits")))
    return terms


def _between_tied_players(context: RankingContext, record: ScoreRecord) -> Terms:
    """34E5"""
    return [
        left_out(cell)
        if cell.outcome not in FINISHED
        else term(_MARGINS[cell.outcome], gettext_noop("opponent is in the tie"))
        if cell.opponent in context.tied
        else gettext_noop("opponent is not in the tie")
        for cell in record.cells
    ]


def _kashdan(context: RankingContext, record: ScoreRecord) -> Terms:
    """34E7"""
    worth = {Outcome.WIN: 4, Outcome.DRAW: 2, Outcome.LOSS: 1}
    return [
        term(worth[cell.outcome], gettext_noop("4 for a win, 2 for a draw, 1 for a loss"))
        if cell.outcome in worth
        else left_out(cell)
        for cell in record.cells
    ]


def _sonneborn_berger(context: RankingContext, record: ScoreRecord) -> Terms:
    """34E8: real scores, and played games only."""
    event = context.event
    terms: list[RoundTerm | str] = []
    for cell in record.cells:
        if cell.outcome not in FINISHED or cell.opponent is None:
            terms.append(left_out(cell))
            continue
        score, halves = event.records[cell.opponent].earned, _MARGINS[cell.outcome] + 1
        note = (
            gettext_noop("none of the opponent's %(basis)s"),
            gettext_noop("half of the opponent's %(basis)s"),
            gettext_noop("all of the opponent's %(basis)s"),
        )[halves]
        terms.append(RoundTerm(score, score * halves * event.scale // 2, note))
    return terms


@once_per_event
def _cumulative_scores(event: ScoredEvent) -> dict[int, RoundTerm]:
    note = gettext_noop("opponent's Cumulative")
    return {number: term(value or 0, note) for number, value in values_for_all(event, CUMULATIVE, Modifiers()).items()}


def _oppositions_performance(context: RankingContext, record: ScoreRecord) -> Terms:
    """34E10: each opponent's performance by the rule of 400, without their games against the tied players."""
    records = context.event.records
    terms: list[RoundTerm | str] = []
    for cell in record.cells:
        if cell.outcome not in FINISHED or cell.opponent is None:
            terms.append(left_out(cell))
            continue
        credits = [
            rating + 400 * _MARGINS[game.outcome]
            for game in records[cell.opponent].cells
            if game.outcome in FINISHED and game.opponent is not None and game.opponent not in context.tied
            if (rating := records[game.opponent].player.rating)
        ]
        if credits:
            note = gettext_noop("opponent's performance against rated players outside the tie")
            terms.append(term(Fraction(sum(credits), len(credits)), note))
        else:
            terms.append(gettext_noop("not counted, as the opponent played no rated player outside the tie"))
    return terms


CUMULATIVE = Definition(
    code="OTHER_CUMULATIVE",
    name=gettext_noop("Cumulative"),
    short=gettext_noop("Cum"),
    sentence=gettext_noop("The player's score after each round, added up, less any points from byes and forfeits."),
    terms=_cumulative,
    inputs=RESULTS_ONLY,
    listing=Listing(Heading.US_CHESS),
)

DEFINITIONS = (
    Definition(
        code="OTHER_MODMEDIAN",
        name=gettext_noop("Modified Median"),
        short=gettext_noop("ModMed"),
        sentence=gettext_noop(
            "The opponents' scores added up, without the lowest for a player above half the points, "
            "the highest for one below, and both for one on exactly half."
        ),
        terms=_solkoff,
        total=SUM._replace(summary=_modified_median_summary),
        cuts=_modified_median_cuts,
        inputs=RESULTS_ONLY,
        weak_in_round_robin=True,
        listing=Listing(Heading.US_CHESS),
    ),
    Definition(
        code="OTHER_SOLKOFF",
        name=gettext_noop("Solkoff"),
        short=gettext_noop("Solk"),
        sentence=gettext_noop("The opponents' scores added up, with their unplayed rounds as draws."),
        terms=_solkoff,
        inputs=RESULTS_ONLY,
        weak_in_round_robin=True,
        listing=Listing(Heading.US_CHESS),
    ),
    CUMULATIVE,
    Definition(
        code="OTHER_OPPCUMULATIVE",
        name=gettext_noop("Cumulative of Opposition"),
        short=gettext_noop("OppCum"),
        sentence=gettext_noop("The opponents' Cumulative scores added up."),
        terms=lambda context, record: _of_opponents(record, _cumulative_scores(context.event)),  # 34E9
        inputs=RESULTS_ONLY,
        listing=Listing(Heading.US_CHESS),
    ),
    Definition(
        code="OTHER_USMEDIAN",
        name=gettext_noop("Median (US Chess)"),
        short=gettext_noop("Median"),
        sentence=gettext_noop("The opponents' scores added up, without the highest and the lowest."),
        terms=_solkoff,
        cuts=_median_cuts,
        inputs=RESULTS_ONLY,
        listing=Listing(Heading.US_CHESS),
    ),
    Definition(
        code="OTHER_HEADTOHEAD",
        name=gettext_noop("Result between tied players"),
        short=gettext_noop("H2H"),
        sentence=gettext_noop("Wins less losses in the games between the tied players."),
        terms=_between_tied_players,
        unit=WHOLE,
        within_group=True,
        inputs=RESULTS_ONLY,
        needs_explaining=True,
        listing=Listing(Heading.US_CHESS),
    ),
    Definition(
        code="OTHER_KASHDAN",
        name=gettext_noop("Kashdan"),
        short=gettext_noop("Kash"),
        sentence=gettext_noop("4 for a win, 2 for a draw and 1 for a loss, which rewards playing to win."),
        terms=_kashdan,
        unit=WHOLE,
        inputs=RESULTS_ONLY,
        listing=Listing(Heading.US_CHESS),
    ),
    Definition(
        code="OTHER_USSB",
        name=gettext_noop("Sonneborn-Berger (US Chess)"),
        short=gettext_noop("SB"),
        sentence=gettext_noop("The scores of the opponents beaten, plus half the scores of those drawn with."),
        terms=_sonneborn_berger,
        unit=POINTS_SQUARED,
        inputs=RESULTS_ONLY,
        listing=Listing(Heading.US_CHESS),
    ),
    Definition(
        code="OTHER_OPPPERF",
        name=gettext_noop("Opposition's performance"),
        short=gettext_noop("OppPf"),
        sentence=gettext_noop("How well the opponents played against everyone but the tied players, as a rating."),
        terms=_oppositions_performance,
        total=MEAN,
        unit=Unit(0, AVERAGE.format),
        within_group=True,
        inputs=Inputs(ratings=(THEIR_OPPONENTS,)),
        needs=(Requirement.SOME_RATINGS,),
        listing=Listing(Heading.US_CHESS),
    ),
)

"""Builds the working of a tie-break: one line for each round, and a summary."""

from fractions import Fraction
from itertools import zip_longest

from crosstable import Cell, MatchScore, Outcome
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop
from tiebreaks.definition import Definition
from tiebreaks.event import ScoredEvent, ScoreRecord
from tiebreaks.lines import Line, Working
from tiebreaks.terms import POINTS, RankingContext, RoundTerm
from tiebreaks.totals import SummaryFacts, add

_OUTCOMES = {
    Outcome.WIN: gettext_noop("Win: %(how)s"),
    Outcome.DRAW: gettext_noop("Draw: %(how)s"),
    Outcome.LOSS: gettext_noop("Loss: %(how)s"),
    Outcome.PENDING: gettext_noop("No result yet: %(how)s"),
    Outcome.FORFEIT_WIN: gettext_noop("Won by forfeit: %(how)s"),
    Outcome.FORFEIT_LOSS: gettext_noop("Lost by forfeit: %(how)s"),
    Outcome.ALLOCATED_BYE: gettext_noop("Bye: %(how)s"),
    Outcome.FULL_BYE: gettext_noop("Full-point bye: %(how)s"),
    Outcome.HALF_BYE: gettext_noop("Half-point bye: %(how)s"),
    Outcome.ZERO_BYE: gettext_noop("Not paired: %(how)s"),
}


def round_note(cell: Cell, how: str) -> str:
    return _(_OUTCOMES[cell.outcome]) % {"how": how}


def work_out(definition: Definition, context: RankingContext, record: ScoreRecord) -> Working:
    if definition.working:
        return definition.working(context, record)
    event, number = context.event, record.player.number
    line_unit = definition.line_unit or definition.unit
    terms = definition.terms(context, record)
    kept = definition.kept(context, record, terms)
    unlisted, cut, lines = kept.copy(), [], []
    for index, (entry, cell) in enumerate(zip_longest(terms, record.cells if definition.by_round else ())):
        value, is_cut = None, False
        if isinstance(entry, RoundTerm):
            value = Fraction(line_unit.exact(event, entry.value))
            if is_cut := entry not in unlisted:
                cut.append(entry)
            else:
                unlisted.remove(entry)
        text = "" if value is None else line_unit.format(value)
        if cell is None:
            lines.append(Line(None, None, _note(definition, event, entry, 0, None), value, is_cut, text))
        else:
            note = round_note(cell, _note(definition, event, entry, record.points[index], cell.match))
            lines.append(Line(index + 1, cell.opponent, note, value, is_cut, text))

    raw = definition.values(context, [number])[number]
    figure = None if raw is None else definition.unit.exact(event, raw)
    total = line_unit.format(line_unit.exact(event, add(kept)))
    figures = SummaryFacts(context, record, kept, cut, total, "" if figure is None else definition.unit.format(figure))
    return Working(tuple(lines), figure, definition.total.summary(figures))


def _note(
    definition: Definition, event: ScoredEvent, entry: RoundTerm | str, points: int, match: MatchScore | None
) -> str:
    if isinstance(entry, str):
        return _(entry)
    details = {
        "basis": POINTS.format(POINTS.exact(event, entry.basis)),
        "points": POINTS.format(POINTS.exact(event, points)),
        **(match._asdict() if match else {}),
    }
    note = _(entry.note) % details
    return _(definition.note) % {"how": note, **details} if definition.note else note

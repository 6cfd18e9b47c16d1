"""A whole tie-break in one file. It reads ratings without saying so, as a careless first version would."""

from crosstable import Outcome
from tiebreaks.definition import Definition
from tiebreaks.terms import NOT_COUNTED, WHOLE, term


def _beaten_ratings(context, record):
    terms = []
    for cell in record.cells:
        if cell.outcome is Outcome.WIN:
            opponent = context.event.records[cell.opponent].player
            terms.append(term(opponent.rating or 0, "rating of the beaten opponent"))
        else:
            terms.append(NOT_COUNTED)
    return terms


BEATEN = Definition(
    code="OTHER_BEATEN",
    name="Ratings beaten",
    short="Beaten",
    sentence="The ratings of the opponents beaten, added up.",
    terms=_beaten_ratings,
    unit=WHOLE,
)

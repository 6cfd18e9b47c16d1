"""Every tie-break, by code. A new one is a `Definition` in the `DEFINITIONS` of a module that is listed here."""

from tiebreaks import bridge, decided, go, keizer, knockout, matches, ratings, us_chess
from tiebreaks.definition import Definition
from tiebreaks.fide import boards, encounter, opponents, own_record, team_encounter, teams
from tiebreaks.fide import ratings as fide_ratings

DEFINITIONS: dict[str, Definition] = {
    definition.code: definition
    for family in (
        own_record,
        opponents,
        encounter,
        fide_ratings,
        ratings,
        us_chess,
        matches,
        go,
        keizer,
        knockout,
        bridge,
        decided,
        teams,
        team_encounter,
        boards,
    )
    for definition in family.DEFINITIONS
}


def definition_named(code: str) -> Definition | None:
    """Return the definition with that code or alias. The code is in upper case and has no modifiers."""
    if code in DEFINITIONS:
        return DEFINITIONS[code]
    return next((each for each in DEFINITIONS.values() if code in each.aliases), None)

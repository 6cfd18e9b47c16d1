"""FIDE's Swiss Team system (C.04.6), in the edition in force from 1 February 2026.

- Article 1, and C1 to C3: `field`. Article 3.4, the bye, and 3.5, the upfloaters: `choices`.
- Article 3.6, pairing a bracket: `bracket`. Article 4, the colours: `colours`.

Nothing is enumerated: each criterion narrows the set of complete pairings, as in the Dutch engine.
"""

from crosstable.i18n import gettext_noop
from crosstable.team_rules import TeamSwissOptions
from pairing.dutch.completion import keeping_wishes
from pairing.history import rank
from pairing.impasse import no_legal_pairing
from pairing.protocol import SWISS_SETTINGS, InReport, System
from pairing.request import PairingRequest
from pairing.results import Pairing, Reason
from pairing.team.bracket import pair_bracket
from pairing.team.choices import choose_bye, choose_upfloaters
from pairing.team.colours import TeamSeating
from pairing.team.field import TeamField
from pairing.team.sentences import BASES, SENTENCES


def pair_teams(request: PairingRequest) -> Pairing:
    TeamSeating.rank(request)
    # Places follow the pairing numbers, since a bracket is paired by numbers alone (3.6).
    field = TeamField(request.history, sorted(request.players, key=lambda team: team.number), request.table.rules)
    legal = field.complete_pairings()
    if legal is None:
        raise no_legal_pairing(request, field)
    left, seating = keeping_wishes(field, legal), TeamSeating(request)
    bye, bye_reasons = None, list[Reason]()
    if field.bye:
        bye, bye_reasons, left = choose_bye(field, left)
    for scoregroup, following in field.scoregroups_with_following():
        if residents := scoregroup & left.example.vertices:
            inside, upfloaters = choose_upfloaters(field, left, residents, following, request.explain)
            pairs = pair_bracket(field, inside, upfloaters, request.explain)
            for pair, reasons in pairs.items():
                higher, lower = sorted((field.players[place] for place in pair), key=rank)
                seating.seat(higher, lower, reasons)
            rest = left.containing(list(pairs))
            assert rest  # Only sets that leave the others pairable were on offer.
            left = rest
    return seating.pairing(bye, bye_reasons if request.explain else ())


SYSTEM = System(
    name=gettext_noop("Team Swiss (FIDE)"),
    function=pair_teams,
    options=TeamSwissOptions,
    settings=SWISS_SETTINGS - {"colour_limits", "postponed_as"},
    sentences=SENTENCES,
    bases=BASES,
    entrants=TeamField,
    seating=TeamSeating,
    report_code="FIDE_TEAM",
    in_report=InReport.BY_CODE,
    tiebreaks="team_swiss",
    teams=True,
)

"""The registry of pairing systems, and the one call that runs any of them."""

from collections.abc import Sequence

from crosstable import Crosstable, Refusal
from crosstable.i18n import gettext as _
from pairing import berger, bridge, burstein, dutch, keizer, knockout, match, mcmahon, team, uschess
from pairing.protocol import System
from pairing.request import PairingRequest
from pairing.results import Pairing

SYSTEMS: dict[str, System] = {
    "dutch": dutch.SYSTEM,
    "uschess": uschess.SYSTEM,
    "burstein": burstein.SYSTEM,
    "berger": berger.SYSTEM,
    "knockout": knockout.SYSTEM,
    "match": match.SYSTEM,
    "keizer": keizer.SYSTEM,
    "mcmahon": mcmahon.SYSTEM,
    "team": team.SYSTEM,
    "bridge": bridge.SYSTEM,
}


def pair(
    table: Crosstable,
    system: str = "dutch",
    *,
    fixed: Sequence[tuple[int, int]] = (),
    bye: int | None = None,
    explain: bool = True,
) -> Pairing:
    """Pair the next round, without the players who have booked a bye in it.

    `fixed` boards (White, Black) and a chosen `bye` are kept as given, and the system pairs everyone else. Raises
    `NoLegalPairing` if it cannot, and `Refusal` for a request that makes no sense.
    """
    if system not in SYSTEMS:
        message = _("There is no pairing system called “%(system)s”. Choose from: %(known)s.")
        raise Refusal(message % {"system": system, "known": ", ".join(SYSTEMS)})
    chosen = SYSTEMS[system]
    return chosen.function(PairingRequest(chosen.prepare(table), fixed, bye, explain))

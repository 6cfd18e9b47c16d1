"""What a pairing system is. The application asks these declarations, never which system it has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from fractions import Fraction

from crosstable import Crosstable
from crosstable.options import Options, Stored
from pairing.basis import Basis
from pairing.boards import Seating
from pairing.field import Field
from pairing.request import PairingRequest
from pairing.results import Pairing

# The settings of a section that several systems share.
SWISS_SETTINGS = frozenset({"colours", "colour_limits", "baku", "rules", "keep_apart", "rematch_after", "postponed_as"})


class StructureKind(StrEnum):
    """What a system's pairings follow from."""

    SWISS = "swiss"  # The scores, round by round, so it can take over from another such system.
    ROUND_ROBIN = "round_robin"  # The pairing numbers alone, whatever the results and whoever is away.
    KNOCKOUT = "knockout"  # A `pairing.knockout.Bracket`. They are repaired when it changes.


class InReport(Enum):
    """How a report file says which system paired it. See `pairing.declared`."""

    BY_CODE = auto()  # Record 192 or the kind of event tells.
    BY_COMMENT = auto()  # A comment names it and its options. The file holds all that it needs to pair the next round.
    INCOMPLETE = auto()  # The file holds too little to rank and pair by it, so a comment names it only to say so.


def swiss_rounds(players: int, _options: Options) -> int:
    """Return the rounds to suggest: ceil(log2 n) + 1, and never more than it takes for all to play all."""
    return min(max(players - 1, 0).bit_length() + 1, max(players - 1 + players % 2, 1))


@dataclass(frozen=True, kw_only=True)
class System:
    """One pairing system. A new one is a module with its `System`, and a line in `pairing.systems.SYSTEMS`."""

    name: str  # In English; translate it where it is shown.
    function: Callable[[PairingRequest], Pairing]
    options: type[Options] = Options
    settings: frozenset[str] = SWISS_SETTINGS  # Those that it honours.
    # For the codes of its own reasons; a pair is for White and for Black. See `pairing.sentences`.
    sentences: Mapping[str, str | tuple[str, str]] = field(default_factory=dict)
    # What each of those reasons rests on. The public is not told one that is missing here.
    bases: dict[str, Basis] = field(default_factory=dict)
    entrants: type[Field] = Field  # Their rank, who may meet and who may have the bye: for checklists and repairs.
    seating: type[Seating] = Seating  # The colours of a repaired board.
    report_code: str = ""  # For record 192 of a report file.
    in_report: InReport = InReport.INCOMPLETE
    tiebreaks: str = "fide_swiss"  # The key of its usual preset.
    colours: bool = True  # Its games can have White and Black.
    two_games: bool = False  # A round may be two games with colours reversed, scored as their sum.
    teams: bool = False  # It pairs only teams that play on boards, so it needs `Crosstable.teams`.
    structure: StructureKind = StructureKind.SWISS
    fide_checks: bool = False  # FIDE's colour limits and bye rule are absolute, so a draft that breaks them is flagged.
    rounds: Callable[[int, Options], int] = swiss_rounds  # The number to suggest for so many players.
    # Fills in what follows from the options, such as starting scores, before anything is paired or ranked.
    prepare: Callable[[Crosstable], Crosstable] = lambda table: table
    # The figure that it pairs by, where that is not the points. Sheets show it beside the names.
    scores: Callable[[Crosstable], dict[int, Fraction]] | None = None
    figures: tuple[str, ...] = ()  # The codes of the tie-breaks that show that figure; the first is the figure itself.
    # The options that are to stay as they were when round 1 was published.
    settled: Callable[[Crosstable], dict[str, Stored]] | None = None
    # What Black gets from White in the next round, given their pairing numbers with White's first.
    handicaps: Callable[[Crosstable], Callable[[int, int], int]] | None = None
    # The victory points of whoever won a match by so many IMPs. Its results are two scores, and a win is worth 20.
    by_margin: Callable[[Options, int], Fraction] | None = None
    grades: bool = False  # It is for Go: players have grades in place of ratings, and nothing is reported to FIDE.
    absences: bool = False  # It reads `Cell.absence`.
    # Those who play no more rounds, or not the next: "qualified", "eliminated" or "rest", by pairing number.
    excused: Callable[[Crosstable], dict[int, str]] | None = None

    @property
    def counts_imps(self) -> bool:
        return self.by_margin is not None

"""Every sheet there is. A new one needs a table and a line here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.prizes.winners import has_prizes, shows_winners
from tournaments.domain.schools import has_schools
from tournaments.sheets import cards
from tournaments.sheets import knockout as bracket_layouts
from tournaments.sheets import prizes as prize_layouts
from tournaments.sheets import teams as team_layouts
from tournaments.sheets.grid import as_picture, on_pages
from tournaments.sheets.page import Layout
from tournaments.snapshot import Snapshot
from tournaments.tables import arbiter, door, hall, pairings, prizes, round_robin, schools, teams
from tournaments.tables.crosstable import crosstable_table
from tournaments.tables.knockout import bracket
from tournaments.tables.pairings import pairings_by_name, pairings_table
from tournaments.tables.standings import standings_table
from tournaments.tables.table import Table


class Rounds(Enum):
    """What a sheet's round means."""

    NONE = auto()
    PAIRED = auto()  # Its pairings, which for a director may be a draft.
    AFTER = auto()  # How things stood after it.


@dataclass(frozen=True)
class Sheet:
    key: str
    label: str  # Untranslated.
    rounds: Rounds
    build: Callable[[Snapshot, int | None], Table]
    for_public: Callable[[Snapshot, int | None], Table] | None = None
    live: str = "public_section"  # The route in its QR code.
    layout: Layout = on_pages
    picture: Layout = as_picture
    on_paper: Callable[[Table], Table] | None = None  # Adds what only a pen has a use for.
    whole_event: bool = False
    suits: Callable[[Snapshot], bool] = lambda _now: True
    is_out: Callable[[Snapshot], bool] = lambda _now: True  # Whether the public's copy says as much as the director's.
    reports: bool = False  # Its layout wants the address at which each game is reported.
    cost: int = 0  # The work of drawing a row, in table cells, where the layout is not a table.

    @property
    def name(self) -> str:
        return _(self.label)

    @property
    def is_table(self) -> bool:
        """Whether it also comes as a picture and as data."""
        return self.layout is on_pages or self.picture is not as_picture


def _shared(key: str, label: str, rounds: Rounds, build: Callable[..., Table], live: str) -> Sheet:
    """A sheet of which anyone can have a copy, with masked names."""
    return Sheet(
        key,
        label,
        rounds,
        lambda snapshot, number: build(snapshot, number, public=False),
        lambda snapshot, number: build(snapshot, number, public=True),
        live,
    )


def _unchanging(key: str, label: str, build: Callable[[Snapshot], Table], *, whole_event: bool = False) -> Sheet:
    return Sheet(key, label, Rounds.NONE, lambda snapshot, _number: build(snapshot), whole_event=whole_event)


def _slips(snapshot: Snapshot, number: int | None) -> Table:
    return hall.games(snapshot, number, _("Round %(round)s result slips"))


def _scoresheets(snapshot: Snapshot, number: int | None) -> Table:
    return hall.games(snapshot, number, _("Round %(round)s scoresheets"))


def _is_chess(snapshot: Snapshot) -> bool:
    return (
        not snapshot.teams and snapshot.section.colours and not snapshot.format.has_score and not snapshot.system.grades
    )


_PAIRED, _AFTER, _BOARDS = Rounds.PAIRED, Rounds.AFTER, "public_pairings"

GROUPS = {
    gettext_noop("At the door"): (
        _unchanging("entries", gettext_noop("Entry list"), door.entry_list),
        _unchanging("check-in", gettext_noop("Check-in sheet"), door.check_in, whole_event=True),
        replace(
            _shared("schedule", gettext_noop("Schedule"), Rounds.NONE, round_robin.schedule, _BOARDS),
            suits=lambda snapshot: snapshot.structure.has_schedule,
        ),
        _unchanging("sign-up", gettext_noop("Sign-up for byes and withdrawals"), door.sign_up, whole_event=True),
    ),
    gettext_noop("For the round"): (
        replace(
            _shared("pairings", gettext_noop("Pairings by board"), _PAIRED, pairings_table, _BOARDS),
            on_paper=pairings.with_boxes,
        ),
        _shared("pairings-by-name", gettext_noop("Pairings by name"), _PAIRED, pairings_by_name, _BOARDS),
        Sheet(
            "pairings-by-school", gettext_noop("Pairings by school or club"), _PAIRED, hall.by_school, whole_event=True
        ),
        replace(
            _shared("boards", gettext_noop("Matches, board by board"), _PAIRED, teams.boards, _BOARDS),
            suits=teams.has_teams,
        ),
        Sheet(
            "match-sheets",
            gettext_noop("Match sheets"),
            _PAIRED,
            teams.match_sheets,
            live=_BOARDS,
            layout=team_layouts.match_sheets,
            suits=teams.has_teams,
            cost=12,
        ),
        Sheet("notice", gettext_noop("Changes to the pairings"), _PAIRED, hall.notice, live=_BOARDS),
        Sheet(
            "slips",
            gettext_noop("Result slips"),
            _PAIRED,
            _slips,
            layout=cards.slips,
            reports=True,
            cost=30,
            suits=lambda snapshot: not snapshot.teams,
        ),
        Sheet(
            "scoresheets",
            gettext_noop("Scoresheets"),
            _PAIRED,
            _scoresheets,
            layout=cards.scoresheets,
            cost=150,
            suits=_is_chess,
        ),
        Sheet("place-cards", gettext_noop("Place cards"), _PAIRED, hall.seats, layout=cards.place_cards, cost=25),
        _unchanging("missing", gettext_noop("Missing results"), hall.missing, whole_event=True),
    ),
    gettext_noop("After the round"): (
        Sheet("results", gettext_noop("Results"), _PAIRED, hall.results, live=_BOARDS),
        _shared("standings", gettext_noop("Standings"), _AFTER, standings_table, "public_standings"),
        replace(
            _shared(
                schools.KEY, gettext_noop("Schools and clubs"), _AFTER, schools.school_standings, "public_standings"
            ),
            suits=has_schools,
        ),
        replace(
            _shared("bracket", gettext_noop("Bracket"), Rounds.NONE, bracket, "public_bracket"),
            layout=bracket_layouts.on_pages,
            picture=bracket_layouts.as_picture,
            suits=lambda snapshot: snapshot.structure.has_bracket,
        ),
        _shared("crosstable", gettext_noop("Crosstable"), _AFTER, crosstable_table, "public_crosstable"),
        replace(
            _shared(
                "board-results", gettext_noop("Players by board"), _AFTER, teams.results_by_board, "public_standings"
            ),
            suits=teams.has_teams,
        ),
        Sheet("wall-chart", gettext_noop("Wall chart"), _AFTER, arbiter.wall_chart, live="public_crosstable"),
        Sheet(
            "pairing-cards",
            gettext_noop("Pairing cards"),
            _AFTER,
            arbiter.pairing_cards,
            suits=lambda snapshot: not snapshot.structure.has_schedule,
        ),
        replace(
            _unchanging("rating-report", gettext_noop("Rating report"), arbiter.rating_report),
            suits=lambda snapshot: not snapshot.teams and not snapshot.format.has_score and not snapshot.system.grades,
        ),
        Sheet(
            "prizes",
            gettext_noop("Prize list"),
            Rounds.NONE,
            lambda snapshot, _number: prizes.prize_list(snapshot, public=False),
            lambda snapshot, _number: prizes.prize_list(snapshot, public=True),
            suits=has_prizes,
            is_out=shows_winners,
        ),
        replace(
            _unchanging("receipts", gettext_noop("Receipts for prizes"), prizes.receipts),
            layout=prize_layouts.receipts,
            suits=has_prizes,
            cost=25,
        ),
        replace(
            _unchanging(
                "certificates",
                gettext_noop("Certificates for the prize winners"),
                lambda snapshot: prizes.certificates(snapshot, everyone=False),
            ),
            layout=prize_layouts.certificates,
            suits=has_prizes,
            cost=60,
        ),
        replace(
            _unchanging(
                "certificates-for-all",
                gettext_noop("Certificates for everyone"),
                lambda snapshot: prizes.certificates(snapshot, everyone=True),
            ),
            layout=prize_layouts.certificates,
            suits=lambda snapshot: bool(snapshot.published) and snapshot.finished,
            cost=60,
        ),
    ),
}
SHEETS = {sheet.key: sheet for group in GROUPS.values() for sheet in group}

"""The part of a snapshot that its own helpers read. They cannot import `Snapshot`, which imports them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Protocol

from crosstable import Crosstable
from crosstable.options import Options
from pairing.knockout import KnockoutBracket
from pairing.protocol import System
from tournaments.models import Entry, Event, Section
from tournaments.snapshot.rows import SectionRows
from tournaments.snapshot.sit_outs import SitOut


class SectionFacts(Protocol):
    """`Snapshot` documents each of these."""

    rows: SectionRows
    section: Section
    event: Event
    system: System
    options: Options
    entries: list[Entry]
    numbers: dict[str, int]
    paired: int
    published: int

    @property
    def planned_rounds(self) -> int: ...

    @property
    def current(self) -> int: ...

    @property
    def open_games(self) -> int: ...

    @property
    def off_schedule(self) -> Mapping[str, SitOut]: ...

    @property
    def table(self) -> Crosstable: ...

    def entry(self, number: int) -> Entry: ...

    def after(self, round_number: int) -> Crosstable: ...

    def excused(self, round_number: int) -> dict[str, SitOut]: ...

    def pairing_scores(self, round_number: int) -> dict[str, Fraction]: ...

    def bracket(self, round_number: int | None = None) -> KnockoutBracket: ...

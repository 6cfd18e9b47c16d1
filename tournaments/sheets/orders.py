"""What is to be printed: one sheet or a round's pack, with everything that its pages will say."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from django.conf import settings
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.access.report_links import report_path
from tournaments.addresses import url_of
from tournaments.domain.round_texts import round_start
from tournaments.models import Event
from tournaments.sheets import qr
from tournaments.sheets.document import Document, compose
from tournaments.sheets.page import PAPERS, DocumentPart
from tournaments.sheets.registry import SHEETS, Rounds, Sheet
from tournaments.snapshot import Snapshot, load_snapshots
from tournaments.tables.table import Table


class Item(NamedTuple):
    snapshot: Snapshot
    sheet: Sheet
    table: Table

    @classmethod
    def of(cls, snapshot: Snapshot, sheet: Sheet, round_number: int | None) -> "Item":
        build = sheet.for_public if snapshot.is_public else sheet.build
        assert build, "Only a sheet with a public form has a public address."
        return cls(snapshot, sheet, build(snapshot, round_number))

    @property
    def work(self) -> int:
        """In table cells, of which some 2,500 are drawn in a second."""
        return len(self.table.rows) * (self.sheet.cost or len(self.table.columns))


def no_code_reason(event: Event) -> str:
    if event.visibility == Event.Visibility.PRIVATE:
        return _("No QR code: the event is private")
    return "" if qr.live_address("/") else _("No QR code: phones cannot reach this computer")


def _stamp(snapshot: Snapshot, table: Table, of_several: bool) -> str:
    """Each section counts its own revisions, so a sheet of several has none."""
    number = snapshot.published if table.round_number is None else table.round_number
    if (
        snapshot.structure.has_schedule
        and not table.draft
        and (table.key not in SHEETS or SHEETS[table.key].rounds is not Rounds.PAIRED)
    ):
        number = min(number, snapshot.current)  # The rest of the schedule is published, but not reached.
    if not number:
        return _("Before round 1")
    if table.draft:
        return _("Round %(round)s, draft") % {"round": number}
    if of_several:
        return _("Round %(round)s") % {"round": number}
    revision = max(snapshot.rounds[number].revision, 1)
    return _("Round %(round)s, revision %(revision)s") % {"round": number, "revision": revision}


class Drawable(Protocol):
    """What it takes to be drawn and delivered."""

    @property
    def title(self) -> str: ...
    @property
    def file_name(self) -> str: ...
    @property
    def format(self) -> str: ...
    @property
    def public(self) -> bool: ...
    @property
    def revision(self) -> int: ...
    @property
    def identity(self) -> Hashable: ...
    @property
    def work(self) -> int: ...
    def texts(self) -> Iterator[str]: ...
    def compose(self) -> Document: ...


@dataclass(frozen=True)
class Order:
    title: str
    file_name: str  # Without its ending.
    event: Event  # As just read: a snapshot's copy of the club can be older.
    items: tuple[Item, ...]
    format: str
    sections: int
    public: bool = False

    @property
    def revision(self) -> int:
        return max(item.snapshot.event.revision for item in self.items)

    @property
    def identity(self) -> Hashable:
        """All that tells two orders apart, other than the revision. A copy made before a name was hidden is another."""
        items = tuple((item.snapshot.section.id, item.sheet.key, item.table.round_number) for item in self.items)
        names = self.public and tuple(_names(item.snapshot) for item in self.items)
        return items, self.format, names, self.event.club.paper, settings.PUBLIC_URL, get_language()

    @property
    def work(self) -> int:
        return sum(item.work for item in self.items)

    def texts(self) -> Iterator[str]:
        yield self.event.name
        yield from (item.snapshot.section.name for item in self.items)
        yield from (cell.text for item in self.items for row in item.table.rows for cell in row.cells)

    def section_name(self, item: Item) -> str:
        return _("All sections") if item.sheet.whole_event and self.sections > 1 else item.snapshot.section.name

    def _part(self, item: Item) -> DocumentPart:
        snapshot, sheet, table = item
        no_code = no_code_reason(self.event)
        live = url_of("public_event", self.event) if sheet.whole_event else url_of(sheet.live, snapshot.section)
        reports = sheet.reports and not no_code and self.event.reporting != Event.Reporting.OFF
        day = round_start(snapshot.section, table.round_number or 0) or (
            timezone.localdate() if self.event.end or self.event.weekly else self.event.start
        )
        return DocumentPart(
            table=sheet.on_paper(table) if sheet.on_paper and self.format == "pdf" else table,
            layout=sheet.picture if self.format == "png" else sheet.layout,
            event=self.event.name,
            section=self.section_name(item),
            stamp=_stamp(snapshot, table, sheet.whole_event and self.sections > 1),
            date=date_format(day, "j M Y"),
            colours=snapshot.section.colours,
            words=snapshot.words,
            format=snapshot.format,
            counts_imps=snapshot.system.counts_imps,
            live="" if no_code else qr.live_address(live),
            no_code="" if self.format == "png" else no_code,
            reports={row.game: qr.live_address(report_path(row.game)) for row in table.rows if reports and row.game},
        )

    def compose(self) -> Document:
        parts = [self._part(item) for item in self.items]
        return compose(self.title, parts, PAPERS[self.event.club.paper], timezone.localtime())


def _names(snapshot: Snapshot) -> frozenset[str]:
    team_players = snapshot.competitors.players.values()
    return snapshot.remember(
        "names", lambda: frozenset([*snapshot.names.values(), *(each.marked_name for each in team_players)])
    )


def sheet_order(event: Event, item: Item, format_: str) -> Order:
    snapshot, sheet, table = item
    sections = snapshot.remember("sections", event.sections.count)
    section = snapshot.section.slug if sections > 1 and not sheet.whole_event else ""
    number = f"round-{table.round_number}" if table.round_number and sheet.rounds is not Rounds.NONE else ""
    file_name = "-".join(filter(None, [event.slug, section, sheet.key, number]))
    return Order(f"{table.title} · {event.name}", file_name, event, (item,), format_, sections, snapshot.is_public)


def _for_the_pack(snapshot: Snapshot, round_number: int | None) -> list[Item]:
    if round_number is None and snapshot.finished and not snapshot.draft:
        return [
            Item.of(snapshot, SHEETS[key], None)
            for key in ("standings", "bracket" if snapshot.structure.has_bracket else "crosstable")
        ]
    number = snapshot.shown if round_number is None else round_number
    if number not in snapshot.rounds:
        return []
    wanted = [("pairings", number), ("pairings-by-name", number)]
    if snapshot.structure.has_bracket:
        wanted.append(("bracket", number))
    elif number > 1:
        wanted.append(("standings", number - 1))
    if snapshot.teams:
        wanted[1] = ("boards", number)
        wanted.append(("match-sheets", number))
    elif snapshot.event.reporting != Event.Reporting.OFF:
        wanted.append(("slips", number))
    return [Item.of(snapshot, SHEETS[key], shown) for key, shown in wanted]


def pack_order(event: Event, round_number: int | None, format_: str) -> Order:
    """What goes on the walls for that round, or for the round that each section has reached."""
    sections = load_snapshots(event)
    items = tuple(item for snapshot in sections for item in _for_the_pack(snapshot, round_number))
    if not items:
        raise Refusal(_("There is nothing to print yet. Pair the round first."))
    title = _("The round's pack · %(event)s") % {"event": event.name}
    return Order(title, f"{event.slug}-pack", event, items, format_, len(sections))

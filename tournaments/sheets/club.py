"""A table of the club as a sheet. It has no event, round or section to be stamped with."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language

from tournaments.domain.club.ledger import Ledger
from tournaments.sheets import qr
from tournaments.sheets.document import Document, compose
from tournaments.sheets.grid import on_pages
from tournaments.sheets.page import PAPERS, DocumentPart
from tournaments.tables.table import Table


@dataclass(frozen=True)
class ClubPrintout:
    """A table of the club, as a `Printout`."""

    ledger: Ledger
    table: Table
    file_name: str
    public_path: str  # Of its public page, if it has one.
    public: bool
    format: str = "pdf"

    @property
    def title(self) -> str:
        return f"{self.table.title} · {self.ledger.club.name}"

    @property
    def revision(self) -> int:
        return sum(self.ledger.revision)

    @property
    def cache_key(self) -> Hashable:
        """With the table itself, so that a copy from before a name was masked or erased is never served."""
        club = self.ledger.club
        content = (club.id, club.name, self.table, self.public_path, self.public)
        return content, club.paper, settings.PUBLIC_URL, get_language()

    @property
    def cost(self) -> int:
        return len(self.table.rows) * len(self.table.columns)

    def texts(self) -> Iterator[str]:
        yield self.title
        yield from self.table.texts()

    def compose(self) -> Document:
        club = self.ledger.club
        part = DocumentPart(
            table=self.table,
            layout=on_pages,
            event=club.name,
            qr_address=qr.live_address(self.public_path) if self.public_path else "",
        )
        return compose(self.title, [part], PAPERS[club.paper], timezone.localtime())

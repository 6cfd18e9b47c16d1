"""What a layout is given and what it returns. Lengths are in points, and agree with static/css/sheet.css."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from django.utils.safestring import SafeString

from tournaments.rules.result_formats import PLAIN, ResultFormat
from tournaments.sheets.measure import fit_box
from tournaments.tables.table import Table
from tournaments.text.vocabulary import CHESS, Vocabulary

MARGIN = 32
HEADER = 72
FOOTER = 24


class Paper(NamedTuple):
    width: float
    height: float

    @property
    def turned(self) -> "Paper":
        return Paper(self.height, self.width)

    @property
    def across(self) -> float:
        """The room between the margins."""
        return self.width - 2 * MARGIN

    @property
    def down(self) -> float:
        """The room between header and footer, less a little for rounding."""
        return self.height - 2 * MARGIN - HEADER - FOOTER - 2


PAPERS = {"A4": Paper(595.28, 841.89), "letter": Paper(612, 792)}


class Page(NamedTuple):
    paper: Paper
    body: str  # HTML.
    framed: bool = True  # With the header and the footer.


class Styles:
    """The sizes that were worked out, as classes, because the content policy allows no style attribute."""

    def __init__(self) -> None:
        self._classes: dict[str, str] = {}
        self._papers: dict[Paper, str] = {}

    def of(self, **lengths: float) -> str:
        rule = ";".join(f"{name.replace('_', '-')}:{length:.2f}pt" for name, length in lengths.items())
        return self._classes.setdefault(rule, f"s{len(self._classes)}")

    def of_paper(self, paper: Paper) -> str:
        return self._papers.setdefault(paper, f"p{len(self._papers)}")

    def boxed(self, text: str, across: float, down: float, largest: float, *, bold: bool = False) -> SafeString:
        """Text as large as a box allows."""
        size, lines = fit_box(text, across, down, largest, bold)
        classes = f"fitted {self.of(font_size=size)}{' bold' if bold else ''}"
        return SafeString(f'<div class="{classes}">{as_lines(lines)}</div>')

    @property
    def css(self) -> SafeString:
        papers = (
            f"@page {name}{{size:{paper.width:.2f}pt {paper.height:.2f}pt}}"
            f".{name}{{page:{name};width:{paper.across:.2f}pt}}.{name}>.body{{height:{paper.down + 1:.2f}pt}}"
            for paper, name in self._papers.items()
        )
        return SafeString("".join([*papers, *(f".{name}{{{rule}}}" for rule, name in self._classes.items())]))


def as_lines(lines: Iterable[str]) -> str:
    """For an element that keeps its line breaks."""
    return "\n".join(escape(" ".join(line.split()), quote=False) for line in lines)


def ruling(width: float, height: float, rules: Iterable[str], heavy: str = "M0 0") -> str:
    """SVG paths as the address of a picture, which is a point taller so that it holds the whole of the last line."""
    return "data:image/svg+xml," + quote(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.2f} {height + 1:.2f}" fill="none">'
        f'<path d="{"".join(rules)}" stroke="#666" stroke-width=".4"/>'
        f'<path d="{heavy}" stroke="#000" stroke-width="1.2"/></svg>',
        safe="/=:,",
    )


@dataclass(frozen=True, kw_only=True)
class DocumentPart:
    """One sheet of a document, holding all that its pages say, so that setting it needs no database."""

    table: Table
    layout: "Layout"
    event: str
    section: str
    stamp: str  # Round and revision.
    date: str  # When the round is played.
    colours: bool
    words: Vocabulary = CHESS
    format: ResultFormat = PLAIN
    counts_imps: bool = False
    live: str  # The address in the QR code.
    no_code: str  # Why there is none.
    reports: Mapping[str, str] = field(default_factory=dict)  # Where each game's result is reported.


Layout = Callable[[DocumentPart, Paper, Styles], list[Page]]

"""A `Table` as HTML. Written here because a template takes ten times as long over a crosstable's 10,000 cells."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tournaments.tables.table import Cell, Column, ColumnKind, Row, Table
from tournaments.views.public.ties import Tie

ENTRY = "ENTRY"  # Stands for the id in an address. No slug has capitals.

_FIGURE_WIDE = 3
_CLASSES = {
    ColumnKind.PLACE: "place",
    ColumnKind.NAME: "name",
    ColumnKind.TEXT: "text wide-only",
    ColumnKind.LABEL: "label",
    ColumnKind.NUMBER: "number",
    ColumnKind.POINTS: "number points",
    ColumnKind.TIEBREAK: "number figure",
    ColumnKind.RESULT: "score",
    ColumnKind.GAME: "game",
}
# Columns that are written into the cell of the name which they belong to.
_TITLES = {"name": "title", "white": "white_title", "black": "black_title"}
_FACTS = {"white": ("white_rating", "white_points"), "black": ("black_rating", "black_points")}
_FOLDED = {*_TITLES.values(), *(key for keys in _FACTS.values() for key in keys)}
_WIDE_ONLY = {
    ("pairings", "victory_points"),
    ("standings", "rating"),
    ("ratings", "points"),
    ("crosstable", "rating"),
    ("crosstable", "rank"),
    ("pairings-by-name", "points"),
    ("pairings-by-name", "result"),
}


@dataclass(frozen=True, kw_only=True)
class Links:
    """Addresses with `ENTRY` in them. What has none is plain text."""

    player: str = ""
    working: str = ""  # Ends in "of=".
    why: str = ""
    order_by_hand: str = ""
    opens: Mapping[str, str] = field(default_factory=dict)  # By column key: figures that are not of the standings.


class _Writer:
    def __init__(self, table: Table, links: Links, ties: Mapping[str, Sequence[Tie]], marked: Collection[str]) -> None:
        self.table, self.links, self.ties, self.marked = table, links, ties, marked
        keys = {column.key: column for column in table.columns}
        folded = _FOLDED | {"handicap"} if "black" in keys else _FOLDED
        self.columns = [(column, self._classes(column)) for column in table.columns if column.key not in folded]
        score = keys["white_points"].short if "white_points" in keys else _("Pts")
        self.own_score = "" if score == _("Pts") else f"{escape(score.partition(' (')[0])} %(points)s"
        self.by_hand, self.why, self.pts = map(
            escape,
            (_("Set order"), _("Why this pairing?"), _("%(points)s pts")),
        )
        self.one_point = escape(_("%(points)s pt"))

    def _classes(self, column: Column) -> str:
        wide_only = (self.table.key, column.key) in _WIDE_ONLY
        return _CLASSES.get(column.kind, "") + " held" * (column.key == "name") + " wide-only" * wide_only

    def heading(self, column: Column, classes: str) -> str:
        words = escape(column.short)
        if column.short != column.heading:
            words = f'<abbr title="{escape(column.heading)}">{words}</abbr>'
        return f'<th scope="col" class="{classes}">{words}</th>'

    @staticmethod
    def link(address: str, entry: str, words: str, more: str = "") -> str:
        return f'<a href="{escape(address).replace(ENTRY, entry)}"{more}>{words}</a>' if address else words

    def _facts(self, key: str, cells: Mapping[str, Cell]) -> str:
        rating, points = (cells.get(fact, Cell()) for fact in _FACTS[key])
        frame = self.own_score or (self.one_point if points.text in ("½", "1") else self.pts)
        facts = [escape(rating.text), points.text and frame % {"points": escape(points.text)}]
        if self.own_score and facts[1]:
            facts[1] = f'<span class="nowrap">{facts[1]}</span>'
        if key == "black" and (handicap := cells.get("handicap", Cell()).text):
            facts.append(f'<b class="nowrap">{escape(handicap)}</b>')
        return f" <small>{words}</small>" if (words := " · ".join(filter(None, facts))) else ""

    def _tie(self, entry: str) -> str:
        """The neighbour below if there is one, unless something that no figure shows decided against the other."""
        tie = max(reversed(self.ties[entry]), key=lambda each: each.notable)
        more = ""
        if self.links.order_by_hand:
            address = escape(self.links.order_by_hand).replace(ENTRY, entry)
            more = f' <a class="link" href="{address}" data-dialog>{self.by_hand}</a>'
        shown = tie.notable or more
        return f'<small class="tie{"" if shown else " wide-only"}"><span>{escape(tie.sentence)}</span>{more}</small>'

    def name(self, key: str, row: Row, cells: Mapping[str, Cell]) -> str:
        cell = cells[key]
        if cell.entry is None:
            return f'<span class="soft">{escape(cell.text)}</span>'
        words = self.link(self.links.player, cell.entry, escape(cell.text))
        if title := cells.get(_TITLES.get(key, ""), Cell()).text:
            words = f'<b class="title">{escape(title)}</b> {words}'
        if key in _FACTS:
            return words + self._facts(key, cells)
        if key == "name" and row.withdrawn:
            words += f' <span class="pill quiet">{escape(self.table.mark(row).name)}</span>'
        return words + (self._tie(cell.entry) if key == "name" and cell.entry in self.ties else "")

    def figure(self, key: str, entry: str, cell: Cell) -> str:
        of = self.links.opens.get(key, cell.working)
        if of is None or not cell.text:
            return escape(cell.text)
        decided = any(tie.column == of for tie in self.ties.get(entry, ()))
        words = f"<mark>{escape(cell.text)}</mark>" if decided else escape(cell.text)
        return self.link(self.links.working and f"{self.links.working}{of}", entry, words, " data-sheet")

    def game(self, column: Column, cell: Cell) -> str:
        if cell.played is None and cell.entry:  # Of a round robin's grid, where the heading is the opponent's number.
            return f'<a href="#row-{column.short}"><b>{escape(cell.text)}</b></a>'
        if cell.played is None or cell.played.opponent is None:
            return escape(cell.text)
        opponent, outcome = cell.played.opponent, cell.played.outcome
        split = len(str(opponent))
        split += cell.text[split] not in "+=−*"  # The colour's letter, where the game has colours.
        words = f"{escape(cell.text[:split])}<b>{escape(cell.text[split:])}</b>"
        return f'<a href="#row-{opponent}" class="{outcome}">{words}</a>'

    def content(self, column: Column, row: Row, cells: Mapping[str, Cell]) -> str:
        cell = cells[column.key]
        if column.kind is ColumnKind.NAME:
            return self.name(column.key, row, cells)
        if column.kind is ColumnKind.GAME:
            return self.game(column, cell)
        words = escape(cell.text)
        if (
            column.kind in (ColumnKind.PLACE, ColumnKind.RESULT)
            and cell.text[:2].isalpha()
            and len(cell.text) > _FIGURE_WIDE
        ):
            words = f'<span class="word">{words}</span>'  # One named board or "Postponed" must not widen its column.
        if column.key == "board" and row.game and not row.aside:
            return self.link(self.links.why, row.entries[0], words, f' data-sheet title="{self.why}"')
        if column.kind not in (ColumnKind.POINTS, ColumnKind.TIEBREAK):
            return words
        return self.figure(column.key, row.entries[0], cell)

    def row(self, row: Row, cells: Mapping[str, Cell]) -> str:
        parts = []
        for column, classes in self.columns:
            tag, scope = ("th", ' scope="row"') if column.key == "name" else ("td", "")
            parts.append(f'<{tag}{scope} class="{classes}">{self.content(column, row, cells)}</{tag}>')
        anchor = f' id="row-{cells["number"].text}"' if "number" in cells else ""
        marks = " gone" * row.withdrawn + " changed" * (
            not row.aside and any(each in self.marked for each in row.entries)
        )
        marks = marks and f' class="{marks.strip()}"'
        return f'<tr{anchor}{marks} data-of="{" ".join(row.entries)}">{"".join(parts)}</tr>'


def as_html(
    table: Table, links: Links | None = None, *, ties: Mapping[str, Sequence[Tie]] = {}, changed: Collection[str] = ()
) -> SafeString:
    """`changed` are the entries whose rows are to stand out."""
    writer = _Writer(table, links or Links(), ties, changed)
    headings = "".join(writer.heading(*column) for column in writer.columns)
    rows = "".join(map(writer.row, table.rows, table.records()))
    return mark_safe(f'<table class="{table.key}"><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>')

"""A knockout's matches: as rows for files, and as boxes for the drawing."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from pairing.knockout.bracket import BracketMatch, KnockoutBracket, MatchState
from pairing.knockout.plan import BracketPart, SeatSource
from tournaments.domain import courts
from tournaments.domain.knockout.stages import last_tiers, stage_name
from tournaments.domain.round_texts import board_label
from tournaments.snapshot import Board, Snapshot
from tournaments.snapshot.public import seen_by
from tournaments.tables.players import PlayerCells
from tournaments.tables.rounds import NoSuchRound, once
from tournaments.tables.table import EMPTY, Cell, ColumnKind, Row, Table, column, number, text

_AFTER_THE_WINNERS = (BracketPart.WINNERS, BracketPart.FINAL, BracketPart.SECOND_FINAL)


class BoxSide(NamedTuple):
    name: str  # Or who it is to be: "Winner of match 3".
    entry: str | None = None
    seed: int | None = None
    score: str = ""
    through: bool = False


class Box(NamedTuple):
    number: int
    panel: str  # The heading of the tree that it is in.
    column: tuple[int, int]  # In the order of play.
    stage: str
    note: str  # When or where it is played.
    loser_to: str  # Where its loser plays on.
    sides: tuple[BoxSide, ...]
    feeders: tuple[int, ...]  # The matches of its panel whose winners it takes.
    in_play: bool


@dataclass(frozen=True, kw_only=True)
class BracketTable(Table):
    boxes: tuple[Box, ...]


def bracket(snapshot: Snapshot, _round_number: int | None = None, *, public: bool) -> Table:
    """As it stands. Before round 1 is published, only a director sees how it would be drawn."""
    snapshot = seen_by(snapshot, public)
    if not snapshot.structure.has_bracket or (public and not snapshot.published):
        raise NoSuchRound(_("The bracket has not been drawn yet."))
    return once(snapshot, "bracket table", lambda: _Matches(PlayerCells(snapshot), snapshot.bracket()).table())


def _panel(part: BracketPart) -> str:
    lower = {
        BracketPart.LOSERS: _("Losers' bracket"),
        BracketPart.CONSOLATION: _("Consolation bracket"),
        BracketPart.THIRD: _("Third place"),
    }
    return _("Winners' bracket") if part in _AFTER_THE_WINNERS else lower.get(part, "")


class _Matches:
    def __init__(self, people: PlayerCells, bracket: KnockoutBracket) -> None:
        self.people, self.snapshot, self.bracket = people, people.snapshot, bracket
        self.shown = [
            m
            for m in bracket.matches
            if m.fixture.part is not BracketPart.SECOND_FINAL or m.state is not MatchState.VOID
        ]
        self.last_tiers = last_tiers(bracket)

    def board(self, match: BracketMatch) -> Board | None:
        return (
            self.snapshot.board_of(match.round, self.snapshot.entry(match.pair[0]).id)
            if match.cells and match.pair
            else None
        )

    def side(self, match: BracketMatch, index: int) -> BoxSide:
        player, source = match.players[index], match.fixture.sources[index]
        if player is None:
            awaited = _("Winner of match %(number)s") if source.kind == "winner" else _("Loser of match %(number)s")
            return BoxSide(awaited % {"number": source.number})
        if not player:
            return BoxSide(_("Nobody"))
        entry, board = self.snapshot.entry(player).id, self.board(match)
        figures = board.result.written.split("–") if board else []
        score = figures[board.entries.index(entry)] if board and len(figures) > 1 else ""
        seed = None if self.snapshot.without_rating else self.bracket.seeds[player]  # The gap would be the hidden seed.
        score = score or ("½" if board and board.result.level else "")
        return BoxSide(self.people.names[entry], entry, seed, score, player == match.winner)

    def note(self, match: BracketMatch) -> str:
        snapshot, board = self.snapshot, self.board(match)
        if match.state is MatchState.VOID:
            return _("Not played")
        if match.state is MatchState.LEVEL:
            return _("Level")
        if match.fixture.part is BracketPart.SECOND_FINAL and not match.pair:
            return _("If needed")
        if board and board.status == "postponed":
            return board.result.label
        if board and board.status == "open":
            return courts.whereabouts(snapshot, board) or snapshot.words.place(
                board_label(snapshot.event, board.number)
            )
        return _("Round %(round)s") % {"round": match.round}

    def onward(self, kind: Literal["winner", "loser"], match: BracketMatch) -> int | None:
        found = self.bracket.onward.get(SeatSource(kind, match.fixture.number))
        return found.fixture.number if found and found.fixture.part is not BracketPart.SECOND_FINAL else None

    def box(self, match: BracketMatch) -> Box:
        fixture, drops_to = match.fixture, self.onward("loser", match)
        panel = _panel(fixture.part)
        won = (self.bracket.matches[n - 1].fixture for kind, n in fixture.sources if kind == "winner")
        return Box(
            number=fixture.number,
            panel=panel,
            column=(list(BracketPart).index(fixture.part), fixture.tier),
            stage=stage_name(self.bracket, fixture, self.last_tiers[fixture.part]),
            note=self.note(match),
            loser_to=_("Loser to %(number)s") % {"number": drops_to} if drops_to and not match.over else "",
            sides=(self.side(match, 0), self.side(match, 1)),
            feeders=tuple(feeder.number for feeder in won if _panel(feeder.part) == panel),
            in_play=bool(match.cells) and not match.over,
        )

    def row(self, match: BracketMatch, box: Box) -> Row:
        board, (top, bottom) = self.board(match), box.sides
        result = board and (board.result if board.first.entry == top.entry else board.result.mirrored)
        cells = (
            number(box.number),
            text(box.panel),
            text(box.stage),
            number(match.round) if match.state is not MatchState.VOID else EMPTY,
            number(top.seed),
            Cell(top.name, top.name, top.entry),
            text(result.label) if result else EMPTY,
            number(bottom.seed),
            Cell(bottom.name, bottom.name, bottom.entry),
            text(next((side.name for side in box.sides if side.through), "")),
            number(self.onward("winner", match)),
            number(self.onward("loser", match)),
        )
        return Row(cells, tuple(side.entry for side in box.sides if side.entry))

    def status(self) -> str:
        if not self.snapshot.published:
            return _("Draft, not published")
        winners = (self.snapshot.entry(player).id for player, top in self.bracket.reached.items() if top == 1)
        return next((_("Winner: %(name)s") % {"name": self.people.spoken(entry)} for entry in winners), "")

    def table(self) -> Table:
        boxes = tuple(map(self.box, self.shown))
        return BracketTable(
            key="bracket",
            title=_("Bracket"),
            status=self.status() if boxes else "",
            draft=not self.snapshot.published,
            columns=(
                column("match", _("Match"), ColumnKind.PLACE),
                column("bracket", _("Bracket"), ColumnKind.LABEL),
                column("stage", _("Stage"), ColumnKind.LABEL),
                column("round", _("Round"), ColumnKind.NUMBER),
                column("first_seed", _("Seed"), ColumnKind.NUMBER),
                column("first", _("Name"), ColumnKind.NAME),
                column("result", _("Result"), ColumnKind.RESULT),
                column("second_seed", _("Opponent's seed"), ColumnKind.NUMBER, _("Seed")),
                column("second", _("Opponent"), ColumnKind.NAME),
                column("through", _("Goes through"), ColumnKind.TEXT),
                column("winner_to", _("Winner to match"), ColumnKind.NUMBER),
                column("loser_to", _("Loser to match"), ColumnKind.NUMBER),
            ),
            rows=tuple(map(self.row, self.shown, boxes)),
            boxes=boxes,
        ).without_unused("bracket", "loser_to")

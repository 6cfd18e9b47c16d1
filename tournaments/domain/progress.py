"""How far a section has got, and so what its director does next.

Read straight from the tables, because it is shown again after every result and must not cost a snapshot.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from pairing import SYSTEMS
from pairing.knockout import KnockoutOptions, count_games
from tournaments.domain.club.games import awaits_pace
from tournaments.domain.knockout.level_games import LevelGame, level_games
from tournaments.domain.results.disputes import disputes_in
from tournaments.models import Attendance, Entry, Event, Game, Round, Section
from tournaments.models.prepared import prepared
from tournaments.snapshot import load_snapshot
from tournaments.snapshot.seeding import Advice, advise, is_knockout, is_round_robin


class Unfinished(NamedTuple):
    id: str
    round_number: int
    board: int
    status: str
    reports: list[str]


class _Round(NamedTuple):
    number: int
    published: bool
    revision: int
    boards: int
    waiting: int
    postponed: int


_NO_ROUND = _Round(0, True, 0, 0, 0, 0)


class Stage(NamedTuple):
    section: Section
    players: int
    paired: int  # Rounds, a draft included.
    draft: bool
    open_games: int  # In the current round.
    current: int  # The round on the desk: the last one paired, or in a schedule the first with an open game.
    boards: int  # Of that round, once it is published.
    revision: int  # Likewise, as printed.
    level: Sequence[LevelGame] = ()
    ends_early: bool = False
    postponed: int = 0  # Games, in all published rounds.

    @property
    def advice(self) -> Advice:
        return advise(self.players, self.section)

    @property
    def planned(self) -> int:
        return self.paired if self.ends_early else self.section.planned_rounds or self.advice.rounds

    @property
    def swiss(self) -> bool:
        return SYSTEMS[self.section.system].swiss

    @property
    def scheduled(self) -> bool:
        return is_round_robin(self.section)

    @property
    def knockout(self) -> bool:
        return is_knockout(self.section)

    @property
    def coming(self) -> int:
        """The round to pair or to publish next."""
        return self.paired + (not self.draft)

    @property
    def finished(self) -> bool:
        """No round is left to pair or to play. A postponed game may be."""
        return not (self.draft or self.open_games or self.level) and self.paired >= self.planned

    @property
    def pairable(self) -> bool:
        return self.players >= 2 and not (self.draft or self.open_games or self.level or self.finished)


def ends_early(section: Section, played: int) -> bool:
    """This does cost a snapshot, but only between rounds, and only in a system that can end so."""
    system = SYSTEMS[section.system]
    possible = system.swiss and system.excused and 0 < played < (section.planned_rounds or 0)
    return bool(possible) and load_snapshot(section).ends_early


@prepared
def _sections(event: str) -> QuerySet[Section]:
    return Section.objects.filter(event=event)


@prepared
def _players(sections: list[str]) -> QuerySet[Entry, Any]:
    playing = Entry.objects.filter(section__in=sections, withdrawn=False, house=False)
    return playing.values_list("section").annotate(count=Count("*"))


@prepared
def _rounds(sections: list[str]) -> QuerySet[Round, Any]:
    rounds = Round.objects.filter(section__in=sections).values_list("section", "number", "published", "revision")
    waiting = Count("games", filter=Q(games__status=Game.Status.OPEN))
    postponed = Count("games", filter=Q(games__status=Game.Status.POSTPONED))
    return rounds.annotate(boards=Count("games"), waiting=waiting, postponed=postponed).order_by("number")


@prepared
def _unsettled(section: str) -> QuerySet[Game, Any]:
    games = Game.objects.filter(section=section).exclude(status=Game.Status.FINAL, reports=[])
    columns = ("id", "round__number", "board", "status", "reports", "round__published", "beside_round")
    return games.order_by("round__number", "beside_round", "board").values_list(*columns)


def stages(sections: Iterable[Section]) -> list[Stage]:
    listed = list(sections)
    ids = [section.id for section in listed]
    players = dict(_players(ids))
    rounds = defaultdict(list)
    for section_id, *facts in _rounds(ids):
        rounds[section_id].append(_Round._make(facts))
    level = level_games([section.id for section in listed if is_knockout(section)])

    def stage(section: Section) -> Stage:
        paired = rounds[section.id]
        last = paired[-1] if paired else _NO_ROUND
        playing = next((each for each in paired if each.published and each.waiting), None)
        draft, shown = not last.published, (playing or last) if last.published else _NO_ROUND
        return Stage(
            section,
            players=players.get(section.id, 0),
            paired=len(paired),
            draft=draft,
            open_games=playing.waiting if playing else 0,
            current=last.number if draft else shown.number,
            boards=shown.boards,
            revision=shown.revision,
            level=level.get(section.id, ()),
            ends_early=not (draft or playing) and ends_early(section, len(paired)),
            postponed=sum(each.postponed for each in paired if each.published),
        )

    return list(map(stage, listed))


def _ticks(event: Event) -> Counter[tuple[str, int]]:
    """How many have checked in, by section and round."""
    here = Attendance.objects.filter(entry__section__event=event, entry__withdrawn=False, present=True)
    return Counter(here.values_list("entry__section", "round_number"))


class Progress:
    def __init__(self, event: Event, section: Section) -> None:
        sections = _sections(event.id)
        for each in sections:
            each.event = event
        self.stages = stages(sections)
        self.stage = next(stage for stage in self.stages if stage.section.id == section.id)
        rows = _unsettled(section.id)
        pending = [Unfinished._make(game) for *game, published, _beside in rows if published]
        reached = [game for game in pending if game.round_number == self.stage.current]
        self.waiting = [game.board for game in reached if game.status == Game.Status.OPEN]
        self.postponed = [game for game in pending if game.status == Game.Status.POSTPONED]
        self.reported = [game for game in pending if len(game.reports) == 1 and game.status != Game.Status.FINAL]
        self.disputed = disputes_in(sections)
        self.revision, self.boards = self.stage.revision, self.stage.boards
        self.results = self.boards - sum(game.status != Game.Status.FINAL for game in reached)
        over = self.stage.current - bool(self.waiting)
        self.side_games = [
            (game, beside)
            for game, _round, _board, status, _reports, _published, beside in rows
            if beside is not None and beside <= over and status != Game.Status.FINAL
        ]
        self._ticks = _ticks(event) if event.weekly else None

    def _checked_in(self, stage: Stage) -> int:
        """Outside a weekly event everyone counts as here, and so does everyone in a bracket."""
        if stage.knockout and stage.paired:
            return stage.players
        return stage.players if self._ticks is None else self._ticks[stage.section.id, stage.coming]

    @property
    def awaits_pace(self) -> bool:
        return awaits_pace(self.stage.section)

    @property
    def checked_in(self) -> int:
        return self._checked_in(self.stage)

    @property
    def games(self) -> int:
        if self.stage.knockout:
            return count_games(self.stage.players, KnockoutOptions.read(self.stage.section.options))
        return self.stage.planned * (self.stage.players // 2)

    @property
    def play_off(self) -> Stage | None:
        return next((stage for stage in self.stages if stage.section.parent_id == self.stage.section.id), None)

    @property
    def pairable(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.pairable and self._checked_in(stage) >= 2]

    @property
    def drafts(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.draft]

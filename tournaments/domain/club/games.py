"""All of a club's games, from events and ladders, in one shape. `of_events` and `of_ladders` are the only readers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from crosstable import Outcome
from tiebreaks.rating_tables import RESULTS as HUNDREDTHS
from tournaments.domain.round_days import round_days
from tournaments.models import Absence, Club, Entry, Event, Ladder, LadderStep, Round, Seat, Section
from tournaments.rules.event_kinds import KINDS
from tournaments.rules.results import RESULTS
from tournaments.rules.time_controls import STANDARD, pace_of, read_pace
from tournaments.snapshot.teams import board_games

SLOW, FAST = PACES = ("slow", "fast")
SCORES = {outcome.value: score for outcome, score in HUNDREDTHS.items()}  # Only games that were played have one.

_ABSENCES = frozenset({Absence.REQUESTED.value, Absence.EXCUSED.value, Absence.DUTY.value, Absence.UNEXCUSED.value})
_CAME = frozenset({Outcome.FORFEIT_WIN.value, Outcome.ALLOCATED_BYE.value})  # Without getting a game.


@dataclass(frozen=True, eq=False)
class GameSource:
    """A section or a ladder."""

    row: Section | Ladder
    title: str
    listed: bool  # Whether the club's public pages may tell of it.
    pace: str  # The rating for which its games count, if any.
    colours: bool
    part_of: "GameSource | None" = None  # The section whose play-off this is.


@dataclass(eq=False)
class RatingPeriod:
    """A round of a section, or one game on a ladder. Nobody's games in it depend on the order of its boards."""

    source: GameSource
    day: date
    round_number: int
    order: tuple[Any, ...]
    games: list["RatedGame"] = field(default_factory=list)
    present: set[str] = field(default_factory=set)  # Members who came, whether or not they got a game.
    absent: set[str] = field(default_factory=set)


class RatedGame(NamedTuple):
    """A game that was played to its end. Each pair has the first-named side first. Scores are in hundredths."""

    sitting: RatingPeriod
    members: tuple[str, str]
    scores: tuple[int, int]
    for_rating: tuple[int, int] | None
    ratings: tuple[int | None, int | None]  # As entered.
    beside: bool = False  # A side game.


class _Side(NamedTuple):
    game: str | None
    side: int
    entry: str
    round_id: str | None
    outcome: str
    rating_outcome: str
    rated: bool
    reason: str
    first_game: str
    second_game: str


_SIDE_FIELDS = ("game", "side", "entry", "round", *_Side._fields[4:])
_People = dict[str, tuple[str, int | None]]  # The member and the rating, by entry.


def clock_pace(section: Section) -> str:
    """An hour or more for 60 moves is slow, and so is a time control that is not given."""
    return SLOW if pace_of(section.time_control) == STANDARD else FAST


def pace_for(section: Section) -> str:
    if section.club_rated:
        return section.club_rated if section.club_rated in PACES else ""
    return clock_pace(section) if _goes_by_clock(section) and not awaits_pace(section) else ""


def _goes_by_clock(section: Section) -> bool:
    return not section.club_rated and section.colours and KINDS[section.event.kind].chess


def awaits_pace(section: Section) -> bool:
    """Its time control is not understood, so its games move neither rating until the director says which."""
    return read_pace(section.time_control) is None and _goes_by_clock(section)


def awaiting_pace(club: Club) -> list[Section]:
    sections = Section.objects.filter(event__club=club, event__removed=False, club_rated="").exclude(time_control="")
    return list(filter(awaits_pace, sections.select_related("event__club").order_by("-event__start", "position")))


def _sittings(events: Sequence[Event]) -> dict[str, RatingPeriod]:
    """By round id."""
    by_id = {event.id: event for event in events}
    rounds, sections = defaultdict(list), defaultdict(list)
    published = Round.objects.filter(section__event__in=by_id, published=True)
    for round_ in published.only("section", "number"):
        rounds[round_.section_id].append(round_)
    for section in Section.objects.filter(event__in=by_id):
        section.event = by_id[section.event_id]
        sections[section.event].append(section)
    days = round_days([section for own in sections.values() for section in own])
    sittings = {}
    for event, own in sections.items():
        several, listed = sum(not section.parent_id for section in own) > 1, event.visibility == Event.Visibility.PUBLIC
        latest: dict[str | None, RatingPeriod] = {}
        for section in (section for section in own if section.id in rounds):
            title = f"{event.name} · {section.name}" if several or section.parent_id else event.name
            before = latest.get(section.parent_id)  # A play-off follows the last round of its section.
            part_of = (before.source.part_of or before.source) if before else None
            source = GameSource(section, title, listed, pace_for(section), section.colours, part_of)
            day = before.day if before else date.min
            for round_ in rounds[section.id]:
                if dated := days[section.id].get(round_.number):  # Unless it was unpaired a moment ago.
                    day = max(day, dated.day)  # Rounds are rated in their order, whatever days were set.
                order = (day, 0, event.start, event.slug, section.position, section.slug, round_.number)
                sittings[round_.id] = latest[section.id] = RatingPeriod(source, day, round_.number, order)
    return sittings


def _add_board(sitting: RatingPeriod, one: _Side, two: _Side, people: _People, beside: bool = False) -> None:
    (first, first_rating), (second, second_rating) = people[one.entry], people[two.entry]
    members, ratings = (first, second), (first_rating, second_rating)
    if one.first_game:  # Two games, the second with colours reversed.
        legs = [(one.first_game, two.first_game, "", ""), (two.second_game, one.second_game, "", "")]
    else:
        legs = [(one.outcome, two.outcome, one.rating_outcome, two.rating_outcome)]
    for own, other, own_rated, other_rated in legs:
        if own in SCORES and other in SCORES:
            own_rated, other_rated = own_rated or own, other_rated or other
            rated = one.rated and two.rated and own_rated in SCORES and other_rated in SCORES
            for_rating = (SCORES[own_rated], SCORES[other_rated]) if rated else None
            sitting.present.update(members)
            sitting.games.append(RatedGame(sitting, members, (SCORES[own], SCORES[other]), for_rating, ratings, beside))
        members, ratings = members[::-1], ratings[::-1]


def of_events(events: Sequence[Event]) -> dict[str, list[RatingPeriod]]:
    """The published rounds of each event, in a fixed number of queries.

    A row that is written between two of them is passed over: the revision has moved, so it is read the next time.
    """
    sittings = _sittings(events)
    entries = Entry.objects.filter(section__event__in=events, section__team_boards=None).values_list(
        "id", "member", "rating"
    )
    people: _People = {entry: (member, rating) for entry, member, rating in entries}
    waiting: dict[str, _Side] = {}
    seats = Seat.objects.filter(round__section__event__in=events, round__section__team_boards=None)
    for seat in map(_Side._make, seats.values_list(*_SIDE_FIELDS)):
        sitting = sittings.get(seat.round_id or "")
        if sitting is None or seat.entry not in people:
            continue
        if seat.outcome == Outcome.FORFEIT_LOSS or (seat.reason in _ABSENCES and not seat.game):
            sitting.absent.add(people[seat.entry][0])
        elif seat.outcome in _CAME:
            sitting.present.add(people[seat.entry][0])
        if seat.game and (other := waiting.pop(seat.game, None)):
            _add_board(sitting, *((other, seat) if seat.side else (seat, other)), people)
        elif seat.game:
            waiting[seat.game] = seat
    _add_side_games(events, sittings, people)
    _add_team_boards(events, sittings)
    by_event: dict[str, list[RatingPeriod]] = {event.id: [] for event in events}
    for sitting in sittings.values():
        assert isinstance(sitting.source.row, Section)
        sitting.absent -= sitting.present
        by_event[sitting.source.row.event_id].append(sitting)
    return by_event


def _add_side_games(events: Sequence[Event], sittings: dict[str, RatingPeriod], people: _People) -> None:
    """Each follows the games of the round beside which it was played, or of the last that its section has."""
    by_section = defaultdict(list)
    for sitting in sittings.values():
        by_section[sitting.source.row.id].append(sitting)
    seats = Seat.objects.filter(round=None, game__section__event__in=events).order_by("game__board", "game", "side")
    rows = list(seats.values_list("game__section", "game__beside_round", *_SIDE_FIELDS))
    for (section, number, *first), (_section, _number, *second) in zip(rows[::2], rows[1::2], strict=False):
        one, two = _Side._make(first), _Side._make(second)
        if section in by_section and one.entry in people and two.entry in people:
            _add_board(by_section[section][:number][-1], one, two, people, beside=True)


def _add_team_boards(events: Sequence[Event], sittings: dict[str, RatingPeriod]) -> None:
    for board in board_games(events):
        if (sitting := sittings.get(board.round_id)) is None:
            continue
        for member, outcome in zip(board.members, board.outcomes, strict=True):
            if member:
                (sitting.absent if outcome == Outcome.FORFEIT_LOSS else sitting.present).add(member)
        (white, black), (first, second) = board.members, board.outcomes
        if white and black and first in SCORES and second in SCORES:
            scores = SCORES[first], SCORES[second]
            sitting.games.append(
                RatedGame(sitting, (white, black), scores, scores if board.rated else None, board.ratings)
            )


def of_ladders(ladders: Sequence[Ladder], steps: Sequence[LadderStep]) -> list[RatingPeriod]:
    """On any one day they follow the games of events."""
    sources = {
        ladder.id: GameSource(
            ladder, ladder.name, ladder.public, ladder.club_rated * (ladder.club_rated in PACES), True
        )
        for ladder in ladders
    }
    sittings = []
    for step in steps:
        if step.opponent_id and (result := RESULTS[step.result]).first in SCORES:
            source, members = sources[step.ladder_id], (step.member_id, step.opponent_id)
            sitting = RatingPeriod(
                source, step.day, 0, (step.day, 1, source.row.slug, step.number), present=set(members)
            )
            scores = SCORES[result.first], SCORES[result.second]
            sitting.games.append(RatedGame(sitting, members, scores, scores, (None, None)))
            sittings.append(sitting)
    return sittings

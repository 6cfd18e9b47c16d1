"""A figure opened into its lines, with names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

import tiebreaks
from crosstable import Crosstable
from tiebreaks import Line, RatingChange, Standings
from tournaments.snapshot import Snapshot
from tournaments.snapshot.withholding import opponents_of
from tournaments.tables.players import PlayerCells
from tournaments.tables.ratings import has_ratings, is_fast
from tournaments.tables.standings import WITHHELD, in_play
from tournaments.views.common.directs import whole_number
from tournaments.views.public.ties import ties

PERFORMANCE, RATING_CHANGE = "performance", "rating"  # Beside these, a figure is named by its column's index.
K_FACTORS = (10, 20, 40)


class Step(NamedTuple):
    round_number: int | None
    opponent: str
    note: str
    text: str
    cut: bool = False


class Figure(NamedTuple):
    name: str
    sentence: str
    text: str
    steps: list[Step]
    summary: str
    k: int | None = None


def performances(snapshot: Snapshot, after: int) -> Standings:
    return snapshot.remember(
        ("performances", after), lambda: snapshot.rank(after, ["OTHER_PERF"], snapshot.section.edition)
    )


def _for_rating(snapshot: Snapshot, after: int) -> Crosstable:
    return snapshot.remember(("for rating after", after), lambda: snapshot.table_for_rating.after(after))


def is_change_withheld(snapshot: Snapshot, entry_id: str, after: int) -> bool:
    """The change from one game gives the difference between the two ratings."""

    def opponents() -> set[int]:
        hidden = [snapshot.numbers[entry] for entry in snapshot.without_rating]
        return opponents_of(_for_rating(snapshot, after), hidden)

    if not (snapshot.without_rating and snapshot.by_id[entry_id].rating):
        return False
    return snapshot.numbers[entry_id] in snapshot.remember(("opponents of the hidden", after), opponents)


def rating_change(snapshot: Snapshot, entry_id: str, after: int, k: int | None = None) -> RatingChange | None:
    """The public view has no dates of birth, so there K never follows from the age, which it would give away."""
    table, year = _for_rating(snapshot, after), snapshot.event.start.year
    return tiebreaks.rating_change(table, snapshot.numbers[entry_id], k=k, year=year, fast=is_fast(snapshot))


def _step(people: PlayerCells, line: Line) -> Step:
    opponent = people.names[people.snapshot.entry(line.opponent).id] if line.opponent else ""
    return Step(line.round, opponent, line.note, line.text, line.cut)


def _withheld(name: str, sentence: str) -> Figure:
    why = _("Not public, as it would give away the rating or grade of a player who is not named.")
    return Figure(name, sentence, WITHHELD, [], why)


def _column(people: PlayerCells, standings: Standings, entry_id: str, column: int) -> Figure | None:
    number = people.snapshot.numbers[entry_id]
    if column >= len(standings.columns) or standings.row(number) is None:
        return None
    tiebreak = standings.columns[column]
    if (number, column) in standings.withheld:
        return _withheld(tiebreak.name, tiebreak.sentence)
    working = standings.working(number, column)
    steps = [_step(people, line) for line in working.lines]
    if people.snapshot.format.two_games:  # The lines are games.
        steps = [step._replace(round_number=step.round_number and (step.round_number + 1) // 2) for step in steps]
    return Figure(tiebreak.name, tiebreak.sentence, tiebreak.format(working.value), steps, working.summary)


def _rating_change(people: PlayerCells, entry_id: str, after: int, k: int | None) -> Figure | None:
    snapshot = people.snapshot
    sentence = _("What these games would do to a rating of %(rating)s, by FIDE's formula.")
    sentence %= {"rating": snapshot.by_id[entry_id].rating}
    if is_change_withheld(snapshot, entry_id, after):
        return _withheld(_("Expected rating change"), sentence)
    change = rating_change(snapshot, entry_id, after, k)
    if change is None:
        return None
    return Figure(
        name=_("Expected rating change for K = %(k)s") % {"k": change.k},
        sentence=sentence,
        text=change.text,
        steps=[_step(people, line) for line in change.working.lines],
        summary=change.working.summary,
        k=change.k,
    )


def figure(people: PlayerCells, entry_id: str, after: int, of: str, k: int | None = None) -> Figure | None:
    """None where the player has no such figure."""
    snapshot = people.snapshot
    if (column := whole_number(of)) is not None:
        return _column(people, snapshot.standings(after), entry_id, column)
    if of == PERFORMANCE and has_ratings(snapshot):
        return _column(people, performances(snapshot, after), entry_id, 0)
    if of == RATING_CHANGE and has_ratings(snapshot):
        return _rating_change(people, entry_id, after, k)
    return None


def chosen_k(query: Mapping[str, Any]) -> int | None:
    k = whole_number(query.get("k"))
    return k if k in K_FACTORS else None


class Question(NamedTuple):
    """Which figure an address asks about."""

    of: str
    k: int | None

    @classmethod
    def read(cls, query: Mapping[str, Any]) -> "Question":
        return cls(query.get("of", "0")[:12], chosen_k(query))


def working_context(people: PlayerCells, entry_id: str, after: int, question: Question) -> dict[str, Any]:
    return {
        "name": people.names[entry_id],
        "after": after,
        "in_play": in_play(people.snapshot, after),
        "figure": figure(people, entry_id, after, *question),
        "ties": ties(people, after).get(entry_id, []) if question.of.isdigit() else [],
        "k_factors": K_FACTORS,
    }

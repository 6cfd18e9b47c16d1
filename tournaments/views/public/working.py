"""A figure opened into its lines, with names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

import tiebreaks
from crosstable import Crosstable
from tiebreaks import Line, RatingChange, Standings
from tournaments.snapshot import Snapshot
from tournaments.snapshot.withholding import opponents_of
from tournaments.tables.people import People
from tournaments.tables.ranking import WITHHELD, in_play
from tournaments.tables.ratings import has_ratings, is_fast
from tournaments.views.access import whole_number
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


def performances(now: Snapshot, after: int) -> Standings:
    return now.remember(("performances", after), lambda: now.rank(after, ["OTHER_PERF"], now.section.edition))


def _for_rating(now: Snapshot, after: int) -> Crosstable:
    return now.remember(("for rating after", after), lambda: now.table_for_rating.after(after))


def is_change_withheld(now: Snapshot, entry_id: str, after: int) -> bool:
    """The change from one game gives the difference between the two ratings."""

    def opponents() -> set[int]:
        hidden = [now.numbers[entry] for entry in now.without_rating]
        return opponents_of(_for_rating(now, after), hidden)

    if not (now.without_rating and now.by_id[entry_id].rating):
        return False
    return now.numbers[entry_id] in now.remember(("opponents of the hidden", after), opponents)


def rating_change(now: Snapshot, entry_id: str, after: int, k: int | None = None) -> RatingChange | None:
    """The public view has no dates of birth, so there K never follows from the age, which it would give away."""
    table, year = _for_rating(now, after), now.event.start.year
    return tiebreaks.rating_change(table, now.numbers[entry_id], k=k, year=year, fast=is_fast(now))


def _step(people: People, line: Line) -> Step:
    opponent = people.names[people.now.entry(line.opponent).id] if line.opponent else ""
    return Step(line.round, opponent, line.note, line.text, line.cut)


def _withheld(name: str, sentence: str) -> Figure:
    why = _("Not public, as it would give away the rating or grade of a player who is not named.")
    return Figure(name, sentence, WITHHELD, [], why)


def _column(people: People, standings: Standings, entry_id: str, column: int) -> Figure | None:
    number = people.now.numbers[entry_id]
    if column >= len(standings.columns) or standings.row(number) is None:
        return None
    tiebreak = standings.columns[column]
    if (number, column) in standings.withheld:
        return _withheld(tiebreak.name, tiebreak.sentence)
    working = standings.working(number, column)
    steps = [_step(people, line) for line in working.lines]
    if people.now.format.two_games:  # The lines are games.
        steps = [step._replace(round_number=step.round_number and (step.round_number + 1) // 2) for step in steps]
    return Figure(tiebreak.name, tiebreak.sentence, tiebreak.format(working.value), steps, working.summary)


def _rating_change(people: People, entry_id: str, after: int, k: int | None) -> Figure | None:
    now = people.now
    sentence = _("What these games would do to a rating of %(rating)s, by FIDE's formula.")
    sentence %= {"rating": now.by_id[entry_id].rating}
    if is_change_withheld(now, entry_id, after):
        return _withheld(_("Expected rating change"), sentence)
    change = rating_change(now, entry_id, after, k)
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


def figure(people: People, entry_id: str, after: int, of: str, k: int | None = None) -> Figure | None:
    """None where the player has no such figure."""
    now = people.now
    if (column := whole_number(of)) is not None:
        return _column(people, now.standings(after), entry_id, column)
    if of == PERFORMANCE and has_ratings(now):
        return _column(people, performances(now, after), entry_id, 0)
    if of == RATING_CHANGE and has_ratings(now):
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


def working_context(people: People, entry_id: str, after: int, question: Question) -> dict[str, Any]:
    return {
        "name": people.names[entry_id],
        "after": after,
        "in_play": in_play(people.now, after),
        "figure": figure(people, entry_id, after, *question),
        "ties": ties(people, after).get(entry_id, []) if question.of.isdigit() else [],
        "k_factors": K_FACTORS,
    }

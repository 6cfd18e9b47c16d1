"""The score or strength shown beside a name, which some pairing systems define in their own way."""

from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import tiebreaks
from crosstable.go import grade_name, short_grade
from crosstable.numbers import as_points
from pairing import SYSTEMS
from pairing.mcmahon.scores import bar_of, floor_of
from tournaments.models import Entry, Section
from tournaments.snapshot import Snapshot


class ShownScore(NamedTuple):
    text: str
    score: Fraction


def _rest_in_brackets(texts: list[str]) -> str:
    first, *rest = texts
    return " ".join([first, *(f"({text})" for text in rest)])


def score_headings(snapshot: Snapshot) -> tuple[str, str]:
    """Return the heading of the score column, in full and abbreviated."""
    columns = [tiebreaks.parse(code) for code in snapshot.system.figures]
    if not columns:
        return _("Points"), _("Pts")
    full = _rest_in_brackets([column.name for column in columns])
    short = _rest_in_brackets([column.short for column in columns])
    return full, short


def _points(snapshot: Snapshot, after: int) -> dict[str, ShownScore]:
    scores = snapshot.pairing_scores(after)
    annulled = snapshot.annulled(after)
    return {entry: ShownScore(as_points(score), score) for entry, score in scores.items() if entry not in annulled}


def _system_figures(snapshot: Snapshot, after: int) -> dict[str, ShownScore]:
    ranked = tiebreaks.rank(snapshot.after(after), snapshot.system.figures)
    shown = {}
    for row in ranked.rows:
        entry = snapshot.entry(row.number).id
        if snapshot.system.grades and entry in snapshot.hidden:
            continue  # The score starts from their grade, and would reveal it.
        texts = [column.format(value) for column, value in zip(ranked.columns, row.values, strict=True)]
        shown[entry] = ShownScore(_rest_in_brackets(texts), Fraction(row.values[0] or 0))
    return shown


def scores_beside_names(snapshot: Snapshot, after: int) -> dict[str, ShownScore]:
    """Return the scores after a round by entry id: “3½”, or Keizer's score and value, “61.5 (14)”."""
    build = _system_figures if snapshot.system.figures else _points
    return snapshot.get_or_build(("beside names", after), lambda: build(snapshot, after))


def own_score_name(snapshot: Snapshot) -> str:
    """Return the name of the score that the system pairs by."""
    return tiebreaks.parse(snapshot.system.figures[0]).name if snapshot.system.figures else _("Points")


def own_scores(snapshot: Snapshot) -> dict[str, ShownScore]:
    """Return the current score that the system pairs by, by entry id."""
    figures = snapshot.system.figures
    as_text = tiebreaks.parse(figures[0]).format if figures else as_points
    scores = snapshot.pairing_scores(snapshot.published)
    return {entry: ShownScore(as_text(score), score) for entry, score in scores.items()}


def rating_or_grade(entry: Entry, section: Section) -> str:
    """The rating or, in Go, the grade."""
    return short_grade(entry.grade) if SYSTEMS[section.system].grades else str(entry.rating or "")


def bar_and_floor(snapshot: Snapshot) -> str:
    """Return a sentence about McMahon's bar and floor, or "" for another system."""
    if not snapshot.system.grades or not snapshot.entries:
        return ""
    bar, lowest = bar_of(snapshot.table), floor_of(snapshot.table)
    playing = (player for player in snapshot.table.players if not snapshot.entry(player.number).withdrawn)
    count = sum(player.starting_score >= bar for player in playing)
    wording = ngettext(
        "The bar is %(bar)s, and %(count)s player starts there. The floor is %(floor)s.",
        "The bar is %(bar)s, and %(count)s players start there. The floor is %(floor)s.",
        count,
    )
    return wording % {"bar": grade_name(bar), "floor": grade_name(lowest), "count": count}


def usual_handicap(snapshot: Snapshot, round_number: int, white: str, black: str) -> int:
    """Return the handicap that the pairing system gives Black in that round."""
    handicaps = snapshot.system.handicaps
    if not handicaps:
        return 0
    stones = snapshot.get_or_build(("handicaps", round_number), lambda: handicaps(snapshot.after(round_number - 1)))
    return stones(snapshot.numbers[white], snapshot.numbers[black])


def handicap_in_words(handicap: int) -> str:
    """Return a label such as "3 stones". A handicap of 1 is the first move without komi."""
    if handicap < 2:
        return _("no komi") if handicap else ""
    return ngettext("%(count)s stone", "%(count)s stones", handicap) % {"count": handicap}

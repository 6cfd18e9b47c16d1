"""What stands beside a name where a system has a score of its own, or grades in place of ratings."""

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


def _with_rest(texts: list[str]) -> str:
    return " ".join([texts[0], *(f"({text})" for text in texts[1:])])


def headings(snapshot: Snapshot) -> tuple[str, str]:
    """In full and in short."""
    if columns := list(map(tiebreaks.parse, snapshot.system.figures)):
        return _with_rest([each.name for each in columns]), _with_rest([each.short for each in columns])
    return _("Points"), _("Pts")


def beside_names(snapshot: Snapshot, after: int) -> dict[str, ShownScore]:
    """By entry id: “3½”, or for Keizer the score and the value, “61.5 (14)”."""

    def build() -> dict[str, ShownScore]:
        if not snapshot.system.figures:
            scores, annulled = snapshot.pairing_scores(after), snapshot.annulled(after)
            return {
                entry: ShownScore(as_points(score), score) for entry, score in scores.items() if entry not in annulled
            }
        ranked = tiebreaks.rank(snapshot.after(after), snapshot.system.figures)
        return {
            snapshot.entry(row.number).id: ShownScore(
                _with_rest([each.format(value) for each, value in zip(ranked.columns, row.values, strict=True)]),
                Fraction(row.values[0] or 0),
            )
            for row in ranked.rows
            if not (
                snapshot.system.grades and snapshot.entry(row.number).id in snapshot.hidden
            )  # It starts from their grade.
        }

    return snapshot.remember(("beside names", after), build)


def own_score_name(snapshot: Snapshot) -> str:
    return tiebreaks.parse(snapshot.system.figures[0]).name if snapshot.system.figures else _("Points")


def own_scores(snapshot: Snapshot) -> dict[str, ShownScore]:
    """That score alone, as it stands."""
    written = tiebreaks.parse(snapshot.system.figures[0]).format if snapshot.system.figures else as_points
    return {
        entry: ShownScore(written(score), score) for entry, score in snapshot.pairing_scores(snapshot.published).items()
    }


def strength(entry: Entry, section: Section) -> str:
    """The rating or, in Go, the grade."""
    return short_grade(entry.grade) if SYSTEMS[section.system].grades else str(entry.rating or "")


def bar_and_floor(snapshot: Snapshot) -> str:
    """Where the starting scores come from, in Go."""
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
    """What the system gives Black in that round."""
    if not (handicaps := snapshot.system.handicaps):
        return 0
    stones = snapshot.remember(("handicaps", round_number), lambda: handicaps(snapshot.after(round_number - 1)))
    return stones(snapshot.numbers[white], snapshot.numbers[black])


def handicap_in_words(handicap: int) -> str:
    """A handicap of 1 is the first move without komi."""
    if handicap < 2:
        return _("no komi") if handicap else ""
    return ngettext("%(count)s stone", "%(count)s stones", handicap) % {"count": handicap}

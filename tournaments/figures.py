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


class Shown(NamedTuple):
    text: str
    score: Fraction


def _with_rest(texts: list[str]) -> str:
    return " ".join([texts[0], *(f"({text})" for text in texts[1:])])


def headings(now: Snapshot) -> tuple[str, str]:
    """In full and in short."""
    if columns := list(map(tiebreaks.parse, now.system.figures)):
        return _with_rest([each.name for each in columns]), _with_rest([each.short for each in columns])
    return _("Points"), _("Pts")


def beside_names(now: Snapshot, after: int) -> dict[str, Shown]:
    """By entry id: “3½”, or for Keizer the score and the value, “61.5 (14)”."""

    def build() -> dict[str, Shown]:
        if not now.system.figures:
            scores, annulled = now.pairing_scores(after), now.annulled(after)
            return {entry: Shown(as_points(score), score) for entry, score in scores.items() if entry not in annulled}
        ranked = tiebreaks.rank(now.after(after), now.system.figures)
        return {
            now.entry(row.number).id: Shown(
                _with_rest([each.format(value) for each, value in zip(ranked.columns, row.values, strict=True)]),
                Fraction(row.values[0] or 0),
            )
            for row in ranked.rows
            if not (now.system.grades and now.entry(row.number).id in now.hidden)  # It starts from their grade.
        }

    return now.remember(("beside names", after), build)


def own_score_name(now: Snapshot) -> str:
    return tiebreaks.parse(now.system.figures[0]).name if now.system.figures else _("Points")


def own_scores(now: Snapshot) -> dict[str, Shown]:
    """That score alone, as it stands."""
    written = tiebreaks.parse(now.system.figures[0]).format if now.system.figures else as_points
    return {entry: Shown(written(score), score) for entry, score in now.pairing_scores(now.published).items()}


def strength(entry: Entry, section: Section) -> str:
    """The rating or, in Go, the grade."""
    return short_grade(entry.grade) if SYSTEMS[section.system].grades else str(entry.rating or "")


def bar_and_floor(now: Snapshot) -> str:
    """Where the starting scores come from, in Go."""
    if not now.system.grades or not now.entries:
        return ""
    bar, lowest = bar_of(now.table), floor_of(now.table)
    playing = (player for player in now.table.players if not now.entry(player.number).withdrawn)
    count = sum(player.starting_score >= bar for player in playing)
    wording = ngettext(
        "The bar is %(bar)s, and %(count)s player starts there. The floor is %(floor)s.",
        "The bar is %(bar)s, and %(count)s players start there. The floor is %(floor)s.",
        count,
    )
    return wording % {"bar": grade_name(bar), "floor": grade_name(lowest), "count": count}


def usual_handicap(now: Snapshot, round_number: int, white: str, black: str) -> int:
    """What the system gives Black in that round."""
    if not (handicaps := now.system.handicaps):
        return 0
    stones = now.remember(("handicaps", round_number), lambda: handicaps(now.after(round_number - 1)))
    return stones(now.numbers[white], now.numbers[black])


def handicap_in_words(handicap: int) -> str:
    """A handicap of 1 is the first move without komi."""
    if handicap < 2:
        return _("no komi") if handicap else ""
    return ngettext("%(count)s stone", "%(count)s stones", handicap) % {"count": handicap}

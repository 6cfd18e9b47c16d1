"""The standings of schools or clubs in an individual section, with who counted for each."""

from collections.abc import Iterator
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable.numbers import as_points
from tiebreaks import TieBreak
from tiebreaks.schools import SchoolRow, summed_tiebreaks
from tournaments.domain.schools import placed_schools, ranked_schools, shows_sums
from tournaments.domain.standings import shown_scores
from tournaments.snapshot import Snapshot
from tournaments.snapshot.public import seen_by
from tournaments.tables import standings
from tournaments.tables.players import PlayerCells, points_column
from tournaments.tables.rounds import once, published_round
from tournaments.tables.table import Cell, ColumnKind, LegendEntry, Row, Table, column, number, points, text
from tournaments.text.names import fold, listed

KEY = "school-standings"


def school_standings(snapshot: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    snapshot = seen_by(snapshot, public)
    after = published_round(snapshot, round_number)
    return once(snapshot, (KEY, after), lambda: _school_standings(PlayerCells(snapshot), after))


def _school_standings(people: PlayerCells, after: int) -> Table:
    snapshot, scores = people.snapshot, shown_scores(people.snapshot, after)
    summed = tuple(summed_tiebreaks(snapshot.standings(after)).values()) if shows_sums(snapshot) else ()
    placed = placed_schools(snapshot, after)

    def row(school: SchoolRow) -> Row:
        counted = [snapshot.entry(each).id for each in school.counted]
        who = [f"{people.spoken(entry)}\N{NO-BREAK SPACE}{as_points(scores[entry])}" for entry in counted]
        cells = [number(school.rank if after else None), text(school.name), text(", ".join(who))]
        if shows_sums(snapshot):
            cells.append(points(school.score))
            cells += [Cell(each.format(value), value) for each, value in zip(summed, school.tiebreaks, strict=True)]
        return Row(tuple(cells), tuple(counted))

    if shows_sums(snapshot):
        too_small = sorted((school.name for school in ranked_schools(snapshot, after) if not school.rank), key=fold)
        notes = (" ".join(_rules(snapshot, too_small)), *(_ties(placed, summed) if after else ()))
        figures = (
            column("counted", _("Who counted"), ColumnKind.TEXT),
            points_column(),
            *standings.figure_columns(summed),
        )
    else:
        why = _("Players who are not named count too. The sums would tell their schools, so they are left out.")
        notes = (" ".join(_rules(snapshot, [])), why)
        figures = (column("counted", _("Best named players"), ColumnKind.TEXT),)
    return Table(
        key=KEY,
        title=standings.titled(
            snapshot,
            after,
            start=_("Schools and clubs"),
            during=_("Schools and clubs during round %(round)s"),
            over=_("Schools and clubs after round %(round)s"),
            final=_("Final standings of schools and clubs"),
        ),
        status=standings.status_of(snapshot, after),
        round_number=after,
        columns=(standings.rank_column(), column("name", _("School or club"), ColumnKind.NAME), *figures),
        rows=tuple(map(row, placed)),
        notes=notes,
        legend=tuple(LegendEntry(each.short, each.name, _("Added up over those who counted.")) for each in summed),
    )


def _rules(snapshot: Snapshot, too_small: list[str]) -> Iterator[str]:
    best, least = snapshot.section.school_best, snapshot.section.school_least
    if not snapshot.section.school_scores:
        yield _("This section does not score schools or clubs.")
        return
    yield ngettext("The best score of each counts.", "The best %(count)s scores of each count.", best) % {"count": best}
    if too_small:
        yield _("Not placed, with fewer than %(count)s players: %(names)s.") % {
            "count": least,
            "names": listed(too_small, 40),
        }


def _ties(placed: list[SchoolRow], summed: tuple[TieBreak, ...]) -> Iterator[str]:
    for ahead, behind in pairwise(placed):
        if ahead.score != behind.score or ahead.rank == behind.rank:
            continue
        facts = {"ahead": ahead.name, "behind": behind.name}
        sentence = _("%(ahead)s is ahead of %(behind)s on its best player's place.")
        for each, own, theirs in zip(summed, ahead.tiebreaks, behind.tiebreaks, strict=True):
            if own != theirs:
                facts |= {"tiebreak": each.name, "own": each.format(own), "theirs": each.format(theirs)}
                sentence = _("%(ahead)s is ahead of %(behind)s on %(tiebreak)s, %(own)s to %(theirs)s.")
                break
        yield sentence % facts

"""The standings of schools or clubs in an individual section, with who counted for each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable.numbers import as_points
from tiebreaks import TieBreak
from tiebreaks.schools import SchoolRow, school_scores, summed_tiebreaks
from tournaments.snapshot import Snapshot
from tournaments.snapshot.public import PublicSnapshot, seen_by
from tournaments.tables import ranking
from tournaments.tables.people import People, points_column
from tournaments.tables.rounds import once, published_round
from tournaments.tables.table import Cell, Kind, Row, Table, Term, column, number, points, text
from tournaments.text import fold, listed

KEY = "school-standings"


def has_schools(now: Snapshot) -> bool:
    """Whether the section scores them, and anyone has one."""
    return bool(now.section.school_scores) and bool(_schools(now))


def _schools(now: Snapshot) -> dict[int, str]:
    """By pairing number. Spellings that differ only in case, accents or spaces go by the most common one."""

    def gather() -> dict[int, str]:
        typed = {n: " ".join(getattr(e, now.section.school_scores).split()) for n, e in enumerate(now.entries, 1)}
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for name in typed.values():
            spellings[fold(name)][name] += 1
        return {n: spellings[fold(name)].most_common(1)[0][0] for n, name in typed.items() if name}

    return now.remember("schools", gather)


def ranked_schools(now: Snapshot, after: int) -> list[SchoolRow]:
    """In order after that round, with those that have too few players last. Empty unless the section scores them."""

    def rank() -> list[SchoolRow]:
        section = now.section
        scores = {now.numbers[entry]: score for entry, score in ranking.scores(now, after).items()}
        return school_scores(
            now.standings(after), scores, _schools(now), best=section.school_best, least=section.school_least
        )

    return now.remember(("ranked schools", after), rank) if has_schools(now) else []


def school_standings(now: Snapshot, round_number: int | None = None, *, public: bool) -> Table:
    now = seen_by(now, public)
    after = published_round(now, round_number)
    return once(now, (KEY, after), lambda: _school_standings(People(now), after))


def _official_order(view: PublicSnapshot, after: int) -> list[tuple[int | None, str]]:
    return view.from_private(lambda private: [(each.rank, fold(each.name)) for each in ranked_schools(private, after)])


def _among_hidden_players(view: PublicSnapshot, after: int) -> list[SchoolRow]:
    """The true places, each with its school's best named players.

    A school that has its place only thanks to hidden players is not named, since they would be known to be of it.
    """
    named = {fold(school.name): school for school in ranked_schools(view, after) if school.rank}
    if not after:  # There are no places yet.
        return [named[key] for key in sorted(named)]
    unnamed = SchoolRow(None, _("Name withheld"), Fraction(0), (), (), ())
    placed = [named.get(key, unnamed)._replace(rank=rank) for rank, key in _official_order(view, after) if rank]
    return sorted(placed, key=lambda school: (school.rank, not school.counted, fold(school.name)))


def shows_sums(now: Snapshot) -> bool:
    """With the named players' scores taken off, a sum would leave a hidden player's, and so tell their school."""
    return not now.without_rating


def placed_schools(now: Snapshot, after: int) -> list[SchoolRow]:
    if isinstance(now, PublicSnapshot) and not shows_sums(now):
        return _among_hidden_players(now, after)
    return [school for school in ranked_schools(now, after) if school.rank]


def _school_standings(people: People, after: int) -> Table:
    now, scores = people.now, ranking.scores(people.now, after)
    summed = tuple(summed_tiebreaks(now.standings(after)).values()) if shows_sums(now) else ()
    placed = placed_schools(now, after)

    def row(school: SchoolRow) -> Row:
        counted = [now.entry(each).id for each in school.counted]
        who = [f"{people.spoken(entry)}\N{NO-BREAK SPACE}{as_points(scores[entry])}" for entry in counted]
        cells = [number(school.rank if after else None), text(school.name), text(", ".join(who))]
        if shows_sums(now):
            cells.append(points(school.score))
            cells += [Cell(each.format(value), value) for each, value in zip(summed, school.tiebreaks, strict=True)]
        return Row(tuple(cells), tuple(counted))

    if shows_sums(now):
        too_small = sorted((school.name for school in ranked_schools(now, after) if not school.rank), key=fold)
        notes = (" ".join(_rules(now, too_small)), *(_ties(placed, summed) if after else ()))
        figures = (column("counted", _("Who counted"), Kind.TEXT), points_column(), *ranking.figure_columns(summed))
    else:
        why = _("Players who are not named count too. The sums would tell their schools, so they are left out.")
        notes = (" ".join(_rules(now, [])), why)
        figures = (column("counted", _("Best named players"), Kind.TEXT),)
    return Table(
        key=KEY,
        title=ranking.titled(
            now,
            after,
            start=_("Schools and clubs"),
            during=_("Schools and clubs during round %(round)s"),
            over=_("Schools and clubs after round %(round)s"),
            final=_("Final standings of schools and clubs"),
        ),
        status=ranking.status_of(now, after),
        round_number=after,
        columns=(ranking.rank_column(), column("name", _("School or club"), Kind.NAME), *figures),
        rows=tuple(map(row, placed)),
        notes=notes,
        legend=tuple(Term(each.short, each.name, _("Added up over those who counted.")) for each in summed),
    )


def _rules(now: Snapshot, too_small: list[str]) -> Iterator[str]:
    best, least = now.section.school_best, now.section.school_least
    if not now.section.school_scores:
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

"""The ranking of schools or clubs in an individual section."""

from collections import Counter, defaultdict
from fractions import Fraction

from django.utils.translation import gettext as _

from tiebreaks.schools import SchoolRow, school_scores
from tournaments.domain.standings import shown_scores
from tournaments.snapshot import Snapshot
from tournaments.snapshot.public import PublicSnapshot
from tournaments.text.names import fold


def has_schools(snapshot: Snapshot) -> bool:
    """Whether the section scores them, and anyone has one."""
    return bool(snapshot.section.school_scores) and bool(_schools(snapshot))


def _schools(snapshot: Snapshot) -> dict[int, str]:
    """By pairing number. Spellings that differ only in case, accents or spaces go by the most common one."""

    def gather() -> dict[int, str]:
        typed = {
            n: " ".join(getattr(e, snapshot.section.school_scores).split()) for n, e in enumerate(snapshot.entries, 1)
        }
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for name in typed.values():
            spellings[fold(name)][name] += 1
        return {n: spellings[fold(name)].most_common(1)[0][0] for n, name in typed.items() if name}

    return snapshot.remember("schools", gather)


def ranked_schools(snapshot: Snapshot, after: int) -> list[SchoolRow]:
    """In order after that round, with those that have too few players last. Empty unless the section scores them."""

    def rank() -> list[SchoolRow]:
        section = snapshot.section
        scores = {snapshot.numbers[entry]: score for entry, score in shown_scores(snapshot, after).items()}
        return school_scores(
            snapshot.standings(after), scores, _schools(snapshot), best=section.school_best, least=section.school_least
        )

    return snapshot.remember(("ranked schools", after), rank) if has_schools(snapshot) else []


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


def shows_sums(snapshot: Snapshot) -> bool:
    """With the named players' scores taken off, a sum would leave a hidden player's, and so tell their school."""
    return not snapshot.without_rating


def placed_schools(snapshot: Snapshot, after: int) -> list[SchoolRow]:
    if isinstance(snapshot, PublicSnapshot) and not shows_sums(snapshot):
        return _among_hidden_players(snapshot, after)
    return [school for school in ranked_schools(snapshot, after) if school.rank]

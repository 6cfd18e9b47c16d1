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
    """Whether the section ranks schools, and any player has one."""
    return bool(snapshot.section.school_scores) and bool(_schools(snapshot))


def _schools(snapshot: Snapshot) -> dict[int, str]:
    """Return each player's school by pairing number.

    Of spellings that differ only in case, accents or spaces, the most common one is used.
    """

    def gather() -> dict[int, str]:
        typed = {}
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for number, entry in enumerate(snapshot.entries, 1):
            name = " ".join(getattr(entry, snapshot.section.school_scores).split())
            typed[number] = name
            spellings[fold(name)][name] += 1
        usual = {key: counts.most_common(1)[0][0] for key, counts in spellings.items()}
        return {number: usual[fold(name)] for number, name in typed.items() if name}

    return snapshot.get_or_build("schools", gather)


def ranked_schools(snapshot: Snapshot, after: int) -> list[SchoolRow]:
    """Return the schools in order after that round, those with too few players last."""
    if not has_schools(snapshot):
        return []

    def rank() -> list[SchoolRow]:
        best, least = snapshot.section.school_best, snapshot.section.school_least
        scores = {snapshot.numbers[entry]: score for entry, score in shown_scores(snapshot, after).items()}
        return school_scores(snapshot.standings(after), scores, _schools(snapshot), best=best, least=least)

    return snapshot.get_or_build(("ranked schools", after), rank)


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
    """Whether school totals may be shown. A total would reveal a hidden player's score, and so their school."""
    return not snapshot.without_rating


def placed_schools(snapshot: Snapshot, after: int) -> list[SchoolRow]:
    """Return the schools that have a place, as this snapshot's reader may see them."""
    if isinstance(snapshot, PublicSnapshot) and not shows_sums(snapshot):
        return _among_hidden_players(snapshot, after)
    return [school for school in ranked_schools(snapshot, after) if school.rank]

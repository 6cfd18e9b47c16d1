"""The public view of a snapshot: one of its own, made from rows that do not hold the private facts.

Every public page, file and picture of an event is built from this alone, by the same code that builds the director's.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from django.utils.translation import gettext as _

import tiebreaks
from crosstable import Crosstable
from tournaments.models import Entry, Event, Game, Section
from tournaments.server.cache import LatestCache
from tournaments.snapshot import load_snapshot, load_snapshots
from tournaments.snapshot.public_reasons import PublicReasons, public_reasons
from tournaments.snapshot.public_rows import public_rows, without_public_rating
from tournaments.snapshot.rows import Board
from tournaments.snapshot.section import Snapshot
from tournaments.snapshot.withholding import reads_private_facts, withheld_figures

T = TypeVar("T")

_ANY_RATING = 1500  # One unrated player would void everyone's ARO. Whatever is worked out from this is withheld.


class PublicSnapshot(Snapshot):
    is_public = True

    def __init__(self, private: Snapshot) -> None:
        super().__init__(public_rows(private))
        self.__private = private
        self.hidden = frozenset(entry.id for entry in self.by_id.values() if entry.member.masked)
        self.without_rating = without_public_rating(private).intersection(self.numbers)  # A guest moves no figure.
        self.play_off = PublicSnapshot(private.play_off) if private.play_off else None

    def is_view_of(self, snapshot: Snapshot) -> bool:
        return self.__private is snapshot

    def from_private(self, decide: Callable[[Snapshot], T]) -> T:
        """For an outcome that is public although private facts decide it, such as who wins the prize for juniors.

        This is the only way out of the view. `decide` must return nothing but that outcome, and a test lists its uses.
        """
        return decide(self.__private)

    @cached_property
    def names(self) -> dict[str, str]:
        """A hidden player goes by their place in the order of entry, which never moves."""
        hidden = {id_: _("Player %(number)s") % {"number": self.by_id[id_].arrival} for id_ in self.hidden}
        return hidden | self._told_apart([entry for entry in self.by_id.values() if entry.id not in self.hidden])

    @cached_property
    def alphabetical(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: (entry.id in self.hidden, entry.sort_key, entry.arrival))

    @cached_property
    def _unrated_numbers(self) -> set[int]:
        return {self.numbers[entry] for entry in self.without_rating}

    def _table_to_rank(self, round_number: int) -> Crosstable:
        table, unrated = self.after(round_number), self._unrated_numbers
        if not unrated:
            return table
        players = (replace(each, rating=_ANY_RATING) if each.number in unrated else each for each in table.players)
        return replace(table, players=tuple(players))

    def rank(self, round_number: int, codes: list[str], edition: int) -> tiebreaks.Standings:
        """The true order, without the figures that would give away what is hidden."""
        own, unrated, grades = super().rank(round_number, codes, edition), self._unrated_numbers, self.system.grades
        if not unrated:
            return own
        rows, withheld = list(own.rows), frozenset[tuple[int, int]]()
        if reads_private_facts(own.columns, grades=grades):
            withheld = frozenset(withheld_figures(self.after(round_number), own, unrated, grades=grades))
            ranks = self._true_ranks(round_number, codes, edition) if round_number else self._starting_ranks(own)
            rows = [row._replace(rank=ranks[self.entry(row.number).id]) for row in rows]
        rows.sort(key=lambda row: (row.rank, self._last_among_equals(row.number)))
        return own.withholding(rows, withheld)

    def _last_among_equals(self, number: int) -> tuple[int, int]:
        return (1, self.entry(number).arrival) if number in self._unrated_numbers else (0, number)

    def _starting_ranks(self, own: tiebreaks.Standings) -> dict[str, int]:
        """Before round 1 there is no order to keep, only the one by rating or grade."""
        rows = sorted(own.rows, key=lambda row: (row.number in self._unrated_numbers, row.rank))
        last = len(rows)
        return {
            self.entry(row.number).id: last if row.number in self._unrated_numbers else rank
            for rank, row in enumerate(rows, 1)
        }

    def _true_ranks(self, round_number: int, codes: list[str], edition: int) -> dict[str, int]:
        private = self.__private
        if (codes, edition) == (self.section.tiebreaks, self.section.edition):
            standings = private.standings(round_number)
        else:
            standings = private.rank(round_number, codes, edition)
        return {private.entry(row.number).id: row.rank for row in standings.rows}

    def reasons(self, board: Board) -> PublicReasons:
        stored = Game.objects.filter(pk=board.id).values_list("reasons", flat=True).first()
        return public_reasons(self, stored or [], board.entries, board.round_number)

    def bye_reasons(self, round_number: int, entry_id: str) -> PublicReasons:
        return public_reasons(self, self.__private.rounds[round_number].bye_reasons, [entry_id], round_number)


# A view refers to its snapshot. Were that to hold the view too, an old pair would wait for the garbage collector.
_views = LatestCache[PublicSnapshot](32)


def public_view(snapshot: Snapshot) -> PublicSnapshot:
    if isinstance(snapshot, PublicSnapshot):
        return snapshot

    def bring_up_to_date(cached: PublicSnapshot | None) -> PublicSnapshot:
        if cached and cached.is_view_of(snapshot):
            return cached
        return PublicSnapshot(snapshot)

    return _views.update(snapshot.section.id, bring_up_to_date)


def seen_by(snapshot: Snapshot, public: bool) -> Snapshot:
    return public_view(snapshot) if public else snapshot


def load_public(section: Section) -> PublicSnapshot:
    return public_view(load_snapshot(section))


def load_all_public(event: Event) -> list[PublicSnapshot]:
    return list(map(public_view, load_snapshots(event)))

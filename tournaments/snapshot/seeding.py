"""Pairing numbers, lots and the number of rounds. All follow from stored facts, never from the order of rows."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from crosstable import Colour
from crosstable.go import grade_number
from crosstable.table import TITLES
from pairing import SYSTEMS
from pairing.protocol import swiss_rounds
from tournaments.models import Entry, Section
from tournaments.snapshot.structures import structure_of


def lot(section: Section, purpose: str, ticket: int = 0) -> int:
    """A draw that comes out the same whenever it is repeated."""
    return int.from_bytes(hashlib.sha256(f"{section.seed} {purpose} {ticket}".encode()).digest()[:6])


def initial_colour(section: Section) -> Colour:
    if section.initial_colour:
        return Colour(section.initial_colour)
    return Colour.BLACK if lot(section, "colour") % 2 else Colour.WHITE


def _strength(section: Section, entry: Entry) -> tuple[int, int, str, int]:
    if section.seeding == Section.Seeding.RATING and SYSTEMS[section.system].grades:
        grade = grade_number(entry.grade)
        return 1 if grade is None else -grade, -(entry.rating or 0), entry.sort_key, entry.arrival
    if section.seeding == Section.Seeding.RATING:  # C.04.2, 2.2
        title = TITLES.index(entry.title) if entry.title in TITLES else len(TITLES)
        return -(entry.rating or 0), title, entry.sort_key, entry.arrival
    by_lot = section.seeding == Section.Seeding.LOT
    return lot(section, "seeding", entry.arrival) if by_lot else 0, 0, "", entry.arrival


def in_seed_order(section: Section, entries: Iterable[Entry]) -> list[Entry]:
    by_strength = sorted(entries, key=lambda entry: _strength(section, entry))
    fixed = [entry for entry in by_strength if entry.seed is not None]
    fixed.sort(key=lambda entry: (entry.seed, entry.arrival))
    return structure_of(section).seed_order(fixed, by_strength)


class Advice(NamedTuple):
    rounds: int
    games: int
    too_few: bool  # For a Swiss, which would have nearly everyone meet, or run out of pairings.


def advise(players: int, section: Section) -> Advice:
    system = SYSTEMS[section.system]
    rounds = system.rounds(players, system.options.read(section.options))
    has_round_robin = system.rounds is swiss_rounds and not system.by_margin  # It would lose the victory points.
    too_few = has_round_robin and max(players - 1, 0).bit_length() + 1 > players - 3
    return Advice(rounds, rounds * (players // 2), too_few)

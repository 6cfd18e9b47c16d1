"""What differs between a Swiss, a round robin and a knockout when a section is read.

`base.py` lists the questions. What differs when a section is changed is in `actions/structures/`.
"""

from pairing import SYSTEMS
from pairing.protocol import StructureKind, System
from tournaments.models import Section
from tournaments.snapshot.structures.base import Structure
from tournaments.snapshot.structures.knockout import Knockout
from tournaments.snapshot.structures.round_robin import RoundRobin
from tournaments.snapshot.structures.swiss import Swiss

_STRUCTURES = {
    StructureKind.SWISS: Swiss(),
    StructureKind.ROUND_ROBIN: RoundRobin(),
    StructureKind.KNOCKOUT: Knockout(),
}


def structure_of_system(system: System) -> Structure:
    return _STRUCTURES[system.structure]


def structure_of(section: Section) -> Structure:
    return structure_of_system(SYSTEMS[section.system])


def bracket_systems() -> list[str]:
    """The keys of the systems that pair from a bracket, for use in queries."""
    return [key for key, system in SYSTEMS.items() if structure_of_system(system).has_bracket]

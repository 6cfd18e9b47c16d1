"""What differs between a Swiss, a round robin and a knockout when a section is changed.

`base.py` lists the steps. What differs when a section is read is in `snapshot/structures/`.
"""

from tournaments.actions.structures.base import StructureActions
from tournaments.actions.structures.knockout import KnockoutActions
from tournaments.actions.structures.round_robin import RoundRobinActions
from tournaments.actions.structures.swiss import SwissActions
from tournaments.models import Section
from tournaments.snapshot.structures import structure_of

_ACTIONS = {
    "swiss": SwissActions(),
    "round_robin": RoundRobinActions(),
    "knockout": KnockoutActions(),
}


def actions_of(section: Section) -> StructureActions:
    return _ACTIONS[structure_of(section).name]

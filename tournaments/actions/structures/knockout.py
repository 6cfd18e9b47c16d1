"""A knockout is paired by its bracket. Its rounds are mended at the end of every change: see `follow_ups/`."""

from pairing import knockout
from tournaments.actions.structures.base import StructureActions
from tournaments.snapshot import Snapshot


class KnockoutActions(StructureActions):
    def own_obstacle(self, snapshot: Snapshot, round_number: int) -> str | None:
        """Between two rounds, the bracket alone says whether there is a next one."""
        if snapshot.published and round_number == snapshot.coming and not snapshot.in_play:
            return knockout.obstacle(snapshot.bracket(), round_number)
        return None

"""A Swiss pairs each round from whoever is there, so coming and going changes no round that is already paired."""

from tournaments.actions.structures.base import StructureActions


class SwissActions(StructureActions):
    def house_players_needed(self, others_to_pair: int) -> int:
        """One makes an odd field even, so that nobody gets the bye."""
        return others_to_pair % 2

"""A section whose results are IMPs, from which its system works out victory points."""

from typing import Any

from crosstable.victory_points import SCORING, as_victory_points
from pairing import SYSTEMS
from tournaments.models import Section
from tournaments.rules.results import Result

SETTINGS: dict[str, Any] = {
    "result_format": Section.ResultFormat.POINTS.value,
    "draws": True,
    "scoring": {name: str(points) for name, points in vars(SCORING).items() if points},
}


def settings_for(section: Section, system: str) -> dict[str, Any]:
    """Return the settings that must change when a section switches to or from victory points."""
    if SYSTEMS[system].by_margin:
        return {name: value for name, value in SETTINGS.items() if getattr(section, name) != value}
    if SYSTEMS[section.system].by_margin:
        return {"scoring": {}}
    return {}


def victory_points_label(section: Section, result: Result) -> str:
    """Both sides' victory points, such as 13.99–6.01. Empty for any other result or system."""
    system = SYSTEMS[section.system]
    if not system.by_margin or not result.score:
        return ""
    options, margin = system.options.read(section.options), result.score.won - result.score.lost
    return "–".join(as_victory_points(system.by_margin(options, each)) for each in (margin, -margin))

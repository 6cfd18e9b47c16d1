"""What to call each entry, and each player of a team."""

from collections import Counter
from collections.abc import Mapping

from tournaments.models import Entry, TeamPlayer
from tournaments.people.names import parse


def distinct_names(entries: list[Entry], numbers: Mapping[str, int]) -> dict[str, str]:
    """Return names by entry id. Namesakes in `numbers` get their club and grade, or else their number."""
    names = {entry.id: entry.name for entry in entries}
    playing = [entry for entry in entries if entry.id in numbers]
    keys = {entry.id: parse(entry.name).stems for entry in playing}
    namesakes = Counter(keys.values())
    alike = Counter((keys[entry.id], entry.club, entry.grade) for entry in playing)
    for entry in playing:
        if namesakes[keys[entry.id]] > 1:
            marks = [mark for mark in (entry.club, entry.grade) if mark]
            if not marks or alike[keys[entry.id], entry.club, entry.grade] > 1:
                marks.append(f"#{numbers[entry.id]}")
            names[entry.id] = f"{entry.name} ({', '.join(marks)})"
    return names


def mark_namesakes(roster: list[TeamPlayer]) -> None:
    """Set `mark` on the namesakes in a roster to their place in it.

    In a public view hidden players have no name, and so no namesake.
    """
    keys = [parse(player.member.name).stems for player in roster]
    namesakes = Counter(keys)
    for place, (player, key) in enumerate(zip(roster, keys, strict=True), 1):
        if key and namesakes[key] > 1:
            player.mark = f"#{place}"

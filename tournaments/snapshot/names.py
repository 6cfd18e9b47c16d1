"""What to call each entry, and each player of a team."""

from collections import Counter
from collections.abc import Mapping

from tournaments.models import Entry, TeamPlayer
from tournaments.people.names import namesake_groups, parse


def distinct_names(entries: list[Entry], numbers: Mapping[str, int]) -> dict[str, str]:
    """Return names by entry id. Namesakes in `numbers` get their club and grade, or else their number."""
    names = {entry.id: entry.name for entry in entries}
    playing = [entry for entry in entries if entry.id in numbers]
    for namesakes in namesake_groups(playing, lambda entry: entry.name):
        alike = Counter((entry.club, entry.grade) for entry in namesakes)
        for entry in namesakes:
            marks = [mark for mark in (entry.club, entry.grade) if mark]
            if not marks or alike[entry.club, entry.grade] > 1:
                marks.append(f"#{numbers[entry.id]}")
            names[entry.id] = f"{entry.name} ({', '.join(marks)})"
    return names


def mark_namesakes(roster: list[TeamPlayer]) -> None:
    """Set `mark` on the namesakes in a roster to their place in it.

    In a public view hidden players have no name, and so no namesake.
    """
    named = [player for player in roster if parse(player.member.name).stems]
    for namesakes in namesake_groups(named, lambda player: player.member.name):
        for player in namesakes:
            player.mark = f"#{roster.index(player) + 1}"

"""A club of 40, and the six weeks that lie behind its seventh."""

from tests.rehearsals.book import invented_names
from tournaments.actions import rounds
from tournaments.actions.players import attendance
from tournaments.people.entrant import Entrant

MEMBERS = [*invented_names(39), "Sam Deputy"]
REGULARS, TEXTING, LATE, AWAY, DEPUTY = MEMBERS[:18], MEMBERS[18:21], MEMBERS[21:24], MEMBERS[24:39], MEMBERS[39]
POSTPONER = REGULARS[-1]


def pairs_of(week):
    """Six weeks cannot use up the opponents of 19 people unless the colours help. So ten regulars end up due White, and
    five of those have met six of the other eight."""
    due_white, due_black = REGULARS[:10], REGULARS[10:]
    opponents = {name: due_black[(place + week) % 6] for place, name in enumerate(due_white[:5])}
    away = iter(AWAY[week:])
    pairs = [(name, opponents.get(name) or next(away)) for name in due_white]
    pairs += [(next(away), name) for name in due_black if name not in opponents.values()]
    return pairs if week in (1, 3, 4) else [pair[::-1] for pair in pairs]


def six_weeks(make, client, book):
    """The event's archive. One game of the last week is still postponed."""
    members = [Entrant(name, 2000 - 20 * place) for place, name in enumerate(MEMBERS)]
    day = make(members, name="Club Championship", kind="weekly")
    day.set_event(reporting="confirm")
    for week in range(1, 7):
        pairs = pairs_of(week)
        here = day.ids(*(name for pair in pairs for name in pair))
        attendance.settle(day.event, day.by, {day.section: dict.fromkeys(here, "present")})
        rounds.start_by_hand(day.section, day.by, week)
        client.post(day.url("games_played", week), {"games": "\n".join(map(" - ".join, pairs))})
        day.publish()
        for pair in pairs:
            day.result(pair[0], "postponed" if week == 6 and POSTPONER in pair else book.play(week, *pair))
    archive = client.get(day.url("export", "archive")).content
    return {"name": "championship.json", "mimeType": "application/json", "buffer": archive}

"""A round's games as PGN without moves, for typing in scoresheets or setting up electronic boards."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from crosstable import Refusal
from crosstable.outcomes import FORFEITS
from tournaments.exchange.reports.common import first_and_last_day, games_of, is_one_day, round_day
from tournaments.exchange.reports.fide import full_name
from tournaments.rules.time_controls import read_clock
from tournaments.snapshot import Board, Snapshot

_RESULTS = {"1-0": "1-0", "0-1": "0-1", "h-h": "1/2-1/2", "1f-0f": "1-0", "0f-1f": "0-1"}


class _Heading(NamedTuple):
    """The tags that a round's games share."""

    event: str
    event_date: str
    date: str


def headers(snapshot: Snapshot, round_number: int | None = None) -> str:
    """Of the latest published round, unless another is named."""
    number = snapshot.current if round_number is None else round_number
    if not snapshot.published:
        raise Refusal(_("No round has been published yet."))
    if not 1 <= number <= snapshot.published:
        raise Refusal(_("Round %(number)s has not been published.") % {"number": number})
    first_day, _last_day = first_and_last_day(snapshot.event, [snapshot])
    day = round_day(snapshot, number) or (first_day if is_one_day(snapshot) else None)
    heading = _Heading(full_name(snapshot), f"{first_day:%Y.%m.%d}", f"{day:%Y.%m.%d}" if day else "????.??.??")
    lines: list[str] = []
    for round_in_file, board in games_of(snapshot, number):
        lines += _game(snapshot, heading, round_in_file, board)
    return "".join(f"{line}\n" for line in lines)


def _game(snapshot: Snapshot, heading: _Heading, round_number: int, board: Board) -> Iterator[str]:
    event, result = snapshot.event, _RESULTS.get(board.result.code, "*")
    clock = read_clock(snapshot.section.time_control)
    sides = dict(zip(("White", "Black"), (snapshot.by_id[entry] for entry in board.entries), strict=True))
    tags: dict[str, object] = {
        "Event": heading.event,
        "Site": event.venue or "?",
        "Date": heading.date,
        "Round": f"{round_number}.{board.number}",
        **{side: entry.name for side, entry in sides.items()},
        "Result": result,
        "Board": board.number,
        "EventDate": heading.event_date,
        "TimeControl": clock and clock.in_seconds,
        "Termination": board.result.first in FORFEITS and "unplayed",
    }
    for side, entry in sides.items():
        tags |= {f"{side}Elo": entry.rating, f"{side}Title": entry.title, f"{side}FideId": entry.member.fide_id}
    yield from (f'[{tag} "{_quoted(str(value))}"]' for tag, value in tags.items() if value)
    # PGN has no result for ½–0 or a double forfeit.
    remark = f"{{{board.result.label}}} " if result == "*" and board.result.final else ""
    yield from ("", remark + result, "")


def _quoted(text: str) -> str:
    return " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"')

"""When a result slip takes reports: from when play reaches its game until its players have moved on."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from crosstable.outcomes import FORFEITS
from tournaments.history.kinds import ChangeKind, kind_names
from tournaments.models import Change, Event, Game
from tournaments.snapshot import Board, Snapshot

MOST_REPORTS = 4  # For one slip, even if the director clears them in between.


def why_closed(snapshot: Snapshot, board: Board) -> str:
    """Nothing while the slip is open."""
    if snapshot.event.reporting == Event.Reporting.OFF:
        return _("This event takes results at the director's desk only.")
    if not is_reached(snapshot, board):
        text = _(
            "This slip is for round %(round)s, which has not begun. If you played early, please tell the director."
        )
        return text % {"round": board.round_number}
    reports = list(_reports(snapshot, board))
    if board.result.final and _have_moved_on(snapshot, board, next(iter(reports), None)):
        return _("If this result is wrong, please tell the director.")
    if len(reports) >= MOST_REPORTS:
        return _("This result has been reported too often. Please see the director.")
    return ""


def is_reached(snapshot: Snapshot, board: Board) -> bool:
    """A round robin publishes every round at once. Two who are through with their earlier games need not wait."""
    if board.round_number <= snapshot.current or board.result.final or board.court:
        return True
    earlier = (other for other in snapshot.unfinished if other.round_number < board.round_number)
    waiting = (other for other in earlier if other.status == Game.Status.OPEN and not other.reports)
    return all(set(other.entries).isdisjoint(board.entries) for other in waiting)


def _reports(snapshot: Snapshot, board: Board) -> QuerySet[Change]:
    changes = snapshot.event.changes.filter(kind=ChangeKind.RESULT_REPORTED.name, details__game=board.id)
    return changes.only("event", "at").order_by("id")


def _have_moved_on(snapshot: Snapshot, board: Board, first_report: Change | None) -> bool:
    """Only what came after the first report counts, so that the opponent can answer it even for a postponed game."""
    if snapshot.structure.has_schedule:
        return all(_has_played_since(snapshot, entry, board.round_number, first_report) for entry in board.entries)
    if board.round_number >= snapshot.published:
        return False
    published_at = snapshot.rounds[snapshot.published].published_at
    return first_report is None or (published_at is not None and published_at >= first_report.at)


def _has_played_since(snapshot: Snapshot, entry: str, round_number: int, first_report: Change | None) -> bool:
    later = (snapshot.board_of(number, entry) for number in range(round_number + 1, snapshot.published + 1))
    played = [each.round_number for each in later if each and each.result.final and each.first.outcome not in FORFEITS]
    if not played or first_report is None:
        return bool(played)
    kinds = kind_names(lambda kind: kind.is_result)
    results = snapshot.event.changes.filter(kind__in=kinds, round_number__in=played, entries__contains=entry)
    return results.filter(pk__gt=first_report.id).exists()

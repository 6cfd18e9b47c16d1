"""What one desk did, and what the others did to it. A desk is a browser, since two people often share an account."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F, Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from tournaments.history import DescribedChange, describe_changes
from tournaments.history.definition import shared_details
from tournaments.history.kinds import ChangeKind, kind_names, kind_of
from tournaments.models import Change, Event, Game, Section

_TOLD_FOR = timedelta(hours=12)
_MOST_LOOKED_AT = 30
# A result that is the first for its board replaces nobody's, unless it clears or forfeits a whole team match.
_MAY_REPLACE = ~Q(details__was="open") | Q(details__result__in=["open", "1f-0f", "0f-1f", "0f-0f"])


class LastChange(NamedTuple):
    """A desk's latest change to an event."""

    told: DescribedChange
    undone: bool


def describe_last_change(
    desk: str, event: Event, sections: Sequence[Section], saved: Change | None = None
) -> LastChange | None:
    """Return this desk's latest change to the event, if it has made any. `saved` is one that it has just made."""
    if saved and saved.id == event.revision:  # Nothing has followed it, so nothing has undone it.
        change, undone = saved, False
    else:
        own = Change.objects.alias(desk=Cast(KT("details__desk"), TextField())).filter(event=event.id, desk=desk)
        latest = own.annotate(undo=F("undone_by")).defer("payload").order_by("-id").first()
        if latest is None:
            return None
        change, undone = latest, latest.undo is not None
    [told] = describe_changes([change], sections=sections)
    return LastChange(told, undone)


def _discarded_by(change: Change, results: QuerySet[Change]) -> list[Change]:
    """Those whose games it deleted, as a correction in a knockout does with the later matches."""
    steps = (step for step in change.payload if step["table"] == "game")
    games = {row["id"] for step in steps for row in step.get("deleted", ()) if row["status"] != Game.Status.OPEN}
    since_then = results.filter(section=change.section_id, round_number__gte=change.round_number)
    return [each for each in since_then if ChangeKind.RESULT.details_of(each)["game"] in games] if games else []


def _written_over_by(change: Change, results: QuerySet[Change]) -> list[Change]:
    earlier = results.filter(round_number=change.round_number, undone_by=None)
    for entry in change.entries.split():
        earlier = earlier.filter(entries__contains=entry)
    details = ChangeKind.RESULT.details_of(change)
    if "match_board" in details:
        earlier = earlier.filter(details__match_board=details["match_board"])
    last = earlier.order_by("-id").first()
    if last is None or ChangeKind.RESULT.details_of(last)["result"] == details["result"]:
        return []
    return [last]


def _replaced_by(change: Change) -> list[Change]:
    """The results that this change took back, discarded or wrote over."""
    results = Change.objects.filter(event=change.event_id, kind=ChangeKind.RESULT.name, pk__lt=change.id).defer(
        "payload"
    )
    if change.undoes_id:
        return list(results.filter(pk=change.undoes_id))
    if kind_of(change).discards_results:
        return _discarded_by(change, results)
    return _written_over_by(change, results) + _discarded_by(change, results)


def overruling(desk: str, event: Event, since: int = 0) -> list[Change]:
    """The recent changes, after that revision, by which other desks replaced a result that this one had entered."""
    recent = event.changes.filter(pk__gt=since, at__gte=timezone.now() - _TOLD_FOR).defer("payload")
    discarding = [ChangeKind.UNDO.name, *kind_names(lambda kind: kind.discards_results)]
    replacing = recent.filter(Q(kind__in=discarding) | (Q(kind=ChangeKind.RESULT.name) & _MAY_REPLACE))
    found = []
    for change in replacing.order_by("-id")[:_MOST_LOOKED_AT]:
        if shared_details(change).get("desk") == desk:
            continue
        if any(shared_details(replaced).get("desk") == desk for replaced in _replaced_by(change)):
            found.append(change)
    return found[::-1]

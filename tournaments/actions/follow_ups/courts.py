"""Keeping the courts full. It ends every change to an event whose matches queue, so a call is undone with its cause."""

from typing import TYPE_CHECKING

from tournaments.domain.courts import unplayed
from tournaments.models import Event, Game

if TYPE_CHECKING:
    from tournaments.actions.journal import EventJournal


def call_matches(journal: "EventJournal") -> None:
    """A match whose result is cleared takes its court back, and the one called after it returns to the line.

    Someone who is on a court, in any section, is not called to a second.
    """
    event = journal.event
    courts = Event.ever.filter(pk=event.id).values_list("courts", flat=True).get() or 0
    matches = unplayed(event)
    given: dict[str, int] = {}
    busy: set[str] = set()
    free = dict.fromkeys(range(1, courts + 1))
    for called in (True, False):
        for match in matches:
            court = match.court if called else next(iter(free), None)
            if court is not None and court in free and busy.isdisjoint(match.people):
                given[match.id] = court
                busy.update(match.people)
                del free[court]
    calls = {match.id: {"court": given.get(match.id)} for match in matches if given.get(match.id) != match.court}
    put_off = Game.objects.filter(section__event=event.id, status=Game.Status.POSTPONED).exclude(court=None)
    journal.update_all(Game, calls | {game: {"court": None} for game in put_off.values_list("pk", flat=True)})

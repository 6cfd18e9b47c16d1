"""Keeping the courts full. It ends every change to an event whose matches queue, so a call is undone with its cause."""

from collections.abc import Collection

from tournaments.actions.journal import EventJournal
from tournaments.domain.courts import queued_matches
from tournaments.models import Event, Game


def call_matches(journal: EventJournal) -> None:
    """A match whose result is cleared takes its court back, and the one called after it returns to the line.

    Someone who is on a court, in any section, is not called to a second.
    """
    event = journal.event
    courts = Event.ever.filter(pk=event.id).values_list("courts", flat=True).get() or 0
    matches = queued_matches(event)
    given: dict[str, int] = {}
    busy: set[str] = set()
    free = dict.fromkeys(range(1, courts + 1))

    def give(court: int | None, match_id: str, people: Collection[str]) -> None:
        if court is not None and court in free and busy.isdisjoint(people):
            given[match_id] = court
            busy.update(people)
            del free[court]

    for match in matches:  # First those that have a court keep it.
        give(match.court, match.id, match.people)
    for match in matches:
        give(next(iter(free), None), match.id, match.people)
    calls = {match.id: {"court": given.get(match.id)} for match in matches if given.get(match.id) != match.court}
    put_off = Game.objects.filter(section__event=event.id, status=Game.Status.POSTPONED).exclude(court=None)
    journal.update_all(Game, calls | {game: {"court": None} for game in put_off.values_list("pk", flat=True)})

"""Who each row of a list is: someone who is entered already, another of the club's people, or someone new."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from tournaments.exchange.entrants import entrant_of
from tournaments.exchange.lists import Row
from tournaments.models import Entry, Member
from tournaments.people.entrant import NEW, Entrant
from tournaments.people.known import identify, people


class RowMatch(NamedTuple):
    """The member and the entry that a row is, or may be."""

    member: Member | None = None  # Who the row is. Nobody, for someone new to the club.
    entry: Entry | None = None  # Their entry, if they have one.
    candidates: tuple[Entry, ...] = ()  # The entries that the director might choose instead.
    doubts: tuple[str, ...] = ()  # The ids of the members who it may be.
    is_not: tuple[str, ...] = ()

    @property
    def unsure(self) -> bool:
        """Whether it may be someone who is entered already."""
        return any(entry.member_id in self.doubts for entry in self.candidates)

    def decided(self, who: str) -> "RowMatch":
        """After the director's word: the id of one of the candidates, or NEW for none of them."""
        if chosen := next((entry for entry in self.candidates if entry.id == who), None):
            return RowMatch(chosen.member, chosen, self.candidates)
        if who != NEW:
            return self
        entered = tuple(entry.member_id for entry in self.candidates)
        doubts = tuple(id_ for id_ in self.doubts if id_ not in entered)
        return RowMatch(None if self.entry else self.member, None, self.candidates, doubts, entered)

    def settled(self, entrant: Entrant) -> Entrant:
        return replace(entrant, member=self.member.id if self.member else NEW, may_be=self.doubts, is_not=self.is_not)


def match_rows(
    club_id: str, day: date, rows: Sequence[Row], entries: Sequence[Entry] = (), busy: Collection[str] = ()
) -> list[RowMatch]:
    """No person is matched twice. `busy` has all who take part in the event, whether or not by one of these entries."""
    entered = {entry.member_id: entry for entry in entries}
    persons = [entrant_of(row).as_person(day) for row in rows]
    answers = identify(club_id, persons, busy=set(busy) - entered.keys(), again=list(entered))
    members = people(club_id).in_bulk([answer.key for answer in answers if answer.key and answer.key not in entered])
    members |= {id_: entry.member for id_, entry in entered.items()}
    return [
        RowMatch(
            members.get(answer.key),
            entered.get(answer.key),
            tuple(entered[id_] for id_ in answer.alike if id_ in entered),
            answer.doubts,
        )
        for answer in answers
    ]

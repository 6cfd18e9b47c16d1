"""Which round a page shows, and what is to be said about a round besides its boards."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable.table import MAX_ROUNDS
from tournaments.domain.event_status import postponed_label
from tournaments.domain.round_texts import round_time
from tournaments.models import Game
from tournaments.snapshot import Snapshot
from tournaments.tables.players import PlayerCells
from tournaments.tables.standings import game_in_words
from tournaments.views.common.directs import whole_number
from tournaments.views.public.whereabouts import PlayerRound, place_label, sitting


class Chosen(NamedTuple):
    number: int
    pinned: int | None = None  # The same, if the address named it; otherwise the page moves on with the event.
    notice: str = ""


def chosen_round(request: HttpRequest, snapshot: Snapshot, *, seating: bool = False) -> Chosen:
    """The round of pairings if `seating`, or else of standings, which also have a round 0.

    The usual one stands in for a round that is not there. A draft is answered just as a round that is not paired.
    """
    first, usual = (1, snapshot.current) if seating else (0, snapshot.published)
    typed = request.GET.get("round", "").strip()
    asked = whole_number(typed)
    if not typed:
        return Chosen(usual)
    if asked is not None and first <= asked <= snapshot.published:
        return Chosen(asked, asked)
    if asked and asked <= min(snapshot.planned_rounds, MAX_ROUNDS):
        notice = _("Round %(round)s is not out yet. It will appear here by itself.") % {"round": asked}
        return Chosen(usual, None, notice)
    return Chosen(usual, None, _("There is no such round, so this is the latest."))


def progress(snapshot: Snapshot) -> str:
    details = {"round": snapshot.current, "rounds": snapshot.planned_rounds}
    if not snapshot.published:
        count = sum(not entry.withdrawn and not entry.house for entry in snapshot.entries)
        if snapshot.words.of_teams:
            return ngettext("%(count)s team entered", "%(count)s teams entered", count) % {"count": count}
        return ngettext("%(count)s player entered", "%(count)s players entered", count) % {"count": count}
    if snapshot.in_play:
        return _("Round %(round)s of %(rounds)s in play") % details
    if snapshot.is_over:
        return _("Finished")
    if snapshot.finished and snapshot.unfinished:
        return postponed_label(len(snapshot.unfinished))
    if snapshot.finished and snapshot.awaits_play_off:
        return _("The play-off decides the first places")
    return _("After round %(round)s of %(rounds)s") % details


def is_live(snapshot: Snapshot) -> bool:
    return bool(snapshot.published) and not snapshot.is_over


def schedule(snapshot: Snapshot) -> list[tuple[int, str]]:
    times = ((number, round_time(snapshot.section, number)) for number in range(1, snapshot.planned_rounds + 1))
    return [(number, time) for number, time in times if time]


def next_round(snapshot: Snapshot) -> str:
    """When play goes on, if that is known and nobody is playing."""
    time = "" if snapshot.in_play or snapshot.finished else round_time(snapshot.section, snapshot.published + 1)
    return time and _("Round %(round)s starts %(time)s.") % {"round": snapshot.published + 1, "time": time}


class Move(NamedTuple):
    entry: str
    name: str
    to: PlayerRound
    was: str


def moves(snapshot: Snapshot, round_number: int) -> list[Move]:
    """What the round's latest revision changed."""

    def move(change: dict[str, Any]) -> Move:
        entry, old = change["entry"], change["old"].get("board")
        was = place_label(snapshot.event, snapshot.section, old) if old and old != change["new"].get("board") else ""
        return Move(entry, snapshot.names[entry], sitting(snapshot, entry, round_number), was)

    return [move(change) for change in snapshot.rounds[round_number].notice if change["entry"] in snapshot.numbers]


def postponed_before(snapshot: Snapshot, round_number: int) -> list[str]:
    people = PlayerCells(snapshot)
    waiting = (board for board in snapshot.unfinished if board.status == Game.Status.POSTPONED)
    return [game_in_words(people, board) for board in waiting if board.round_number < round_number]

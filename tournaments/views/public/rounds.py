"""Which round a page shows, and what is to be said about a round besides its boards."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable.table import MAX_ROUNDS
from tournaments.event_status import postponed_label
from tournaments.models import Game
from tournaments.snapshot import Snapshot
from tournaments.tables.people import People
from tournaments.tables.ranking import game_in_words
from tournaments.views.access import whole_number
from tournaments.views.public.whereabouts import Sitting, place_label, sitting
from tournaments.wording import round_time


class Chosen(NamedTuple):
    number: int
    pinned: int | None = None  # The same, if the address named it; otherwise the page moves on with the event.
    notice: str = ""


def chosen_round(request: HttpRequest, now: Snapshot, *, seating: bool = False) -> Chosen:
    """The round of pairings if `seating`, or else of standings, which also have a round 0.

    The usual one stands in for a round that is not there. A draft is answered just as a round that is not paired.
    """
    first, usual = (1, now.current) if seating else (0, now.published)
    typed = request.GET.get("round", "").strip()
    asked = whole_number(typed)
    if not typed:
        return Chosen(usual)
    if asked is not None and first <= asked <= now.published:
        return Chosen(asked, asked)
    if asked and asked <= min(now.planned_rounds, MAX_ROUNDS):
        notice = _("Round %(round)s is not out yet. It will appear here by itself.") % {"round": asked}
        return Chosen(usual, None, notice)
    return Chosen(usual, None, _("There is no such round, so this is the latest."))


def progress(now: Snapshot) -> str:
    details = {"round": now.current, "rounds": now.planned_rounds}
    if not now.published:
        count = sum(not entry.withdrawn and not entry.house for entry in now.entries)
        if now.words.of_teams:
            return ngettext("%(count)s team entered", "%(count)s teams entered", count) % {"count": count}
        return ngettext("%(count)s player entered", "%(count)s players entered", count) % {"count": count}
    if now.in_play:
        return _("Round %(round)s of %(rounds)s in play") % details
    if now.is_over:
        return _("Finished")
    if now.finished and now.unfinished:
        return postponed_label(len(now.unfinished))
    if now.finished and now.awaits_play_off:
        return _("The play-off decides the first places")
    return _("After round %(round)s of %(rounds)s") % details


def is_live(now: Snapshot) -> bool:
    return bool(now.published) and not now.is_over


def schedule(now: Snapshot) -> list[tuple[int, str]]:
    times = ((number, round_time(now.section, number)) for number in range(1, now.planned_rounds + 1))
    return [(number, time) for number, time in times if time]


def next_round(now: Snapshot) -> str:
    """When play goes on, if that is known and nobody is playing."""
    time = "" if now.in_play or now.finished else round_time(now.section, now.published + 1)
    return time and _("Round %(round)s starts %(time)s.") % {"round": now.published + 1, "time": time}


class Move(NamedTuple):
    entry: str
    name: str
    to: Sitting
    was: str


def moves(now: Snapshot, round_number: int) -> list[Move]:
    """What the round's latest revision changed."""

    def move(change: dict[str, Any]) -> Move:
        entry, old = change["entry"], change["old"].get("board")
        was = place_label(now.event, now.section, old) if old and old != change["new"].get("board") else ""
        return Move(entry, now.names[entry], sitting(now, entry, round_number), was)

    return [move(change) for change in now.rounds[round_number].notice if change["entry"] in now.numbers]


def postponed_before(now: Snapshot, round_number: int) -> list[str]:
    people = People(now)
    waiting = (board for board in now.unfinished if board.status == Game.Status.POSTPONED)
    return [game_in_words(people, board) for board in waiting if board.round_number < round_number]

"""An event as a results file for the English Chess Federation."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from django.utils.translation import gettext as _

from crosstable import Outcome, Refusal
from tournaments.exchange.reports import common
from tournaments.exchange.reports.common import Problem, about, detail
from tournaments.models import Entry, Event
from tournaments.rules.time_controls import Clock, read_clock
from tournaments.snapshot import Board, Snapshot

_SCORES = {Outcome.WIN: "10", Outcome.LOSS: "01", Outcome.DRAW: "55"}

Fields = dict[str, object]


def check_letter(digits: str) -> str:
    """Return the check letter of an ECF rating code's six digits."""
    return "ABCDEFGHJKL"[sum(int(digit) * weight for digit, weight in zip(digits, range(7, 1, -1), strict=True)) % 11]


def rating_code(typed: str) -> str:
    """The code with its check letter, which lists often leave off. Nothing if it is no code or the letter is wrong."""
    found = re.fullmatch("([0-9]{6})([A-Z]?)", typed.upper())
    return found[1] + check_letter(found[1]) if found and found[2] in ("", check_letter(found[1])) else ""


def _line(fields: Fields) -> str:
    """A value cannot hold the # that begins a field."""
    values = {
        key: f"{value:%d/%m/%Y}" if isinstance(value, date) else str(value or "") for key, value in fields.items()
    }
    return "".join(f"#{key}={common.in_ascii(value.replace('#', ' '))}" for key, value in values.items() if value)


def _clock_fields(clock: Clock | None) -> Fields:
    if clock is None:
        return {}
    fields: Fields = {}
    for session, period in zip(("FIRST", "SECOND"), clock.periods[:-1], strict=False):
        fields |= {f"MOVES {session} SESSION": period.moves, f"MINUTES {session} SESSION": period.minutes}
    fields["MINUTES REST OF GAME" if fields else "MINUTES FOR GAME"] = clock.periods[-1].minutes
    return fields | {"SECONDS PER MOVE": clock.seconds}


def _header(event: Event, sections: Sequence[Snapshot]) -> Fields:
    first_day, last_day = common.first_and_last_day(event, sections)
    return {
        "EVENT CODE": detail(event, "ecf_code"),
        "SUBMISSION INDEX": detail(event, "ecf_submission") or 1,
        "EVENT NAME": event.name,
        "EVENT DATE": first_day,
        "FINAL RESULT DATE": last_day,
        "RESULTS OFFICER": detail(event, "ecf_officer"),
        "RESULTS OFFICER ADDRESS": detail(event, "ecf_officer_address"),
        "TREASURER": detail(event, "ecf_treasurer"),
        "TREASURER ADDRESS": detail(event, "ecf_treasurer_address"),
        **_clock_fields(read_clock(sections[0].section.time_control)),
    }


def _player(pin: int, entry: Entry) -> Fields:
    """A date of birth is sent only for someone whom the ECF does not know yet."""
    member, code = entry.member, rating_code(entry.member.national_id)
    return {
        "PIN": pin,
        "ECF CODE": code,
        "NAME": common.surname_first(entry.name),
        "GENDER": {"m": "M", "w": "F"}.get(member.sex),
        "DATE OF BIRTH": "/".join(reversed(member.birth.split("-"))) if len(member.birth) == 10 and not code else "",
        "CLUB NAME": entry.club,
        "FIDE NO": member.fide_id,
    }


def _games(snapshot: Snapshot, games: Sequence[tuple[int | None, Board]], pins: dict[str, int]) -> Iterator[str]:
    """Each with its round, if it has one."""
    rounds = {board.round_number for _round, board in games}
    days = {number: common.game_day(snapshot, number) for number in rounds}
    for round_number, board in games:
        if not (common.is_rated(board) and common.adds_up(board)):
            continue
        first, second = (pins[snapshot.by_id[entry].member_id] for entry in board.entries)
        game: Fields = {"PIN1": first, "SCORE": _SCORES[common.rated_outcome(board.first)], "PIN2": second}
        game["ROUND"] = round_number
        game["GAME DATE"] = days[board.round_number]
        yield _line(game | {"COLOUR": board.first.colour.upper()})


def report(event: Event, sections: Sequence[Snapshot]) -> str:
    """Played games only. Someone who entered twice is listed once."""
    people = {entry.member_id: entry for entry in common.rated_entries(sections)}
    if not people:
        raise Refusal(_("No game has been played, so there is nothing to report."))
    pins = {member: pin for pin, member in enumerate(people, 1)}
    lines = ["#EVENT DETAILS", *(_line({key: value}) for key, value in _header(event, sections).items())]
    lines += ["#PLAYER LIST", *(_line(_player(pins[member], entry)) for member, entry in people.items())]
    for snapshot in sections:
        games = []
        for number in range(1, snapshot.published + 1):
            games += common.games_of(snapshot, number)
        if played := list(_games(snapshot, games, pins)):
            lines += [_line({"SECTION RESULTS": snapshot.section.name}), "#WHITE ON=Unknown", *played]
    beside: list[str] = []
    for snapshot in sections:
        beside += _games(snapshot, [(None, game) for game in common.own_side_games(snapshot)], pins)
    if beside:
        lines += ["#OTHER RESULTS=Side games", "#WHITE ON=Unknown", *beside]
    return "".join(f"{line}\r\n" for line in (*lines, "#FINISH") if line)


def problems(event: Event, sections: Sequence[Snapshot]) -> Iterator[Problem]:
    """Yield what the federation would reject."""
    needed = {
        "ecf_code": _("The event code is missing."),
        "ecf_officer": _("The results officer is missing."),
        "ecf_officer_address": _("The results officer's address is missing."),
        "ecf_treasurer": _("The treasurer is missing."),
        "ecf_treasurer_address": _("The treasurer's address is missing."),
    }
    yield from (Problem(text) for key, text in needed.items() if not detail(event, key))
    common_clock = read_clock(sections[0].section.time_control)
    for snapshot in sections:
        yield from common.unreadable_clock(snapshot)
        if common_clock and read_clock(snapshot.section.time_control) not in (None, common_clock):
            text = _("%(section)s has another time control than %(first)s, and the file can state only one.")
            yield Problem(
                text % {"section": snapshot.section.name, "first": sections[0].section.name},
                "settings",
                snapshot.section,
            )
        yield from common.undated_rounds(snapshot)
        yield from common.unfinished_games(snapshot)
        yield from common.split_results(snapshot)
    entries = common.rated_entries(sections)
    for entry in entries:
        if entry.member.national_id and not rating_code(entry.member.national_id):
            yield about(entry, _("The national ID of %(name)s is not an ECF code: six digits and their check letter."))
        elif not entry.member.national_id and not (entry.club and len(entry.member.birth) == 10):
            yield about(
                entry, _("%(name)s needs an ECF code under National ID or, if new, a club and a date of birth.")
            )
        if "?" in common.in_ascii(entry.name):
            yield about(entry, _("The name of %(name)s must be in Latin letters."))
    yield from common.shared_ids(entries, lambda entry: rating_code(entry.member.national_id))

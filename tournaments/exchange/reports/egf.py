"""A section as a results file for the European Go Federation's database."""

import re
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from crosstable import Cell, Outcome, Refusal
from crosstable.go import McMahonOptions, short_grade
from crosstable.numbers import as_decimal
from crosstable.two_games import by_game
from tournaments.exchange.countries import COUNTRY_OF
from tournaments.exchange.reports import common
from tournaments.exchange.reports.common import Problem, about, detail
from tournaments.models import Entry
from tournaments.snapshot import Snapshot, load_snapshot

_SIGNS = {Outcome.WIN: "+", Outcome.DRAW: "=", Outcome.LOSS: "-"}
_FREE_WINS = (Outcome.FORFEIT_WIN, Outcome.ALLOCATED_BYE, Outcome.FULL_BYE)
_LEAST_MINUTES = {"A": 75, "B": 50, "C": 30}  # Of adjusted time.
_NO_CLUB = "xxxx"
_IDLE = Cell(Outcome.ZERO_BYE)


def _word(text: str) -> str:
    """A semicolon would begin a comment, and a bar the PIN."""
    return "_".join(re.sub(r"[;|,\[\]]", " ", common.in_ascii(text)).split())


def _tag(text: str) -> str:
    return " ".join(re.sub(r"[\[\]]", " ", common.in_ascii(text)).split())


def _names(entry: Entry) -> tuple[str, str]:
    family, _comma, given = common.surname_first(entry.name).partition(",")
    return _word(family), _word(given)


def _country(snapshot: Snapshot, entry: Entry) -> str:
    federation = entry.member.federation
    return COUNTRY_OF.get(federation, "") if federation else detail(snapshot.event, "egf_country")


def _pin(entry: Entry) -> str:
    return entry.member.national_id if re.fullmatch("[0-9]{8}", entry.member.national_id) else ""


def main_section(snapshot: Snapshot) -> Snapshot:
    """A play-off has no file of its own: its games are further rounds in that of its section."""
    return load_snapshot(snapshot.section.parent) if snapshot.section.parent else snapshot


def _with_play_off(snapshot: Snapshot) -> list[Snapshot]:
    return [snapshot, snapshot.play_off] if snapshot.play_off else [snapshot]


def _cells(snapshot: Snapshot) -> dict[int, list[Cell]]:
    """By pairing number: the section's rounds, those of its play-off, and then the side games laid out as rounds."""
    cells = {player.number: list(player.cells) for player in snapshot.table_for_rating.players}
    if snapshot.play_off:
        players = by_game(snapshot.play_off.table_for_rating).players
        _add_rounds(snapshot, cells, snapshot.play_off.entries, [player.cells for player in players])
    for each in _with_play_off(snapshot):
        _add_rounds(snapshot, cells, *common.side_event([each]))
    return cells


def _add_rounds(
    snapshot: Snapshot, cells: dict[int, list[Cell]], entries: list[Entry], further: Sequence[Sequence[Cell]]
) -> None:
    """`further` has the cells of each of the entries, whose opponents are numbered in that order."""
    numbers = [snapshot.numbers.get(entry.parent_id or entry.id) for entry in entries]
    by_number = dict(zip(numbers, further, strict=True))
    idle = [_IDLE] * max(map(len, further), default=0)
    for number, own in cells.items():
        for cell in by_number.get(number, idle):
            if not cell.opponent:
                own.append(cell)
            elif opponent := numbers[cell.opponent - 1]:
                own.append(cell._replace(opponent=opponent))
            else:
                own.append(_IDLE)


def _is_rated(cell: Cell) -> bool:
    return bool(cell.opponent) and cell.outcome in _SIGNS and cell.rated


def _listed(snapshot: Snapshot, cells: dict[int, list[Cell]]) -> list[Entry]:
    """Whoever has a rated game, in the order of the standings. Those who take no place there come last."""
    numbers = dict.fromkeys([*(row.number for row in snapshot.standings().rows), *snapshot.numbers.values()])
    return [snapshot.entry(number) for number in numbers if any(map(_is_rated, cells[number]))]


def _round(cell: Cell, places: dict[int, int], handicaps: bool) -> str:
    """Where there are handicaps, an even game says 0, or the database would work one out from the grades."""
    if cell.opponent in places and _is_rated(cell):
        colour = f"/{cell.colour[0]}{cell.handicap if handicaps else ''}" if cell.colour else ""
        return f"{places[cell.opponent]}{_SIGNS[cell.outcome]}{colour}"
    if cell.outcome in _FREE_WINS:
        return "0+"
    return "0-" if cell.outcome in (Outcome.FORFEIT_LOSS, Outcome.ZERO_BYE) else "0="


def _header(snapshot: Snapshot, handicaps: bool) -> Iterator[str]:
    event = snapshot.event
    several = event.sections.filter(parent=None).count() > 1
    first_day, last_day = common.first_and_last_day(event, _with_play_off(snapshot))
    tags = {
        "CL": detail(event, "egf_class"),
        "EV": f"{event.name}, {snapshot.section.name}" if several else event.name,
        "PC": f"{detail(event, 'egf_country')},{detail(event, 'city')}".strip(","),
        "DT": f"{first_day},{last_day}",
        "HA": f"h{McMahonOptions.of(snapshot.options).reduction if handicaps else 9}",
        "KM": detail(event, "egf_komi"),
        "TM": detail(event, "egf_minutes"),
    }
    return (f"; {key}[{_tag(value)}]" for key, value in tags.items() if value)


def report(snapshot: Snapshot) -> str:
    """Return the text of the results file."""
    snapshot = main_section(snapshot)
    if not snapshot.system.grades:
        raise Refusal(_("The EGF's results file is for Go, and this section is not a McMahon tournament."))
    cells = _cells(snapshot)
    entries = _listed(snapshot, cells)
    if not entries:
        raise Refusal(_("No game has been played, so there is nothing to report."))
    places = {snapshot.numbers[entry.id]: place for place, entry in enumerate(entries, 1)}
    scores = snapshot.pairing_scores(snapshot.published)
    handicaps = any(cell.handicap for own in cells.values() for cell in own)
    rows = [
        [
            str(place),
            " ".join(name or "?" for name in _names(entry)),
            short_grade(entry.grade) or "?",
            _country(snapshot, entry) or "XX",
            _word(entry.club).replace("_", "")[:4] or _NO_CLUB,
            as_decimal(scores[entry.id]),
            *(_round(cell, places, handicaps) for cell in cells[snapshot.numbers[entry.id]]),
            f"|{_pin(entry)}" if _pin(entry) else "",
        ]
        for place, entry in enumerate(entries, 1)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (" ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join([*_header(snapshot, handicaps), *lines, ""])


def _about_player(snapshot: Snapshot, entry: Entry) -> Iterator[Problem]:
    if not short_grade(entry.grade):
        yield about(entry, _("%(name)s needs a grade, such as 3k or 1d."))
    if "?" in common.in_ascii(entry.name):
        yield about(entry, _("The name of %(name)s must be in Latin letters."))
    elif not all(_names(entry)):
        yield about(entry, _("%(name)s needs a family name and a given name."))
    if "?" in common.in_ascii(entry.club)[:4]:
        yield about(entry, _("The club of %(name)s must be in Latin letters."))
    if entry.member.federation and not _country(snapshot, entry):
        yield about(entry, _("No two-letter country is known for the federation of %(name)s."))
    if entry.member.national_id and not _pin(entry):
        yield about(entry, _("The national ID of %(name)s is not an EGF PIN, which has eight digits."))


def problems(snapshot: Snapshot) -> Iterator[Problem]:
    """Yield what the federation would reject."""
    snapshot = main_section(snapshot)
    needed = {
        "city": _("The city is missing."),
        "egf_country": _("The country is missing."),
        "egf_class": _("The class is missing."),
        "egf_komi": _("The komi is missing."),
        "egf_minutes": _("The adjusted time is missing."),
    }
    yield from (Problem(text) for key, text in needed.items() if not detail(snapshot.event, key))
    kind, minutes = detail(snapshot.event, "egf_class"), detail(snapshot.event, "egf_minutes")
    if minutes.isdecimal() and int(minutes) < _LEAST_MINUTES.get(kind, 0):
        text = _("Class %(class)s needs an adjusted time of at least %(minutes)s minutes.")
        yield Problem(text % {"class": kind, "minutes": _LEAST_MINUTES[kind]})
    for each in _with_play_off(snapshot):
        yield from common.unfinished_games(each)
        yield from common.split_results(each)
    for game in filter(common.is_rated, snapshot.rows.side_games):
        if not snapshot.numbers.keys() >= set(game.entries):
            text = _("The side game %(first)s – %(second)s is between two sections, so it is in neither file.")
            first, second = (snapshot.names[entry] for entry in game.entries)
            yield Problem(
                text % {"first": first, "second": second}, "desk", snapshot.section, round_number=game.round_number
            )
    entries = _listed(snapshot, _cells(snapshot))
    for entry in entries:
        yield from _about_player(snapshot, entry)
    yield from common.shared_ids(entries, _pin)

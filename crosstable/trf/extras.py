"""Reading the "### Roundkeeper" comments, which hold what the format has no record for."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from crosstable.outcomes import Outcome
from crosstable.rules import PairingRules
from crosstable.table import Cell, MatchScore
from crosstable.trf.entries import PlayerRecord, PlayerRecords
from crosstable.trf.records import RecordLine, Records
from crosstable.trf.regulations import read_group
from crosstable.trf.values import points_field, round_of


def switched_off(records: Records, keyword: str) -> bool:
    return any(line.text == "off" for line in records.own(keyword))


def own_number(records: Records, keyword: str) -> int | None:
    lines = records.own(keyword)
    return round_of(lines[-1], lines[-1].text) if lines else None


def own_rules(records: Records, entries: Collection[int]) -> PairingRules:
    apart = tuple(read_group(records, line, line.text.split(), entries) for line in records.own("keep-apart"))
    return replace(
        PairingRules(keep_apart=apart, rematch_after=own_number(records, "rematch-after")),
        colours=not switched_off(records, "colours"),
        colour_limits=not switched_off(records, "colour-limits"),
    )


def read_own_scoring(records: Records, values: dict[str, Fraction]) -> None:
    """Exact values, for as long as the standard records still have what they were rounded to."""
    for line in records.own("scoring"):
        name, _space, text = line.text.partition(" ")
        if name not in set(Outcome) - {Outcome.PENDING}:
            raise line.unreadable()
        points = line.points(text)
        if name not in values or points_field(values[name]) == points_field(points):
            values[name] = points


def read_own_player_details(records: Records, entries: PlayerRecords) -> None:
    for line in records.own("name"):
        entry, words = _player_and_words(records, line, entries)
        if (name := " ".join(words)).startswith(entry.name):
            entry.name = name
    for line in records.own("starting-score"):
        entry, words = _player_and_words(records, line, entries)
        entry.starting_score = line.points(" ".join(words))
    for line in records.own("allocated-bye"):
        entry, words = _player_and_words(records, line, entries)
        if (round_number := round_of(line, words[0])) in entry.booked:
            entry.booked[round_number] = Cell(Outcome.ALLOCATED_BYE)
    for line in records.own("match"):
        entry, words = _player_and_words(records, line, entries)
        round_number = round_of(line, words[0])
        if len(words) != 4 or not round_number or not (cell := entry.cell(round_number)):
            raise line.unreadable()
        entry.put(round_number, cell._replace(match=MatchScore(*map(line.whole, words[1:]))))


def _player_and_words(records: Records, line: RecordLine, entries: PlayerRecords) -> tuple[PlayerRecord, list[str]]:
    words = line.text.split()
    numbers = records.players(line, words[:1], entries)
    if len(words) < 2 or not numbers:
        raise line.unreadable()
    return entries[numbers[0]], words[1:]

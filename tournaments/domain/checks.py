"""What is wrong with a round, a player or a section's settings. Nothing here blocks anything."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date

import pairing
from crosstable import Colour, Outcome, Refusal
from crosstable.go import short_grade
from pairing.field import Field
from pairing.history import History, PairingRecord
from tournaments.domain.play_offs import is_outdated, left_out_of_cut
from tournaments.domain.system_scores import usual_handicap
from tournaments.models import Absence, Entry, Event, Section
from tournaments.snapshot import BYE, UNSEATED, Board, Snapshot
from tournaments.snapshot.convert import scoring_of
from tournaments.text.findings import Finding
from tournaments.text.names import listed


def check_round(snapshot: Snapshot, round_number: int, elsewhere: frozenset[int] = frozenset()) -> list[Finding]:
    """`elsewhere` holds the board numbers that other sections are using."""

    def rules() -> list[Finding]:
        table = snapshot.for_pairing(round_number, snapshot.left_out(round_number))
        history = History(table)
        field = snapshot.system.entrants(history, history.present(), table.rules)
        return [*_boards(snapshot, round_number, field), *_byes(snapshot, round_number, field)]

    found = snapshot.remember(("findings", round_number), rules)
    roster = list(_attendance(snapshot, round_number))
    is_draft = not snapshot.rounds[round_number].published
    outdated = (
        snapshot.remember("outdated", lambda: _outdated(snapshot, round_number)) if is_draft and not roster else []
    )
    if snapshot.structure.has_bracket:  # Its draft is never behind, but its cut may be.
        outdated = [Finding("cut outdated")] if is_outdated(snapshot) else []
    elif others := left_out_of_cut(snapshot):
        outdated = [Finding("others qualify", others)]
    return [*outdated, *found, *_places(snapshot, round_number, elsewhere), *roster, *_line_ups(snapshot, round_number)]


def _line_ups(snapshot: Snapshot, round_number: int) -> Iterator[Finding]:
    for board in snapshot.boards[round_number]:
        if not board.result.final:
            for entry in board.entries:
                yield from snapshot.competitors.out_of_order(entry, round_number)


def _outdated(snapshot: Snapshot, round_number: int) -> list[Finding]:
    """A result, rating or setting may have changed since the draft was made. Boards set by hand are taken as given."""
    boards = {
        (snapshot.numbers[b.first.entry], snapshot.numbers[b.second.entry]): b for b in snapshot.boards[round_number]
    }
    byes = [snapshot.numbers[entry] for entry, why in snapshot.sitting_out(round_number).items() if why == BYE]
    chosen = byes[0] if byes and snapshot.chosen_bye(round_number) else None
    fixed = [pair for pair, board in boards.items() if board.by_hand]
    try:
        table = snapshot.for_pairing(round_number, snapshot.left_out(round_number))
        made = pairing.pair(table, snapshot.section.system, fixed=fixed, bye=chosen, explain=False)
    except Refusal:
        return []
    differing = boards.keys() - {(board.white, board.black) for board in made.boards}
    return (
        [Finding("outdated", (), {"boards": listed(sorted(boards[pair].number for pair in differing))})]
        if differing
        else []
    )


def _boards(snapshot: Snapshot, round_number: int, field: Field) -> Iterator[Finding]:
    groups = {"forbidden": field.groups(field.rules.forbidden), "keep apart": field.groups(field.rules.keep_apart)}
    for board in (
        board for board in snapshot.boards[round_number] if board.by_hand or snapshot.structure.pairs_by_score
    ):
        first, second = (field.history.records[snapshot.numbers[entry]] for entry in board.entries)
        if (board.by_hand or snapshot.system.fide_checks) and second.number in field.recent_opponents(first):
            yield Finding("rematch", board.entries, {"board": board.number, "round": first.met[second.number]})
        both = 1 << field.place[first.number] | 1 << field.place[second.number]
        for code, sets in groups.items():
            meant = code == "keep apart" and snapshot.system.grades and not board.by_hand  # In Go it is a lesser aim.
            if not meant and any(group & both == both for group in sets):
                yield Finding(code, board.entries, {"board": board.number})
        if snapshot.system.handicaps and round_number > snapshot.published:
            usual = usual_handicap(snapshot, round_number, *board.entries)
            if usual != board.handicap:
                yield Finding("handicap", board.entries, {"board": board.number, "has": board.handicap, "usual": usual})
        exempt = field.topscorers & both  # C3
        if (
            field.rules.colours
            and not snapshot.system.handicaps
            and (board.by_hand or (snapshot.system.fide_checks and not exempt))
        ):
            yield from _colours(board, board.first.entry, first, Colour.WHITE)
            yield from _colours(board, board.second.entry, second, Colour.BLACK)


def _colours(board: Board, entry: str, record: PairingRecord, colour: Colour) -> Iterator[Finding]:
    surplus = 1 + record.preference.difference * (1 if colour is Colour.WHITE else -1)
    if record.preference.streak is colour:
        yield Finding(f"third {colour}", [entry], {"board": board.number})
    elif surplus > 2:
        yield Finding(f"too many {colour}s", [entry], {"board": board.number, "count": surplus})


def _byes(snapshot: Snapshot, round_number: int, field: Field) -> Iterator[Finding]:
    byes = [entry for entry, sit_out in snapshot.sitting_out(round_number).items() if sit_out == BYE]
    if not snapshot.structure.pairs_by_score:
        return
    if len(byes) > 1:
        yield Finding("several byes", byes)
    eligible = field.may_get_bye()
    for entry in byes if snapshot.system.fide_checks or snapshot.chosen_bye(round_number) else ():
        number = snapshot.numbers[entry]
        if not eligible >> field.place[number] & 1:
            yield Finding("second bye", [entry], {"round": field.history.records[number].byes[-1]})


def _places(snapshot: Snapshot, round_number: int, elsewhere: frozenset[int]) -> Iterator[Finding]:
    used = Counter(board.number for board in snapshot.boards[round_number])
    for board in snapshot.boards[round_number]:
        if board.number in elsewhere:
            yield Finding("shared board", (), {"board": board.number})
        for entry in board.entries:
            wanted = snapshot.by_id[entry].fixed_board
            if wanted and wanted != board.number:
                code = "fixed board" if used[wanted] or wanted in elsewhere else "off fixed board"
                yield Finding(code, [entry], {"board": wanted})


def _attendance(snapshot: Snapshot, round_number: int) -> Iterator[Finding]:
    """A draft does not follow the roster by itself, so it is compared with it."""
    unpaired = snapshot.left_out(round_number)
    if snapshot.rounds[round_number].published:
        expected_out = {e: out for e, out in snapshot.sitting_out(round_number).items() if out not in (BYE, UNSEATED)}
    else:
        expected_out = snapshot.not_playing(round_number)
    if missing := [e.id for e in snapshot.entries if e.id in unpaired and e.id not in expected_out and not e.house]:
        yield Finding("left out", missing)
    paired = {entry: out for entry, out in expected_out.items() if entry not in unpaired}
    if gone := [entry for entry, out in paired.items() if out.reason == Absence.WITHDRAWN]:
        yield Finding("paired though withdrawn", gone)
    if away := [entry for entry, out in paired.items() if out.reason not in (Absence.WITHDRAWN, Absence.HOUSE)]:
        yield Finding("paired though absent", away)


def age_on_new_year(birth: str, day: date) -> int | None:
    """Age groups go by the year of birth, as FIDE's do: under 12 means 11 or younger when the year began."""
    return day.year - int(birth[:4]) - 1 if birth[:4].isdigit() else None


def school_grade(grade: str) -> int | None:
    if digits := re.search(r"[0-9]{1,2}", grade):
        return int(digits[0])
    return 0 if grade.strip().upper() in ("K", "KG") else None


def eligibility(event: Event, section: Section, entry: Entry) -> Iterator[Finding]:
    """What is not known does not count against anyone."""
    age, grade = age_on_new_year(entry.member.birth, event.start), school_grade(entry.grade)
    facts = {"rating": entry.rating, "grade": entry.grade}
    above_grade = None if section.grade_to is None else section.grade_to + 1
    for value, least, too_much, low, high in (
        (entry.rating, section.rating_from, section.rating_under, "rating too low", "rating too high"),
        (None if age is None else age + 1, section.age_from, None, "too young", ""),  # The age reached in that year.
        (age, None, section.age_under, "", "too old"),
        (grade, section.grade_from, above_grade, "grade too low", "grade too high"),
    ):
        if value is not None and least is not None and value < least:
            yield Finding(low, [entry.id], {"limit": least, **facts})
        if value is not None and too_much is not None and value >= too_much:
            yield Finding(
                high, [entry.id], {"limit": section.grade_to if high == "grade too high" else too_much, **facts}
            )


def requested_byes(snapshot: Snapshot, entry_id: str) -> int:
    """Those that earn points, taken or booked. Nobody can be stopped from missing a round for nothing."""
    taken = [snapshot.seats[number].get(entry_id) for number in range(1, snapshot.published + 1)]
    coming = range(snapshot.published + 1, snapshot.planned_rounds + 1)
    booked = [snapshot.rows.attendance.get(number, {}).get(entry_id) for number in coming]
    byes = (bye for bye in (*taken, *booked) if bye and bye.reason in (Absence.REQUESTED, Absence.LATE))
    carried_rounds = (
        snapshot.by_id[entry_id].carried_rounds if entry_id in snapshot.by_id else 0
    )  # Not yet, if just entered.
    carried = (seat for seat in taken[:carried_rounds] if seat and seat.reason == Absence.LATE)
    earned_by_play = sum(seat.outcome != Outcome.ZERO_BYE for seat in carried)
    return sum(bye.outcome != Outcome.ZERO_BYE for bye in byes) - earned_by_play


def check_entry(snapshot: Snapshot, entry: Entry) -> list[Finding]:
    if entry.withdrawn:
        return []
    found = [] if entry.house else list(eligibility(snapshot.event, snapshot.section, entry))
    if snapshot.system.grades and not short_grade(entry.grade):
        found.append(Finding("no grade", [entry.id]))
    expires = entry.member.expires
    if expires and expires < (snapshot.event.end or snapshot.event.start):
        found.append(
            Finding("expired" if expires < snapshot.event.start else "expiring", [entry.id], {"date": str(expires)})
        )
    limit = snapshot.section.max_byes
    if limit is not None and (count := requested_byes(snapshot, entry.id)) > limit:
        found.append(Finding("too many byes", [entry.id], {"count": count, "limit": limit}))
    return found


def check_settings(section: Section) -> list[Finding]:
    """Where a FIDE-rated section departs from FIDE's rules."""
    scoring = scoring_of(section)
    departures = {
        "fide rematches": section.rematch_after is not None,
        "fide wishes": bool(section.keep_apart),
        "fide colours": not (section.colours and section.colour_limits),
        "fide seeding": section.seeding != Section.Seeding.RATING,
        "fide draws": 2 * scoring.draw > scoring.win + scoring.loss,
        "fide bye value": scoring.points[Outcome.ALLOCATED_BYE] not in (scoring.win, scoring.draw, scoring.loss, 0),
        "fide baku": section.baku and (scoring.win != 2 * scoring.draw or scoring.loss != 0),
    }
    return [Finding(code) for code, departs in departures.items() if departs and section.fide_rated]

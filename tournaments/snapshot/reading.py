"""Reading a section's rows, in a fixed number of queries."""

from collections import defaultdict

from django.db.models import Q

from tournaments.models import Adjustment, Attendance, Entry, Game, Round, Rule, Seat, Section
from tournaments.snapshot.rows import AttendanceRow, Board, SeatRow, SectionRows
from tournaments.snapshot.seeding import in_seed_order
from tournaments.snapshot.teams import Teams

_SEAT_FIELDS = ("id", "entry", "round", "game", *SeatRow._fields[4:])


def read_rows(section_id: str) -> SectionRows:
    """Read one section. The caller makes sure that all these queries see the same state of the database."""
    section = Section.ever.select_related("event__club").get(pk=section_id)
    entries = list(Entry.objects.filter(section=section).select_related("member"))
    rounds = list(Round.objects.filter(section=section))
    round_numbers = {round_.id: round_.number for round_ in rounds}

    side_game_seats = Seat.objects.filter(round=None, entry__section__event=section.event_id)
    seats: dict[int, dict[str, SeatRow]] = {round_.number: {} for round_ in rounds}
    sides: dict[tuple[str | None, int], SeatRow] = {}
    for query in (Seat.objects.filter(round__section=section), side_game_seats):
        for seat in map(SeatRow._make, query.values_list(*_SEAT_FIELDS)):
            sides[seat.game, seat.side] = seat
            if seat.round_id in round_numbers:
                seats[round_numbers[seat.round_id]][seat.entry] = seat

    boards: dict[int, list[Board]] = {round_.number: [] for round_ in rounds}
    side_games = []
    teams = None
    if section.team_boards:
        teams = Teams(section, [entry.id for entry in in_seed_order(section, entries)])
    own = {entry.id for entry in entries}
    games = Game.objects.filter(Q(section=section) | Q(round=None, section__event=section.event_id))
    fields = ("id", "round", "beside_round", "board", "status", "reports", "by_hand", "court", "handicap")
    for game, round_id, beside_round, *facts in games.order_by("board", "id").values_list(*fields):
        both = sides[game, 0], sides[game, 1]
        board = Board._make((game, beside_round or round_numbers[round_id], *facts, *both, None))
        if teams and own.issuperset(board.entries):
            board = board._replace(game_points=teams.score(board.match))
        if not beside_round:
            boards[board.round_number].append(board)
        elif own.intersection(board.entries):
            side_games.append(board)

    attendance: dict[int, dict[str, AttendanceRow]] = defaultdict(dict)
    attendance_rows = Attendance.objects.filter(entry__section=section)
    for round_number, entry, *values in attendance_rows.values_list("round_number", "entry", *AttendanceRow._fields):
        attendance[round_number][entry] = AttendanceRow._make(values)

    in_side_games = Entry.objects.filter(pk__in=side_game_seats.values("entry"))
    guests = in_side_games.exclude(section=section).select_related("member")
    later = list(Entry.objects.filter(follows__section=section).values_list("follows", "section", "section__name"))
    play_offs = Section.objects.filter(parent=section, parent__parent=None).values_list("pk", flat=True)
    return SectionRows(
        play_off=next(map(read_rows, play_offs), None),
        section=section,
        entries=entries,
        guests=list(guests),
        followed={str(entry) for entry, _section, _name in later},
        moved_to={str(entry): name for entry, went_to, name in later if went_to != section.id},
        teams=teams,
        rounds=rounds,
        boards=boards,
        side_games=side_games,
        seats=seats,
        attendance=dict(attendance),
        adjustments=list(Adjustment.objects.filter(entry__section=section).order_by("round_number", "id")),
        rules=list(Rule.objects.filter(section=section).order_by("first_round", "id")),
    )

"""What must hold across rows, beyond what the database enforces. Actions keep to it by design; undo has to check."""

from collections.abc import Iterator

from django.db.models import F, Q
from django.utils import timezone

from crosstable.outcomes import FINISHED
from tournaments.domain.club.ladder import standing_of
from tournaments.history.payload import Step, model_of, updated_rows
from tournaments.models import (
    Attendance,
    BoardSeat,
    Change,
    Entry,
    Event,
    Game,
    Ladder,
    LadderStep,
    Round,
    Seat,
    Section,
)
from tournaments.models.batches import chunks
from tournaments.snapshot.structures import structure_of


def contradictions(event: Event) -> Iterator[list[str]]:
    """For each thing that cannot be, the ids of the rows that make it so."""
    rounds = list(Round.objects.filter(section__event=event).select_related("section"))
    by_number = {(round_.section_id, round_.number): round_ for round_ in rounds}
    for round_ in rounds:
        previous = by_number.get((round_.section_id, round_.number - 1))
        follows_on = round_.number == 1 or (previous is not None and previous.published)
        if not follows_on or round_.number > (round_.section.planned_rounds or 1):
            yield [round_.id]

    if ids := unsound_play_offs(event):
        yield ids

    games = Game.objects.filter(section__event=event).exclude(round=None)
    for section, number in games.filter(status=Game.Status.OPEN).values_list("section", "round__number").distinct():
        following = by_number.get((section, number + 1))
        if following and structure_of(following.section).pairs_from_results:
            yield [following.id]
    played_in_draft = games.filter(~Q(status=Game.Status.OPEN), round__published=False)
    strays = Seat.objects.filter(round__section__event=event).exclude(entry__section=F("round__section"))
    seats = Seat.objects.filter(round__section__event=event)
    of_two = Q(round__section__result_format=Section.ResultFormat.TWO_GAMES)
    in_another_format = seats.filter(
        (of_two & Q(first_game="", outcome__in=FINISHED))
        | (~of_two & ~Q(first_game=""))
        | ((of_two | Q(round__section__result_format="")) & ~Q(score=None))
    )
    decided = BoardSeat.objects.filter(game__section__event=event)
    off_the_boards = decided.filter(Q(game__round__published=False) | Q(board__gt=F("game__section__team_boards")))
    for query in (off_the_boards, in_another_format, played_in_draft, strays):
        if ids := list(query.values_list("pk", flat=True)[:50]):
            yield ids


def _is_sound_play_off(section: Section) -> bool:
    if section.parent is None or section.parent.removed:
        return False
    return structure_of(section).has_bracket and structure_of(section.parent).allows_play_off


def unsound_play_offs(event: Event) -> list[str]:
    """A play-off is a knockout of entries from its parent, which is not a knockout. No other entry has a parent."""
    play_offs = Section.objects.filter(event=event.id).exclude(parent=None).select_related("parent")
    wrong = [each.id for each in play_offs if not _is_sound_play_off(each)]
    entries = Entry.objects.filter(section__event=event.id).exclude(parent=None, section__parent=None)
    links = entries.values_list("pk", "section__parent", "parent__section", "parent__removed")
    return wrong + [entry for entry, parent, came_from, removed in links if parent != came_from or removed]


def misplaced_ladder_steps(change: Change) -> set[str]:
    """Return the ladder steps of the club that are no longer possible, if the change wrote to a ladder."""
    steps = [step for step in change.payload if model_of(step) is LadderStep]
    if not steps:
        return set()
    misplaced: set[str] = set()
    for ladder in Ladder.ever.filter(club=change.club_id):
        misplaced.update(standing_of(ladder, timezone.localdate()).misplaced)
    merged = any(row["after"].keys() != {"result"} for row in updated_rows(steps, "ladderstep"))
    if merged:  # Two members who turn out to be one have both joined.
        return set(LadderStep.objects.filter(pk__in=misplaced, kind=LadderStep.Kind.GAME).values_list("pk", flat=True))
    return misplaced


def rounds_of_attendance(steps: list[Step]) -> set[str]:
    """The paired rounds that these steps' check-ins and bye requests were about."""
    booked = []  # Each is an entry and a round number.
    ids = []
    for step in steps:
        if model_of(step) is Attendance:
            booked += [(row["entry_id"], row["round_number"]) for row in step.get("deleted", ())]
            ids += step.get("created", ())
            ids += [row["id"] for row in step.get("updated", ())]
    for some in chunks(ids):
        booked += Attendance.objects.filter(pk__in=some).values_list("entry", "round_number")
    sections: dict[str, str] = {}
    for some in chunks([entry for entry, _number in booked]):
        sections.update(Entry.objects.filter(pk__in=some).values_list("id", "section"))
    wanted = {(sections.get(entry), number) for entry, number in booked}
    rounds = Round.objects.filter(section__in=set(sections.values())).values_list("id", "section", "number")
    return {id_ for id_, section, number in rounds if (section, number) in wanted}

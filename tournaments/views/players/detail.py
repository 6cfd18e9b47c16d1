"""One player's page: their details, their rounds, and everything that can happen to them."""

from dataclasses import dataclass
from fractions import Fraction

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from crosstable import Colour, Outcome
from crosstable.numbers import as_points
from tournaments.actions import sections
from tournaments.actions.players import attendance, entries, ordering
from tournaments.actions.previews import effects_of
from tournaments.actions.structures import actions_of
from tournaments.addresses import url_of
from tournaments.domain import system_scores
from tournaments.domain.attendance import AWAY_LABELS, NOTHING, PRESENT, attendance_code
from tournaments.domain.checks import check_entry
from tournaments.domain.round_texts import how_left, why_no_game
from tournaments.forms.players import AdjustmentForm, MoveForm, NumberForm, PlayerForm, ReEntryForm
from tournaments.models import Entry, Round
from tournaments.snapshot import Board, Snapshot, load_snapshot
from tournaments.tables.pairings import own_result
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs, whole_number
from tournaments.views.common.frames import form_dialog, posted, section_page, submitted
from tournaments.views.players.listing import after_leaving
from tournaments.views.teams import roster_context

COMING_SHOWN = 12
_OUTCOMES = {
    Outcome.WIN.value: gettext_lazy("Won"),
    Outcome.DRAW.value: gettext_lazy("Drew"),
    Outcome.LOSS.value: gettext_lazy("Lost"),
    Outcome.FORFEIT_WIN.value: gettext_lazy("Won by forfeit"),
    Outcome.FORFEIT_LOSS.value: gettext_lazy("Lost by forfeit"),
}


@dataclass
class RoundLine:
    number: int
    text: str = ""
    board: Board | None = None
    word: str = NOTHING  # How the game ended, or the code of the bye.
    choices: tuple[tuple[str, str], ...] = ()
    annulled: bool = False


def _choices(snapshot: Snapshot, coming: bool) -> tuple[tuple[str, str], ...]:
    if snapshot.event.weekly:
        codes = ("excused", "duty", "unexcused")
        return (*([(PRESENT, _("Here"))] if coming else []), *((code, str(AWAY_LABELS[code])) for code in codes))
    byes = (("half", _("½ bye")), ("zero", _("0 bye")), ("full", _("Full bye")))
    return ((NOTHING, _("Plays")), *byes) if coming else byes


def _round_line(snapshot: Snapshot, entry: Entry, number: int) -> RoundLine:
    if number > snapshot.published:
        word = attendance_code(snapshot, entry.id, number)
        return RoundLine(
            number,
            word=NOTHING if word == PRESENT and not snapshot.event.weekly else word,
            choices=_choices(snapshot, True),
        )
    if board := snapshot.board_of(number, entry.id):
        seat = snapshot.seats[number][entry.id]
        texts = {Colour.WHITE.value: _("White against %(name)s"), Colour.BLACK.value: _("Black against %(name)s")}
        text = texts.get(seat.colour, _("Against %(name)s")) % {"name": snapshot.names[board.opposite(entry.id).entry]}
        annulled = not snapshot.annulled(snapshot.published).isdisjoint(board.entries)
        if snapshot.teams:
            text = _("Against %(name)s") % {"name": snapshot.names[board.opposite(entry.id).entry]}
            return RoundLine(number, text, board, own_result(board, entry.id).text, annulled=annulled)
        return RoundLine(number, text, board, str(_OUTCOMES.get(seat.outcome, board.result.label)), annulled=annulled)
    return RoundLine(
        number,
        why_no_game(snapshot, number, entry.id),
        None,
        attendance_code(snapshot, entry.id, number),
        _choices(snapshot, False) if snapshot.structure.takes_latecomers else (),
    )


@directs("GET", "POST")
def player(request: DirectorRequest, entry: Entry) -> HttpResponse:
    snapshot = load_snapshot(entry.section)
    context: dict[str, object] = {}

    def act(form: PlayerForm) -> HttpResponse | None:
        strength = {"rating", "grade", "start_correction"} if snapshot.system.grades else {"rating"}
        if strength & form.edits.keys() and snapshot.rounds and "confirmed" not in request.POST:
            effects = effects_of(snapshot, lambda: entries.edit_entry(entry, author(request), form.edits))
            if effects.moves or effects.boards_otherwise or effects.elsewhere:
                context["effects"] = effects
                return None
        return replies.done(request, entries.edit_entry(entry, author(request), form.edits), request.path + "#")

    form = PlayerForm(posted(request), entry=entry, since=entry.section.event.revision)
    if response := submitted(request, form, act):
        return response
    last = (
        snapshot.published
        if entry.withdrawn or snapshot.structure.has_bracket
        else min(snapshot.planned_rounds, snapshot.published + COMING_SHOWN)
    )
    context |= {
        "entry": entry,
        "form": form,
        "number": snapshot.numbers.get(entry.id),
        "score": as_points(snapshot.scores(snapshot.published).get(entry.id, 0)),
        "annulled": entry.id in snapshot.annulled(snapshot.published),
        "annulled_if_withdrawn": snapshot.annulled_if_withdrawn(),
        "own_score": snapshot.system.figures
        and (system_scores.own_score_name(snapshot), system_scores.own_scores(snapshot)[entry.id].text),
        "lines": [_round_line(snapshot, entry, number) for number in range(1, last + 1)],
        "warnings": [finding.text(snapshot.names) for finding in check_entry(snapshot, entry)],
        "frozen": ordering.why_frozen(snapshot),
        "adjustments": [
            (extra, Fraction(extra.points)) for extra in snapshot.rows.adjustments if extra.entry_id == entry.id
        ],
        "played": snapshot.is_on_any_board(entry.id),
        "removable": actions_of(snapshot.section).is_removable(snapshot, entry.id),
        "replaceable": actions_of(snapshot.section).is_replaceable(snapshot, entry.id),
        "how_left": how_left(snapshot, entry.id),
        "superseded": entry.id in snapshot.rows.followed,
    }
    context |= roster_context(snapshot, entry)
    return section_page(
        request, snapshot, "players", "players/player.html", context, status=422 if form.errors else 200
    )


@directs("POST")
def say(request: DirectorRequest, entry: Entry) -> HttpResponse:
    number, _colon, code = request.POST.get("word", "").partition(":")
    return replies.done(request, attendance.say(entry, author(request), whole_number(number) or 0, code))


def _fate_of_games_left_behind(snapshot: Snapshot, entry: Entry) -> str:
    if not any(snapshot.board_of(number + 1, entry.id) for number in range(snapshot.published)):
        return ""
    if entry.id in snapshot.annulled_if_withdrawn():
        return _(
            "They have played under half their games here. Those are still rated, but count for nobody in this "
            "section's standings."
        )
    return _("The games played so far stay in this section, where they are rated.")


@directs("GET", "POST")
def move(request: DirectorRequest, entry: Entry) -> HttpResponse:
    def act(form: MoveForm) -> HttpResponse:
        target = form.sections[form.values["section"]]
        change = sections.move_entry(entry, author(request), target, form.values["missed"])
        return replies.done(request, change, after_leaving(snapshot, entry.id))

    others = list(entry.section.event.sections.filter(parent=None).exclude(pk=entry.section_id))
    begun = Round.objects.filter(section__in=others, published=True).exists()
    snapshot = load_snapshot(entry.section)
    return form_dialog(
        request,
        MoveForm(posted(request), sections=others, begun=begun),
        act,
        heading=_("Move %(name)s") % {"name": entry.name},
        explanation=_fate_of_games_left_behind(snapshot, entry),
        verb=_("Move"),
    )


@directs("GET", "POST")
def re_enter(request: DirectorRequest, entry: Entry) -> HttpResponse:
    snapshot = load_snapshot(entry.section)

    def act(form: ReEntryForm) -> HttpResponse:
        change = sections.move_entry(entry, author(request), entry.section, form.values["missed"])
        return replies.done(request, change, after_leaving(snapshot, entry.id) or url_of("players", entry.section))

    return form_dialog(
        request,
        ReEntryForm(posted(request)),
        act,
        heading=_("Enter %(name)s again") % {"name": entry.name},
        explanation=_("They start afresh. Their games so far stay rated, and count for their opponents."),
        verb=_("Enter again"),
    )


@directs("GET", "POST")
def number(request: DirectorRequest, entry: Entry) -> HttpResponse:
    def act(form: NumberForm) -> HttpResponse:
        return replies.done(request, ordering.move_seed(entry, author(request), form.values["number"]))

    form = NumberForm(posted(request), initial={"number": load_snapshot(entry.section).numbers.get(entry.id)})
    explanation = _("The others move up or down by one.")
    return form_dialog(request, form, act, heading=entry.name, explanation=explanation, verb=_("Set the number"))


@directs("GET", "POST")
def adjust(request: DirectorRequest, entry: Entry) -> HttpResponse:
    def act(form: AdjustmentForm) -> HttpResponse:
        return replies.done(request, entries.adjust_points(entry, author(request), **form.values))

    form = AdjustmentForm(posted(request), initial={"round_number": load_snapshot(entry.section).published or 1})
    heading = _("Bonus or penalty for %(name)s") % {"name": entry.name}
    return form_dialog(request, form, act, heading=heading, verb=_("Adjust the score"))


@directs("POST")
def remove_adjustment(request: DirectorRequest, entry: Entry) -> HttpResponse:
    return replies.done(request, entries.remove_adjustment(entry, author(request), request.POST.get("adjustment", "")))


@directs("POST")
def remove(request: DirectorRequest, entry: Entry) -> HttpResponse:
    replies.announce(request, entries.remove_entry(entry, author(request)))
    return redirect(url_of("players", entry.section))

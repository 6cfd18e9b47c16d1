"""One player's page: their details, their rounds, and everything that can happen to them."""

from dataclasses import dataclass
from fractions import Fraction

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from crosstable import Colour, Outcome
from crosstable.numbers import as_points
from tournaments import figures, snapshot
from tournaments.actions import attendance, entries, ordering, schedule, sections
from tournaments.actions.attendance import NOTHING, PRESENT, WORDS, word_of
from tournaments.addresses import url_of
from tournaments.checks import check_entry
from tournaments.effects import effects_of
from tournaments.forms.players import AdjustmentForm, MoveForm, NumberForm, PlayerForm, ReEntryForm
from tournaments.models import Entry, Round
from tournaments.snapshot import Board, Snapshot
from tournaments.snapshot.ranked import annulled_if_withdrawn
from tournaments.tables.boards import own_result
from tournaments.views import replies
from tournaments.views.access import Request, author, directs, whole_number
from tournaments.views.pages import form_dialog, posted, section_page, submitted
from tournaments.views.players import after_leaving
from tournaments.views.teams import roster_context
from tournaments.wording import how_left, why_no_game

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


def _choices(now: Snapshot, coming: bool) -> tuple[tuple[str, str], ...]:
    if now.event.weekly:
        codes = ("excused", "duty", "unexcused")
        return (*([(PRESENT, _("Here"))] if coming else []), *((code, str(WORDS[code])) for code in codes))
    byes = (("half", _("½ bye")), ("zero", _("0 bye")), ("full", _("Full bye")))
    return ((NOTHING, _("Plays")), *byes) if coming else byes


def _round_line(now: Snapshot, entry: Entry, number: int) -> RoundLine:
    if number > now.published:
        word = word_of(now, entry.id, number)
        return RoundLine(
            number, word=NOTHING if word == PRESENT and not now.event.weekly else word, choices=_choices(now, True)
        )
    if board := now.board_of(number, entry.id):
        seat = now.seats[number][entry.id]
        texts = {Colour.WHITE.value: _("White against %(name)s"), Colour.BLACK.value: _("Black against %(name)s")}
        text = texts.get(seat.colour, _("Against %(name)s")) % {"name": now.names[board.opposite(entry.id).entry]}
        annulled = not now.annulled(now.published).isdisjoint(board.entries)
        if now.teams:
            text = _("Against %(name)s") % {"name": now.names[board.opposite(entry.id).entry]}
            return RoundLine(number, text, board, own_result(board, entry.id).text, annulled=annulled)
        return RoundLine(number, text, board, str(_OUTCOMES.get(seat.outcome, board.result.label)), annulled=annulled)
    return RoundLine(
        number,
        why_no_game(now, number, entry.id),
        None,
        word_of(now, entry.id, number),
        _choices(now, False) if now.system.swiss else (),
    )


@directs("GET", "POST")
def player(request: Request, entry: Entry) -> HttpResponse:
    now = snapshot.load(entry.section)
    context: dict[str, object] = {}

    def act(form: PlayerForm) -> HttpResponse | None:
        strength = {"rating", "grade", "start_correction"} if now.system.grades else {"rating"}
        if strength & form.edits.keys() and now.rounds and "confirmed" not in request.POST:
            effects = effects_of(now, lambda: entries.edit_entry(entry, author(request), form.edits))
            if effects.moves or effects.boards_otherwise or effects.elsewhere:
                context["effects"] = effects
                return None
        return replies.done(request, entries.edit_entry(entry, author(request), form.edits), request.path + "#")

    form = PlayerForm(posted(request), entry=entry, since=entry.section.event.revision)
    if response := submitted(request, form, act):
        return response
    last = now.published if entry.withdrawn or now.knockout else min(now.planned_rounds, now.published + COMING_SHOWN)
    context |= {
        "entry": entry,
        "form": form,
        "number": now.numbers.get(entry.id),
        "score": as_points(now.scores(now.published).get(entry.id, 0)),
        "annulled": entry.id in now.annulled(now.published),
        "annulled_if_withdrawn": annulled_if_withdrawn(now),
        "own_score": now.system.figures and (figures.own_score_name(now), figures.own_scores(now)[entry.id].text),
        "lines": [_round_line(now, entry, number) for number in range(1, last + 1)],
        "warnings": [finding.text(now.names) for finding in check_entry(now, entry)],
        "frozen": ordering.why_frozen(now),
        "adjustments": [
            (extra, Fraction(extra.points)) for extra in now.rows.adjustments if extra.entry_id == entry.id
        ],
        "played": entries.has_played(now, entry.id),
        "removable": entries.is_removable(now, entry.id),
        "replaceable": now.round_robin and not schedule.has_played(now, entry.id),
        "how_left": how_left(now, entry.id),
        "superseded": entry.id in now.rows.followed,
    }
    context |= roster_context(now, entry)
    return section_page(request, now, "players", "players/player.html", context, status=422 if form.errors else 200)


@directs("POST")
def say(request: Request, entry: Entry) -> HttpResponse:
    number, _colon, code = request.POST.get("word", "").partition(":")
    return replies.done(request, attendance.say(entry, author(request), whole_number(number) or 0, code))


def _fate_of_games_left_behind(now: Snapshot, entry: Entry) -> str:
    if not any(now.board_of(number + 1, entry.id) for number in range(now.published)):
        return ""
    if entry.id in annulled_if_withdrawn(now):
        return _(
            "They have played under half their games here. Those are still rated, but count for nobody in this "
            "section's standings."
        )
    return _("The games played so far stay in this section, where they are rated.")


@directs("GET", "POST")
def move(request: Request, entry: Entry) -> HttpResponse:
    def act(form: MoveForm) -> HttpResponse:
        target = form.sections[form.values["section"]]
        change = sections.move_entry(entry, author(request), target, form.values["missed"])
        return replies.done(request, change, after_leaving(now, entry.id))

    others = list(entry.section.event.sections.filter(parent=None).exclude(pk=entry.section_id))
    begun = Round.objects.filter(section__in=others, published=True).exists()
    now = snapshot.load(entry.section)
    return form_dialog(
        request,
        MoveForm(posted(request), sections=others, begun=begun),
        act,
        heading=_("Move %(name)s") % {"name": entry.name},
        explanation=_fate_of_games_left_behind(now, entry),
        verb=_("Move"),
    )


@directs("GET", "POST")
def re_enter(request: Request, entry: Entry) -> HttpResponse:
    now = snapshot.load(entry.section)

    def act(form: ReEntryForm) -> HttpResponse:
        change = sections.move_entry(entry, author(request), entry.section, form.values["missed"])
        return replies.done(request, change, after_leaving(now, entry.id) or url_of("players", entry.section))

    return form_dialog(
        request,
        ReEntryForm(posted(request)),
        act,
        heading=_("Enter %(name)s again") % {"name": entry.name},
        explanation=_("They start afresh. Their games so far stay rated, and count for their opponents."),
        verb=_("Enter again"),
    )


@directs("GET", "POST")
def number(request: Request, entry: Entry) -> HttpResponse:
    def act(form: NumberForm) -> HttpResponse:
        return replies.done(request, ordering.move_seed(entry, author(request), form.values["number"]))

    form = NumberForm(posted(request), initial={"number": snapshot.load(entry.section).numbers.get(entry.id)})
    explanation = _("The others move up or down by one.")
    return form_dialog(request, form, act, heading=entry.name, explanation=explanation, verb=_("Set the number"))


@directs("GET", "POST")
def adjust(request: Request, entry: Entry) -> HttpResponse:
    def act(form: AdjustmentForm) -> HttpResponse:
        return replies.done(request, entries.adjust_points(entry, author(request), **form.values))

    form = AdjustmentForm(posted(request), initial={"round_number": snapshot.load(entry.section).published or 1})
    heading = _("Bonus or penalty for %(name)s") % {"name": entry.name}
    return form_dialog(request, form, act, heading=heading, verb=_("Adjust the score"))


@directs("POST")
def remove_adjustment(request: Request, entry: Entry) -> HttpResponse:
    return replies.done(request, entries.remove_adjustment(entry, author(request), request.POST.get("adjustment", "")))


@directs("POST")
def remove(request: Request, entry: Entry) -> HttpResponse:
    replies.announce(request, entries.remove_entry(entry, author(request)))
    return redirect(url_of("players", entry.section))

"""A section's list of players."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments import snapshot
from tournaments.actions import entries, ordering
from tournaments.actions.attendance import WORDS, word_of
from tournaments.addresses import url_of
from tournaments.checks import check_entry, eligibility
from tournaments.club.entrants import offers
from tournaments.exchange.entrants import entrant_of
from tournaments.exchange.list_plan import needs_preview
from tournaments.figures import bar_and_floor
from tournaments.forms.players import NewPlayerForm, PasteForm, line_errors
from tournaments.models import Entry, Section, TeamPlayer
from tournaments.money import owed_by
from tournaments.people.doubts import doubts_in
from tournaments.progress import Progress
from tournaments.snapshot import Snapshot
from tournaments.snapshot.ranked import annulled_if_withdrawn
from tournaments.views import replies
from tournaments.views.access import Request, author, directs, whole_number
from tournaments.views.pages import form_dialog, posted, section_page, submitted
from tournaments.wording import how_left
from tournaments.words import words_of


class Listed(NamedTuple):
    entry: Entry
    number: int
    name: str
    how_left: str
    byes: list[str]
    warnings: list[str]
    misplaced: bool  # The first warning is one that another section might cure.
    owed: int
    roster: list[TeamPlayer]


def listed_players(now: Snapshot) -> list[Listed]:
    byes: dict[str, list[str]] = {}
    for number, words in sorted(now.rows.attendance.items()):
        for entry_id in (entry for entry, word in words.items() if number > now.published and not word.present):
            text = _("Round %(round)s: %(what)s") % {"round": number, "what": WORDS[word_of(now, entry_id, number)]}
            byes.setdefault(entry_id, []).append(text)
    return [
        Listed(
            entry,
            number,
            now.names[entry.id],
            how_left(now, entry.id),
            byes.get(entry.id, []),
            [finding.text(now.names) for finding in check_entry(now, entry)],
            not (entry.house or entry.withdrawn) and any(eligibility(now.event, now.section, entry)),
            0 if entry.withdrawn else owed_by(now.event, entry),
            now.teams.rosters[entry.id] if now.teams else [],
        )
        for number, entry in enumerate(now.entries, 1)
    ]


def enter_player(request: Request, section: Section, form: NewPlayerForm, waiting: bool = False) -> Entry:
    """Someone `waiting` for a board is announced later, with that board."""
    options: dict[str, Any] = {name: form.values[name] for name in ("missed", "starting_score", "present")}
    [entry] = entries.add_entries(section, author(request), [form.entrant], waiting=waiting, **options)
    if not waiting:
        replies.announce(request, section.event.changes.filter(entries=entry.id).first())
    for finding in check_entry(form.now, entry):
        messages.warning(request, finding.text({entry.id: entry.name}))
    return entry


@directs("GET", "POST")
def players(request: Request, section: Section) -> HttpResponse:
    now = snapshot.load(section)

    def act(form: NewPlayerForm) -> HttpResponse:
        enter_player(request, section, form)
        return redirect(url_of("players", section, typing=1))

    form = NewPlayerForm(posted(request), now=now)
    if response := submitted(request, form, act):
        return response
    if form.is_bound or "typing" in request.GET:
        form.fields[form.strength.name if form.strength.errors else "name"].widget.attrs["autofocus"] = True
    context = {
        "form": form,
        "club": now.event.club,
        "players": listed_players(now),
        "rated": any(entry.rating for entry in now.entries),
        "clubs": any(entry.club for entry in now.entries),
        "progress": Progress(now.event, section),
        "seedings": Section.Seeding.choices,
        "frozen": ordering.why_frozen(now),
        "bar": bar_and_floor(now),
        "player_base": player_base(now),
        "offers": offers(now.section),
        "doubts": len(doubts_in(now.event)),
    }
    return section_page(request, now, "players", "players/list.html", context, status=422 if form.errors else 200)


def player_base(now: Snapshot) -> str:
    """A player's address without their id and the final slash. Reversing it for each of 9,999 rows is slow."""
    return url_of("player", now.event, "x").removesuffix("x/")


def preview_list(section: Section) -> HttpResponse:
    """Send the same paste on to the preview, where its doubts can be settled."""
    return redirect(url_of("import_list", section), preserve_request=True)


@directs("GET", "POST")
def add_players(request: Request, section: Section) -> HttpResponse:
    def act(form: PasteForm) -> HttpResponse | None:
        reading = form.values["text"]
        for error in line_errors(reading):
            form.add_error("text", error)
        if form.errors:
            return None
        if needs_preview(reading, section.event.club, section.event):
            return preview_list(section)
        entries.add_entries(section, author(request), [entrant_of(row) for row in reading.rows])
        return replies.done(request, section.changes.filter(kind="entered").latest("id"), url_of("players", section))

    if section.team_boards:
        return preview_list(section)
    form = PasteForm(posted(request), auto_id="paste_%s")
    form.fields["text"].label = words_of(section)("entries")
    return form_dialog(request, form, act, "players/paste.html", section=section, event=section.event)


def after_leaving(now: Snapshot, entry_id: str) -> str:
    """Whoever has a place in the round being played leads on to what becomes of it."""
    return url_of("desk", now.section, leaving=entry_id) if now.is_playing(entry_id) else ""


@directs("GET", "POST")
def withdraw(request: Request, section: Section) -> HttpResponse:
    now = snapshot.load(section)
    if request.method != "POST":
        playing = [(entry, now.names[entry.id]) for entry in now.alphabetical if not entry.withdrawn]
        context = {"now": now, "section": section, "event": now.event, "players": playing}
        return render(request, "players/withdraw.html", context | {"annulled": annulled_if_withdrawn(now)})
    leaving, returning = request.POST.getlist("entry"), request.POST.getlist("back")
    change = entries.set_withdrawn(section, author(request), returning or leaving, withdrawn=not returning)
    return replies.done(request, change, after_leaving(now, leaving[0]) if change and leaving else "")


@directs("POST")
def seeding(request: Request, section: Section) -> HttpResponse:
    now = snapshot.load(section)
    for name, step in (("up", -1), ("down", 1)):
        if entry := now.by_id.get(request.POST.get(name, "")):
            ordering.move_seed(entry, author(request), now.numbers.get(entry.id, 1) + step)
            return replies.go(request, url_of("players", section) + f"#{name}-{entry.id}")
    if request.POST.get("seeding") not in Section.Seeding.values:
        raise Refusal(_("Choose a way of seeding."))
    return replies.done(request, ordering.reseed(section, author(request), request.POST["seeding"]))


@directs("GET", "POST")
def order_by_hand(request: Request, section: Section) -> HttpResponse:
    """The order of those who are level with a player, after a play-off or lots."""
    now = snapshot.load(section)
    rows = now.standings().rows
    own = now.standings().row(now.numbers.get(request.GET.get("entry", ""), 0))
    level = [now.entry(row.number).id for row in rows if own and row.values[0] == own.values[0]]
    if len(level) < 2:
        raise Refusal(_("Nobody is level with this player."))
    if request.method == "POST":
        places = {entry: whole_number(request.POST.get(entry)) or len(level) for entry in level}
        return replies.done(
            request, ordering.order_by_hand(section, author(request), sorted(level, key=places.__getitem__))
        )
    context = {"section": section, "event": now.event, "level": [(entry, now.names[entry]) for entry in level]}
    return render(request, "players/order_by_hand.html", context)

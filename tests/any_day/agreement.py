"""The desk, the standings, the public pages and the exports, each read as its user gets it and held to the recount."""

import csv
import io
import re
from fractions import Fraction

from django.urls import reverse

from crosstable import trf
from tests.any_day.recount import Recount, games_without_a_result, ladder_order
from tests.tournaments.public.reading import cells, rows, text
from tournaments.addresses import url_of
from tournaments.exchange.archive import read_archive
from tournaments.models import Member, Seat

_SCORED_BY_POINTS = ("dutch", "uschess", "burstein", "berger", "knockout", "match", "team", "bridge")
_FIRST_SIDE = {"1": "win", "h": "draw", "0": "loss", "1f": "forfeit_win", "0f": "forfeit_loss"}


def figure(written):
    """Such as 2½, −½, +1 or 13.99."""
    whole, half, _rest = text(written).replace("−", "-").partition("½")
    size = Fraction(whole.lstrip("+-") or 0) + Fraction(bool(half), 2)
    return -size if whole.startswith("-") else size


def get(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return response


def _points_in_rows(page):
    """By entry, as written in the table's first column of points."""
    found = {}
    for entry, row in re.findall(r'<tr[^>]* data-of="(\w+)">(.*?)</tr>', page.text, re.S):
        points = re.findall(r'<td class="number points">(.*?)</td>', row)
        found[entry] = points[0] if points else None
    return found


def check_desk(staff, recount, number):
    page = get(staff, url_of("desk", recount.section, round=number)).text
    lines = dict(re.findall(r'<tr id="game-(\w+)"(.*?)</tr>', page, re.S))
    before = recount.points(number - 1)
    for seat in recount.seats:
        if not seat.game_id or seat.round.number != number:
            continue
        line = lines[seat.game_id]
        if recount.section.system in _SCORED_BY_POINTS:
            shown = re.findall(r'(?:first|second)-points">(.*?)</td>', line)[seat.side]
            assert (figure(shown) if shown else None) == before.get(seat.entry_id), (number, shown, before)
        if not (seat.side or seat.first_game):
            code = re.search(r'data-result="([^"]+)"', line)[1]
            assert _FIRST_SIDE.get(code.partition("-")[0], "pending") == recount.outcome(seat)


def check_standings(client, url, recount):
    shown, points = _points_in_rows(get(client, url)), recount.points()
    assert shown.keys() == recount.placed()
    if recount.section.system in _SCORED_BY_POINTS and any(shown.values()):  # A knockout ranks by stage.
        assert {entry: figure(written) for entry, written in shown.items()} == {entry: points[entry] for entry in shown}


def check_crosstable(visitor, recount):
    shown, points = _points_in_rows(get(visitor, url_of("public_crosstable", recount.section))), recount.points()
    assert shown.keys() == recount.entries.keys()
    assert {entry: figure(shown[entry]) for entry in points} == points


def check_player(staff, visitor, recount, entry):
    """Both of their pages give the total, and the public one a list that adds up to it."""
    points = recount.points()
    own = get(staff, url_of("player", recount.section.event, entry))
    assert figure(re.search(r"Points: (\S+)", text(own))[1]) == points.get(entry, 0)
    if entry in points and recount.section.system in _SCORED_BY_POINTS:
        page = get(visitor, url_of("public_player", recount.section, entry))
        assert figure(re.search(r"<dt>(?:Points|VPs?)</dt>\s*<dd>(.*?)</dd>", page.text)[1]) == points[entry]
        assert sum(figure(row[-1]) for row in rows(page) if not row[-1].startswith("(")) == points[entry]


def _named(recount, points):
    return sorted((recount.entries[entry].name, total) for entry, total in points.items())


def check_exported_tables(staff, recount):
    """Namesakes are told apart by an addition in brackets."""
    key = "figure" if recount.section.system == "bridge" else "points"  # Its tables have victory points alone.
    expected = _named(recount, recount.points())
    records = get(staff, url_of("sheet", recount.section, "crosstable", "json")).json()["rows"]
    in_json = [(record["name"], record[key]) for record in records]
    file = get(staff, url_of("sheet", recount.section, "crosstable", "csv")).content.decode("utf-8-sig")
    _headings, *lines = csv.reader(io.StringIO(file))
    columns = list(records[0])
    in_csv = [(line[columns.index("name")], line[columns.index(key)]) for line in lines]
    for listed in (in_json, in_csv):
        scored = [(name.partition(" (")[0], Fraction(str(total))) for name, total in listed if total not in (None, "")]
        assert sorted(scored) == expected


def check_report(staff, recount):
    """A rating report keeps annulled games, and results that were corrected for it alone."""
    for_rating = any(seat.rating_outcome for seat in recount.seats)
    if recount.annulled or for_rating or recount.section.system not in _SCORED_BY_POINTS or not recount.sides:
        return
    report = get(staff, url_of("export", recount.section, "trf")).content
    table = trf.read(report, teams=bool(recount.section.team_boards)).table
    assert sorted((player.name, table.score(player)) for player in table.players) == _named(recount, recount.points())


def check_by_board(staff, recount):
    records = get(staff, url_of("sheet", recount.section, "board-results", "json")).json()["rows"]
    assert {record["player"]: Fraction(record["points"]) for record in records} == recount.players_points()


def check_moves(recount):
    """Carried points are stored as byes, which the pages and the recount would both take on trust."""
    for bye, earned in recount.carried():
        assert bye == earned


def check_section(staff, visitor, section, chance):
    recount = Recount(section)
    if not (recount.rounds and recount.entries):
        get(staff, url_of("desk", section))
        get(visitor, url_of("public_standings", section))
        return
    check_moves(recount)
    check_desk(staff, recount, chance.choice([recount.rounds, chance.randint(1, recount.rounds)]))
    check_standings(staff, url_of("standings", section), recount)
    check_standings(visitor, url_of("public_standings", section), recount)
    check_crosstable(visitor, recount)
    check_player(staff, visitor, recount, chance.choice(sorted(recount.entries.values(), key=lambda e: e.arrival)).id)
    check_exported_tables(staff, recount)
    check_report(staff, recount)
    if section.team_boards:
        check_by_board(staff, recount)


def check_courts(staff, visitor, event):
    """Whoever is called to a court finds it on the hall screen and on their phone, and the match is on the desk."""
    called = Seat.objects.filter(game__in=games_without_a_result(event), game__status="open", game__court__gt=0)
    hall = get(visitor, url_of("hall", event, show="names")).text
    for seat in called.select_related("game__section__event__club", "round"):
        section, court = seat.game.section, seat.game.court
        row, *_side_games = re.findall(rf'<tr[^>]* data-of="{seat.entry_id}">(.*?)</tr>', hall, re.S)
        assert re.search(rf'<td class="label">{court}</td>', row)
        if not seat.side:
            phone = get(visitor, url_of("public_player", section, seat.entry_id)).text
            assert re.search(rf'<p class="big">\w+ {court}\b', phone)
            if not section.rounds.filter(published=False).exists():
                assert f'id="game-{seat.game_id}"' in get(staff, url_of("desk", section)).text


def check_event(staff, visitor, event):
    if games_without_a_result(event).exists():
        assert "Finished" not in text(get(staff, reverse("events")))
    if event.courts:
        check_courts(staff, visitor, event)
    archive = read_archive(get(staff, url_of("export", event.sections.all()[0], "archive")).content)
    seats = Seat.objects.filter(entry__section__event=event)
    assert {seat["id"]: seat["outcome"] for seat in archive.tables["seat"]} == dict(seats.values_list("id", "outcome"))


def check_ladder(staff, ladder):
    names = dict(Member.ever.values_list("id", "name"))
    page = get(staff, url_of("ladder", ladder))
    shown = [text(row[1]) for row in cells(page)]
    assert shown == [names[member] for member in ladder_order(ladder)]

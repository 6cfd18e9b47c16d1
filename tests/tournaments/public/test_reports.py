import pytest
from django.test import Client

from tests.events import Day
from tests.tournaments.public.reading import all_pages, text
from tournaments.access.report_links import game_named_by, report_path
from tournaments.actions import by_hand, results, sections, side_games


@pytest.fixture
def day(make):
    day = make(4)
    day.set_event(reporting="confirm")
    day.pair()
    return day


@pytest.fixture
def slip(day):
    return report_path(day.board("Ann").id)


def send(slip, result):
    return Client(enforce_csrf_checks=True).post(slip, {"result": result}, follow=True)


def test_a_slip_opens_its_own_board(client, slip):
    assert "Board 1 Ann · White Cy · Black" in text(client.get(slip))


def test_a_report_counts_only_once_it_is_confirmed(day, slip, client):
    assert "Reported: 1–0, Ann won. It counts once" in text(send(slip, "1-0"))
    assert day.scores()["Ann"] == 0
    assert "1–0" not in text(client.get(day.url("public_pairings")))
    results.confirm_reports(day.section, day.by, {day.board("Ann").id: "1-0"})
    assert "The result is in: 1–0, Ann won" in text(client.get(slip))


def test_an_event_may_accept_reports_outright(day, slip):
    day.set_event(reporting="accept")
    send(slip, "0-1")
    assert "do not agree" in text(send(slip, "1-0"))
    assert (day.scores()["Ann"], day.scores()["Cy"]) == (0, 1)


def test_reports_that_differ_are_flagged(day, slip):
    send(slip, "1-0")
    assert "The reports do not agree" in text(send(slip, "h-h"))
    assert day.board("Ann").reports == ["1-0", "h-h"]


def test_a_slip_is_void_after_a_re_pair(day, slip):
    untouched = report_path(day.board("Ben").id)
    by_hand.swap_colours(day.section, day.by, 1, day.board("Ann").id)
    reply = send(slip, "1-0")
    assert (reply.status_code, day.board("Ann").reports) == (404, [])
    assert "no longer valid" in text(reply)
    assert send(untouched, "1-0").status_code == 200


def test_a_token_with_any_letter_changed_names_no_game(day, slip, client):
    token = slip.rpartition("/")[2]
    assert game_named_by(token) == day.board("Ann").id
    for index, letter in enumerate(token):
        assert game_named_by(token[:index] + ("B" if letter == "A" else "A") + token[index + 1 :]) is None
    assert {client.get(f"/report/{bad}").status_code for bad in ("x", token[:-1], "é" * 32, token + "A")} == {404}


def test_no_public_page_gives_a_token_away(day, client):
    for address in all_pages(day):
        assert "/report/" not in client.get(address).text


@pytest.mark.parametrize("result", ["", "1f-0f", "open", "postponed", "2-0"])
def test_only_a_win_or_a_draw_can_be_reported(day, slip, result):
    reply = send(slip, result)
    assert (reply.status_code, day.board("Ann").reports) == (422, [])
    assert "Choose who won" in text(reply)


def test_nothing_is_taken_when_reporting_is_off(day, slip, client):
    day.set_event(reporting="off")
    assert '<form id="report"' not in client.get(slip).text
    assert "desk only" in text(send(slip, "1-0"))
    assert day.board("Ann").reports == []


def test_one_slip_cannot_flood_the_history(day, slip):
    for _again in range(4):
        for result in ("1-0", "1-0", "h-h", "0-1"):
            reply = send(slip, result)
        day.result("Ann", "1-0")
    assert "reported too often" in text(reply)
    assert day.event.changes.filter(kind="result reported").count() == 4


def test_an_old_slip_cannot_dispute_a_round_that_is_over(day, slip):
    day.finish()
    day.pair()
    assert "tell the director" in text(send(slip, "0-1"))
    assert day.board("Ann", 1).reports == []


def test_the_report_of_a_postponed_game_can_be_disputed_until_another_round_is_published(day, slip):
    day.set_event(reporting="accept")
    day.result("Ann", "postponed")
    day.finish()
    day.play()
    send(slip, "1-0")
    assert "do not agree" in text(send(slip, "0-1"))
    day.pair()
    assert "If this result is wrong" in text(send(slip, "h-h"))


@pytest.fixture
def round_robin(make):
    day = make(6, kind="round_robin")
    day.set_event(reporting="accept")
    day.pair()
    return day


def test_in_a_round_robin_the_opponent_can_dispute_until_both_have_played_again(round_robin):
    slip = report_path(round_robin.board("Ann", 1).id)
    send(slip, "1-0")
    round_robin.finish()
    assert "do not agree" in text(send(slip, "0-1"))
    round_robin.finish()
    assert "If this result is wrong" in text(send(slip, "h-h"))
    assert round_robin.board("Ann", 1).reports == ["0-1"]


def test_in_a_round_robin_a_slip_does_not_count_before_its_round(round_robin):
    reply = send(report_path(round_robin.board("Ann", 5).id), "1-0")
    assert (reply.status_code, "round 5, which has not begun" in text(reply)) == (422, True)
    assert not round_robin.board("Ann", 5).result.final


def test_in_a_round_robin_two_who_are_through_need_not_wait_for_a_slow_board(round_robin):
    early = round_robin.board("Ann", 2)
    for entry in early.entries:
        round_robin.result(round_robin.snapshot.by_id[entry].name, "h-h", 1)
    assert round_robin.snapshot.current == 1
    assert "The result is in" in text(send(report_path(early.id), "1-0"))


@pytest.mark.parametrize("role", ["director", "helper"])
def test_a_dispute_shows_on_the_open_desk_of_another_section(day, slip, colleague, role):
    juniors = Day(sections.add_section(day.event, day.by, "Juniors"), day.by)
    for name in ("Uma", "Vic"):
        juniors.add(name)
    juniors.pair()
    desk, shown = colleague(role), day.event.revision
    send(slip, "1-0")
    send(slip, "0-1")
    update = desk.get(juniors.url("live", revision=shown, round=1)).text
    assert f"{day.url('desk', round=1)}#game-{day.board('Ann').id}" in update
    assert "Round 1, board 1: reports differ" in update


def test_a_dispute_about_a_side_game_shows_on_the_desk(day, signed_in):
    day.add("Uma")
    day.add("Vic")
    side_games.add_side_game(day.section, day.by, 1, *day.ids("Uma", "Vic"))
    [game] = day.snapshot.rows.side_games
    for result in ("1-0", "0-1"):
        send(report_path(game.id), result)
    assert "A side game of round 1: reports differ" in signed_in.get(day.url("desk")).text

"""Two hosted servers that share one Postgres and a key, and nothing else."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest

from benchmarks.real.desk import OUTCOMES, Desk, fetch, half_made, stored_results
from benchmarks.real.installation import Installation

ADDRESS = "https://chess.example.org"
PROXY = {"Host": "chess.example.org", "X-Forwarded-Proto": "https", "Origin": ADDRESS}


@pytest.fixture(scope="module")
def desks(cluster, tmp_path_factory):
    """They start together on the empty database, as two containers would."""
    shared = {"ROUNDKEEPER_SECRET_KEY": secrets.token_urlsafe(48), "ROUNDKEEPER_URL": ADDRESS}
    database = cluster.new_database()
    sites = [Installation(tmp_path_factory.mktemp("web"), database, **shared) for _each in range(2)]
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda site: stack.enter_context(site.serving("--workers", 1)), sites))
        assert servers[0].printed == servers[1].printed and f"{ADDRESS}/manage/set-up?token=" in servers[0].printed
        sites[0].seed(players=32, planned=12)
        made = [Desk(sites[0], server.port) for server in servers]
        for desk in made:
            desk.headers |= PROXY
        yield made
        assert [server.stop() for server in servers] == [0, 0]
        assert not [server.log for server in servers if "Traceback" in server.log]


@pytest.fixture
def between_rounds(desks):
    """The number of the round to come."""
    number = sum(desks[0].rounds().values())
    for game in desks[0].open_games():
        desks[0].enter(game, number, "h-h")
    return number + 1


def at_once(count, act):
    barrier = Barrier(count)
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda index: (barrier.wait(), act(index))[1], range(count)))


def test_a_result_entered_on_one_shows_on_the_other(desks, between_rounds):
    one, other = desks
    number = one.next_round()
    assert "0–1" not in fetch(other.port, other.path + "pairings", PROXY).text
    assert one.enter(one.open_games()[0], number, "0-1").status == 200
    assert "0–1" in fetch(other.port, other.path + "pairings", PROXY).text


def test_eight_writers_lose_nothing(desks, between_rounds):
    number, games = desks[0].next_round(), desks[0].open_games()
    wanted = {game: list(OUTCOMES)[index % 3] for index, game in enumerate(games)}
    statuses = at_once(8, lambda n: {desks[n % 2].enter(game, number, wanted[game]).status for game in games[n::8]})
    assert statuses == [{200}] * 8
    assert wanted.items() <= stored_results(desks[0].site).items()
    assert half_made(desks[0].site) == []


def test_of_writers_who_disagree_about_a_board_only_the_stored_result_is_acknowledged(desks, between_rounds):
    number, game, codes = desks[0].next_round(), desks[0].open_games()[0], list(OUTCOMES)
    statuses = at_once(8, lambda n: desks[n % 2].enter(game, number, codes[n % 3]).status)
    stored = stored_results(desks[0].site)[game]
    assert statuses == [200 if codes[n % 3] == stored else 409 for n in range(8)]
    assert half_made(desks[0].site) == []


def test_simultaneous_pair_clicks_make_one_round(desks, between_rounds):
    assert at_once(4, lambda n: desks[n % 2].pair(between_rounds).status) == [302] * 4
    assert at_once(4, lambda n: desks[n % 2].publish(between_rounds).status) == [302] * 4
    assert desks[0].rounds() == dict.fromkeys(range(1, between_rounds + 1), True)
    assert half_made(desks[0].site) == []


def test_it_recovers_when_postgres_comes_back(cluster, desks, between_rounds):
    desk = desks[0]
    number, (first, second, *_rest) = desk.next_round(), desk.open_games()
    assert desk.enter(first, number, "1-0").status == 200
    assert at_once(8, lambda _n: desk.get("rounds").status) == [200] * 8  # Each thread has a connection to lose.

    cluster.crash()
    try:
        refused, page, health = desk.enter(second, number, "0-1"), desk.get("rounds"), fetch(desk.port, "/healthz")
    finally:
        cluster.start()
    assert (refused.status, page.status, health.status) == (503, 503, 503)
    assert refused.text.startswith("The database does not answer") and "<h1>The database does not answer" in page.text

    assert at_once(16, lambda n: desks[n % 2].get("rounds").status) == [200] * 16
    assert desk.enter(second, number, "0-1").status == fetch(desk.port, "/healthz").status == 200
    assert {first: "1-0", second: "0-1"}.items() <= stored_results(desk.site).items()


def test_plain_http_is_sent_to_the_sites_own_address_except_for_the_health_check(desks):
    port = desks[0].port
    assert fetch(port, "/manage/?a=1", {"Host": "elsewhere.example"}).headers["Location"] == f"{ADDRESS}/manage/?a=1"
    assert fetch(port, "/manage/", PROXY | {"Host": "elsewhere.example"}).status == 400
    assert fetch(port, "/healthz", {"Host": "10.0.0.7"})[::2] == (200, "ok\n")
    page = fetch(port, "/manage/sign-in", PROXY)
    assert "max-age" in page.headers["Strict-Transport-Security"] and "Secure" in page.headers["Set-Cookie"]

"""The laptop's real server when things go wrong around it."""

import http.client
import os
import shutil
import socket
import sys
from contextlib import closing

import pytest

from benchmarks.kills import Killings
from benchmarks.real.desk import Desk, fetch, half_made, stored_results
from tournaments.server.network import own_addresses


def test_a_killed_server_has_all_that_it_acknowledged(laptop):
    killings = Killings(laptop)
    killings.run(2)  # `python -m benchmarks.kills` does a hundred.
    assert killings.results and killings.rounds
    assert killings.faults == []
    killings.results["never stored"] = "1-0"
    killings.check()
    assert killings.faults == ["the result of never stored is lost"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of a running process")
def test_a_disk_that_takes_no_more_is_named_and_got_over(laptop):
    import resource

    with laptop.serving() as server:
        desk = Desk(laptop, server.port)
        desk.next_round()
        game = desk.open_games()[0]
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
        refused = desk.enter(game, 1, "1-0")
        assert (refused.status, refused.text) == (
            507,
            "The disk cannot be used. It may be full, read-only or unplugged.",
        )
        assert stored_results(laptop) == {}
        assert fetch(server.port, desk.path + "pairings").status == 200

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert desk.enter(game, 1, "1-0").status == 200
        assert "The disk cannot be used" in server.log and "Traceback" not in server.log
    assert (stored_results(laptop), half_made(laptop)) == ({game: "1-0"}, [])


@pytest.mark.parametrize("locked", ["", "roundkeeper.sqlite3"])
def test_read_only_data_gets_one_plain_line(laptop, locked):
    if os.name != "nt" and os.geteuid() == 0:  # Permissions bind root only once it gives up its right to ignore them.
        if not shutil.which("setpriv"):
            pytest.skip("root needs setpriv to be bound by permissions")
        laptop.python = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *laptop.python]
    (laptop.folder / locked).chmod(0o500)
    done = laptop.run("serve", "--no-browser", "--port", "0")
    (laptop.folder / locked).chmod(0o700)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "read-only" in done.stderr and str(laptop.folder) in done.stderr


def test_the_halls_network_reaches_it_only_by_its_own_names(laptop):
    with laptop.serving("--lan") as server:

        def status(host):
            return fetch(server.port, "/manage/sign-in", {"Host": f"{host}:{server.port}"}).status

        own = ["localhost", f"{socket.gethostname()}.local", *(address.ip for address in own_addresses())]
        assert {status(host) for host in own} == {200}
        assert {status(host) for host in ("elsewhere.example", "localhost.example", "203.0.113.9")} == {400}
        assert "ROUNDKEEPER_URL" in server.log and "elsewhere" not in server.log


def test_a_phone_keeps_its_connection_through_polls_without_news(laptop):
    [(revision,)] = laptop.query("SELECT revision FROM tournaments_event")
    with laptop.serving() as server, closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as phone:

        def poll(since, **headers):
            phone.request("GET", f"{Desk(laptop, server.port).path}pairings?since={since}", headers=headers)
            reply = phone.getresponse()
            reply.read()
            return reply.status, reply.will_close

        assert [poll(revision), poll(0), poll(revision)] == [(204, False), (200, False), (204, False)]
        assert poll(revision, Connection="close") == (204, True)

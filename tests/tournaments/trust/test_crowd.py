"""A hall full of phones: what is built how often, and what an edition may and may not hold back."""

import gc
import gzip
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection
from django.test import Client
from django.utils.translation import get_language

from tournaments.actions.club.members import edit_member
from tournaments.actions.erasure.erasing import erase_member
from tournaments.actions.events import remove_event
from tournaments.actions.secret_addresses import renew_address
from tournaments.addresses import url_of
from tournaments.server import right_of_way
from tournaments.views.public import editions, live


def poll(address, since=0, **headers):
    return Client().get(address, {"since": since}, headers={"Accept-Encoding": "gzip", **headers})


def shown(reply):
    return gzip.decompress(reply.content).decode()


@pytest.fixture
def builds(monkeypatch):
    """The paths of the pages built."""
    paths, build = [], live._build
    monkeypatch.setattr(live, "_build", lambda request, *rest: paths.append(request.path) or build(request, *rest))
    return paths


@pytest.fixture
def as_server(monkeypatch):
    monkeypatch.setattr(editions, "_begun", True)
    monkeypatch.setattr(editions, "_audiences", {})


@pytest.fixture
def day(make):
    day = make(6)
    day.pair()
    return day


@pytest.fixture
def renew(as_server, day):
    """Does what the crowd's thread does, when the test says so."""
    poll(day.url("public_pairings"))
    [audience] = editions._audiences.values()
    audience.renew()
    return audience.renew


def test_a_published_round_is_built_once_for_phones_that_ask_together(transactional_db, day, builds):
    address = day.url("public_pairings")

    def phone(_index):
        try:
            return poll(address).content
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(phone, range(40)))) == 1
    assert builds == [address]


def test_a_crowd_is_served_with_one_query_a_page_from_pages_made_ahead(day, renew, builds, django_assert_num_queries):
    address, before = day.url("public_pairings"), day.event.revision
    cards = url_of("public_find", day.event, cards="", follow=day.entry("Ann").id)
    old_cards = Client().get(cards).text
    day.result("Ann", "h-h")
    assert poll(address, before).status_code == 204
    renew()
    assert builds.count(address) == 1
    with django_assert_num_queries(3):
        first, second = poll(address, before), poll(address, before)
        assert Client().get(cards).text != old_cards
    assert "½–½" in shown(first) and builds.count(address) == 1
    assert (second.content, second.headers) == (first.content, first.headers)


def test_a_poll_that_finds_nothing_costs_no_query(day, renew, django_assert_num_queries):
    address, revision = day.url("public_pairings"), day.event.revision
    poll(address, revision)
    with django_assert_num_queries(0):
        assert poll(address, revision).status_code == 204


def test_an_old_edition_goes_without_the_collector(day, renew):
    [audience] = editions._audiences.values()
    gc.disable()
    try:
        for page in ("public_pairings", "public_standings", "public_crosstable"):
            assert poll(day.url(page)).status_code == 200
        assert poll(url_of("public_player", day.section, day.entry("Ann").id)).status_code == 200
        old = [weakref.ref(each) for each in (audience.edition, *audience.edition.sections.values())]
        day.result("Ann", "h-h")
        renew()
        assert [each() for each in old] == [None, None]
    finally:
        gc.enable()


def test_a_kept_answer_is_only_for_the_same_question(day, renew):
    address = day.url("public_pairings")
    packed = poll(address)
    assert poll(address, **{"Accept-Encoding": ""}).text == shown(packed)
    assert poll(address, Host="elsewhere.example").status_code == 400
    assert Client().post(address + "?since=0", headers={"Accept-Encoding": "gzip"}).status_code == 405


def test_staff_see_their_last_click(day, renew, signed_in):
    day.result("Ann", "h-h")
    assert "½–½" in signed_in.get(day.url("public_pairings")).text


def test_a_phone_never_goes_back_in_time_unless_the_database_did(day, renew):
    day.result("Ann", "h-h")  # Another process may have shown it already.
    assert poll(day.url("public_pairings"), day.event.revision).status_code == 204
    assert poll(day.url("public_pairings"), day.event.revision + 100).status_code == 200


def test_an_event_made_private_leaves_no_edition(day, renew):
    assert poll(day.url("public_pairings")).status_code == 200
    day.set_event(visibility="private")
    renew()
    assert poll(day.url("public_pairings")).status_code == 404


@pytest.mark.parametrize("way", ["hidden", "erased"])
def test_a_name_is_gone_at_once_without_waiting_for_the_next_edition(day, renew, way):
    address, member = day.url("public_pairings"), day.entry("Ann").member
    assert "Ann" in shown(poll(address))
    if way == "hidden":
        edit_member(member, day.by, {"masked": True})
    else:
        erase_member(member, day.by)
    day.result("Ben", "h-h")
    assert "Ann" not in shown(poll(address)) + Client().get(address).text
    renew()
    [audience] = editions._audiences.values()
    assert audience.edition.may_be_shown() and "Ann" not in shown(poll(address))


@pytest.mark.parametrize("way", ["private", "unlisted", "renewed", "removed"])
def test_an_address_closes_at_once_without_waiting_for_the_next_edition(as_server, day, way):
    if way == "renewed":
        day.set_event(visibility="unlisted")
    address = day.url("public_pairings")
    poll(address)
    [audience] = editions._audiences.values()
    audience.renew()
    assert poll(address).status_code == 200
    if way in ("private", "unlisted"):
        day.set_event(visibility=way)
    else:
        {"renewed": renew_address, "removed": remove_event}[way](day.event, day.by)
    assert (poll(address).status_code, Client().get(address).status_code) == (404, 404)


def test_the_thread_comes_with_the_crowd_keeps_up_and_leaves_with_it(transactional_db, as_server, day, monkeypatch):
    address, deadline = day.url("public_pairings"), time.monotonic() + 60
    monkeypatch.setattr(editions, "_WINDOW", 60)

    def working():
        return [thread for thread in threading.enumerate() if thread.name == "editions"]

    for _phone in range(editions.CROWD):
        assert not working()
        poll(address)
    [thread], [audience] = working(), editions._audiences.values()
    try:
        day.result("Ann", "h-h")
        while not (audience.edition and "½–½" in shown(poll(address))):
            assert time.monotonic() < deadline
            time.sleep(0.05)
    finally:
        monkeypatch.setattr(editions, "_WINDOW", 0)
        thread.join(60)
    assert not working() and audience.edition is None


def test_work_for_the_crowd_stands_still_while_a_click_is_answered(rf, monkeypatch):
    monkeypatch.setattr(right_of_way, "HEAD_START", 60)
    made, begun = [], threading.Event()

    def compute():
        with right_of_way.giving_way():
            begun.set()
            made.extend([number] for number in range(100_000))

    def click(_request):
        worker.start()
        begun.wait()
        worker.join(0.2)
        return len(made)

    worker = threading.Thread(target=compute)
    meanwhile = right_of_way.clicks_first(click)(rf.post("/manage/anything"))
    worker.join()
    assert meanwhile < 10_000 and len(made) == 100_000


def test_work_that_stands_still_does_not_keep_the_click_from_translating(rf, monkeypatch, request):
    translated, made, thresholds = [], [], gc.get_threshold()
    request.addfinalizer(lambda: gc.set_threshold(*thresholds))
    gc.set_threshold(1, 10**6)  # So that the work is stopped at every place where it can be.

    def translate_meanwhile():
        if all(translated):
            translated.append(not wait([pool.submit(get_language)], timeout=5).not_done)

    def compute():
        with right_of_way.giving_way():
            for _ in range(200):
                made.append([get_language()])

    monkeypatch.setattr(right_of_way, "give_way", translate_meanwhile)
    with ThreadPoolExecutor(2) as pool:
        right_of_way.clicks_first(lambda _request: pool.submit(compute).result())(rf.post("/manage/anything"))
    assert len(translated) >= 50 and all(translated)


def test_styles_and_scripts_come_compressed(db, client):
    for address in ("/static/css/public.css", "/static/js/public.js"):
        assert client.get(address, headers={"Accept-Encoding": "gzip"})["Content-Encoding"] == "gzip"

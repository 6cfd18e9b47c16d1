"""What holds for all of the director's pages."""

import re

import pytest
from django.db import connection
from django.templatetags.static import static
from django.test.utils import CaptureQueriesContext

from tests.browser import PHONE, accessibility_faults, overflows
from tests.pages import busy_event, dialogs_of, pages_of
from tournaments.people.entrant import Entrant
from tournaments.snapshot import clear_snapshot_cache


def query_counts(client, addresses):
    counts = []
    for address in addresses:
        clear_snapshot_cache()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200, address
        counts.append(len(queries))
    return counts


@pytest.mark.long
def test_no_page_asks_more_of_the_database_as_the_field_grows(make, signed_in):
    events = [busy_event(make, players) for players in (12, 60)]
    small, large = ([*pages_of(top, lower), *dialogs_of(top)] for top, lower in events)
    assert dict(zip(large, query_counts(signed_in, large), strict=True)) == dict(
        zip(large, query_counts(signed_in, small), strict=True)
    )


def test_a_result_costs_the_same_few_queries_at_any_size(make, signed_in):
    counts = []
    for players in (8, 80):
        day = make(players)
        day.pair()
        data = {"game": day.board("Ann").id, "result": "1-0", "seen": "open", "round": 1}
        address = day.url("result")
        with CaptureQueriesContext(connection) as queries:
            assert signed_in.post(address, data).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] < 30


def test_names_stay_text_on_every_page(make, signed_in):
    day = make(
        [Entrant(f'<b id="{n}">{{{{ x }}}}%(x)s</b>', club="<script>alert(1)</script>") for n in range(4)],
        name="<i>Open",
    )
    day.play()
    day.pair()
    addresses = [day.url(route) for route in ("players", "check_in", "desk", "history", "withdraw", "tiebreaks")]
    addresses += [day.url("why", 2, game=day.snapshot.boards[2][0].id), day.url("no_show", 2), day.url("swap", 2)]
    for address in addresses:
        page = signed_in.get(address).text
        assert "&lt;b id=" in page, address
        assert not re.search(r'<b id="\d|<script>alert|<i>Open', page), address


def test_every_page_fits_a_phone_and_passes_the_accessibility_checks(make, desk):
    top, lower = busy_event(make, 9)
    page = desk(PHONE)
    for address in pages_of(top, lower):
        page.goto(address)
        assert (overflows(page), accessibility_faults(page)) == (False, []), address
    page.goto(top.url("add_section"))
    for address in dialogs_of(top):
        page.evaluate(f"url => import('{static('js/manage.js')}').then(module => module.openDialog(url))", address)
        assert page.locator("dialog").evaluate("dialog => dialog.open && dialog.scrollWidth <= dialog.clientWidth"), (
            address
        )
        assert accessibility_faults(page) == [], address

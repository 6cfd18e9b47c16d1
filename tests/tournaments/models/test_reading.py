"""Whatever is saved between two queries, a reading shows one state of the event."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from tests.teams import TeamDay
from tournaments.access.private_links import link_path
from tournaments.actions import sections
from tournaments.exchange.archive import archive_of
from tournaments.models import Entry
from tournaments.snapshot import clear_snapshot_cache, load_snapshots, read_snapshot

pytestmark = pytest.mark.django_db(transaction=True)


def at_another_desk(write):
    """To its end, on a connection of its own. It would time out if the reader held it up."""

    def run():
        try:
            write()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(run).result(20)


@contextmanager
def saved_after_reading(table, write):
    done = []

    def watch(execute, sql, *rest):
        result = execute(sql, *rest)
        if not done and f'FROM "tournaments_{table}"' in sql:
            done.append(True)
            at_another_desk(write)
        return result

    with connection.execute_wrapper(watch):
        yield
    assert done, f"{table} was never read"


@pytest.mark.parametrize("table", ["entry", "round", "seat", "teamplayer", "boardseat"])
def test_a_team_match_that_ends_while_it_is_read_is_seen_as_it_was(make, table):
    day = TeamDay.of(make)
    day.pair()
    day.keys("Aspen", "11=")
    section = day.section
    clear_snapshot_cache()
    with saved_after_reading(table, lambda: day.keys("Aspen", "...1")):
        read = read_snapshot(section.id)
    assert read.event.revision == section.event.revision
    assert read.boards[1][0].result.label == "2½–½…"
    assert not any(read.scores(1).values())
    assert day.score("Aspen") == "3½–½"


def test_a_player_who_is_moved_while_the_sections_are_read_is_in_one_of_them(make):
    day = make(4)
    other = sections.add_section(day.event, day.by, "Minor", like=day.section)
    ann, event = day.entry("Ann"), day.event
    clear_snapshot_cache()
    with saved_after_reading("rule", lambda: sections.move_entry(ann, day.by, other)):
        read = load_snapshots(event)
    assert [len(each.entries) for each in read] == [4, 0]
    assert [len(each.entries) for each in load_snapshots(event)] == [3, 1]


def test_an_archive_has_nothing_that_its_history_lacks(make):
    day = make(4)
    event = day.event
    before = archive_of(event)
    with saved_after_reading("change", lambda: day.add("Zed")):
        assert archive_of(event) == before


def test_the_desk_and_its_panels_show_the_same_moment(make, signed_in):
    day = make(4)
    day.pair()
    url = day.url("desk")
    with saved_after_reading("section", day.finish):
        page = signed_in.get(url)
    assert "0 of 2 results in" in page.text
    assert "Pair round 2" in signed_in.get(url).text


def test_a_private_link_answers_while_its_player_is_moved(make, client):
    day = make(4)
    other = sections.add_section(day.event, day.by, "Minor", like=day.section)
    ann = day.entry("Ann")
    link = link_path(ann)
    clear_snapshot_cache()
    with saved_after_reading("entry", lambda: sections.move_entry(ann, day.by, other)):
        assert client.get(link).context["section"].id == day.section_id
    assert client.get(link).context["section"].id == other.id


def test_a_preview_writes_to_the_latest_state_and_leaves_nothing_behind(make, signed_in):
    day = make(4)
    day.play(2)
    url = day.url("correct", 1, day.board("Ann", 1).id, result="0-1")
    before = day.scores()
    with saved_after_reading("section", lambda: day.edit("Dan", rating=1000)):
        assert signed_in.get(url).status_code == 200
    assert day.scores() == before
    assert Entry.objects.get(name="Dan").rating == 1000
    assert transaction.get_autocommit()

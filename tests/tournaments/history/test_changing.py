import threading

from django.db import connection

from tournaments.actions import changing
from tournaments.actions.club.clubs import edit_club


def test_a_result_during_a_change_to_the_club_leaves_the_later_revision(transactional_db, make, club, monkeypatch):
    day, move = make(4), changing._move_revisions
    day.pair()

    def enter():
        day.result("Ann", "1-0")
        connection.close()

    other_desk = threading.Thread(target=enter)

    def slowly(record):
        if record.event_id is None:
            other_desk.start()
            other_desk.join(0.5)
        move(record)

    monkeypatch.setattr(changing, "_move_revisions", slowly)
    edit_club(club, day.by, {"name": "Oak Street Chess Club"})
    other_desk.join()
    assert day.event.revision == day.event.changes.get(kind="result").id

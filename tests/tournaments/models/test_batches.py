"""Inserting and updating many rows with one statement."""

from datetime import UTC, datetime

import pytest
from django.db import IntegrityError, transaction

from tournaments.models import Absence, Entry, Round, Seat
from tournaments.models.batches import insert_rows, update_rows

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def test_inserted_rows_read_back_as_they_were_made(make, django_assert_num_queries):
    section = make(4).section
    rounds = [Round(section_id=section.id, number=number) for number in range(1, 1001)]
    rounds[0].published, rounds[0].published_at = True, NOON
    rounds[0].notice = [{"entry": "100% Zoë's", "old": None}]
    with django_assert_num_queries(1):
        insert_rows(Round, rounds)
    columns = ("id", "number", "published", "published_at", "notice")
    assert list(Round.objects.values_list(*columns)) == [tuple(getattr(row, c) for c in columns) for row in rounds]
    assert Round.objects.get(published_at=NOON) == rounds[0]


def test_rows_with_the_same_columns_are_updated_by_one_statement(make, django_assert_num_queries):
    make(4)
    first, second, third, fourth = Entry.objects.order_by("arrival").values_list("id", flat=True)
    values = {first: {"seed": 2}, second: {"seed": None}, third: {"follows_id": first, "note": "%s"}, fourth: {}}
    with django_assert_num_queries(2):
        update_rows(Entry, values)
    stored = Entry.objects.order_by("arrival").values_list("seed", "follows", "note")
    assert list(stored) == [(2, None, ""), (None, None, ""), (None, first, "%s"), (None, None, "")]


def test_a_choice_is_stored_by_its_value_and_constraints_hold(make):
    round_ = Round.objects.create(section=make(4).section, number=1)
    entry = Entry.objects.first()
    insert_rows(Seat, [Seat(entry=entry, round=round_, reason=Absence.LATE)])
    assert Seat.objects.get().reason == "late"
    with pytest.raises(IntegrityError), transaction.atomic():
        insert_rows(Seat, [Seat(entry=entry, round=round_)])

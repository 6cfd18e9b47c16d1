from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tournaments.models import Entry
from tournaments.models.prepared import prepared


def entries(section, names):
    return Entry.objects.filter(section=section, name__in=names).select_related("section").order_by("name")


def test_a_query_is_built_once_and_answers_for_each_set_of_values(make):
    built = []

    @prepared
    def find(section, names):
        built.append(len(names))
        return entries(section, names)

    for day in (make(4), make(6)):
        names = list(Entry.objects.filter(section=day.section).values_list("name", flat=True))
        for wanted in (names[:2], names[2:4], names[:3], ["%s", "' OR ''='"], []):
            found = find(day.section.id, wanted)
            assert found == list(entries(day.section.id, wanted))
            assert [entry.section.event_id for entry in found] == [day.event.id] * len(set(wanted) & set(names))
    assert built == [2, 3]


@pytest.mark.django_db(transaction=True)
def test_threads_share_a_query_but_not_its_values(make):
    day, find = make(8), prepared(entries)
    names = list(Entry.objects.values_list("name", flat=True))

    def ask(name):
        try:
            return {find(day.section.id, [name])[0].name for _ in range(20)}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, names)) == [{name} for name in names]


def test_a_query_that_alters_its_argument_is_refused_rather_than_wrong(db):
    with pytest.raises(TypeError, match="as they are"):
        prepared(lambda names: Entry.objects.filter(name=names[0].upper()))(["Ann"])

from django.apps import apps

from tournaments.exchange.archive.layout import COLUMNS, LEFT_OUT, TABLES, columns_of, shapes_of
from tournaments.models import Change, StoredRow

MODELS = list(apps.get_app_config("tournaments").get_models())


def test_every_table_and_column_is_archived_or_declared_as_left_out():
    """If this fails, extend tournaments/exchange/archive/layout.py and docs/programming/archive.md."""
    missing = set()
    for model in MODELS:
        name = model._meta.model_name
        if model not in COLUMNS:
            missing.add(name)
        else:
            fields = (*model._meta.concrete_fields, *model._meta.many_to_many)
            missing |= {f"{name}.{field.attname}" for field in fields if field.attname not in columns_of(model)}
    assert missing == LEFT_OUT


def test_every_archived_table_has_a_way_to_its_event_and_every_column_a_shape():
    assert set(TABLES) == set(COLUMNS) - {Change}
    assert all(shapes_of(model).keys() == columns_of(model).keys() for model in COLUMNS)


def test_each_table_comes_after_those_it_refers_to():
    order = list(TABLES)
    for model in order:
        targets = [field.related_model for field in columns_of(model).values() if field.is_relation]
        assert all(issubclass(target, StoredRow) and order.index(target) <= order.index(model) for target in targets)

"""The rows of any model, out of one database and into another, with nothing changed."""

from collections.abc import Iterable
from itertools import islice

from django.apps.registry import Apps
from django.db import connection
from django.db.models import Model

from scorekeeper.games.models import Event
from scorekeeper.operations.backups.archive import Heading, Row, Table

EVENTS = Event._meta.label_lower
_ROWS_AT_ONCE = 1_000


def stored_models(apps: Apps) -> list[type[Model]]:
    """Every model with a table. Events come last, since restoring them needs the rest."""
    models = apps.get_models(include_auto_created=True)
    with_tables = (model for model in models if model._meta.managed and not model._meta.proxy)
    return sorted(with_tables, key=lambda model: (_name(model) == EVENTS, _name(model)))


def read(model: type[Model]) -> Table:
    fields = model._meta.local_fields
    columns = [field.attname for field in fields if field.concrete and not field.generated]
    order = ("game_id", "seq") if _name(model) == EVENTS else ("pk",)
    rows = model._base_manager.order_by(*order).values_list(*columns).iterator(_ROWS_AT_ONCE)
    return Heading(_name(model), columns), rows


def insert(model: type[Model], columns: list[str], rows: Iterable[Row]) -> None:
    """Plain SQL, since `bulk_create` would set every `auto_now` field to the present."""
    by_name = {field.attname: field for field in model._meta.local_fields}
    fields = [by_name[name] for name in columns]
    names = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    prepared = (
        [
            field.get_db_prep_save(None if value is None else field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    with connection.cursor() as cursor:
        while batch := list(islice(prepared, _ROWS_AT_ONCE)):
            cursor.executemany(f"INSERT INTO {sql_name(model)} ({names}) VALUES ({marks})", batch)


def empty(models: Iterable[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {sql_name(model)}")


def sql_name(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _name(model: type[Model]) -> str:
    return model._meta.label_lower

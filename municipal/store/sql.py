"""What every part of the store needs of SQL, and SQLAlchemy leaves to us."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from itertools import chain
from operator import itemgetter
from typing import Any

from sqlalchemy import JSON, Column, Connection, Dialect, Executable, Row, Table, insert

_BATCH = 500  # well below either database's limit on the values in a statement
_ROWS_AT_ONCE = 100


def batches(values: Iterable[Any]) -> Iterator[Sequence[Any]]:
    ordered = sorted(values)
    return (ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH))


def insert_all(connection: Connection, table: Table, rows: Iterable[dict[str, Any]]) -> None:
    """In order. Every row must have the same keys."""
    if not (listed := list(rows)):
        return
    if connection.dialect.name != "sqlite":
        connection.execute(insert(table), listed)
        return
    # SQLAlchemy takes longer over a row than SQLite does, and the search index is flushed at each statement.
    names = list(listed[0])
    columns = (
        _bound(table.c[name], list(map(itemgetter(name), listed)), connection.dialect) for name in names
    )
    values = list(zip(*columns, strict=True))
    quoted = ", ".join(map(connection.dialect.identifier_preparer.quote, names))
    one_row = f"({', '.join('?' * len(names))})"
    for start in range(0, len(values), _ROWS_AT_ONCE):
        some = values[start : start + _ROWS_AT_ONCE]
        statement = f"INSERT INTO {table.name} ({quoted}) VALUES {', '.join([one_row] * len(some))}"
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(some)))


def _bound(column: Column[Any], values: list[Any], dialect: Dialect) -> Iterable[Any]:
    """As the driver takes them. Most repeat, and are converted once."""
    convert = column.type.dialect_impl(dialect).bind_processor(dialect)
    if convert is None:
        return values
    if isinstance(column.type, JSON):
        return map(convert, values)
    return map({value: convert(value) for value in set(values)}.__getitem__, values)


def upsert(
    connection: Connection, table: Table, key: dict[str, Any], values: dict[str, Any], **if_new: Any
) -> Row[Any]:
    """Set `values` in the row with this unique key, adding the row if need be. Returns its primary key."""
    statement = _upsert(connection.dialect.name, table, tuple(key), tuple(values))
    return connection.execute(statement, if_new | key | values).one()


@cache
def _upsert(dialect: str, table: Table, key: tuple[str, ...], changing: tuple[str, ...]) -> Executable:
    adding = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changes = {name: adding.excluded[name] for name in changing}
    statement: Executable = adding.on_conflict_do_update(index_elements=key, set_=changes).returning(
        *table.primary_key
    )
    return statement

"""Events and their changes, into their tables."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Table, bindparam, delete, select, update

from municipal.reconcile.known import KnownEvent
from municipal.reconcile.observations import indexed
from municipal.reconcile.reconciling import Reconciled
from municipal.records.codec import DETAIL_NAMES, plain
from municipal.records.history import Cause, ChangeKind
from municipal.records.stored import StoredEvent, StoredOccurrence
from municipal.store import schema
from municipal.store.queries.search import search_row
from municipal.store.sql import among, insert_all

_SET_EVENT = update(schema.events).where(schema.events.c.id == bindparam("event_id"))
# RETURNING makes one statement of many rows, and SQLite writes its search index after each statement.
_ADD_SEARCHED = schema.event_search.insert().returning(schema.event_search.c.id)
_PARTS = (schema.occurrences, schema.sources, schema.event_categories, schema.event_search)
_OF_EVENT = [field.name for field in fields(StoredEvent) if field.name in schema.events.c]
_OF_OCCURRENCE = [field.name for field in fields(StoredOccurrence) if field.name in schema.occurrences.c]


def write_events(connection: Connection, events: Sequence[StoredEvent]) -> None:
    """Add new events, with their occurrences, sources and search entries."""
    insert_all(connection, schema.events, map(_event_row, events))
    _insert_parts(connection, events)


def write_results(
    connection: Connection,
    results: Sequence[Reconciled],
    now: datetime,
    cause: Cause,
    run_id: int | None = None,
) -> None:
    pairs = [(result.before, result.after) for result in results]
    write_events(connection, [after.shown for before, after in pairs if after and not before])
    _rewrite(connection, [after for before, after in pairs if before and after and not _same(before, after)])
    clues = (row for before, after in pairs if after for row in _new_clues(before, after))
    insert_all(connection, schema.clues, clues)
    absorbed = indexed(
        (each.fields["id"] for each in results if each.change is ChangeKind.MERGED), itemgetter("new")
    )
    for before, after in pairs:
        if after and (after.corrections or (before and before.corrections)):
            _save_corrections(
                connection, after, [ids["old"] for ids in absorbed.get(after.shown.id, ())], now
            )
    if ended := [before.shown.id for before, after in pairs if before and not after]:
        connection.execute(delete(schema.events).where(among(schema.events.c.id, ended)))
    shared = {"changed_at": now, "cause": cause, "run_id": run_id}
    insert_all(
        connection, schema.changes, (_change_row(result) | shared for result in results if result.change)
    )


def _same(before: KnownEvent, after: KnownEvent) -> bool:
    """Equal warnings may differ in `fits_several`, which has to be stored."""
    old, new = (
        (each.shown, each.base, each.corrections, plain(each.base.warnings)) for each in (before, after)
    )
    return old == new


def _rewrite(connection: Connection, edited: Sequence[KnownEvent]) -> None:
    rows = []
    for each in edited:
        row = _event_row(each.shown) | {"uncorrected": each.base if each.corrections else None}
        rows.append({"event_id": row.pop("id"), **row})
    if rows:
        connection.execute(_SET_EVENT, rows)
        for table in _PARTS:
            connection.execute(
                delete(table).where(among(table.c.event_id, (each.shown.id for each in edited)))
            )
    _insert_parts(connection, [each.shown for each in edited])


def _save_corrections(connection: Connection, known: KnownEvent, absorbed: list[str], now: datetime) -> None:
    """One whose value stays keeps its time and its note, also if it was made to an `absorbed` duplicate."""
    table, event_id = schema.corrections, known.shown.id
    query = select(table).where(among(table.c.event_id, [*absorbed, event_id]))
    held = {row.field: row for row in connection.execute(query.order_by(table.c.event_id == event_id))}
    rows = []
    for name, value in known.corrections.items():
        old = held.get(name)
        made_at, note = (old.made_at, old.note) if old and old.value == value else (now, None)
        said = {"field": name, "value": value, "overtaken": known.overtaken.get(name)}
        rows.append(said | {"event_id": event_id, "made_at": made_at, "note": note})
    connection.execute(delete(table).filter_by(event_id=event_id))
    insert_all(connection, table, rows)


def _insert_parts(connection: Connection, events: Sequence[StoredEvent]) -> None:
    days = (_occurrence_row(event, each) for event in events for each in event.occurrences)
    sources = (
        {"event_id": event.id, "position": position, "url": url}
        for event in events
        for position, url in enumerate(event.sources)
    )
    insert_all(connection, schema.occurrences, days)
    insert_all(connection, schema.sources, sources)
    insert_all(connection, schema.event_categories, (row for each in events for row in _category_rows(each)))
    if events:
        connection.execute(_ADD_SEARCHED, list(map(_search_row, events)))


def searched_rows(event: StoredEvent) -> dict[Table, list[dict[str, Any]]]:
    """Its rows in the tables that a filter's conditions on an event read."""
    return {
        schema.events: [_event_row(event)],
        schema.event_categories: _category_rows(event),
        schema.event_search: [_search_row(event)],
    }


def _category_rows(event: StoredEvent) -> list[dict[str, Any]]:
    names = event.details.categories
    return [{"event_id": event.id, "category": name, "last_day": event.last_day} for name in names]


def _search_row(event: StoredEvent) -> dict[str, Any]:
    return {"event_id": event.id, "last_day": event.last_day, **search_row(event)}


def _event_row(event: StoredEvent) -> dict[str, Any]:
    row = {name: getattr(event, name) for name in _OF_EVENT}
    row |= {name: getattr(event.details, name) for name in DETAIL_NAMES}
    row["is_full"] = row.pop("full")
    row["min_age"], row["max_age"] = row.pop("ages") or (None, None)
    point = row.pop("point")
    return row | {
        "stated_lat": point and point.lat,
        "stated_lon": point and point.lon,
        "venue_id": None,
        "cells": event.cells or None,
        "former_days": event.former_days or None,
        "first_day": min((each.start_date for each in event.occurrences), default=None),
        "last_day": event.last_day,
        "warnings": event.warnings or None,
    }


def _occurrence_row(event: StoredEvent, day: StoredOccurrence) -> dict[str, Any]:
    return {"event_id": event.id, "is_full": day.full} | {name: getattr(day, name) for name in _OF_OCCURRENCE}


def _new_clues(before: KnownEvent | None, after: KnownEvent) -> list[dict[str, Any]]:
    names = after.names - before.names if before else after.names
    event_pages = after.event_pages - before.event_pages if before else after.event_pages
    event = {"event_id": after.shown.id, "city": after.shown.city}
    return [
        event | {"kind": kind, "clue": clue}
        for kind, clues in (("name", names), ("home", event_pages))
        for clue in clues
    ]


def _change_row(result: Reconciled) -> dict[str, Any]:
    known = result.after or result.before
    assert known is not None
    named = {"event_id": known.shown.id, "city": known.shown.city, "name": known.shown.name}
    return named | {"kind": result.change, "fields": result.fields}

"""Events and their changes, out of their tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, RowMapping, select

from municipal.records.codec import from_plain
from municipal.records.history import LoggedChange
from municipal.records.stored import StoredEvent, in_time
from municipal.store import schema
from municipal.store.schema import events, sources, venues
from municipal.store.sql import among

_EVENTS = (
    select(events, *venues.c["lat", "lon", "precision"])
    .add_columns(venues.c.name.label("venue_name"), venues.c.address.label("venue_address"))
    .outerjoin(venues, venues.c.id == events.c.venue_id)
    .where(among(events.c.id))
)
_OCCURRENCES = select(schema.occurrences, schema.occurrences.c.is_full.label("full")).where(
    among(schema.occurrences.c.event_id)
)
_SOURCES = select(sources).where(among(sources.c.event_id)).order_by(*sources.primary_key)


def load_events(connection: Connection, ids: Sequence[str]) -> list[StoredEvent]:
    """In the order given, less any id that is not there."""
    occurrences, urls, wanted = defaultdict(list), defaultdict(list), {"ids": list(ids)}
    for row in connection.execute(_OCCURRENCES, wanted):
        occurrences[row.event_id].append(row._mapping)
    for row in connection.execute(_SOURCES, wanted):
        urls[row.event_id].append(row.url)
    found = {
        row.id: _event(row, occurrences[row.id], urls[row.id]) for row in connection.execute(_EVENTS, wanted)
    }
    return [found[event_id] for event_id in ids if event_id in found]


def _event(row: Row[Any], days: list[RowMapping], urls: list[str]) -> StoredEvent:
    said = dict(row._mapping, full=row.is_full)
    if row.min_age is not None or row.max_age is not None:
        said["ages"] = row.min_age, row.max_age
    if row.stated_lat is not None:
        said["point"] = {"lat": row.stated_lat, "lon": row.stated_lon}
    if row.venue_name is not None:
        place = row.precision and {"lat": row.lat, "lon": row.lon, "precision": row.precision}
        said["location"] = {"id": row.venue_id, "name": row.venue_name, "address": row.venue_address}
        said["location"]["place"] = place
    event = from_plain(StoredEvent, said | {"details": said, "sources": urls, "occurrences": days})
    return replace(event, occurrences=tuple(sorted(event.occurrences, key=in_time))) if days[1:] else event


def load_changes(
    connection: Connection,
    *,
    after: int = 0,
    since: datetime | None = None,
    event_id: str | None = None,
    cities: list[str] | None = None,
) -> Iterator[LoggedChange]:
    """In the order that they were made: those whose id is above `after`, from the time `since` on."""
    table = schema.changes
    query = select(table).where(table.c.id > after).order_by(table.c.id)
    if since:
        query = query.where(table.c.changed_at >= since)
    if event_id:
        query = query.where(table.c.event_id == event_id)
    if cities:
        query = query.where(table.c.city.in_(cities))
    for row in connection.execute(query.execution_options(yield_per=500)):
        yield from_plain(LoggedChange, row._mapping)

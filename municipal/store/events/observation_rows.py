"""Observations, into and out of their table."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Text, TextClause, cast, select

from municipal.reconcile.identity.similarity import LONGEST_DELAY
from municipal.reconcile.observations import Observation
from municipal.records.codec import from_plain, shallow
from municipal.store.schema import observations, pages, snapshots
from municipal.store.sql import insert_all

BySnapshot = Mapping[int, Sequence[Observation]]

# The fields that have no column, and stand in the `statement` beside those of the event.
_STANDING = [
    each.name for each in fields(Observation) if each.name not in ("url", "event", *observations.c.keys())
]
_WITH_PAGES = (
    select(*observations.c["id", "snapshot_id", "settled"], *snapshots.c["page_id", "month"])
    .add_columns(pages.c.url, *observations.c["origin", "name", "name_key"])
    .add_columns(observations.c.event_page.label("event_page"))
    .add_columns(cast(observations.c.statement, Text).label("statement"))  # parsed only if it is needed
    .select_from(observations.join(snapshots).join(pages))
    .order_by(observations.c.id)
)


@dataclass(frozen=True, slots=True)
class ObservationRow:
    """An observation, and where it is kept."""

    observation: Observation
    id: int
    snapshot_id: int
    page_id: int
    settled: bool
    month: date | None  # that its calendar showed


def find_observations(
    connection: Connection,
    *conditions: ColumnElement[bool] | TextClause,
    at_hand: BySnapshot | None = None,
) -> list[ObservationRow]:
    """`at_hand` has all that was added to some snapshots, of which `conditions` must take all or nothing."""
    unread = {snapshot_id: iter(found) for snapshot_id, found in (at_hand or {}).items()}
    stored = []
    for row in connection.execute(_WITH_PAGES.where(*conditions)).all():
        row_id, snapshot_id, settled, page_id, month = row[:5]
        observation = next(unread[snapshot_id]) if snapshot_id in unread else _observation(row)
        stored.append(ObservationRow(observation, row_id, snapshot_id, page_id, settled, month))
    return stored


def add_observations(connection: Connection, city: str, by_snapshot: BySnapshot, *, settled: bool) -> None:
    rows = [
        _row(each) | {"city": city, "snapshot_id": snapshot_id, "settled": settled}
        for snapshot_id, found in by_snapshot.items()
        for each in found
    ]
    insert_all(connection, observations, rows)


def _row(observation: Observation) -> dict[str, Any]:
    statement = shallow(observation.event)
    statement |= {name: value for name in _STANDING if (value := getattr(observation, name))}
    lapses = observation.dated + timedelta(LONGEST_DELAY) if observation.change else None
    return {
        "origin": observation.origin,
        "name": statement.pop("name"),
        "name_key": observation.name_key,
        "event_page": observation.event_page,
        "last_day": observation.last_day or lapses,
        "is_separate_notice": observation.change is not None,
        "statement": statement,
    }


def _observation(row: Row[Any]) -> Observation:
    said = json.loads(row.statement)
    return from_plain(Observation, said | {**row._mapping, "event": said | {"name": row.name}})

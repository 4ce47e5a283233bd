"""Observations, into and out of their table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select

from municipal.reconcile.observations import Observation, Origin
from municipal.reconcile.statements import event_from, plain
from municipal.store.schema import observations, pages, snapshots
from municipal.store.sql import batches

_STANDING = ("dated", "seen", "revision", "is_alone", "moves_venue", "announced", "dropped")
_WITH_PAGES = (
    select(observations, pages.c.url, snapshots.c.page_id, snapshots.c.month)
    .select_from(observations.join(snapshots).join(pages))
    .order_by(observations.c.id)
)


@dataclass(frozen=True, slots=True)
class Filed:
    """An observation, and where it is kept."""

    observation: Observation
    id: int
    snapshot_id: int
    page_id: int
    settled: bool
    month: date | None  # that its calendar showed


def find_observations(connection: Connection, *conditions: ColumnElement[bool]) -> list[Filed]:
    return [
        Filed(_observation(row), row.id, row.snapshot_id, row.page_id, row.settled, row.month)
        for row in connection.execute(_WITH_PAGES.where(*conditions))
    ]


def add_observations(
    connection: Connection, city: str, by_snapshot: Mapping[int, Sequence[Observation]], *, settled: bool
) -> None:
    rows = [
        row_of(each) | {"city": city, "snapshot_id": snapshot_id, "settled": settled}
        for snapshot_id, found in by_snapshot.items()
        for each in found
    ]
    if rows:
        connection.execute(insert(observations), rows)


def delete_observations(connection: Connection, ids: Iterable[int]) -> None:
    for batch in batches(ids):
        connection.execute(delete(observations).where(observations.c.id.in_(batch)))


def row_of(observation: Observation) -> dict[str, Any]:
    statement = plain(observation.event)
    statement |= {name: plain(value) for name in _STANDING if (value := getattr(observation, name))}
    return {
        "origin": observation.origin,
        "name": statement.pop("name"),
        "name_key": observation.name_key,
        "home": observation.home,
        "last_day": observation.last_day,
        "is_separate_notice": observation.is_separate_notice,
        "statement": statement,
    }


def _observation(row: Row[Any]) -> Observation:
    said = row.statement
    event = event_from(said | {"name": row.name})
    standing = {name: said[name] for name in _STANDING if name in said}
    standing |= {name: date.fromisoformat(said[name]) for name in ("dated", "seen")}
    standing["dropped"] = frozenset(map(date.fromisoformat, said.get("dropped", ())))
    return Observation(row.url, Origin(row.origin), event, row.name_key, row.home, **standing)

"""Stored events with all that reconciling needs of them: their clues and corrections."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, select

from municipal.reconcile.known import Known
from municipal.reconcile.statements import stored_event_from
from municipal.store.loading import load_events
from municipal.store.schema import clues, corrections, events
from municipal.store.sql import batches


def load_known(connection: Connection, ids: Collection[str]) -> list[Known]:
    found: dict[tuple[str, str], set[str]] = defaultdict(set)
    amended: dict[str, dict[str, Any]] = defaultdict(dict)
    bases = {}
    for batch in batches(ids):
        for row in connection.execute(select(clues).where(clues.c.event_id.in_(batch))):
            found[row.event_id, row.kind].add(row.clue)
        query = (
            select(corrections, events.c.uncorrected).join(events).where(corrections.c.event_id.in_(batch))
        )
        for row in connection.execute(query):
            amended[row.event_id][row.field] = row.value
            bases[row.event_id] = stored_event_from(row.uncorrected)
    return [
        Known(
            each,
            bases.get(each.id, each),
            frozenset(found[each.id, "name"]),
            frozenset(found[each.id, "home"]),
            amended[each.id],
        )
        for each in load_events(connection, sorted(ids))
    ]

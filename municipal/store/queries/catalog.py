"""The database as its readers use it. What a plain list does not need is imported where it is used."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Column, Connection, func, select

from municipal.errors import MunicipalError
from municipal.export.contacts import masked
from municipal.export.formats import FORMATS
from municipal.records.events import CATEGORIES
from municipal.records.history import ChangeKind, LoggedChange
from municipal.records.stored import StoredEvent
from municipal.store.crawls.crawl_log import CrawlLog
from municipal.store.events.loading import load_changes, load_events
from municipal.store.queries.agenda import find_agenda
from municipal.store.queries.conditions import on_event
from municipal.store.queries.criteria import BadFilter, named
from municipal.store.queries.filters import Filter
from municipal.store.queries.matches import Position, find_positions
from municipal.store.schema import event_categories, events, venues

if TYPE_CHECKING:
    from municipal.export.opendata import NationalRow
    from municipal.records.crawls import Fetch
    from municipal.store.edits.reviewing import Copy

_EVENTS_AT_ONCE = 200

Load = Callable[[list[str]], list[StoredEvent]]


@dataclass(frozen=True, slots=True)
class Results:
    events: list[StoredEvent]
    next: Position | None  # where the following page starts, if there is one


@dataclass(frozen=True, slots=True)
class Agenda:
    days: list[tuple[date | None, list[StoredEvent]]]  # each event with the occurrences that match
    next: Position | None


class Catalog(CrawlLog):
    """Private contacts are masked in all that it gives, unless `contacts` is set."""

    def __init__(self, target: str | Path, *, contacts: bool = False, sites: Path | None = None) -> None:
        super().__init__(target, read_only=True)
        self._shown: Callable[[Any], Any] = (lambda value: value) if contacts else masked
        self._sites = sites

    def stream(self, wanted: Filter, limit: int | None = None) -> Generator[StoredEvent, None, None]:
        """All from one view of the database, however long the reader takes."""
        self.check(wanted)
        return self._stream(wanted, limit)

    def check(self, wanted: Filter) -> None:
        """A mistyped category must not pass for one with no events. A feed or a user may have added some."""
        others = {word for word in wanted.categories if not named(word, CATEGORIES)}
        if others and (unknown := others - set(self.categories())):
            raise BadFilter(
                "category", f"there is no category {min(unknown)!r}; choose from {', '.join(CATEGORIES)}"
            )

    def _stream(self, wanted: Filter, limit: int | None) -> Generator[StoredEvent, None, None]:
        with self.read() as connection:
            wanted, load = self._edition(connection, wanted)
            positions = find_positions(connection, wanted, limit=limit)
            while ids := [position.event_id for position in islice(positions, _EVENTS_AT_ONCE)]:
                yield from map(wanted.measured, load(ids))

    def export(self, wanted: Filter, name: str, limit: int | None = None, **options: object) -> Iterator[str]:
        if name not in FORMATS:
            raise MunicipalError(f"the format must be one of {', '.join(FORMATS)}, not {name!r}")
        if name == "table" and wanted.nearest_first:
            options["by_date"] = False
        if name.startswith("opendata"):
            options["constants"] = cache(self.constants)
        shaped = wanted.whole if FORMATS[name].whole_events else wanted.narrow
        events = self.stream(wanted, limit)
        return _closing(events, FORMATS[name].write(map(shaped, events), **options))

    def national_rows(self, wanted: Filter, layout: str) -> "Iterator[NationalRow]":
        from municipal.export.opendata import rows

        return rows(map(wanted.narrow, self.stream(wanted)), cache(self.constants), layout)

    def constants(self, city: str) -> dict[str, str]:
        """From the given sites file, else $MUNICIPAL_SITES, else that of the city's last crawl."""
        from municipal.discovery.sites import Site, load_sites

        path = self._sites or os.environ.get("MUNICIPAL_SITES")
        if not path:
            path = self.plan(city).options.get("SITES")
            path = path if path and Path(path).exists() else None
        return dict(load_sites(path).get(city, Site()).opendata)

    def page(self, wanted: Filter, size: int, after: Position | None = None) -> Results:
        self.check(wanted)
        with self.read() as connection:
            wanted, load = self._edition(connection, wanted)
            positions = list(find_positions(connection, wanted, after, size + 1))
            found = load([position.event_id for position in positions[:size]])
        return Results(
            list(map(wanted.measured, found)), positions[size - 1] if len(positions) > size else None
        )

    def agenda(self, wanted: Filter, size: int, after: Position | None = None) -> Agenda:
        """A page of events under each day that they are on."""
        self.check(wanted)
        with self.read() as connection:
            wanted, load = self._edition(connection, wanted)
            positions = find_agenda(connection, wanted, after, size + 1)
            found = load(list({position.event_id for position in positions[:size]}))
        by_id = {event.id: wanted.measured(wanted.narrow(event)) for event in found}
        shown = [e for e in positions[:size] if not wanted.approved or _is_on(by_id[e.event_id], e.day)]
        days = [
            (day, [by_id[key] for key in dict.fromkeys(each.event_id for each in alike)])
            for day, alike in groupby(shown, key=attrgetter("day"))
        ]
        return Agenda(days, positions[size - 1] if len(positions) > size else None)

    def count(self, wanted: Filter, most: int) -> int:
        with self.read() as connection:
            return sum(
                1 for _ in find_positions(connection, self._edition(connection, wanted)[0], limit=most)
            )

    def event(self, event_id: str) -> StoredEvent | None:
        """The id of a duplicate leads to the event that it was merged into."""
        with self.read() as connection:
            tried = set()
            while event_id not in tried:
                tried.add(event_id)
                if found := self._load(connection, [event_id]):
                    return found[0]
                for change in list(load_changes(connection, event_id=event_id)):
                    if change.kind == ChangeKind.MERGED:
                        event_id = change.fields["id"]["new"]
        return None

    def history(self, event_id: str) -> list[LoggedChange]:
        with self.read() as connection:
            return list(map(self._shown, load_changes(connection, event_id=event_id)))

    def copies(self, event: StoredEvent) -> "list[Copy]":
        from municipal.store.edits.reviewing import copies_of

        with self.read() as connection:
            return copies_of(connection, event)

    def source_file(self, city: str, urls: Sequence[str], content_hash: str) -> "Fetch | None":
        from municipal.store.crawls.snapshots import load_file

        with self.read() as connection:
            return load_file(connection, city, urls, content_hash)

    def cities(self) -> list[str]:
        return self._values(events.c.city)

    def categories(self) -> list[str]:
        return self._values(event_categories.c.category)

    def venues(self, cities: Sequence[str], since: date) -> list[dict[str, Any]]:
        """Those with events from a day on, the busiest first. `event` is the id of one."""
        query = (
            select(*venues.c["id", "city", "name", "address", "lat", "lon", "precision", "source"])
            .add_columns(func.count().label("events"), func.min(events.c.id).label("event"))
            .join(events, events.c.venue_id == venues.c.id)
            .where(events.c.last_day >= since, on_event(Filter(tuple(cities), doubtful=None)))
            .group_by(venues.c.id)
            .order_by(func.count().desc(), venues.c.id)
        )
        with self.read() as connection:
            return [self._shown(dict(row)) for row in connection.execute(query).mappings()]

    def _edition(self, connection: Connection, wanted: Filter) -> tuple[Filter, Load]:
        """The filter to find events by, and how to load them: as they are, or as they were approved."""
        if not wanted.approved:
            return wanted, partial(self._load, connection)
        from municipal.store.queries.approved import find_approved

        among, found = find_approved(connection, wanted)
        return among, lambda ids: [self._shown(found[each]) for each in ids]

    def _load(self, connection: Connection, ids: list[str]) -> list[StoredEvent]:
        return list(map(self._shown, load_events(connection, ids)))

    def _values(self, column: Column[Any]) -> list[str]:
        """Steps through the index from one value to the next, where DISTINCT would read all of it."""
        steps = select(func.min(column).label("value")).cte(recursive=True)
        following = select(func.min(column)).where(column > steps.c.value).scalar_subquery()
        steps = steps.union_all(select(following).where(steps.c.value.is_not(None)))
        with self.read() as connection:
            return list(connection.scalars(select(steps.c.value).where(steps.c.value.is_not(None))))


def _is_on(event: StoredEvent, day: date | None) -> bool:
    return any(day and each.start_date <= day <= each.last_date for each in event.occurrences)


def _closing(events: Generator[StoredEvent, None, None], pieces: Iterator[str]) -> Iterator[str]:
    """A format that refuses a row must not leave the query open."""
    with closing(events):
        yield from pieces

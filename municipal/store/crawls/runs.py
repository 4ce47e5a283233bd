"""One crawl of one city. Each answer is saved as it comes, and the events follow from them all at the end."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, update

from municipal.clock import Clock
from municipal.places import PlaceFiles
from municipal.reconcile.identity.page_keys import address_of
from municipal.reconcile.observations import Observation
from municipal.records.calendars import Calendar
from municipal.records.codec import from_plain
from municipal.records.crawls import Absences, Fetch, Memory, Outcome, RunRecord
from municipal.records.events import Page
from municipal.records.occurrences import Status
from municipal.store import schema
from municipal.store.connection.database import Database
from municipal.store.crawls import leases
from municipal.store.crawls.city_pages import CityPages
from municipal.store.crawls.settling import settle
from municipal.store.crawls.snapshots import (
    LastAnswer,
    coming_venues,
    known_pages,
    latest_snapshot,
    snapshot_row,
)
from municipal.store.events.observation_rows import add_observations
from municipal.store.events.observing import observe
from municipal.store.sql import upsert
from municipal.store.venues.placing import locate_venues, note_facility

_MOST_AT_HAND = 3_000  # observations kept in memory until the run ends; the rest are read back then
_ADD_SNAPSHOT = schema.snapshots.insert().returning(schema.snapshots.c.id)
_SET_SNAPSHOT = update(schema.snapshots).where(schema.snapshots.c.id == bindparam("snapshot_id"))


class Run(CityPages):
    def __init__(self, database: Database, run_id: int, city: str, clock: Clock) -> None:
        super().__init__(database, city)
        self.id = run_id
        self.clock = clock
        self.finished = False
        self._at_hand: dict[int, list[Observation]] = {}  # by snapshot
        self._observed = 0

    def heartbeat(self) -> None:
        """Call it every minute or so. Raises CityBusy if another run has taken the city over."""
        with self._database.write() as connection:
            leases.renew(connection, self.city, self.id)

    def memory(self) -> Memory:
        with self._database.read() as connection:
            trail = connection.scalar(select(schema.cities.c.trail).where(schema.cities.c.city == self.city))
            today = self.clock.today()
            return Memory(
                known_pages(connection, self.city, today), trail, coming_venues(connection, self.city, today)
            )

    def save_trail(self, trail: Any) -> None:
        with self._database.write() as connection:
            upsert(connection, schema.cities, {"city": self.city}, {"trail": trail}, followed=False)

    def save_page(self, fetch: Fetch, page: Page | None = None, calendar: Calendar | None = None) -> None:
        """A new or changed body, and what was read in it."""
        now = self.clock.now()
        found = observe(fetch.url, page, calendar, now.date(), fetch.modified)
        snapshot = snapshot_row(fetch, now, calendar.month if calendar else None)
        with self._database.write() as connection:
            page_id = self._note(connection, fetch.url, LastAnswer.READ, downloaded_at=now)
            snapshot_id = connection.scalar(_ADD_SNAPSHOT, snapshot | {"page_id": page_id, "city": self.city})
            add_observations(connection, self.city, {snapshot_id: found}, settled=False)
            note_facility(connection, self.city, fetch.url, page.facility if page else None)
        self._observed += len(found)
        if self._observed <= _MOST_AT_HAND:
            self._at_hand[snapshot_id] = found

    def page_unchanged(
        self, url: str, *, downloaded: bool = False, etag: str | None = None, last_modified: str | None = None
    ) -> None:
        """It answered 304, or was `downloaded` and has the hash that is remembered."""
        with self._database.write() as connection:
            snapshot_id = latest_snapshot(connection, self.city, url)
            if snapshot_id is None:
                self._note(connection, url, LastAnswer.FAILED, failure="called unchanged, but never read")
                return
            when = {"downloaded_at": self.clock.now()} if downloaded else {}
            self._note(connection, url, LastAnswer.UNCHANGED, **when)
            if downloaded:
                validators = {"etag": etag, "last_modified": last_modified}
                connection.execute(_SET_SNAPSHOT, validators | {"snapshot_id": snapshot_id})

    def page_gone(self, url: str) -> None:
        """It answered 404 or 410."""
        with self._database.write() as connection:
            self._note(connection, url, LastAnswer.GONE)

    def page_moved(self, url: str, new_url: str) -> None:
        with self._database.write() as connection:
            self._note(connection, url, LastAnswer.MOVED, moved_to=new_url)

    def page_failed(self, url: str, reason: str, *, is_unmoved: bool = False) -> None:
        """`is_unmoved` takes back its redirect."""
        unmoved = {"moved_to": None} if is_unmoved else {}
        with self._database.write() as connection:
            self._note(connection, url, LastAnswer.FAILED, failure=reason, **unmoved)

    def missing_pages(self) -> dict[str, int]:
        """Those that this run found gone or moved, each with its `times_gone`."""
        pages = schema.pages.c
        is_missing = (pages.run_id == self.id) & pages.answer.in_([LastAnswer.GONE, LastAnswer.MOVED])
        with self._database.read() as connection:
            return dict(connection.execute(select(pages.url, pages.times_gone).where(is_missing)).all())

    def finish(
        self,
        outcome: Outcome,
        reason: str | None = None,
        *,
        absences: Absences = Absences(),
        counts: Mapping[str, int] | None = None,
        unread: Mapping[str, str] | None = None,
        due_at: datetime | None = None,
        places: PlaceFiles | None = None,
    ) -> RunRecord:
        """Derive the events, close the record and free the city, in one transaction."""
        now = self.clock.now()
        with self._database.write(alone=True) as connection:
            leases.renew(connection, self.city, self.id)
            healthy = outcome is Outcome.HEALTHY
            tally = settle(connection, self.city, self.id, now, self._at_hand, absences, healthy=healthy)
            locate_venues(connection, self.city, places)
            ending: dict[str, Any] = {"finished_at": now, "outcome": outcome, "reason": reason}
            ending |= {"counts": dict(counts or {}), "unread": dict(unread or {}), **tally}
            ending["coming_events"] = self._coming_events(connection, now)
            ours = update(schema.runs).where(schema.runs.c.id == self.id)
            row = connection.execute(ours.values(ending).returning(schema.runs)).one()
            if due_at:
                upsert(connection, schema.cities, {"city": self.city}, {"due_at": due_at}, followed=False)
            leases.release(connection, self.city)
        self.finished = True
        self._at_hand.clear()
        return from_plain(RunRecord, row._mapping)

    def _note(self, connection: Connection, url: str, answer: LastAnswer, **more: Any) -> int:
        values: dict[str, Any] = {"run_id": self.id, "answer": answer, "fetched_at": self.clock.now()}
        values["failure"] = None
        if answer in (LastAnswer.READ, LastAnswer.UNCHANGED):
            values["moved_to"] = None
        key = {"url": url, "city": self.city}
        new = {"address": address_of(url), "times_gone": 0}
        page_id: int = upsert(connection, schema.pages, key, values | more, **new).id
        return page_id

    def _coming_events(self, connection: Connection, now: datetime) -> int:
        events = schema.events.c
        coming = (events.city == self.city) & (events.last_day >= now.date())
        # With a plain NOT, SQLite would take the index of doubt and so count through every city.
        shown = (events.status != Status.UNLISTED) & ~events.rejected & events.doubtful.is_not(True)
        return connection.execute(select(func.count()).where(coming, shown)).scalar_one()

"""The database as a crawler uses it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import insert, select

from municipal.clock import Clock
from municipal.records.crawls import RunRecord
from municipal.store import schema
from municipal.store.crawls import leases
from municipal.store.crawls.crawl_log import CrawlLog
from municipal.store.crawls.runs import Run
from municipal.store.sql import upsert


class Store(CrawlLog):
    """Created if it does not exist, unless `create` is false. Many runs may share one."""

    def __init__(self, target: str | Path, *, create: bool = True) -> None:
        self._holder = leases.Holder()
        self._runs: list[Run] = []
        super().__init__(target, create=create)

    def start_run(self, city: str, clock: Clock | None = None) -> Run:
        """Raises CityBusy if a live run has the city."""
        clock = clock or Clock()
        record = asdict(RunRecord(0, city, clock.now()))
        del record["id"]
        with self.write(alone=True) as connection:
            dead = leases.release_dead(connection)
            run_id = connection.execute(insert(schema.runs).returning(schema.runs.c.id), record).scalar_one()
            self._holder.take(connection, city, run_id)
        leases.tidy(dead)
        run = Run(self, run_id, city, clock)
        self._runs = [*(each for each in self._runs if not each.finished), run]
        return run

    def busy_cities(self) -> set[str]:
        with self.read() as connection:
            return set(leases.live(connection))

    def trail(self, city: str) -> Any:
        with self.read() as connection:
            return connection.scalar(select(schema.cities.c.trail).where(schema.cities.c.city == city))

    def follow(self, cities: Iterable[str], options: Mapping[str, Any] | None = None) -> None:
        """A city keeps its options unless others are given."""
        self._plan(cities, {"followed": True} | ({} if options is None else {"options": dict(options)}))

    def unfollow(self, cities: Iterable[str]) -> None:
        self._plan(cities, {"followed": False})

    def set_options(self, city: str, options: Mapping[str, Any]) -> None:
        self._plan([city], {"options": dict(options)})

    def set_due(self, cities: Iterable[str], due_at: datetime | None) -> None:
        self._plan(cities, {"due_at": due_at})

    def close(self) -> None:
        self._holder.retire(holds_leases=not all(run.finished for run in self._runs))
        super().close()

    def _plan(self, cities: Iterable[str], values: dict[str, Any]) -> None:
        with self.write() as connection:
            for city in sorted(set(cities)):
                upsert(connection, schema.cities, {"city": city}, values, followed=False)

"""What the database says of crawls, to the crawler and to its readers alike."""

from typing import Any

from sqlalchemy import Select, func, select

from municipal.clock import Clock
from municipal.health import RUNS_CONSIDERED, CityHealth, city_health
from municipal.records.codec import from_plain
from municipal.records.crawls import CityPlan, Outcome, RunRecord
from municipal.store.connection.database import Database
from municipal.store.crawls import leases
from municipal.store.schema import cities, runs


class CrawlLog(Database):
    def runs(self, city: str, limit: int | None = None) -> list[RunRecord]:
        """The latest first."""
        return self._records(select(runs).where(runs.c.city == city).order_by(runs.c.id.desc()).limit(limit))

    def recent_runs(self, limit: int = 1) -> dict[str, list[RunRecord]]:
        """The last few runs of each city that has any, the latest first."""
        place = func.row_number().over(partition_by=runs.c.city, order_by=runs.c.id.desc()).label("place")
        ranked = select(runs.c.id, place).subquery()
        query = select(runs).where(runs.c.id.in_(select(ranked.c.id).where(ranked.c.place <= limit)))
        found: dict[str, list[RunRecord]] = {}
        for run in self._records(query.order_by(runs.c.city, runs.c.id.desc())):
            found.setdefault(run.city, []).append(run)
        return found

    def plans(self, city: str | None = None) -> dict[str, CityPlan]:
        """Of every city that has one, or of just this one."""
        last_run = select(runs.c.started_at).where(runs.c.city == cities.c.city).order_by(runs.c.id.desc())
        query = select(*cities.c["city", "followed", "due_at", "options"]).order_by(cities.c.city)
        query = query.add_columns(last_run.limit(1).scalar_subquery().label("last_run_at"))
        with self.read() as connection:
            rows = connection.execute(query.where(cities.c.city == city) if city else query)
            return {row.city: from_plain(CityPlan, row._mapping) for row in rows}

    def plan(self, city: str) -> CityPlan:
        return self.plans(city).get(city, CityPlan(city))

    def health(self) -> list[CityHealth]:
        good = select(runs.c.city, func.max(runs.c.started_at)).where(runs.c.outcome == Outcome.HEALTHY)
        with self.read() as connection:
            last_good = dict(connection.execute(good.group_by(runs.c.city)).all())
        return city_health(self.recent_runs(RUNS_CONSIDERED), self.plans(), Clock().now(), last_good)

    def _records(self, query: Select[Any]) -> list[RunRecord]:
        with self.read() as connection:
            living, rows = set(leases.live(connection).values()), connection.execute(query).all()
        has_died = {row.id for row in rows if row.outcome == Outcome.RUNNING} - living
        return [
            from_plain(RunRecord, {**row._mapping, **(leases.DEATH if row.id in has_died else {})})
            for row in rows
        ]

"""Crawling the followed cities that are due, here or on a cluster."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from scrapy.settings import Settings

from municipal import registry
from municipal.clock import JAPAN, Clock
from municipal.crawling.options.configuration import check_settings, given_by_user
from municipal.crawling.options.remembered import FROM_ENVIRONMENT, is_loopback, scheduled_job
from municipal.crawling.processes.display import counted
from municipal.crawling.processes.interrupts import interruptible
from municipal.crawling.processes.jobs import Job, clock_of
from municipal.crawling.processes.launch import run_jobs
from municipal.crawling.scheduling import scrapyd
from municipal.errors import MunicipalError
from municipal.export.common import one_line
from municipal.health import State
from municipal.registry import stored_as
from municipal.store.crawl_store import Store

WATCH_SECONDS = 60.0
_NONE_FOLLOWED = "no city is followed; `municipal follow CITY` adds one"


@dataclass(frozen=True)
class Recrawl:
    settings: Settings
    arguments: Mapping[str, str]
    nodes: Sequence[str] = ()
    workers: int | None = None
    quiet: bool = False

    def once(self) -> int:
        """The exit code: 0 unless a crawl failed or a followed city is broken."""
        check_settings(self.settings)
        with self._store() as store:
            if jobs := self._due_jobs(store):
                code, reported = self._run(store, jobs)
            else:
                code, reported = 0, set()
                followed = sum(plan.followed for plan in store.plans().values())
                self._say(f"none of {followed:,} followed is due" if followed else _NONE_FOLLOWED)
            broken = [each for each in store.health() if each.plan.followed and each.state is State.BROKEN]
        for each in broken:
            if each.city not in reported:
                _tell(f"{stored_as(each.city).slug}: broken: {each.cause}")
        return code or int(bool(broken))

    def watch(self) -> None:
        """Until a signal comes. A broken city is reported when it is crawled, and not every minute."""
        if "today" in self.arguments:  # a city could be due as of that day for ever
            raise MunicipalError("--watch follows the clock, and takes no -a today")
        check_settings(self.settings)
        with self._store() as store, interruptible() as interrupt:
            self._say("watching for cities that come due")
            while not interrupt.has_come:
                if jobs := self._due_jobs(store):
                    self._run(store, jobs)
                interrupt.sleep(WATCH_SECONDS)

    def _store(self) -> Store:
        return Store(self.settings["DATABASE_URL"], create=False)

    def _due_jobs(self, store: Store) -> list[Job]:
        """The longest overdue first, so that passes that are cut short still reach every city in turn."""
        now, busy = clock_of(self.arguments).now(), store.busy_cities()
        due = [
            plan
            for plan in store.plans().values()
            if plan.followed and plan.is_due(now) and plan.city not in busy and registry.by_code(plan.city)
        ]
        # Neighbours often share a server. Reversed codes spread them out, so that few queue for one.
        due.sort(key=lambda plan: (plan.due_at.date() if plan.due_at else date.min, plan.city[::-1]))
        return [scheduled_job(plan.city, plan.options, self.arguments, self.settings) for plan in due]

    def _run(self, store: Store, jobs: list[Job]) -> tuple[int, set[str]]:
        """The exit code, and the cities whose failure has been shown."""
        if self.nodes:
            return self._hand_out(store, jobs), set()
        display = run_jobs(jobs, self.settings, workers=self.workers, quiet=self.quiet)
        return display.exit_code, {result.city for result in display.results if result.is_failure}

    def _hand_out(self, store: Store, jobs: list[Job]) -> int:
        shared = {
            name: str(self.settings[name])
            for name in self.settings
            if given_by_user(self.settings, name) or (name in FROM_ENVIRONMENT and self.settings[name])
        }
        if store.location.path:
            if not all(map(is_loopback, self.nodes)):
                raise MunicipalError("other machines cannot share an SQLite file; give --db a PostgreSQL URL")
            shared["DATABASE_URL"] = str(store.location.path)
        if (today := Clock().today()) != datetime.now(JAPAN).date():  # the clock was set
            jobs = [replace(job, arguments={**job.arguments, "clock": str(today)}) for job in jobs]
        nodes = scrapyd.hand_out(jobs, self.nodes, shared)
        for node in nodes:
            if node.failure:
                _tell(f"{node.name}: failed: {node.failure}")
            if node.handed or not node.failure:
                self._say(f"{node.name}: handed {counted(node.handed, 'crawl')}")
        return int(any(node.failure for node in nodes))

    def _say(self, line: str) -> None:
        if not self.quiet:
            _tell(line)


def _tell(line: str) -> None:
    print(one_line(line), file=sys.stderr, flush=True)

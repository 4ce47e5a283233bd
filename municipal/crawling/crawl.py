"""Crawling cities now, for `scrapy crawl` and `municipal crawl` alike."""

from collections.abc import Mapping, Sequence

from scrapy.settings import Settings

from municipal import registry
from municipal.crawling.configuration import check_settings
from municipal.crawling.display import Display
from municipal.crawling.false_starts import record_false_starts
from municipal.crawling.interrupts import interruptible
from municipal.crawling.jobs import Job
from municipal.crawling.logs import logging_for
from municipal.crawling.runner import crawl_here
from municipal.crawling.workers import crawl_in_workers, default_workers
from municipal.errors import MunicipalError
from municipal.records.crawls import Outcome


def crawl(names: Sequence[str], arguments: Mapping[str, str], settings: Settings) -> Display:
    """Nothing starts unless every name and setting is right."""
    cities = dict.fromkeys(registry.find(name).code for name in names)
    return run_jobs([Job(city, dict(arguments)) for city in cities], settings)


def run_jobs(
    jobs: Sequence[Job], settings: Settings, *, workers: int | None = None, quiet: bool = False
) -> Display:
    database = str(settings["DATABASE_URL"])
    try:
        check_settings(settings)
    except MunicipalError as error:  # as on a Scrapyd node that lacks a folder
        record_false_starts(jobs, {job.city: str(error) for job in jobs}, database)
        raise
    workers = min(workers or default_workers(len(jobs)), len(jobs))
    # In this order, log lines go above the display's moving line.
    with Display(len(jobs), quiet=quiet) as display, logging_for(settings), interruptible() as interrupt:
        if workers > 1:
            crawl_in_workers(jobs, settings, display, interrupt, workers)
        else:
            crawl_here(jobs, settings, display, interrupt)
        display.interrupted = interrupt.has_come
    unrecorded = [each for each in display.results if each.outcome is Outcome.FAILED and not each.record]
    record_false_starts(jobs, {each.city: each.reason for each in unrecorded}, database)
    return display

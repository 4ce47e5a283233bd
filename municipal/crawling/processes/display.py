"""What a person sees of a crawl, on standard error: progress, then a few lines for each city."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from municipal.crawling.processes.interrupts import INTERRUPTED_EXIT
from municipal.crawling.processes.jobs import JobResult
from municipal.export.common import one_line
from municipal.records.crawls import Outcome, RunRecord
from municipal.registry import stored_as

_SECONDS_BETWEEN_LINES = 15  # of progress, where there is no terminal to redraw
_CITIES_NAMED = 4
_UNREAD_SHOWN = 5
_WORDS = {
    None: "skipped",
    Outcome.HEALTHY: "done",
    Outcome.PUT_OFF: "put off",
}


class Display:
    """With `quiet`, only failures are shown: cron mails whatever is written."""

    def __init__(self, cities: int, *, quiet: bool = False) -> None:
        self.results: list[JobResult] = []
        self.interrupted = False
        self._cities = cities
        self._quiet = quiet
        self._console = Console(stderr=True, soft_wrap=True, markup=False, highlight=False, emoji=False)
        self._spinner = Spinner("dots")
        self._live = Live(self._spinner, console=self._console, transient=True, redirect_stdout=False)
        self._is_live = self._console.is_terminal and not quiet
        self._started = self._last_line = time.monotonic()

    def __enter__(self) -> Self:
        if self._is_live:
            self._live.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._is_live:
            self._live.stop()
        if self._cities > 1 and not self._quiet:
            tally = Counter(_outcome_word(result.outcome) for result in self.results)
            if left := self._cities - len(self.results):
                tally["not begun"] = left
            outcomes = ", ".join(f"{count:,} {word}" for word, count in tally.most_common())
            self._console.print(f"{self._cities:,} cities in {self._elapsed()}: {outcomes}")

    @property
    def exit_code(self) -> int:
        if self.interrupted:
            return INTERRUPTED_EXIT
        return int(any(result.is_failure for result in self.results))

    def progress(self, pages: Mapping[str, int]) -> None:
        """`pages` is how far each city under way has come."""
        now = time.monotonic()
        if self._is_live:
            self._spinner.update(text=Text(self._progress_text(pages)))
        elif pages and not self._quiet and now - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = now
            self._console.print(self._progress_text(pages))

    def finished(self, result: JobResult) -> None:
        self.results.append(result)
        if self._quiet and not result.is_failure:
            return
        self._console.print(one_line(headline(result)), style="red" if result.is_failure else None)
        if result.record and self._cities <= _CITIES_NAMED:
            for line in _unread_lines(result.record, result.reason or ""):
                self._console.print(f"  {one_line(line)}", style="dim")

    def _progress_text(self, pages: Mapping[str, int]) -> str:
        if len(pages) <= _CITIES_NAMED:
            under_way = ", ".join(
                f"{stored_as(city).slug} {counted(count, 'page')}" for city, count in pages.items()
            )
        else:
            under_way = f"{len(pages)} cities under way, {counted(sum(pages.values()), 'page')}"
        done = f" ({len(self.results):,} of {self._cities:,} cities ended)" if self._cities > 1 else ""
        return f"crawling for {self._elapsed()}: {under_way}{done}"

    def _elapsed(self) -> str:
        minutes, seconds = divmod(round(time.monotonic() - self._started), 60)
        return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


def _outcome_word(outcome: Outcome | None) -> str:
    return _WORDS.get(outcome, str(outcome))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def headline(result: JobResult) -> str:
    record = result.record
    details = [result.reason] if result.reason else []
    if record and not result.is_failure:
        pages, unchanged = record.counts.get("pages", 0), record.counts.get("unchanged", 0)
        details[:0] = [
            counted(pages, "page") + (f" ({unchanged:,} unchanged)" if unchanged else ""),
            f"{counted(record.coming_events, 'coming event')} "
            f"({record.added:,} added in all, {record.changed:,} changed, {record.unlisted:,} unlisted)",
        ]
        if waiting := record.counts.get("waiting"):
            details.append(
                f"the page budget is spent, and the next run goes on with {counted(waiting, 'link')}"
            )
    parts = stored_as(result.city).slug, _outcome_word(result.outcome), "; ".join(details)
    return ": ".join(filter(None, parts))


def _unread_lines(record: RunRecord, said: str) -> Iterator[str]:
    unread = [(url, reason) for url, reason in record.unread.items() if reason not in said]
    for url, reason in unread[:_UNREAD_SHOWN]:
        yield f"not read: {url}: {reason}"
    if len(unread) > _UNREAD_SHOWN:
        slug = stored_as(record.city).slug
        yield f"and {len(unread) - _UNREAD_SHOWN:,} more: see `municipal status {slug}`"

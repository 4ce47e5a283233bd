"""Feeds a store what pages say, with no HTML or server in between."""

from dataclasses import dataclass, replace
from datetime import date, time

from sqlalchemy import select

from municipal.clock import Clock
from municipal.crawling.runs.outages import absences_of
from municipal.records.calendars import Calendar, Entry
from municipal.records.changes import Change, Sittings, Subject
from municipal.records.crawls import Fetch, Outcome, content_hash
from municipal.records.events import Event, Page
from municipal.records.occurrences import Kind, Occurrence
from municipal.store import schema
from municipal.store.crawl_store import Store
from municipal.store.events.loading import load_changes, load_events

CITY = "121002"
HOST = "https://www.mihon.example"
TODAY = "2026-12-25"
GONE, FAILS = object(), object()


@dataclass(frozen=True)
class Moved:
    to: str


def day(text):
    """`12-26` and `01-09` are in the winter of TODAY."""
    return date.fromisoformat(text if len(text) > 5 else f"{2026 if text > '06' else 2027}-{text}")


def on(text, **more):
    """Such as `01-09`, `01-09 10:00`, `01-09 10:00-11:30` or the period `01-09~01-11`."""
    days, _, hours = text.partition(" ")
    first, _, last = days.partition("~")
    start, end = (time.fromisoformat(each) if each else None for each in hours.partition("-")[::2])
    more.setdefault("kind", Kind.PERIOD if last else Kind.DAY)
    return Occurrence(day(first), day(last) if last else None, start, end, **more)


def _occurrences(days):
    return tuple(on(each) if isinstance(each, str) else each for each in days)


def event(name, *days, link=None, **more):
    return Event(name, _occurrences(days), url=link and HOST + link, **more)


def entry(name, *days, link=None, **more):
    return Entry(name, link and (HOST + link if link.startswith("/") else link), _occurrences(days), **more)


def calendar(*entries, month=None):
    return Calendar("", "grid", month and day(f"{month}-01"), list(entries))


def change(effect, *days, name=None, link=None, venue=None, sittings=None, quote="お知らせの文", **new):
    """To the event with this name, link or venue, on these days."""
    named = Sittings(tuple((day(each), day(each)) for each in days), **(sittings or {}))
    subject = Subject((name,) if name else (), (HOST + link,) if link else (), venue)
    return Change(effect, quote, named, subject, **new)


def as_link(stated):
    """As the text of its link, and not a sentence beside it."""
    return replace(stated, subject=replace(stated.subject, is_link_text=True))


def notice(*changes):
    return Page("", changes=list(changes))


def days_of(stored):
    """As `on` takes them, with any status but scheduled after."""
    return [
        f"{each.start_date:%m-%d}"
        + (f"~{each.end_date:%m-%d}" if each.end_date else "")
        + (f" {each.start_time:%H:%M}" if each.start_time else "")
        + (f"-{each.end_time:%H:%M}" if each.end_time else "")
        + ("" if each.status == "scheduled" else f" {each.status}")
        for each in stored.occurrences
    ]


class Crawler:
    """A site maps each path to an Event, a list of them, a Page, a Calendar, bytes, GONE, FAILS or Moved."""

    def __init__(self, target):
        self.target = target
        self.store = Store(target)
        self._cursor = 0

    def crawl(self, site, today=TODAY, outcome=Outcome.HEALTHY):
        run = self.fetch(site, today)
        return run.finish(outcome, absences=absences_of(run, outcome))

    def fetch(self, site, today=TODAY):
        run = self.store.start_run(CITY, Clock(day(today)))
        known = run.memory().pages
        for path, content in site.items():
            url = HOST + path
            body = content if isinstance(content, bytes) else f"<p>{path} {content}</p>".encode()
            if content is GONE:
                run.page_gone(url)
            elif content is FAILS:
                run.page_failed(url, "HTTP 503")
            elif isinstance(content, Moved):
                run.page_moved(url, HOST + content.to)
            elif url in known and known[url].content_hash == content_hash(body):
                run.page_unchanged(url)
            else:
                run.save_page(Fetch(url, body, etag=content_hash(body)), *reading(url, content))
        return run

    def events(self):
        with self.store.read() as connection:
            found = load_events(connection, list(connection.scalars(select(schema.events.c.id))))
        return sorted(
            found, key=lambda each: ([o.start_date for o in each.occurrences], each.name, each.venue or "")
        )

    def only(self):
        (found,) = self.events()
        return found

    def news(self):
        """The changes since this was last called."""
        with self.store.read() as connection:
            found = list(load_changes(connection, after=self._cursor))
        self._cursor = found[-1].id if found else self._cursor
        return found

    def kinds(self):
        return [each.kind for each in self.news()]


def reading(url, content):
    if isinstance(content, Calendar):
        return None, replace(content, url=url)
    if isinstance(content, Page):
        return replace(content, url=url), None
    events = [] if isinstance(content, bytes) else content if isinstance(content, list) else [content]
    return Page(url, events=events), None

"""The reading of a file in a crawl or a re-extraction: a calendar's entries, then the events in the rest."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from municipal.errors import MunicipalError
from municipal.folding import identity_key
from municipal.reading import hierarchy
from municipal.reading.calendars import read_calendar_source
from municipal.reading.events import EXTRACTORS, extract
from municipal.reading.segments import segment
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.text.source import Source, is_html
from municipal.reading.visitor_ids import find_visitor_keys, plain_address
from municipal.records import Calendar, Document, Entry, Event, Page


@dataclass(frozen=True, slots=True)
class Reader:
    """The steps of reading, with the choices that hold for every page of a city."""

    lexicons: Lexicons
    method: str = "default"
    extractor: str = "default"
    models: str | Path | None = None
    months: int = 3  # the horizon, to which a rule with no end gives days

    def __post_init__(self) -> None:
        for name, known in ((self.method, hierarchy.METHODS), (self.extractor, EXTRACTORS)):
            if name not in known:
                raise MunicipalError(f"there is no method {name!r}; choose from {', '.join(known)}")
        if self.models and not Path(self.models).expanduser().is_dir():
            raise MunicipalError(f"the folder of models {self.models} does not exist")

    def read(
        self, source: Source, fetched: date, modified: date | None
    ) -> tuple[Page | None, Calendar | None]:
        document = self.segment(source)
        self.arrange(document)
        return self.extract(source, document, fetched, modified)

    def segment(self, source: Source) -> Document | None:
        """None for a data file, which has no text to lay out."""
        return segment(source, self.lexicons) if source.is_printed or is_html(source) else None

    def arrange(self, document: Document | None) -> None:
        if document is not None:
            hierarchy.build(document, method=self.method, lexicons=self.lexicons, models=self.models)

    def extract(
        self, source: Source, document: Document | None, fetched: date, modified: date | None
    ) -> tuple[Page | None, Calendar | None]:
        calendar: Calendar | None = read_calendar_source(
            source, fetched, self.lexicons, document, models=self.models
        )
        if calendar and calendar.family is None:
            calendar = None
        page = None
        if document is not None:
            page = extract(
                document,
                fetched=fetched,
                modified=modified,
                lexicons=self.lexicons,
                extractor=self.extractor,
                models=self.models,
                skip=calendar.lines if calendar else frozenset(),
                months=self.months,
            )
            if source.flyer_of and len(page.events) == 1:  # so that it merges with the event on that page
                page.events = [replace(page.events[0], url=source.flyer_of)]
        _clean_addresses(source, page, calendar)
        return page, calendar


def is_subject(event: Event, page: Page) -> bool:
    """Whether the page is this event's own, whatever lists stand beside it."""
    return event.venue is not None and identity_key(event.name) in identity_key(page.title)


def visitor_keys(source: Source) -> frozenset[str]:
    """The query keys by which this page's links tell its visitors apart."""
    hrefs = [link.get("href", "") for link in source.landmarks["a"]] if is_html(source) else []
    return find_visitor_keys([href for href in hrefs if "?" in href])


def _clean_addresses(source: Source, page: Page | None, calendar: Calendar | None) -> None:
    """Entries must name their pages as the crawl does, or the two would never meet."""
    listed: list[Event | Entry] = [*(page.events if page else ()), *(calendar.entries if calendar else ())]
    if not any(each.url for each in listed):
        return
    keys = visitor_keys(source)
    if page:
        page.events = [replace(e, url=plain_address(e.url, keys)) if e.url else e for e in page.events]
    if calendar:
        calendar.entries = [
            replace(e, url=plain_address(e.url, keys)) if e.url else e for e in calendar.entries
        ]

"""Turns what was read on a page into observations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from municipal.errors import PageRefused
from municipal.folding import fold, identity_key
from municipal.reading.facets import with_facets
from municipal.reading.text.lexicons import Lexicons, any_of, resolve_lexicons
from municipal.reading.text.source import Source
from municipal.reconcile.identity.page_keys import address_of
from municipal.reconcile.identity.similarity import LONGEST_DELAY
from municipal.reconcile.observations import Observation, SourceKind
from municipal.records.calendars import Calendar, Entry
from municipal.records.changes import Change
from municipal.records.crawls import Fetch
from municipal.records.events import Event, Page, Quote
from municipal.records.occurrences import Occurrence, Status

_BRACKETED = re.compile(r"[【\[(<〈《≪][^【\[(<〈《≪】\])>〉》≫]{1,24}[】\])>〉》≫]")  # 【受付終了】
_LONGEST_KEY = 200
_LONGEST_MARK = 8  # 中止になりました


def observe(
    url: str, page: Page | None, calendar: Calendar | None, fetched: date, modified: date | None
) -> list[Observation]:
    dated = min(fetched, (page.page_date if page else None) or modified or fetched)
    statements = list(_statements(page, calendar, fetched))
    found = [
        Observation(
            url,
            origin,
            event,
            name_key(event.name),
            address_of(event.url or url),
            dated,
            fetched,
            is_alone=origin is SourceKind.PAGE and len(statements) == 1,
            moves_venue=_moves_venue(event),
        )
        for origin, event in statements
    ]
    for change in page.changes if page else ():
        key, *others = list(filter(None, map(name_key, change.subject.names))) or [""]
        said = (SourceKind.NOTICE, _subject(change), key, address_of(url), dated, fetched)
        found.append(Observation(url, *said, change=change, other_names=tuple(others)))
    return [each for each in found if each.name_key or each.change or each.origin is SourceKind.NOT_EVENT]


def _subject(change: Change) -> Event:
    """The event as the notice knows it, before the change and after."""
    named, since = change.sittings, change.sittings.since
    spans = named.days or ([(since, since + timedelta(LONGEST_DELAY))] if since else [])
    hours = dict.fromkeys([named.hour, named.hour and (change.new_start or named.hour)])
    days = [
        Occurrence(first, last if last > first else None, hour) for first, last in spans for hour in hours
    ]
    left = tuple(first for first, _ in named.days if change.new_days)
    name = "".join(change.subject.names[:1])
    return Event(name, (*days, *change.new_days) if days else (), change.subject.venue, moved_from=left)


def unmarked(notices: Sequence[Observation], page: Fetch) -> set[Observation]:
    """Of the notices that a page has dropped, those that were a mark on a link which is still there."""
    source = Source(page.body, page.url, page.content_type, page.encoding)
    try:
        anchors = [] if source.is_pdf else source.root.iter("a")
        links = {
            (address_of(source.resolve(a.get("href")) or ""), name_key(a.text_content())) for a in anchors
        }
    except PageRefused:
        return set()
    return {
        each
        for each in notices
        if any((event_page, each.name_key) in links for event_page in each.event_pages)
    }


def is_link_mark(said: Observation) -> bool:
    """「工作教室 ※中止」 as a link's text, and no sentence."""
    change = said.change
    if not (change and change.subject.urls) or "。" in change.quote:
        return False
    return len(identity_key(change.quote)) <= len(said.name_key) + _LONGEST_MARK


def name_key(name: str) -> str:
    """A name without the words that only announce it. The bundled lists alone decide, so keys stay put."""
    marks, endings = resolve_lexicons(None).derive(_vocabulary)
    bare = _BRACKETED.sub(lambda found: "" if marks.search(found[0]) else found[0], fold(name))
    key = (identity_key(bare) or identity_key(name))[:_LONGEST_KEY]
    while ending := next((each for each in endings if key.endswith(each) and key != each), None):
        key = key.removesuffix(ending)
    return key


def _vocabulary(lexicons: Lexicons) -> tuple[re.Pattern[str], list[str]]:
    marks = re.compile(lexicons.alternation("identity/name_marks"), re.IGNORECASE)
    endings = filter(None, map(identity_key, lexicons.words("identity/name_endings")))
    return marks, sorted(endings, key=len, reverse=True)


def _moves_venue(event: Event) -> bool:
    """The name has lost such words as 【会場変更】, but the title that it came from has them."""
    change, hedge, _ = resolve_lexicons(None).derive(_venue_words)
    titles = [event.name, *(quote.text for quote in event.evidence if quote.field == "name")]
    return bool(event.venue) and any(change.search(title) and not hedge.search(title) for title in titles)


def _without_desk(event: Event) -> Event:
    """A notice's only place may be where to go for a refund."""
    *_, desk = resolve_lexicons(None).derive(_venue_words)
    is_desk = any(quote.field == "venue" and desk.search(quote.text) for quote in event.evidence)
    is_notice = event.status is not Status.SCHEDULED or event.moved_from
    return replace(event, venue=None) if is_desk and is_notice else event


def _venue_words(lexicons: Lexicons) -> list[re.Pattern[str]]:
    words = lexicons.groups("identity/venue_changes")
    return [re.compile(any_of(words[group])) for group in ("change", "hedge", "desk")]


def _statements(
    page: Page | None, calendar: Calendar | None, fetched: date
) -> Iterator[tuple[SourceKind, Event]]:
    if page:
        yield from ((SourceKind.PAGE, _without_desk(event)) for event in page.events)
        if page.not_event and not page.events:
            yield SourceKind.NOT_EVENT, Event(page.title, reasons=(page.not_event,))
    if calendar:
        yield from (
            (SourceKind.CALENDAR, _as_event(entry, fetched)) for entry in calendar.entries if _counts(entry)
        )


def _counts(entry: Entry) -> bool:
    """A feed's item with no day is only a link to follow."""
    return bool(entry.occurrences) and not entry.not_event


def _as_event(entry: Entry, fetched: date) -> Event:
    quotes = [Quote("name", entry.name), *([Quote("venue", entry.venue)] if entry.venue else [])]
    event = Event(
        entry.name,
        entry.occurrences,
        entry.venue,
        entry.status,
        url=entry.url,
        details=entry.details,
        evidence=tuple(quotes),
        confidence=entry.confidence,
        reasons=entry.reasons,
    )
    return with_facets(event, fetched, resolve_lexicons(None))

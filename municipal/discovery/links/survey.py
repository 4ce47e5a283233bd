"""From a page that was read to the notes that guide the crawl: its links, weighed, and its events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from heapq import nlargest
from itertools import islice
from operator import attrgetter
from zlib import crc32

from municipal.discovery.links.anchors import (
    PageAnchor,
    find_anchors,
    refresh_anchors,
    scripted_anchors,
    shown_length,
)
from municipal.discovery.links.attachments import Attachments, is_attachment, shown_pictures
from municipal.discovery.links.boards import ANY_EVENT, BoardTitles
from municipal.discovery.links.hidden_links import titled_addresses
from municipal.discovery.links.notes import CERTAIN, POOR, PROMISING, FoundEvent, LinkRole, Notes, ScoredLink
from municipal.discovery.links.scorer import Scorer
from municipal.discovery.links.sitemaps import sitemap_links
from municipal.discovery.links.weighing import weigh
from municipal.discovery.urls import origin_of, page_address, shape_of
from municipal.folding import identity_key
from municipal.month_arithmetic import month_end
from municipal.reading.calendars.month_urls import month_in
from municipal.reading.routing import is_subject, visitor_keys
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.text.links import resolve_link
from municipal.reading.text.source import Source, is_html
from municipal.records import Calendar, Entry, Event, LinkKind, Occurrence, Page

_MOST_ANCHORS = 20_000
_MOST_LINKS = 5000  # of those that no calendar gives; the best are kept
_WANTED_FILE = 6.0
_SPLASH_LINKS = 10
_NEARLY_EMPTY = 60  # characters


class Survey:
    def __init__(
        self, source: Source, page: Page | None, calendar: Calendar | None, lexicons: Lexicons, today: date
    ) -> None:
        self._source, self._page, self._calendar, self._today = source, page, calendar, today
        self._scorer, self._attachments = lexicons.derive(Scorer), lexicons.derive(Attachments)
        self._site, self._visitor_keys = f"{origin_of(source.url)}/", visitor_keys(source)
        self._names_a_month = month_in(source.url) is not None
        events = page.events if page else []
        self._listed: list[Entry | Event] = [*(calendar.entries if calendar else ()), *events]
        # Some sites put a small calendar beside every event.
        self._is_event_page = page is not None and len(events) == 1 and is_subject(events[0], page)
        own = events if self._is_event_page else self._listed
        is_list = calendar is not None and calendar.month is None
        board = ANY_EVENT if is_list else lexicons.derive(BoardTitles).board(page.title if page else "")
        self._board = "" if self._is_event_page else board
        self._finds = [self._find(each) for each in own if _is_event(each)]
        self._has_events = any(find.last >= today for find in self._finds)

    def notes(self, refresh: str | None = None) -> Notes:
        """`refresh` is the header of that name."""
        links: dict[str, ScoredLink] = {}
        for link in nlargest(_MOST_LINKS, list(self._plain_links(refresh)), key=attrgetter("score")):
            links.setdefault(link.url, link)
        links |= {
            each.url: each for each in self._venue_links() if links.get(each.url, each).score <= PROMISING
        }
        links |= self._entry_links()
        links |= {link.url: link for link in self._calendar_links()}
        links.pop(self._source.url, None)
        notes = Notes(list(links.values()), self._finds, board=self._board)
        notes.unread = self._page.unread if self._page else None
        if (calendar := self._calendar) and not self._is_event_page:
            notes.is_calendar, notes.month, notes.unread = True, calendar.month, calendar.unread
        if not (notes.unread or links or self._finds) and self._is_script_alone():
            notes.unread = "the page is drawn by JavaScript"
        return notes

    def _is_script_alone(self) -> bool:
        source = self._source
        has_script = is_html(source) and source.root.find(".//script") is not None
        return has_script and shown_length(source.root) < _NEARLY_EMPTY

    def _find(self, listed: Entry | Event) -> FoundEvent:
        first, last = self._span(listed.occurrences)
        key = f"{type(listed).__name__} {identity_key(listed.name)} {first} {listed.venue}"
        return FoundEvent(crc32(key.encode(errors="replace")), first, last)

    def _span(self, occurrences: Sequence[Occurrence]) -> tuple[date, date]:
        """From the next day on which it is held. A notice with no day matters now."""
        coming = [each for each in occurrences if each.last_date >= self._today] or occurrences
        if not coming:
            return self._today, self._today
        return min(each.start_date for each in coming), max(each.last_date for each in coming)

    def _entry_links(self) -> dict[str, ScoredLink]:
        days: dict[str, list[Occurrence]] = {}
        links = {}
        for listed in self._listed:
            url = self._address(listed.url) if listed.url else None
            if not url or self._scorer.address(url).kind == "never":
                continue
            if _is_event(listed):
                days.setdefault(url, []).extend(listed.occurrences)
            else:
                links[url] = self._doubtful_link(url, listed)
        return links | {
            url: ScoredLink(url, LinkRole.ENTRY, CERTAIN, *self._span(each)) for url, each in days.items()
        }

    def _venue_links(self) -> Iterator[ScoredLink]:
        """A venue's own page on this site often has the address or the map that the event's lacks."""
        segments = self._page.segments if self._page else []
        for event in self._page.events if self._page else ():
            quoted = (each.segment for each in event.evidence if each.field == "venue")
            for link in (link for at in quoted if at is not None for link in segments[at].links):
                url, name = self._address(link.url), identity_key(link.text)
                is_its_page = len(name) > 2 and name in identity_key(event.venue or "")
                if is_its_page and url.startswith(self._site) and self._scorer.address(url).kind == "page":
                    yield ScoredLink(url, LinkRole.LINK, PROMISING, why="the page of a venue")

    def _doubtful_link(self, url: str, listed: Entry | Event) -> ScoredLink:
        """A feed's item with no day may be any news. A closure's page is unlikely to say otherwise."""
        if listed.occurrences:
            return ScoredLink(url, LinkRole.LINK, POOR, why="listed, but as no event")
        score = self._scorer.score(PageAnchor(url, listed.name), url, self._today)
        return ScoredLink(url, LinkRole.LINK, score.value, why=score.why)

    def _calendar_links(self) -> Iterator[ScoredLink]:
        score = PROMISING if self._is_event_page else CERTAIN
        for link in self._calendar.links if self._calendar else ():
            last = month_end(link.day) if link.day and link.kind is LinkKind.NEXT_MONTH else None
            last = link.day if link.kind is LinkKind.DAY_PAGE else last
            yield ScoredLink(self._address(link.url), LinkRole(link.kind), score, link.day, last)

    def _address(self, url: str) -> str:
        return page_address(url, self._visitor_keys)

    def _plain_links(self, refresh: str | None) -> Iterator[ScoredLink]:
        source = self._source
        without_base = partial(resolve_link, source.url)  # for addresses that stand in no HTML
        yield from self._weighed(refresh_anchors(refresh), without_base)
        if is_html(source):
            anchors = list(islice(find_anchors(source.root), _MOST_ANCHORS))
            anchors += scripted_anchors(source.root) if len(anchors) <= _SPLASH_LINKS else ()
            chosen = self._chosen_files(anchors, self._page) if self._page else {}
            yield from filter(None, chosen.values())
            yield from (link for link in self._weighed(anchors, source.resolve) if link.url not in chosen)
        elif not source.is_printed:
            yield from sitemap_links(source, self._scorer, self._today)
            listed = () if self._listed else islice(titled_addresses(source.text), _MOST_ANCHORS)
            yield from self._weighed((PageAnchor(*each) for each in listed), without_base)

    def _weighed(
        self, anchors: Iterable[PageAnchor], resolve: Callable[[str], str | None]
    ) -> Iterator[ScoredLink]:
        scorer, is_dated = self._scorer, self._calendar is not None or self._names_a_month
        wants_copies = scorer.address(self._source.url).is_copy  # the user may start in a folder such as /en/
        for anchor in anchors:
            url = (resolved := resolve(anchor.href)) and page_address(resolved, self._visitor_keys)
            if not url or (scorer.address(url).is_copy and not wants_copies):
                continue
            link = weigh(anchor, url, scorer, self._site, self._today)
            if link and (is_dated or link.role is not LinkRole.LINK or "?" in url):
                link = self._on_this_page(link)
            if link:
                yield link

    def _on_this_page(self, link: ScoredLink) -> ScoredLink | None:
        """What a file, a month or a page's number is worth depends on what the page itself holds."""
        has_entries, url = bool(self._calendar and self._calendar.entries), self._source.url
        if link.role is LinkRole.DATA_FILE:  # beside events, it is the same ones for a visitor's own calendar
            is_wanted = link.score >= PROMISING and not self._has_events
            return link._replace(role=LinkRole.LINK) if is_wanted else None
        if link.role is LinkRole.PDF:
            bonus = PROMISING * (self._has_events and not self._is_event_page)
            return link._replace(score=link.score + bonus) if link.score >= 0 else None
        if link.role is LinkRole.MONTH and has_entries and self._calendar and self._calendar.next_url:
            return None  # its reader has said which months and days are needed
        if link.role is not LinkRole.LINK:
            return link
        if has_entries and link.url.partition("?")[0] == url.partition("?")[0]:
            link = link._replace(score=min(link.score, 0), why="another view of this calendar")
        # A month's list may be titled in any way, and must stop at the horizon all the same.
        month = month_in(link.url) if self._names_a_month or "?" in link.url else None
        if month and (self._calendar or month > self._today or shape_of(link.url) == shape_of(url)):
            return link._replace(role=LinkRole.MONTH, first=month, last=month_end(month))
        return link

    def _chosen_files(self, anchors: list[PageAnchor], page: Page) -> dict[str, ScoredLink | None]:
        """The issues of newsletters and the page's flyers, with None for those that are not wanted."""
        files = self._attachments
        lacks_facts = files.lacks_facts(page)
        named = [*anchors, *shown_pictures(self._source.root)] if lacks_facts else anchors
        urls = ((self._source.resolve(each.href), each) for each in named if is_attachment(each.href))
        found = [(self._address(url), each) for url, each in urls if url]
        chosen = {
            url: ScoredLink(url, LinkRole.PDF, _WANTED_FILE, why="a current issue") if is_current else None
            for url, is_current in files.issues(found, page.title, self._today).items()
        }
        if lacks_facts:
            known = [day for event in page.events for day in event.occurrences]
            first, last = self._span(known) if known else (None, None)
            for url in files.flyers([each for each in found if each[0] not in chosen], page):
                why = "the page lacks a day or a venue"
                chosen[url] = ScoredLink(url, LinkRole.FLYER, _WANTED_FILE, first, last, why)
        elif self._is_event_page:
            chosen |= {url: None for url, anchor in found if files.is_flyer(url, anchor)}
        return chosen


def _is_event(listed: Entry | Event) -> bool:
    return isinstance(listed, Event) or (bool(listed.occurrences) and listed.not_event is None)

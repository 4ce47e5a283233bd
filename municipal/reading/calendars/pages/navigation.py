"""Where a calendar goes on: its next month, its next page and the pages of single days."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from lxml.html import HtmlElement

from municipal.folding import fold
from municipal.month_arithmetic import add_months
from municipal.reading.calendars.calendar_words import bare
from municipal.reading.calendars.entries import Entries
from municipal.reading.calendars.month_urls import day_in, month_in, shape, with_month
from municipal.reading.calendars.pages.content import Content
from municipal.reading.calendars.pages.families import Family
from municipal.reading.calendars.pages.months import month_named
from municipal.reading.calendars.pages.scripts import linked_files
from municipal.reading.limits import MAX_CALENDAR_LINKS
from municipal.reading.text.markup import link_words
from municipal.reading.text.source import Source
from municipal.records import Calendar, CalendarLink, LinkKind

_NEXT_ARROW = re.compile(r"[>»›→▶►≫〉》]{1,2}")
_NEXT_COUNT = re.compile(r"次の?\d+件.{0,4}")
_PAGE_NUMBER = re.compile(
    r"(?:[?&](?:page|paged|p|pg|pageno|page_?num)=|/page/|\.p|(?:index|list)[-_])(\d{1,4})(?!\d)", re.I
)
_OFFSET = re.compile(r"[?&](?:pos|offset|start)=\d{1,5}(?!\d)")
_QUOTED = re.compile(r"""["']([^"'\s]*[/?.][^"'\s]*)["']""")
_LIKE_AN_ADDRESS = re.compile(r"[?]|/.*/|\.\w{3}")
_LONGEST_LABEL = 30
_MOST_FORMS = 100


class _Anchor(NamedTuple):
    url: str
    text: str
    kind: str | None  # what its words say: next_month, next_page, next_day; or "next" for an arrow


class Navigation:
    def __init__(self, source: Source, entries: Entries, content: Content, family: Family | None) -> None:
        self._source, self._content, self._family = source, content, family
        self._entries, self._words = entries, entries.words
        self._anchors = list(self._read_anchors())
        self._next_month = self._linked_month(add_months(content.month or entries.fetched, 1))
        self.is_paged = bool(self._next_month) or self._has_month_button()

    def add_links(self, calendar: Calendar) -> None:
        """`next_url` is only what the page itself links; `links` also has a month that had to be computed."""
        shown, month = calendar.month, self._next_month
        is_day_page = not self._content.is_month_view and day_in(calendar.url) is not None
        page = self._next_page(shown)
        if shown and not (month or page or is_day_page):
            month = self._first("next")
        page = page or (None if month else self._first("next_day"))  # where it shows less than a month
        calendar.next_url = page or month
        if page:
            calendar.links.append(CalendarLink(page, LinkKind.NEXT_PAGE, day_in(page) or shown))
        if shown and not month:
            month = self._computed_month(shown, None if is_day_page else self._family)
        if month:
            first = month_in(month) or (shown and add_months(shown, 1))
            calendar.links.append(CalendarLink(month, LinkKind.NEXT_MONTH, first))
        for day, url in sorted(self._day_pages().items()):
            calendar.links.append(CalendarLink(url, LinkKind.DAY_PAGE, day))
        calendar.links += linked_files(self._source)

    def _read_anchors(self) -> Iterator[_Anchor]:
        here, host = self._source.url.partition("#")[0], urlsplit(self._source.base_url).hostname
        for element in self._source.root.iter("a", "area", "link"):
            href = element.get("href") or "#"
            if href.startswith("#") or (element.tag == "link" and element.get("rel") != "next"):
                continue
            text = _label(element)
            kind = self._kind(element, text)
            if kind or re.search(r"\d", text) or "20" in href:
                url = (self._source.resolve(href) or here).partition("#")[0]
                if url != here and urlsplit(url).hostname == host:
                    yield _Anchor(url, text, kind)

    def _kind(self, element: HtmlElement, text: str) -> str | None:
        key = bare(text)
        if kind := "next_page" if _NEXT_COUNT.fullmatch(key) else self._words.link_kind(text):
            return kind if kind.startswith("next") else None
        parent = element.getparent()
        names = f"{element.get('rel')} {element.get('class')} {parent is not None and parent.get('class')}"
        return "next" if _NEXT_ARROW.fullmatch(text) or (len(key) < 12 and "next" in names.lower()) else None

    def _first(self, kind: str) -> str | None:
        return next((anchor.url for anchor in self._anchors if anchor.kind == kind), None)

    def _linked_month(self, wanted: date) -> str | None:
        """In the same view and category, where there are several."""
        own_shape, ranks = shape(self._source.url), {}
        for anchor in self._anchors:
            url, text, kind = anchor
            name, month = month_named(text, self._entries) if len(text) < 16 else None, month_in(url)
            is_named = bool(name and name.month == wanted.month and name.year in (None, wanted.year))
            if kind == "next_month":
                leads_there = month is None or month >= wanted
            elif month:
                leads_there = month == wanted and (
                    is_named or kind in ("next", "next_page") or not day_in(url)
                )
            else:
                leads_there = is_named
            if leads_there:
                ranks[anchor] = (kind in ("next_month", "next"), shape(url) == own_shape, is_named)
        return max(ranks, key=ranks.__getitem__).url if ranks else None

    def _next_page(self, shown: date | None) -> str | None:
        asked = _PAGE_NUMBER.search(self._source.url)
        following = str(int(asked[1]) + 1 if asked else 2)
        found = []
        for url, text, kind in self._anchors:
            if url == self._next_month or (shown and month_in(url) not in (None, shown)):
                continue
            number = _PAGE_NUMBER.search(url)
            if kind == "next_page":
                found.append((0, url))
            elif number and text == number[1] == following:
                found.append((1, url))
            elif kind == "next" and (number or _OFFSET.search(url)):
                found.append((2, url))
        return min(found, key=lambda pair: pair[0])[1] if found else None

    def _day_pages(self) -> dict[date, str]:
        """Only of days that the month view cuts short, may have cut short, or shows as a bare link."""
        content, family = self._content, self._family
        if not content.is_month_view or content.month is None:
            return {}
        if not content.listings:
            # A system that lists events in its month view links every day from the side, even with none.
            is_side_calendar = family and len(content.day_pages) == len(content.days)
            is_index = not is_side_calendar and day_in(self._source.url) is None
            return content.more_pages | (content.day_pages if is_index else {})
        if content.more_pages or not (family and family.cuts_days_at):
            return content.more_pages
        linked = {day: url for url, _, kind in self._anchors if not kind and (day := day_in(url))}
        known = linked | content.day_pages
        return {day: url for day, url in known.items() if content.day_counts[day] >= family.cuts_days_at}

    def _has_month_button(self) -> bool:
        controls = self._source.root.iter("button", "input", "a")
        labels = (control.get("value") or _label(control) for control in controls)
        return any(self._words.link_kind(fold(label[:_LONGEST_LABEL])) == "next_month" for label in labels)

    def _computed_month(self, shown: date, family: Family | None) -> str | None:
        """As its system writes it; else from a menu's value, a button's script, a form or this address."""
        source, asked, wanted = self._source, month_in(self._source.url), add_months(shown, 1)
        if asked not in (None, shown):
            return None  # the site ignores the month asked for, so another would be this page again
        if family and family.month_address:
            url = family.month_address(source.url, wanted)
            return url if url != source.url else None
        controls = source.root.iter("option", "button", "input", "a")
        values = islice(chain.from_iterable(map(_addresses_in, controls)), MAX_CALENDAR_LINKS)
        forms = (_form_address(form, source) for form in islice(source.root.iter("form"), _MOST_FORMS))
        others = chain(forms, [source.url] if self.is_paged else [])
        urls = chain(filter(None, map(source.resolve, values)), (with_month(url, wanted) for url in others))
        return next((url for url in urls if month_in(url) == wanted), None)


def _form_address(form: HtmlElement, source: Source) -> str:
    action = source.resolve(form.get("action") or "")
    if not action or form.get("method", "get").lower() != "get":
        return ""
    fields = {name: value for name, value in map(_field, form.iter("input", "select")) if name and value}
    return f"{action.partition('?')[0]}?{urlencode(fields)}"


def _addresses_in(control: HtmlElement) -> Iterator[str]:
    yield from _QUOTED.findall(f"{control.get('onclick', '')} {control.get('href', '')}"[:1_000])
    yield from filter(None, (control.get("data-href"), control.get("data-url")))
    if control.tag == "option" and _LIKE_AN_ADDRESS.search(control.get("value", "")[:500]):
        yield control.get("value", "")


def _field(control: HtmlElement) -> tuple[str | None, str | None]:
    if control.tag == "input":
        return control.get("name"), control.get("value") if control.get("type") == "hidden" else None
    options = sorted(control.iter("option"), key=lambda option: option.get("selected") is None)
    return control.get("name"), options[0].get("value", options[0].text) if options else None


def _label(element: HtmlElement) -> str:
    return fold(link_words(element)[:_LONGEST_LABEL])

"""Turns what was read on a page into observations."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from municipal.folding import fold, identity_key
from municipal.reading.text.lexicons import Lexicons, any_of, resolve_lexicons
from municipal.reconcile.addresses import address_of
from municipal.reconcile.observations import Observation, Origin
from municipal.records.calendars import Calendar, Entry
from municipal.records.events import Event, Page, Quote

_BRACKETED = re.compile(r"[【\[(<〈《≪][^【\[(<〈《≪】\])>〉》≫]{1,24}[】\])>〉》≫]")  # 【受付終了】
_LONGEST_KEY = 200


def observe(
    url: str, page: Page | None, calendar: Calendar | None, fetched: date, modified: date | None
) -> list[Observation]:
    dated = min(fetched, (page.page_date if page else None) or modified or fetched)
    statements = list(_statements(page, calendar))
    found = []
    for origin, event in statements:
        found.append(
            Observation(
                url,
                origin,
                event,
                name_key(event.name),
                home=address_of(event.url or url),
                dated=dated,
                seen=fetched,
                is_alone=origin is Origin.PAGE and len(statements) == 1,
                moves_venue=_moves_venue(event),
            )
        )
    return [each for each in found if each.name_key or each.origin is Origin.NOT_EVENT]


@lru_cache(maxsize=4096)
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
    change, hedge = resolve_lexicons(None).derive(_venue_changes)
    titles = [event.name, *(quote.text for quote in event.evidence if quote.field == "name")]
    return bool(event.venue) and any(change.search(title) and not hedge.search(title) for title in titles)


def _venue_changes(lexicons: Lexicons) -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = lexicons.groups("identity/venue_changes")
    return re.compile(any_of(words["change"])), re.compile(any_of(words["hedge"]))


def _statements(page: Page | None, calendar: Calendar | None) -> Iterator[tuple[Origin, Event]]:
    if page:
        yield from ((Origin.PAGE, event) for event in page.events)
        if page.not_event and not page.events:
            yield Origin.NOT_EVENT, Event(page.title, reasons=(page.not_event,))
    if calendar:
        yield from ((Origin.CALENDAR, _as_event(entry)) for entry in calendar.entries if _counts(entry))


def _counts(entry: Entry) -> bool:
    """A feed's item with no day is only a link to follow."""
    return bool(entry.occurrences) and not entry.not_event


def _as_event(entry: Entry) -> Event:
    quotes = [Quote("name", entry.name), *([Quote("venue", entry.venue)] if entry.venue else [])]
    return Event(
        entry.name,
        entry.occurrences,
        entry.venue,
        entry.status,
        url=entry.url,
        details=entry.details,
        evidence=tuple(quotes),
    )

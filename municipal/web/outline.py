"""A stored page as an outline, with the text behind an event's name, date and venue marked."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from operator import itemgetter

from municipal.changes.resolver import quote_of
from municipal.errors import PageRefused
from municipal.export.contacts import masked
from municipal.folding import identity_key
from municipal.reconcile.observations import Observation, SourceKind
from municipal.records.crawls import Fetch
from municipal.records.events import Quote
from municipal.records.segments import Relation, Segment
from municipal.records.stored import StoredEvent
from municipal.store.edits.reviewing import Copy

_MARKED_FIELDS = ("name", "date", "venue", "status")
# The lines up to which a page is shown whole, and those shown around each mark of a longer one.
_FOR_THE_PUBLIC, _FOR_THE_DESK = (40, 2), (1500, 30)
_MOST_COPIES = 4
_MOST_DAYS = 12
_DAY_WITHIN = 30  # lines above an entry
# 1月9日, 1/9, 9日, 9(土), or 9 alone
_DAY = re.compile(
    r"\d{1,2}[月/](?P<after_month>\d{1,2})日?|(?<![\d:第])(?P<alone>\d{1,2})(?:日|(?=\()|(?<!\D\d)(?<!\D\d\d)$)"
)
_DEEPEST = 4  # as far as the style sheet indents

_reading = threading.Lock()  # the tokenizer serves one thread at a time


@dataclass(frozen=True, slots=True)
class OutlineRow:
    pieces: list[tuple[str, str | None]]  # its text in order, each piece with the field that it stands behind
    depth: int
    is_heading: bool
    skipped: int  # lines left out before it


@dataclass(frozen=True, slots=True)
class SourceOutline:
    url: str
    lines: list[OutlineRow]


def read_outlines(copies: Sequence[Copy], event: StoredEvent, *, whole: bool = False) -> list[SourceOutline]:
    """Of each copy that a field came from. `whole` is for the desk: the first has every line, unmasked."""
    found: list[SourceOutline] = []
    for copy in copies[:_MOST_COPIES]:
        segments = _segments(copy.fetch, whole=whole)
        quotes = [
            quote for said in _without_namesakes(copy.said, event) for quote in _quotes(said, event, segments)
        ]
        if any(each.origin is SourceKind.CALENDAR for each in copy.said):
            segments = [replace(each, text=f"{each.day} {each.text}".strip()) for each in segments]
        lines = outline(segments, quotes, whole=whole and not found)
        if lines and ((whole and not found) or any(field for line in lines for _, field in line.pieces)):
            found.append(SourceOutline(copy.fetch.url, lines))
    return found


def _segments(page: Fetch, *, whole: bool) -> list[Segment]:
    """Empty for a file that has no lines, such as a calendar's data."""
    from municipal.reading.routing import Reader
    from municipal.reading.text.lexicons import resolve_lexicons
    from municipal.reading.text.source import Source

    source = Source(page.body, page.url, page.content_type, page.encoding)
    if source.is_printed:
        return []  # it has crops instead, as the whole may show private contacts
    with _reading:
        reader = Reader(resolve_lexicons(None))
        try:
            document = reader.segment(source)
            reader.arrange(document)
        except PageRefused:
            return []
    return [*document.segments, *map(Segment, document.contact if whole else ())] if document else []


def _without_namesakes(said: Sequence[Observation], event: StoredEvent) -> list[Observation]:
    """A page may have other events of the same name, on other days or at other venues."""
    days = {*event.former_days, *(each.start_date for each in event.occurrences)}
    venues = {identity_key(each or "") for each in (event.venue, event.former_venue or event.venue)}
    fits = {
        each: (not days.isdisjoint(each.days), each.venue_key in venues) for each in said if not each.change
    }
    best = max(fits.values(), default=None)
    return [each for each in said if fits.get(each, best) == best]


def _quotes(said: Observation, event: StoredEvent, segments: Sequence[Segment]) -> list[Quote]:
    """Its words for what the event still has, and not for a day or a venue that news has replaced."""
    if change := said.change:
        is_applied = change.quote in [each.text for each in event.evidence] + [e.text for e in event.warnings]
        return [quote_of(change)] * is_applied
    held = {each.start_date for each in event.occurrences}
    days = [each.start_date for each in said.event.occurrences if each.start_date in held]
    is_current = {
        "date": bool(days) or not said.event.occurrences,
        "venue": bool(event.venue) and said.venue_key == identity_key(event.venue or ""),
    }
    if said.origin is SourceKind.CALENDAR:
        return [quote for day in days[:_MOST_DAYS] for quote in _in_calendar(said.event.name, day, segments)]
    values = {"name": said.event.name, "venue": said.event.venue or ""}
    return [
        replace(each, text=values[each.field]) if values.get(each.field, "\0") in each.text else each
        for each in said.event.evidence
        if is_current.get(each.field, True)
    ]


def _in_calendar(name: str, day: date, segments: Sequence[Segment]) -> list[Quote]:
    """An entry quotes no day. Its line is the one of that name whose cell, row or heading gives the day."""
    key = identity_key(name)
    named = [index for index, line in enumerate(segments) if key in identity_key(line.text)]
    for index in named:
        for at in range(index, max(index - _DAY_WITHIN, -1), -1):
            if found := _DAY.search(segments[at].day or segments[at].folded):
                if int(found["after_month"] or found["alone"]) == day.day:
                    return [Quote("name", name, index), Quote("date", found[0], at)]
                break
    return [Quote("name", name, named[0])] if len(named) == 1 else []


def outline(
    segments: Sequence[Segment], evidence: Sequence[Quote], *, whole: bool = False
) -> list[OutlineRow]:
    if not whole:
        segments = [replace(segment, text=masked(segment.text)) for segment in segments]
        evidence = [masked(each) for each in evidence if each.field in _MARKED_FIELDS]
    marks = _marks(segments, evidence)
    headings = {segment.parent for segment in segments if segment.relation == Relation.HEADING}
    lines, previous = [], -1
    for index in _shown(segments, list(marks), *(_FOR_THE_DESK if whole else _FOR_THE_PUBLIC)):
        depth = min(len(list(_ancestors(segments, index))), _DEEPEST)
        pieces = _pieces(segments[index].text, marks.get(index, []))
        lines.append(OutlineRow(pieces, depth, index in headings, index - previous - 1))
        previous = index
    return lines


def _marks(segments: Sequence[Segment], evidence: Sequence[Quote]) -> dict[int, list[Quote]]:
    """Found by their text: the page may be cut otherwise today than when it was crawled."""
    keys = [identity_key(segment.text) for segment in segments]
    marks: dict[int, list[Quote]] = {}
    near = 0
    for quote in evidence:
        if not (key := identity_key(quote.text)):
            continue
        near = near if quote.segment is None else quote.segment
        holding = [(abs(index - near), index) for index, line in enumerate(keys) if key in line]
        if holding:
            near = min(holding)[1]
        elif quote.segment is None or near >= len(keys) or not keys[near] or keys[near] not in key:
            continue
        marks.setdefault(near, []).append(quote)
    return marks


def _shown(segments: Sequence[Segment], marked: list[int], most: int, context: int) -> list[int]:
    if len(segments) <= most or not marked:
        return list(range(min(len(segments), most)))
    shown: set[int] = set()
    for index in marked:
        shown.update(_ancestors(segments, index))
        shown.update(range(max(index - context, 0), min(index + context + 1, len(segments))))
    return sorted(shown)


def _ancestors(segments: Sequence[Segment], index: int) -> Iterator[int]:
    while (parent := segments[index].parent) is not None:
        yield (index := parent)


def _pieces(text: str, quotes: list[Quote]) -> list[tuple[str, str | None]]:
    """The shortest quote wins where several overlap, so that a venue shows inside a whole quoted line."""
    fields: list[str | None] = [None] * len(text)
    spans = [(_span(text, quote.text), quote.field) for quote in reversed(quotes)]
    for span, field in sorted(spans, key=lambda each: -len(each[0])):
        fields[span.start : span.stop] = [field] * len(span)
    runs = groupby(zip(text, fields, strict=True), key=itemgetter(1))
    return [("".join(character for character, _ in run), field) for field, run in runs]


def _span(text: str, quoted: str) -> range:
    """Where the quote stands, in whatever width or spacing; else the whole line."""
    if (start := text.find(quoted)) >= 0:
        return range(start, start + len(quoted))
    keys = [identity_key(character) for character in text]
    places = [place for place, key in enumerate(keys) for _ in key]
    key = identity_key(quoted)
    if (start := "".join(keys).find(key)) >= 0:
        return range(places[start], places[start + len(key) - 1] + 1)
    return range(len(text))

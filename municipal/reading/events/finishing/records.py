"""Drafts as finished records: one for each name and venue, with the page text behind it."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from datetime import date, time
from itertools import starmap

from municipal.errors import PageRefused
from municipal.folding import identity_key
from municipal.reading import limits
from municipal.reading.events.drafting.drafts import Draft
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.finishing.confidence import weigh
from municipal.reading.events.finishing.details import DetailReader
from municipal.reading.events.finishing.whereabouts import complete_venue
from municipal.reading.events.words.names import apart_from_audience
from municipal.reading.events.words.titles import Title
from municipal.reading.events.words.venues import Venue
from municipal.records import Event, Occurrence, Quote, Segment, Status

_MAX_DATE_QUOTES = 40


def finish(titles: dict[Draft, Title], reading: Reading) -> list[Event]:
    groups: dict[tuple[str, str], list[tuple[Draft, Venue | None]]] = {}
    for draft, title in titles.items():
        venue = complete_venue(draft, title, reading)
        key = identity_key(title.name), identity_key(venue.name) if venue else ""
        groups.setdefault(key, []).append((draft, venue))
    _fold_repeats(groups)
    details = DetailReader(reading)
    events = [
        _event([draft for draft, _ in group], titles, group[0][1], details) for group in groups.values()
    ]
    if sum(len(event.occurrences) for event in events) > limits.MAX_PAGE_OCCURRENCES:
        raise PageRefused(f"the page has more than {limits.MAX_PAGE_OCCURRENCES:,} occurrences")
    return _without_audiences(events, reading)


def _without_audiences(events: list[Event], reading: Reading) -> list[Event]:
    """A bracket that says whom an event is for leaves its name, unless it tells two events apart."""
    parts = {event.name: apart_from_audience(event.name, reading.lexicons) for event in events}
    bearers = Counter(name for name, _ in parts.values())
    tidied = []
    for event in events:
        name, audience = parts[event.name]
        if audience and bearers[name] == 1:
            details = dataclasses.replace(event.details, audience=event.details.audience or audience)
            event = dataclasses.replace(event, name=name, details=details)
        tidied.append(event)
    return tidied


def _fold_repeats(groups: dict[tuple[str, str], list[tuple[Draft, Venue | None]]]) -> None:
    """An event mentioned again without its venue is the same event."""
    placed: dict[str, set[date]] = {}
    for (name, venue), group in groups.items():
        if venue and (name, "") in groups:
            placed.setdefault(name, set()).update(*(draft.days() for draft, _ in group))
    for name, days in placed.items():
        if all(draft.days() <= days for draft, _ in groups.get((name, ""), ())):
            groups.pop((name, ""), None)


def _event(
    drafts: list[Draft], titles: dict[Draft, Title], venue: Venue | None, reader: DetailReader
) -> Event:
    best = max(drafts, key=lambda draft: (bool(draft.occurrences), draft.basis))
    title = titles[best]
    occurrences = _occurrences(drafts)
    if len(occurrences) > limits.MAX_OCCURRENCES:
        raise PageRefused(f"an event has more than {limits.MAX_OCCURRENCES:,} occurrences")
    statuses = {o.status for o in occurrences} or {best.status}
    details, detail_quotes = reader.read(best, title, venue)
    confidence, reasons = weigh(best, title, venue)
    return Event(
        name=title.name,
        occurrences=occurrences,
        venue=venue.name if venue else None,
        status=Status.SCHEDULED if Status.SCHEDULED in statuses else min(statuses),
        date_text=None if occurrences else best.unsettled,
        moved_from=tuple(sorted({day for draft in drafts for day in draft.moved_from})),
        url=title.url,
        details=details,
        evidence=(*_quotes(drafts, title, venue, reader.reading.document.segments), *detail_quotes),
        confidence=confidence,
        reasons=reasons,
    )


def _quotes(
    drafts: list[Draft], title: Title, venue: Venue | None, segments: list[Segment]
) -> Iterator[Quote]:
    sources = [("name", title.text, title.segment)]
    sources += [("date", *text) for draft in drafts for text in draft.when][:_MAX_DATE_QUOTES]
    if venue:
        sources.append(("venue", venue.name, venue.segment))
    sources += [("status", *draft.status_quote) for draft in drafts if draft.status_quote]
    whole = [(field, text if at is None else segments[at].text, at) for field, text, at in sources]
    return starmap(Quote, dict.fromkeys(whole))


def _occurrences(drafts: list[Draft]) -> tuple[Occurrence, ...]:
    if len(drafts) == len(drafts[0].occurrences) == 1 and drafts[0].status is Status.SCHEDULED:
        return tuple(drafts[0].occurrences)
    found: dict[tuple[object, ...], Occurrence] = {}
    for draft in drafts:
        for o in draft.occurrences:
            key = o.start_date, o.end_date, o.start_time
            marked = o if draft.status is Status.SCHEDULED else dataclasses.replace(o, status=draft.status)
            if key not in found or marked.status is not Status.SCHEDULED:
                found[key] = marked
    timed = {key[:2] for key in found if key[2]}
    kept = [o for key, o in found.items() if key[2] or key[:2] not in timed]
    return tuple(sorted(kept, key=lambda o: (o.start_date, o.start_time or time.min)))

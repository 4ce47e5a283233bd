"""Events that a page declares in schema.org's terms, joined with what its text says."""

import dataclasses
from datetime import date, datetime, time
from typing import Any

from municipal.folding import fold, identity_key
from municipal.reading.events.spans.date_span import days_of
from municipal.reading.events.spans.dates import GUESSED_YEARS
from municipal.reading.events.words.names import clean_name
from municipal.reading.events.words.status import marked_status
from municipal.reading.events.words.topics import category_of, not_event_topic
from municipal.reading.events.words.venues import ONLINE
from municipal.reading.facets import with_facets
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.text.links import resolve_link
from municipal.reading.text.maps import point_at
from municipal.reading.timezone import JAPAN
from municipal.records import Details, Document, Event, Kind, Occurrence, Quote, Status
from municipal.records.codec import DETAIL_NAMES

_STATUSES = {"EventCancelled": Status.CANCELLED, "EventPostponed": Status.POSTPONED}
# Markup gives only a first and last day, and too few labelled pages have any to learn how often it is right.
_DECLARED_CONFIDENCE = 0.7


def with_structured(events: list[Event], document: Document, lexicons: Lexicons) -> list[Event]:
    declared = [event for item in document.structured if (event := _read_item(item, document.url, lexicons))]
    if not declared:
        return events
    if len(events) == len(declared) == 1 and days_of(events[0].occurrences) & days_of(
        declared[0].occurrences
    ):
        return [_joined(events[0], declared[0])]
    events, written = list(events), len(events)
    places = {identity_key(event.name): at for at, event in enumerate(events)}
    for event in declared:
        at = places.get(identity_key(event.name))
        if at is None or (at >= written and events[at].venue != event.venue):
            places[identity_key(event.name)] = len(events)
            events.append(event)
        elif at >= written:
            events[at] = dataclasses.replace(
                events[at], occurrences=tuple(dict.fromkeys(events[at].occurrences + event.occurrences))
            )
        else:
            events[at] = _joined(events[at], event)
    return events


def _joined(written: Event, declared: Event) -> Event:
    """The text's days win, as markup can give only a first and last day. A cancellation from either wins."""
    is_sure = written.occurrences and written.occurrences[0].year_source not in GUESSED_YEARS
    base = written if is_sure or written.moved_from else declared
    status = written.status if written.status is not Status.SCHEDULED else declared.status
    hours = declared.occurrences[0]
    occurrences = [
        dataclasses.replace(
            o,
            start_time=o.start_time or hours.start_time,
            end_time=o.end_time if o.start_time else hours.end_time,
            status=o.status if status is Status.SCHEDULED else status,
        )
        for o in base.occurrences
    ]
    known = {name: v for name in DETAIL_NAMES if (v := getattr(written.details, name)) is not None}
    return dataclasses.replace(
        base,
        name=declared.name,
        occurrences=tuple(occurrences),
        venue=written.venue or declared.venue,
        status=status,
        moved_from=written.moved_from or declared.moved_from,
        details=dataclasses.replace(declared.details, **known),
        evidence=written.evidence + declared.evidence,
        url=written.url,
        confidence=written.confidence,
        reasons=tuple(each for each in written.reasons if base is written or "the year" not in each),
        warnings=written.warnings,
    )


def _read_item(item: dict[str, Any], page_url: str, lexicons: Lexicons) -> Event | None:
    types = item["@type"] if isinstance(item.get("@type"), list) else [item.get("@type")]
    if not any(str(kind).endswith(("Event", "Festival")) for kind in types):
        return None
    title = _text(item.get("name")) or ""
    name, start = clean_name(title, lexicons), _moment(item.get("startDate"))
    if not name or not start or not_event_topic(title, lexicons):
        return None
    status = _STATUSES.get(
        (_text(item.get("eventStatus")) or "").rpartition("/")[2], marked_status(title, lexicons)
    )
    place = _first(item.get("location"))
    is_online = isinstance(place, dict) and place.get("@type") == "VirtualLocation"
    venue = ONLINE if is_online else _text(place)
    before = _moment(item.get("previousStartDate"))
    url = resolve_link(page_url, _text(item.get("url")) or page_url)
    quotes = {"name": title, "date": _text(item.get("startDate")), "venue": venue}
    event = Event(
        name=name,
        occurrences=(_occurrence(start, _moment(item.get("endDate")), status),),
        venue=venue,
        status=status,
        moved_from=(before[0],) if before and before[0] != start[0] else (),
        url=None if url == page_url else url,
        details=_details(item, place, category_of(name, lexicons)),
        evidence=tuple(Quote(field, text) for field, text in quotes.items() if text),
        confidence=_DECLARED_CONFIDENCE,
        reasons=("only the page's markup gives it",),
    )
    return with_facets(event, start[0], lexicons)


def _occurrence(
    start: tuple[date, time | None], end: tuple[date, time | None] | None, status: Status
) -> Occurrence:
    (first, opens), (last, closes) = start, end if end and end[0] >= start[0] else (start[0], None)
    if opens == time.min and closes in (None, time.min, time(23, 59)):
        opens = closes = None  # how markup writes "all day"
    is_overnight = (last - first).days == 1 and opens and closes and closes < opens
    if last == first or is_overnight:
        return Occurrence(first, None, opens, closes if opens and closes != opens else None, status=status)
    return Occurrence(first, last, opens, closes if opens else None, Kind.PERIOD, status)


def _details(item: dict[str, Any], place: Any, category: str | None) -> Details:
    address = _first(place.get("address")) if isinstance(place, dict) else None
    if isinstance(address, dict):
        address = "".join(
            _text(address.get(part)) or "" for part in ("addressRegion", "addressLocality", "streetAddress")
        )
    geo = _first(place.get("geo")) or place if isinstance(place, dict) else None
    offer = _first(item.get("offers"))
    offer = offer if isinstance(offer, dict) else {}
    price = _text(offer.get("price"))
    return Details(
        address=_text(address),
        fee=f"{price}円" if price and price.isdigit() else price,
        capacity=_text(item.get("maximumAttendeeCapacity")),
        full=True if (_text(offer.get("availability")) or "").endswith("SoldOut") else None,
        organiser=_text(item.get("organizer")),
        category=category,
        free=free if isinstance(free := item.get("isAccessibleForFree"), bool) else None,
        audience=f"{ages}歳" if (ages := _text(item.get("typicalAgeRange"))) and ages[-1].isdigit() else None,
        point=point_at(geo.get("latitude"), geo.get("longitude")) if isinstance(geo, dict) else None,
    )


def _first(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value


def _text(value: Any) -> str | None:
    value = _first(value)
    if isinstance(value, dict):
        value = _first(value.get("name") or value.get("@value"))
    if not isinstance(value, str | int | float):
        return None
    return " ".join(fold(str(value)[:300].encode(errors="ignore").decode()).split()) or None


def _moment(value: Any) -> tuple[date, time | None] | None:
    text = (_text(value) or "").replace("/", "-")
    try:
        moment = datetime.fromisoformat(text)
        moment = moment.astimezone(JAPAN) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return None
    if not 1900 < moment.year < 2200:
        return None
    return moment.date(), time(moment.hour, moment.minute) if ":" in text else None

"""Any JSON list of events, read by the usual names of its fields.

This covers the feeds of single cities, WordPress's The Events Calendar, FullCalendar and schema.org.
"""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from municipal.reading.calendars.days import NO_TIMES, Dates, Times, first_to_last, with_times
from municipal.reading.calendars.entries import Entries, Listing
from municipal.reading.calendars.feeds.values import (
    Record,
    as_list,
    as_record,
    as_text,
    first_text,
    without_markup,
)
from municipal.records import Occurrence, Status

# Keys are compared in lower case, without _ and -.
_NAME = ("eventname", "eventtitle", "title", "name", "summary")
_URL = ("pageurl", "detailurl", "url", "link", "permalink", "href", "openurl")
_VENUE = ("placename", "facility", "facilityname", "eventplace", "venue", "place", "location")
_DAYS = ("datelist", "eventdays", "eventday", "eventdates", "eventdate", "opendays", "dates")
_FIRST = ("startdate", "eventstartdate", "start", "datefrom", "fromdate", "from", "dtstart")
_LAST = ("enddate", "eventenddate", "end", "dateto", "todate", "to", "dtend")
_START_TIME = ("timefrom", "starttime", "eventtime", "time")
_END_TIME = ("timeto", "endtime")
_STATUS = ("eventstatus", "status")
_STAMPS = re.compile(r"[\d/.-]{8,10}(?:[,、|\s]+[\d/.-]{8,10})*+")  # 2027/01/09,2027/01/16
_DEEPEST = 3


def find(data: Any, *, about_events: bool, depth: int = 0) -> list[Record]:
    """The event records in `data`. A plain `date` is a posting date, unless the file is `about_events`."""
    if isinstance(data, list):
        records = [_with_plain_keys(as_record(item).get("item", item)) for item in data]
        keys = {*_DAYS, *_FIRST, *(("date", "day") if about_events else ())}
        return [record for record in records if first_text(record, *_NAME) and not keys.isdisjoint(record)]
    if depth == _DEEPEST:
        return []
    found = (
        find(value, about_events=about_events or "event" in key.lower(), depth=depth + 1)
        for key, value in as_record(data).items()
    )
    return max(found, key=len, default=[])


def listings(records: list[Record], entries: Entries) -> Iterator[Listing]:
    for record in records:
        status = first_text(record, *_STATUS)
        yield Listing(
            name=without_markup(first_text(record, *_NAME)),
            url=first_text(record, *_URL),
            occurrences=_occurrences(record, entries),
            venue=without_markup(_venue(record)),
            marks=status,
            status=_status(status.lower()),
        )


def _with_plain_keys(record: Any) -> Record:
    return {key.lower().replace("_", "").replace("-", ""): value for key, value in as_record(record).items()}


def _venue(record: Record) -> str:
    places = (place for key in _VENUE for place in as_list(record.get(key)))
    names = (as_text(place) or first_text(as_record(place), "venue", "name") for place in places)
    return next((name for name in names if name and not name.isdigit()), "")


def _status(word: str) -> Status | None:
    if "cancel" in word:
        return Status.CANCELLED
    return Status.POSTPONED if "postponed" in word else None


def _occurrences(record: Record, entries: Entries) -> list[Occurrence]:
    days = next((record[key] for key in _DAYS if record.get(key)), None)
    if days is None:
        return _dated(record, entries)
    found = []
    for day in as_list(days):
        if isinstance(day, dict):
            found += _dated(_with_plain_keys(day), entries)
        elif isinstance(day, list) and day:
            found += entries.dates.between(as_text(day[0]), as_text(day[-1]))
        else:
            found += _phrase(as_text(day), entries)
    return with_times(found, _times(record, entries.dates))


def _dated(record: Record, entries: Entries) -> list[Occurrence]:
    first = first_text(record, *_FIRST)
    if not first:
        return with_times(_phrase(first_text(record, "date", "day"), entries), _times(record, entries.dates))
    if "start" in record and (day := entries.dates.stamp(first)[0]):
        last, end = entries.dates.stamp(first_text(record, "end"))
        if last and not end:  # FullCalendar's `end` is the day after the last
            return [first_to_last(day, last - timedelta(1), (entries.dates.stamp(first)[1], None))]
    return entries.dates.between(first, first_text(record, *_LAST), _times(record, entries.dates))


def _phrase(text: str, entries: Entries) -> list[Occurrence]:
    if _STAMPS.fullmatch(text):
        return [found for stamp in re.split(r"[,、|\s]+", text) for found in entries.dates.between(stamp)]
    if re.match(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:", text):
        return entries.dates.between(text)
    return entries.dates.stated(without_markup(text), entries.fetched)


def _times(record: Record, dates: Dates) -> Times:
    start, end = dates.times(first_text(record, *_START_TIME))
    return (start, end or dates.times(first_text(record, *_END_TIME))[0]) if start else NO_TIMES

"""`calendar.json`: an array of pages, each with pairs of first and last days."""

from collections.abc import Iterator
from typing import Any

from municipal.reading.calendars.days import Dates
from municipal.reading.calendars.entries import Listing
from municipal.reading.calendars.feeds.values import as_list, as_record, as_text, first_text
from municipal.records import Details


def recognises(data: Any) -> bool:
    return isinstance(data, list) and any(
        {"page_name", "date_list"} <= as_record(page).keys() for page in data
    )


def listings(data: list[Any], dates: Dates) -> Iterator[Listing]:
    for page in map(as_record, data):
        event = as_record(page.get("event"))
        pairs = [[as_text(day) for day in as_list(pair)] for pair in as_list(page.get("date_list"))]
        yield Listing(
            name=first_text(page, "page_name"),
            url=first_text(page, "url"),
            occurrences=[found for pair in pairs if pair for found in dates.between(pair[0], pair[-1])],
            venue=first_text(event, "event_place"),
            details=Details(deadline=dates.stamp(first_text(event, "event_apply_end_datetime"))[0]),
        )

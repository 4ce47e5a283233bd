"""A month as weeks of days, each with the first few of its events."""

from calendar import SUNDAY, Calendar
from dataclasses import dataclass, replace
from datetime import date

from municipal.month_arithmetic import month_end
from municipal.records.stored import StoredEvent, in_time
from municipal.store.queries.catalog import Catalog
from municipal.store.queries.filters import Filter

_EVENTS_IN_A_CELL = 4
MOST_COUNTED = 100
_THIN_MONTH = 600  # events


@dataclass(frozen=True, slots=True)
class MonthDay:
    day: date
    events: list[StoredEvent]  # each with only that day's occurrences
    count: int = 0  # up to MOST_COUNTED

    @property
    def has_more(self) -> bool:
        return self.count > len(self.events)


def in_month(wanted: Filter, month: date) -> Filter:
    return replace(wanted, start=max(wanted.start, month), end=min(wanted.end, month_end(month)))


def weeks(catalog: Catalog, wanted: Filter, month: date) -> list[list[MonthDay | None]]:
    """A thin month is one query. A crowded one is asked for day by day, where a few events are soon found."""
    wanted = in_month(wanted, month)
    whole = catalog.page(wanted, _THIN_MONTH)

    def cell(day: date) -> MonthDay:
        if not wanted.start <= day <= wanted.end:
            return MonthDay(day, [])
        that_day = replace(wanted, start=day, end=day)
        if not whole.next:
            return _cell(that_day, whole.events)
        return replace(
            _cell(that_day, _first_few(catalog, that_day)), count=catalog.count(that_day, MOST_COUNTED)
        )

    return [
        [cell(month.replace(day=number)) if number else None for number in week]
        for week in Calendar(SUNDAY).monthdayscalendar(month.year, month.month)
    ]


def _first_few(catalog: Catalog, that_day: Filter) -> list[StoredEvent]:
    found: dict[str, StoredEvent] = {}
    for ongoing in (False, True):
        if len(found) <= _EVENTS_IN_A_CELL:
            events = catalog.stream(replace(that_day, ongoing=ongoing), _EVENTS_IN_A_CELL + 1)
            found |= {event.id: event for event in events}
    return list(found.values())


def _cell(that_day: Filter, candidates: list[StoredEvent]) -> MonthDay:
    """The day's own events come first, or a few long exhibitions would fill every cell."""
    day = that_day.start
    events = [that_day.narrow(event) for event in candidates if any(map(that_day.takes, event.occurrences))]
    events.sort(key=lambda event: (event.occurrences[0].start_date < day, in_time(event.occurrences[0])))
    return MonthDay(day, events[:_EVENTS_IN_A_CELL], min(len(events), MOST_COUNTED))

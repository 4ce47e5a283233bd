"""When an event takes place."""

from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum


class Status(StrEnum):
    SCHEDULED = "scheduled"
    CANCELLED = "cancelled"
    POSTPONED = "postponed"
    UNLISTED = "unlisted"  # only the store says this: every source has stopped showing it

    @property
    def is_off(self) -> bool:
        return self in (Status.CANCELLED, Status.POSTPONED)


class Kind(StrEnum):
    DAY = "day"
    PERIOD = "period"  # it runs throughout
    LISTED = "listed"  # a calendar's first and last day, which says nothing of the days between


class YearSource(StrEnum):
    """What an occurrence's year rests on, surest first."""

    STATED = "stated"
    HEADING = "heading"  # a year or fiscal year above it on the page, or a calendar's month
    WEEKDAY = "weekday"
    PAGE_DATE = "page_date"
    FETCH_DATE = "fetch_date"  # nothing on the page supports it


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One day or period. An overnight event is a day whose end time is before its start time."""

    start_date: date
    end_date: date | None = None  # inclusive
    start_time: time | None = None
    end_time: time | None = None
    kind: Kind = Kind.DAY
    status: Status = Status.SCHEDULED
    year_source: YearSource = YearSource.STATED
    full: bool | None = None

    @property
    def last_date(self) -> date:
        return self.end_date or self.start_date

    @property
    def when(self) -> tuple[date, time, date, time]:
        """Its start and end, whatever has become of it."""
        return self.start_date, self.start_time or time.min, self.last_date, self.end_time or time.min

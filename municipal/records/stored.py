"""Events as the database holds them, for queries, exports and the web pages."""

from dataclasses import dataclass, field
from datetime import date, datetime, time
from enum import StrEnum

from municipal.folding import fold
from municipal.records.changes import EventWarning
from municipal.records.events import Details, Quote
from municipal.records.occurrences import Occurrence, Status
from municipal.records.places import Location, Place


class Approval(StrEnum):
    CURRENT = "current"  # the event is as it was approved
    OUTDATED = "outdated"  # it has changed since, and waits for review


@dataclass(frozen=True, slots=True)
class StoredOccurrence(Occurrence):
    id: str = field(kw_only=True)


@dataclass(frozen=True, slots=True)
class StoredEvent:
    id: str
    city: str  # the government's six-digit code
    name: str
    url: str
    first_seen: datetime
    updated_at: datetime  # when it last changed
    occurrences: tuple[StoredOccurrence, ...] = ()
    venue: str | None = None
    status: Status = Status.SCHEDULED
    date_text: str | None = None
    details: Details = Details()
    sources: tuple[str, ...] = ()
    evidence: tuple[Quote, ...] = ()
    confidence: float = 1.0
    reasons: tuple[str, ...] = ()
    doubtful: bool = False
    sequence: int = 0  # rises with each recorded change
    rejected: bool = False  # by the user; it is kept only so that no crawl adds it again
    confirmed: bool = False  # by the user, so nobody else need check it
    warnings: tuple[EventWarning, ...] = ()
    former_days: tuple[date, ...] = ()  # that it has been moved from
    former_venue: str | None = None
    approval: Approval | None = None
    cells: tuple[tuple[str, ...], ...] = ()  # a column of the national list, and the user's value for it
    # These two follow from other events and from the query, and are no part of the event's own record.
    location: Location | None = field(default=None, compare=False)
    distance_km: float | None = field(default=None, compare=False)

    @property
    def last_day(self) -> date | None:
        return max((each.last_date for each in self.occurrences), default=None)

    def is_open(self, today: date) -> bool:
        """It is not over: a day is still to come, or none was ever known."""
        return (self.last_day or today) >= today

    @property
    def place(self) -> Place | None:
        return self.location.place if self.location else None

    @property
    def cells_by_column(self) -> dict[str, str]:
        return {cell[0]: cell[1] for cell in self.cells}

    @property
    def address(self) -> str | None:
        """Its page's, or else what is known of its venue."""
        return self.details.address or (self.location.address if self.location else None)


def typed_id(text: str) -> str:
    """An event's id, in whatever width or case it was typed."""
    return fold(text).strip().lower()


def in_time(occurrence: Occurrence) -> tuple[date, time, date, time, Status]:
    """A key that sorts occurrences."""
    return *occurrence.when, occurrence.status

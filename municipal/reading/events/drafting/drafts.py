"""An event while it is being read."""

import dataclasses
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from enum import IntEnum
from operator import attrgetter

from municipal.reading.dates import Schedule
from municipal.reading.events.layout.sections import Section, Text
from municipal.reading.events.words.titles import Title
from municipal.reading.events.words.venues import Venue
from municipal.records import Occurrence, Status, YearSource

_START_TIME = attrgetter("start_time")
_MAX_SLOTS = 12
_MAX_DAYS_EARLIER = 31
_MAX_DAYS_COMPARED = 400  # of a period; enough to tell any two schedules apart

Slot = tuple[time, time | None]


class Basis(IntEnum):
    """Where the days were found, weakest first."""

    SENTENCE = 1
    ITEM = 2  # on one line with the name
    BARE = 3  # on a line of their own, with no label
    PERIOD = 4  # under 期間, which applications have too
    LABEL = 5


@dataclass(eq=False, slots=True)
class Draft:
    section: Section
    basis: Basis
    when: list[Text] = field(default_factory=list)
    occurrences: list[Occurrence] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    unsettled: str | None = None
    moved_from: list[date] = field(default_factory=list)
    is_moved: bool = False  # its days are new ones, though the old may not be given
    venue: Venue | None = None
    own_title: Title | None = None  # a name found with the days, which comes before any heading
    status: Status = Status.SCHEDULED
    status_quote: Text | None = None
    deadline: date | None = None
    doubts: list[str] = field(default_factory=list)

    def take(self, schedule: Schedule) -> "Draft":
        self.occurrences, self.slots = list(schedule.occurrences), slots_in(schedule)
        self.unsettled, self.deadline = schedule.unsettled, schedule.deadline
        self.doubts = list(schedule.doubts)
        if schedule.moved_to:
            self.move(list(schedule.moved_to), [o for o in self.occurrences if o.status is Status.POSTPONED])
        return self

    def move(self, new: list[Occurrence], old: list[Occurrence]) -> None:
        """Put new days in the place of old ones. The hours stay unless the new days have their own."""
        hours = [(o.start_time, o.end_time) for o in old if o.start_time][:1] or self.slots[:1]
        self.is_moved = True
        new = [_after(old[0], o) if old else o for o in new]
        new_days = {o.start_date for o in new}
        self.moved_from += [o.start_date for o in old if o.start_date not in new_days]
        kept = [o for o in self.occurrences if o not in old and o.start_date not in new_days]
        self.occurrences = kept + with_slots(
            [dataclasses.replace(o, status=Status.SCHEDULED) for o in new], hours
        )

    def give_times(self, slots: list[Slot]) -> None:
        if slots:
            self.occurrences = with_slots(self.occurrences, slots)
            self.slots = self.slots or slots

    @property
    def has_time(self) -> bool:
        return any(map(_START_TIME, self.occurrences))

    @property
    def is_called_off(self) -> bool:
        """In whole or in part."""
        return {self.status, *(o.status for o in self.occurrences)} != {Status.SCHEDULED}

    def copy(self) -> "Draft":
        return dataclasses.replace(
            self,
            occurrences=list(self.occurrences),
            moved_from=list(self.moved_from),
            doubts=list(self.doubts),
        )

    def days(self) -> set[date]:
        return days_of(self.occurrences)


def _after(old: Occurrence, new: Occurrence) -> Occurrence:
    """A new day with no year of its own is the next after the old one, or a little before it."""
    if (
        new.year_source not in (YearSource.PAGE_DATE, YearSource.FETCH_DATE)
        or new.end_date
        or (new.start_date.month, new.start_date.day) == (2, 29)
    ):
        return new
    day = new.start_date.replace(year=old.start_date.year)
    if day < old.start_date - timedelta(_MAX_DAYS_EARLIER):
        day = day.replace(year=day.year + 1)
    return dataclasses.replace(
        new, start_date=day, year_source=max(old.year_source, YearSource.HEADING, key=list(YearSource).index)
    )


def days_of(occurrences: list[Occurrence] | tuple[Occurrence, ...]) -> set[date]:
    days: set[date] = set()
    for o in occurrences:
        if o.end_date is None:
            days.add(o.start_date)
            continue
        first = o.start_date.toordinal()
        last = min(o.end_date.toordinal(), first + _MAX_DAYS_COMPARED)
        days.update(map(date.fromordinal, range(first, last + 1)))
    return days


def slots_in(schedule: Schedule) -> list[Slot]:
    return [(start, end) for start, end in schedule.slots if start]


def with_slots(occurrences: list[Occurrence], slots: list[Slot]) -> list[Occurrence]:
    """Each occurrence that has no time, once for each slot."""
    if not slots:
        return occurrences
    timed = []
    for o in occurrences:
        timed += [o] if o.start_time else [at_hours(o, *slot) for slot in slots[:_MAX_SLOTS]]
    return timed


def at_hours(o: Occurrence, start: time | None, end: time | None) -> Occurrence:
    return Occurrence(o.start_date, o.end_date, start, end, o.kind, o.status, o.year_source)

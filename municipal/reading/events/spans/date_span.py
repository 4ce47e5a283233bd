"""A piece of a line that gives days, with what the date grammar made of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from municipal.reading.dates import DateContext, Schedule
from municipal.reading.events.lines import Line
from municipal.reading.events.words.numbering import NO_KEYS, Keys
from municipal.records import Occurrence

_NO_CONTEXT = DateContext(date.min)
_MAX_DAYS_COMPARED = 400  # of a period; enough to tell any two schedules apart


@dataclass(eq=False, slots=True)
class DateSpan:
    line: Line
    start: int  # in the line's value
    end: int
    keys: Keys = NO_KEYS
    more: list[Line] = field(default_factory=list)  # the lines that it runs on into
    place: Line | None = None  # the one of a list of places to which it is shared out
    text: str = ""  # all that the grammar read
    schedule: Schedule = field(default_factory=Schedule)
    context: DateContext = _NO_CONTEXT
    occurrences: tuple[Occurrence, ...] = ()
    days: frozenset[date] = frozenset()
    is_news: bool = False  # 2月6日に延期します
    is_standing: bool = False  # its days come from a rule with no end

    @property
    def words(self) -> str:
        return self.line.value[self.start : self.end]

    @property
    def last(self) -> Line:
        return self.more[-1] if self.more else self.line


def days_of(occurrences: Iterable[Occurrence]) -> frozenset[date]:
    days: set[date] = set()
    for each in occurrences:
        if each.end_date is None:
            days.add(each.start_date)
            continue
        first = each.start_date.toordinal()
        last = min(each.end_date.toordinal(), first + _MAX_DAYS_COMPARED)
        days.update(map(date.fromordinal, range(first, last + 1)))
    return frozenset(days)
